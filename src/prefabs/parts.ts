import { type EntityRecord, recordOf, type World } from '../core/internal.js';
import { hasMembers, membersOf } from '../objects/place.js';

const NO_PARTS: readonly EntityRecord[] = [];

/**
 * What a prefab's `create` made beside the object that it returned. Parts are saved entities, such as a tank's turret,
 * which a load must not make twice. Scenery is no entity, such as its shadow or a Container's children.
 */
export class Parts {
  private readonly byOwner = new WeakMap<EntityRecord, { record: EntityRecord; life: number }[]>();

  private readonly scenery = new WeakMap<EntityRecord, readonly Phaser.GameObjects.GameObject[]>();

  sceneryOf(owner: EntityRecord): readonly Phaser.GameObjects.GameObject[] {
    return this.scenery.get(owner) ?? [];
  }

  /** `listed` is what the display list gained during the `create`. */
  noteScenery(owner: EntityRecord, listed: readonly Phaser.GameObjects.GameObject[]): void {
    const made = hasMembers(owner.target) ? [...listed, ...membersOf(owner.target)] : listed;
    if (made.length > 0)
      this.scenery.set(
        owner,
        made.filter((object) => !recordOf(object)),
      );
  }

  /** In the order spawned, with `undefined` for one whose life has ended. */
  of(owner: EntityRecord): readonly (EntityRecord | undefined)[] {
    return (
      this.byOwner
        .get(owner)
        ?.map(({ record, life }) =>
          record.world && record.prefab && record.timesPooled === life ? record : undefined,
        ) ?? NO_PARTS
    );
  }

  /** Runs a `create`, and marks the entities that it makes beside the one that it returns. */
  watch(world: World, create: () => EntityRecord): EntityRecord {
    const { newcomers: outer, binder, starter } = world;
    const made: EntityRecord[] = (world.newcomers = []);
    world.binder = world.starter = undefined;
    try {
      const owner = create();
      if (made.length > 0) this.note(owner, made);
      return owner;
    } finally {
      for (const record of made) outer?.push(record);
      world.newcomers = outer;
      world.binder = binder;
      world.starter = starter;
    }
  }

  /** An entity that has a maker already is from a hook, or from the `create` of one of the parts. */
  private note(owner: EntityRecord, made: readonly EntityRecord[]): void {
    const own = made.filter((record) => record !== owner && !record.maker);
    for (const record of own) record.maker = { hook: 'create' };
    const parts = own.filter(({ prefab }) => prefab?.save).map((record) => ({ record, life: record.timesPooled }));
    if (parts.length > 0) this.byOwner.set(owner, parts);
  }
}
