import { type EntityRecord, recordOf } from '../core/internal.js';
import { type BodySearch, measure, Meeting, newBox, type Visitor } from './body-search.js';
import type { Box } from './box-grid.js';
import type { CollisionSide } from './collision-side.js';

type Body = Phaser.Physics.Arcade.Body;

/** Looks at each body of the other side. Among few bodies that is faster than filling a grid, and misses no move. */
export class ScanSearch implements BodySearch {
  private bodies: readonly Body[] = [];
  /** These are kept beside the bodies, so that each rule can pick its own bodies at almost no cost. */
  private readonly records: (EntityRecord | undefined)[] = [];
  private side: CollisionSide | undefined = undefined;
  /** The bodies that may be that side's, and how many members it had when they were picked. */
  private candidates: readonly Body[] = [];
  private pickedAt: number = 0;
  private readonly reach: Box = newBox();

  constructor(private readonly world: Phaser.Physics.Arcade.World) {}

  fill(bodies: readonly Body[]): void {
    this.bodies = bodies;
    const { records } = this;
    records.length = bodies.length;
    for (let i = 0; i < bodies.length; i++) {
      const { gameObject } = bodies[i];
      if ((records[i]?.target as unknown) !== gameObject) records[i] = recordOf(gameObject);
    }
    this.candidates = [];
    this.side = undefined;
  }

  doubt(): void {
    if (this.side?.count() !== this.pickedAt) this.pickedAt = -1;
  }

  beginTurn(side: CollisionSide): void {
    this.side = side;
    this.pickedAt = -1;
  }

  visit(body: Body, visitor: Visitor): boolean {
    if (this.pickedAt < 0) this.pick();
    const { candidates } = this;
    if (candidates.length === 0) return true;
    const { useTree } = this.world;
    const reach = measure(body, useTree, this.reach);
    for (let i = 0; i < candidates.length; i++) {
      const other = candidates[i];
      const { x, y } = other.position;
      const isNear = +(x <= reach.right) & +(x + other.width >= reach.left);
      const touches = isNear === 1 && y <= reach.bottom && y + other.height >= reach.top;
      // Without the tree, Phaser's own test has the say on a circle, which may reach beyond its box.
      if (!(touches || (!useTree && other.isCircle)) || other === body) continue;
      const meeting = visitor.meet(other);
      if (meeting === Meeting.Over) return false;
      if (meeting !== Meeting.Tested) continue;
      this.doubt();
      if (!useTree) measure(body, useTree, reach);
    }
    return true;
  }

  private pick(): void {
    const { bodies, records } = this;
    const side = this.side as CollisionSide;
    const picked: Body[] = [];
    for (let i = 0; i < bodies.length; i++) {
      if (side.mayOwn(bodies[i], records[i])) picked.push(bodies[i]);
    }
    this.candidates = picked;
    this.pickedAt = side.count();
  }
}
