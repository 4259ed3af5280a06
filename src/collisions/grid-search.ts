import { isDynamic } from '../objects/body.js';
import { type BodySearch, measure, Meeting, newBox, type Visitor } from './body-search.js';
import { type Box, BoxGrid } from './box-grid.js';
import { type AnyBody, bodyOf, type CollisionSide } from './collision-side.js';

type Body = Phaser.Physics.Arcade.Body;

/** Finding a member's place in the grid costs about as much as looking at this many bodies. */
const BODIES_PER_MEMBER = 4;

/**
 * Keeps the bodies in a grid, which is filled once a step for all rules. The two bodies of a pair are placed again
 * as soon as it is tested. Looking at all after each callback would cost too much, so the rest wait for the next rule.
 */
export class GridSearch implements BodySearch {
  private readonly grid: BoxGrid = new BoxGrid();
  /** A body's place here is its number in the grid. */
  private bodies: readonly Body[] = [];
  private mayHaveMoved: boolean = false;
  /** This is made when it is needed, and kept for as long as the world has the same bodies. */
  private ids: Map<unknown, number> | undefined = undefined;
  /** In a crowd each stranger is near many, so it is marked with a number that lasts until the side's size changes. */
  private strangers: Uint32Array = new Uint32Array(0);
  private mark: number = 0;
  private side: CollisionSide | undefined = undefined;
  private markedAt: number = 0;
  private readonly box: Box = newBox();
  private readonly reach: Box = newBox();

  constructor(private readonly world: Phaser.Physics.Arcade.World) {}

  fill(bodies: readonly Body[]): void {
    const former = this.bodies;
    if (this.ids && (former.length !== bodies.length || former.some((body, id) => body !== bodies[id])))
      this.ids = undefined;
    this.bodies = bodies;
    this.side = undefined;
    this.grid.reset(bodies.length);
    if (this.strangers.length < bodies.length) this.strangers = new Uint32Array(2 * bodies.length);
    this.placeAll();
  }

  doubt(mover?: Body): void {
    this.mayHaveMoved = true;
    this.placeBody(mover);
  }

  beginTurn(side: CollisionSide, searches: number): void {
    this.grid.expect(searches);
    this.side = side;
    this.markedAt = -1;
    if (!this.mayHaveMoved) return;
    if (BODIES_PER_MEMBER * side.count() > this.bodies.length) return this.placeAll();
    // Else each of many small rules would pay for the whole world.
    for (const member of side.members()) this.placeBody(bodyOf(member));
  }

  visit(body: Body, visitor: Visitor): boolean {
    const { grid, bodies, strangers } = this;
    const mark = this.currentMark();
    const { useTree } = this.world;
    let count = grid.search(measure(body, useTree, this.reach));
    let own = -1;
    let last = -1;
    let isOver = false;
    for (let i = 0; i < count; i++) {
      const id = grid.found[i];
      const other = bodies[id];
      if (other === body) own = id;
      if (other === body || id <= last || isOver || strangers[id] === mark) continue;
      const meeting: Meeting = visitor.meet(other);
      isOver = meeting === Meeting.Over;
      if (meeting === Meeting.Stranger) strangers[id] = mark;
      if (meeting !== Meeting.Tested) continue;
      this.place((last = id));
      if (useTree || !this.widenReach(body)) continue;
      this.placeBody(body);
      count = grid.search(this.reach);
      i = -1;
    }
    if (last >= 0) this.mayHaveMoved = true;
    if (last >= 0 && own >= 0) this.place(own);
    return !isOver;
  }

  private currentMark(): number {
    const size = (this.side as CollisionSide).count();
    if (size !== this.markedAt) this.mark++;
    this.markedAt = size;
    return this.mark;
  }

  private placeAll(): void {
    for (let id = 0; id < this.bodies.length; id++) this.place(id);
    this.mayHaveMoved = false;
  }

  private placeBody(body: AnyBody | undefined): void {
    if (!body?.enable || !isDynamic(body as Body)) return;
    const id = (this.ids ??= new Map(this.bodies.map((one, place) => [one, place]))).get(body);
    if (id !== undefined) this.place(id);
  }

  private place(id: number): void {
    const body = this.bodies[id];
    const box = measure(body, this.world.useTree, this.box);
    if (!body.enable) box.left = NaN;
    this.grid.set(id, box);
  }

  /** Returns whether the body has left the area that was searched. The new one has room for further pushes. */
  private widenReach(body: Body): boolean {
    const { reach } = this;
    const { left, top, right, bottom } = measure(body, false, this.box);
    if (left >= reach.left && top >= reach.top && right <= reach.right && bottom <= reach.bottom) return false;
    const margin = (right - left + bottom - top) / 4;
    Object.assign(reach, { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin });
    return true;
  }
}
