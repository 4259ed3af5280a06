import { dynamicBodiesOf, hasDynamicBody, staticBodiesAt } from '../objects/arcade-world.js';
import { isDynamic } from '../objects/body.js';
import { type Box, BoxGrid } from './box-grid.js';
import { type AnyBody, bodyOf, type CollisionSide } from './collision-side.js';

type World = Phaser.Physics.Arcade.World;
type Body = Phaser.Physics.Arcade.Body;

/** What came of offering a body to a rule. */
export const enum Meeting {
  Skipped,
  /** Phaser or the game's code may have moved bodies. */
  Tested,
  /** The body that was searched for takes no further part. */
  Over,
}

export interface Visitor {
  meet(other: Body): Meeting;
}

/** A callback may move any body. Up to this many, it costs little to look at them all again before the next search. */
const FEW_BODIES = 128;
/** Finding a member's place in the grid costs about as much as looking at this many bodies. */
const BODIES_PER_MEMBER = 4;
/** A search of the static tree costs about as much as looking at this many members. */
const MEMBERS_PER_SEARCH = 16;

/** The fractions have the engine store these as numbers from the start. */
const newBox = (): Box => ({ left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 });

/**
 * Finds the bodies near a body, for all the rules of one Arcade world. The dynamic ones are put in a grid once in each
 * step that asks for them. The static ones are in the world's own tree, which Phaser keeps up as they change.
 */
export class BroadPhase {
  private readonly grid: BoxGrid = new BoxGrid();
  /** A body's place here is its number in the grid. */
  private bodies: readonly Body[] = [];
  private isListed: boolean = false;
  private isPlaced: boolean = false;
  private mayHaveMoved: boolean = false;
  /** This is kept from step to step, and made anew when it proves wrong. */
  private ids = new Map<unknown, number>();
  private knowsIds: boolean = false;
  /** Which kinds of body the side that is searched for may have. */
  private withDynamic: boolean = false;
  private withStatic: boolean = false;
  private readonly box: Box = newBox();
  private readonly reach: Box = newBox();

  constructor(private readonly world: World) {}

  beginStep(): void {
    this.isListed = false;
  }

  /** Call when bodies may have been moved other than during a search. */
  noteMoves(): void {
    this.mayHaveMoved = true;
  }

  /** Call before a rule makes `searches` for the members of `side`, to find them where earlier turns have left them. */
  beginTurn(side: CollisionSide, searches: number): void {
    this.listBodies();
    const { bodies } = this;
    const count = side.count();
    this.withStatic = this.world.staticBodies.size > 0 && (count > MEMBERS_PER_SEARCH * searches || hasStatic(side));
    this.withDynamic = bodies.length > FEW_BODIES || hasAnyOf(side, bodies);
    if (!this.withDynamic) return;
    this.grid.expect(searches);
    if (!this.isPlaced || (this.mayHaveMoved && BODIES_PER_MEMBER * count > bodies.length)) return this.placeAll();
    if (!this.mayHaveMoved || bodies.length <= FEW_BODIES) return;
    // Else each of many small rules would pay for the whole world.
    for (const member of side.members()) this.placeBody(bodyOf(member));
  }

  /** Offers the dynamic bodies in the world's order, and then the static ones in their tree's, as Phaser does. */
  visitNear(body: Body, visitor: Visitor): void {
    const fixed = this.withStatic ? staticBodiesAt(this.world, body) : undefined;
    if ((this.withDynamic && !this.visitDynamic(body, visitor)) || !fixed) return;
    for (const other of fixed) if (other !== body && visitor.meet(other) === Meeting.Over) break;
    this.mayHaveMoved = true;
    if (this.withDynamic) this.placeBody(body);
  }

