import { bodyOf, type CollisionSide, type Member } from './collision-side.js';
import type { Contacts } from './contacts.js';

type Body = MatterJS.BodyType;
type Tile = Phaser.Tilemaps.Tile;
type TileBody = Phaser.Physics.Matter.TileBody;

interface Pair {
  isActive: boolean;
  bodyA: Body;
  bodyB: Body;
}

function tileOf(part: Body): Tile | undefined {
  const owner = part.parent.gameObject as unknown as Partial<TileBody> | null | undefined;
  return !owner || 'scene' in owner ? undefined : owner.tile;
}

/** A tile's body belongs to its layer, and a part to its compound body, unless that very part is the member. */
function memberOf(side: CollisionSide, part: Body, tile: Tile | undefined): Member | undefined {
  if (tile) return tile.tilemapLayer ?? undefined;
  const whole = side.ownerOf(part.parent);
  return whole ?? (part === part.parent ? undefined : side.ownerOf(part));
}

/** The first part of a compound body is its hull, which does not collide. */
const partsOf = (body: Body): Body[] => (body.parts.length > 1 ? body.parts.slice(1) : [body]);

/** A body may fall asleep a hair above what it rests on, where Matter's own test would find no contact. */
const RESTING_GAP = 1;

/** Two convex parts are apart if there is a gap between their shadows on one of their axes. */
function areClose(one: Body, other: Body): boolean {
  return [...(one.axes ?? []), ...(other.axes ?? [])].every((axis) => {
    const [a, b] = [one, other].map(({ vertices = [] }) => vertices.map(({ x, y }) => x * axis.x + y * axis.y));
    return Math.max(Math.min(...a) - Math.max(...b), Math.min(...b) - Math.max(...a)) <= RESTING_GAP;
  });
}

/** Reads a rule's touches from Matter's own pairs after each step. Matter's filters decide what separates. */
export class MatterRule {
  private readonly world: Phaser.Physics.Matter.World;
  /** The world's bodies, listed once in a step that needs them. */
  private present: Set<Body> | undefined = undefined;

  constructor(
    private readonly matter: Phaser.Physics.Matter.MatterPhysics,
    private readonly contacts: Contacts,
  ) {
    this.world = matter.world;
    this.world.on('afterupdate', this.step, this);
  }

  destroy(): void {
    this.world.off('afterupdate', this.step, this);
  }

  private step(): void {
    const { contacts, world } = this;
    contacts.beginStep();
    for (const { isActive, bodyA, bodyB } of [...(world.engine.pairs as { list: Pair[] }).list]) {
      if (!isActive) continue;
      this.offer(bodyA, bodyB);
      if (contacts.a !== contacts.b) this.offer(bodyB, bodyA);
    }
    contacts.endStep((a, b, tile) => {
      const tileBody = (tile?.physics as { matterBody?: { body?: Body } } | undefined)?.matterBody?.body;
      const [one, other] = [a, b].map((member) => (bodyOf(member) as Body | undefined) ?? tileBody);
      return this.restTogether(one, other) && contacts.accepts(a, b, tile);
    });
    this.present = undefined;
  }

  private offer(partA: Body, partB: Body): void {
    const { contacts } = this;
    const [tileA, tileB] = [tileOf(partA), tileOf(partB)];
    const a = memberOf(contacts.a, partA, tileA);
    const b = a && memberOf(contacts.b, partB, tileB);
    if (b && contacts.accepts(a, b, tileA ?? tileB)) contacts.touch(a, b, tileA ?? tileB);
  }

  /** Matter stops looking at a pair once both are asleep or static, though the game may move them or change a filter. */
  private restTogether(one: Body | undefined, other: Body | undefined): boolean {
    if (!one || !other) return false;
    const wholes = [one.parent, other.parent];
    if (!wholes.every((body) => body.isSleeping || body.isStatic) || wholes.every((body) => body.isStatic))
      return false;
    const present = (this.present ??= new Set(this.world.getAllBodies()));
    return (
      wholes.every((body) => present.has(body)) &&
      this.matter.detector.canCollide(one.parent.collisionFilter, other.parent.collisionFilter) &&
      partsOf(one).some((part) => partsOf(other).some((otherPart) => areClose(part, otherPart)))
    );
  }
}
