import type { Member } from './collision-side.js';
import type { Contacts } from './contacts.js';

type Body = MatterJS.BodyType;
type Tile = Phaser.Tilemaps.Tile;
type TileBody = Phaser.Physics.Matter.TileBody;

interface Pair {
  isActive: boolean;
  bodyA: Body;
  bodyB: Body;
}

function isResting(body: unknown): boolean {
  return (body as Body | undefined)?.isSleeping === true || (body as Body | undefined)?.isStatic === true;
}

/** Reads a rule's touches from Matter's own pairs after each step. Matter's filters decide what separates. */
export class MatterRule {
  constructor(
    private readonly world: Phaser.Physics.Matter.World,
    private readonly contacts: Contacts,
  ) {
    world.on('afterupdate', this.step, this);
  }

  destroy(): void {
    this.world.off('afterupdate', this.step, this);
  }

  private step(): void {
    const { contacts } = this;
    contacts.beginStep();
    for (const { isActive, bodyA, bodyB } of [...(this.world.engine.pairs as { list: Pair[] }).list]) {
      // The parts of a compound body belong to its object, and a tile's body to its layer.
      const [ownerA, ownerB] = [
        bodyA.parent.gameObject,
        bodyB.parent.gameObject,
      ] as unknown as (Partial<TileBody> | null)[];
      if (!isActive || !ownerA || !ownerB) continue;
      const [tileA, tileB] = [ownerA, ownerB].map((owner) => ('scene' in owner ? undefined : owner.tile));
      const [one, other] = [tileA?.tilemapLayer ?? ownerA, tileB?.tilemapLayer ?? ownerB] as Member[];
      const tile = tileA ?? tileB;
      if (contacts.accepts(one, other, tile)) contacts.touch(one, other, tile);
      if (contacts.a !== contacts.b && contacts.accepts(other, one, tile)) contacts.touch(other, one, tile);
    }
    // Matter stops looking at a pair once both bodies are asleep or static, but they still touch.
    contacts.endStep((a: Member, b: Member, tile: Tile | undefined) => {
      const bodies = [a.body, b.body].filter(Boolean) as Body[];
      return bodies.every(isResting) && bodies.some((body) => !body.isStatic) && contacts.accepts(a, b, tile);
    });
  }
}