  /** Returns whether the body still takes part. */
  private visitDynamic(body: Body, visitor: Visitor): boolean {
    if (this.mayHaveMoved && this.bodies.length <= FEW_BODIES) {
      this.listBodies();
      this.placeAll();
    }
    const { grid, bodies, world } = this;
    let count = grid.search(this.measure(body, this.reach));
    let own = -1;
    let last = -1;
    let isOver = false;
    for (let i = 0; i < count; i++) {
      const id = grid.found[i];
      const other = bodies[id];
      if (other === body) own = id;
      if (other === body || id <= last || isOver || this.hasLeft(other)) continue;
      const meeting: Meeting = visitor.meet(other);
      isOver = meeting === Meeting.Over;
      if (meeting !== Meeting.Tested) continue;
      this.place((last = id));
      // Without its tree, Phaser also meets what the body has been pushed into meanwhile.
      if (world.useTree || !this.widenReach(body)) continue;
      this.placeBody(body);
      count = grid.search(this.reach);
      i = -1;
    }
    if (last >= 0) this.mayHaveMoved = true;
    if (last >= 0 && own >= 0) this.place(own);
    return !isOver;
  }

  private listBodies(): void {
    const { world } = this;
    // With its tree, Phaser leaves a body that is made during a step for the next one.
    if (this.isListed && (world.useTree || world.bodies.size === this.bodies.length)) return;
    this.bodies = dynamicBodiesOf(world);
    this.grid.reset(this.bodies.length);
    this.isListed = true;
    this.isPlaced = this.knowsIds = false;
  }

  private placeAll(): void {
    for (let id = 0; id < this.bodies.length; id++) this.place(id);
    this.isPlaced = true;
    this.mayHaveMoved = false;
  }

  private placeBody(body: AnyBody | undefined): void {
    const id = this.ids.get(body);
    if (id !== undefined && this.bodies[id] === body) return this.place(id);
    if (this.knowsIds || !body?.enable || !isDynamic(body as Body)) return;
    this.ids = new Map(this.bodies.map((one, place) => [one, place]));
    this.knowsIds = true;
    this.placeBody(body);
  }

  private place(id: number): void {
    const body = this.bodies[id];
    const box = this.measure(body, this.box);
    if (!body.enable) box.left = NaN;
    this.grid.set(id, box);
  }

  /** `world.remove` takes a body out of Phaser's tree, and leaves it enabled. */
  private hasLeft(body: Body): boolean {
    const { world } = this;
    return world.bodies.size !== this.bodies.length && world.useTree && !hasDynamicBody(world, body);
  }

  /** Returns whether the body has left the area that was searched. The new one has room for further pushes. */
  private widenReach(body: Body): boolean {
    const { reach } = this;
    const { left, top, right, bottom } = this.measure(body, this.box);
    if (left >= reach.left && top >= reach.top && right <= reach.right && bottom <= reach.bottom) return false;
    const margin = (right - left + bottom - top) / 4;
    Object.assign(reach, { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin });
    return true;
  }

  private measure(body: Body, box: Box): Box {
    const { x, y } = body.position;
    box.left = x;
    box.top = y;
    box.right = x + body.width;
    box.bottom = y + body.height;
    if (!body.isCircle || this.world.useTree) return box;
    // A squashed circle reaches beyond its box, where only Phaser's tree misses it.
    const { center, halfWidth } = body;
    box.left = Math.min(x, center.x - halfWidth);
    box.top = Math.min(y, center.y - halfWidth);
    box.right = Math.max(box.right, center.x + halfWidth);
    box.bottom = Math.max(box.bottom, center.y + halfWidth);
    return box;
  }
}

function hasStatic(side: CollisionSide): boolean {
  for (const member of side.members()) {
    const body = bodyOf(member) as Body | undefined;
    if (body && !isDynamic(body)) return true;
  }
  return false;
}

function hasAnyOf(side: CollisionSide, bodies: readonly Body[]): boolean {
  for (const body of bodies) {
    const owner = side.ownerOf(body);
    if (owner && side.find(owner)) return true;
  }
  return false;
}
