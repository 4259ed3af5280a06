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

/** Reads a rule's touches from Matter's own pairs after each step. Matter's filters decide what separates. */
export class MatterRule {
  private readonly world: Phaser.Physics.Matter.World;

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
    let present: Set<Body> | undefined;
    // Matter stops looking at a pair once both bodies are asleep or static.
    contacts.endStep((a, b, tile) => {
      const tileBody = (tile?.physics as { matterBody?: { body?: Body } } | undefined)?.matterBody?.body;
      const bodies = [a, b].map((member) => bodyOf(member) ?? tileBody) as Body[];
      const wholes = bodies.map((body) => body?.parent);
      if (!wholes.every((body) => body?.isSleeping || body?.isStatic) || wholes.every((body) => body.isStatic))
        return false;
      present ??= new Set(world.getAllBodies());
      return wholes.every((body) => present?.has(body)) && this.touch(bodies) && contacts.accepts(a, b, tile);
    });
  }

  private offer(partA: Body, partB: Body): void {
    const { contacts } = this;
    const [tileA, tileB] = [tileOf(partA), tileOf(partB)];
    const a = memberOf(contacts.a, partA, tileA);
    const b = a && memberOf(contacts.b, partB, tileB);
    if (b && contacts.accepts(a, b, tileA ?? tileB)) contacts.touch(a, b, tileA ?? tileB);
  }

  /** Makes the test that Matter leaves out, since the game may have moved either body or changed its filter. */
  private touch([one, other]: readonly Body[]): boolean {
    const { detector } = this.matter;
    const query = this.matter.query as unknown as { collides(part: Body, bodies: Body[]): unknown[] };
    if (!detector.canCollide(one.parent.collisionFilter, other.parent.collisionFilter)) return false;
    return partsOf(one).some((part) => query.collides(part, [other]).length > 0);
  }
}
