import type { EntityRecord, World } from '../core/internal.js';

const NO_PARTS: readonly EntityRecord[] = [];

/** The saved entities that a prefab's `create` spawned, such as a tank's turret. A load must not make them twice. */
export class Parts {
  private readonly byOwner = new WeakMap<EntityRecord, { record: EntityRecord; id: number }[]>();

  /** In the order spawned, with `undefined` for one whose life has ended. */
  of(owner: EntityRecord): readonly (EntityRecord | undefined)[] {
    return (
      this.byOwner.get(owner)?.map(({ record, id }) => (record.world && record.id === id ? record : undefined)) ??
      NO_PARTS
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
    const parts = own.filter(({ prefab }) => prefab?.save).map((record) => ({ record, id: record.id }));
    if (parts.length > 0) this.byOwner.set(owner, parts);
  }
}
