import { dynamicBodiesOf, hasDynamicBody, staticBodiesAt } from '../objects/arcade-world.js';
import { isDynamic } from '../objects/body.js';
import { type BodySearch, Meeting, type Visitor } from './body-search.js';
import { bodyOf, type CollisionSide } from './collision-side.js';
import { GridSearch } from './grid-search.js';
import { ScanSearch } from './scan-search.js';

type World = Phaser.Physics.Arcade.World;
type Body = Phaser.Physics.Arcade.Body;

/** With more dynamic bodies than this, a grid pays. */
const FEW_BODIES = 100;
/** A search of the static tree costs about as much as looking at this many members. */
const MEMBERS_PER_SEARCH = 8;

function hasStatic(side: CollisionSide): boolean {
  for (const member of side.members()) {
    const body = bodyOf(member) as Body | undefined;
    if (body && !isDynamic(body)) return true;
  }
  return false;
}

/**
 * Finds the bodies near a body, for all the rules of one Arcade world. The dynamic ones are listed once in each step
 * that asks for them. The static ones are in the world's own tree, which Phaser keeps up as they change.
 */
export class BroadPhase {
  private readonly scan: BodySearch;
  private readonly grid: BodySearch;
  private search: BodySearch;
  /** How many dynamic bodies the search has, or -1 before it has this step's. */
  private size: number = -1;
  private withStatic: boolean = false;

  constructor(private readonly world: World) {
    this.search = this.scan = new ScanSearch(world);
    this.grid = new GridSearch(world);
  }

  beginStep(): void {
    this.size = -1;
  }

  /** Lets go of the bodies, unless the next step is likely to have the same ones. */
  endFrame(): void {
    if (this.size !== this.world.bodies.size) this.search.fill([]);
    this.size = -1;
  }

  /** Call when bodies may have been moved other than during a search. */
  noteMoves(): void {
    this.search.doubt();
  }

  /** Call before a rule makes `searches` for the members of `side`. */
  beginTurn(side: CollisionSide, searches: number): void {
    const { world } = this;
    // With its tree, Phaser leaves a body that is made during a step for the next one.
    if (this.size < 0 || (!world.useTree && world.bodies.size !== this.size)) {
      const bodies = dynamicBodiesOf(world);
      const search = bodies.length > FEW_BODIES ? this.grid : this.scan;
      if (search !== this.search) this.search.fill([]);
      this.size = bodies.length;
      (this.search = search).fill(bodies);
    }
    this.withStatic = world.staticBodies.size > 0 && (side.count() > MEMBERS_PER_SEARCH * searches || hasStatic(side));
    this.search.beginTurn(side, searches);
  }

  /** Offers the dynamic bodies in the world's order, and then the static ones in their tree's, as Phaser does. */
  visitNear(body: Body, visitor: Visitor): void {
    const fixed = this.withStatic ? staticBodiesAt(this.world, body) : undefined;
    if (!this.search.visit(body, visitor) || !fixed) return;
    let isTested = false;
    for (const other of fixed) {
      const meeting = other === body ? Meeting.Skipped : visitor.meet(other);
      if (meeting === Meeting.Over) break;
      isTested ||= meeting === Meeting.Tested;
    }
    if (isTested) this.search.doubt(body);
  }

  /** `world.remove` in a callback takes a body out of Phaser's tree, and leaves it enabled. */
  hasLeft(body: Body): boolean {
    const { world } = this;
    return world.bodies.size !== this.size && world.useTree && isDynamic(body) && !hasDynamicBody(world, body);
  }
}
