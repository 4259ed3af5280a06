import type { EntityRecord, Feature, Origin, World } from '../core/internal.js';
import { Disposal, endEntity, extend, Life, makeIdle, openEntity, revive, setOrigin } from '../core/internal.js';
import { EntitiesError, expectArgument, fail, failure, place, show, warn } from '../core/support/errors.js';
import { isPromise, reportRejection } from '../core/support/rejections.js';
import { type IdleObject, Pool } from './pool/pool.js';
import { baselineOf } from './pool/pool-baseline.js';
import type { Blueprint } from './prefab.js';
import { PrefabTable, sharedPrefabs } from './prefab-table.js';

/** Makes the objects of one scene's prefabs, and keeps its pools. A `Batch` turns them into entities. */
export class Spawner implements Feature {
  readonly prefabs: PrefabTable;
  readonly pools = new Map<Blueprint, Pool>();
  isRestoring: boolean = false;

  constructor(
    readonly scene: Phaser.Scene,
    readonly world: World,
  ) {
    this.prefabs = new PrefabTable(world.registry, sharedPrefabs);
  }

  /** An object of a prefab, from its pool or new, that is yet to get its components. */
  make(blueprint: Blueprint, isFromSave: boolean = false): EntityRecord {
    if (this.isRestoring && blueprint.save && !isFromSave) {
      const mend = 'Skip the spawn when this.restored is true, or give the prefab save: false.';
      fail(
        'spawn-during-restore',
        `Spawning "${blueprint.key}" during restore would double it, as the save has it too. ${mend}`,
      );
    }
    const pool = this.poolOf(blueprint);
    const idle = pool?.take();
    const record = idle ? this.reuse(blueprint, idle) : this.create(blueprint);
    let release: Origin['release'];
    if (pool) pool[idle ? 'reused' : 'created']++;
    if (pool && record.bindings.length > 0) {
      const why = 'its create adds components, which a later life would lack. List them in "components".';
      if (pool.created === 1) warn(`The prefab "${blueprint.key}" cannot use its pool: ${why}`);
    } else if (pool) {
      const kept = idle ?? { record, baseline: baselineOf(record.target, this.scene) };
      release = (): boolean => this.pools.get(blueprint) === pool && pool.put(kept, false);
    }
    setOrigin(record, { prefab: blueprint, entries: blueprint.entries, release });
    return record;
  }

  prewarm(ref: unknown, count: number): void {
    const blueprint = this.prefabs.require(ref);
    expectArgument(Number.isInteger(count) && count >= 0, 'prewarm needs a whole number from 0 up', count);
    const pool =
      this.poolOf(blueprint) ??
      fail('invalid-argument', `The prefab "${blueprint.key}" has no pool. Give it "pool: ${count}".`);
    while (pool.size < Math.min(count, pool.capacity)) {
      const record = this.create(blueprint);
      const idle = { record, baseline: baselineOf(record.target, this.scene) };
      if (!makeIdle(record, () => pool.put(idle, true))) return scrap(record);
    }
  }

  preUpdate(): void {
    for (const pool of this.pools.values()) pool.nextFrame();
  }

  shutDown(): void {
    for (const pool of this.pools.values()) pool.destroy();
    this.pools.clear();
    this.prefabs.clear();
  }

  private poolOf(blueprint: Blueprint): Pool | undefined {
    if (blueprint.pool > 0 && !this.pools.has(blueprint)) this.pools.set(blueprint, new Pool(blueprint.pool));
    return this.pools.get(blueprint);
  }

  private reuse(blueprint: Blueprint, { record, baseline }: IdleObject): EntityRecord {
    revive(record);
    try {
      baseline.bringBack();
      const result: unknown = blueprint.reset?.(record.target);
      if (isPromise(result))
        reportRejection(result, [blueprint], (cause) => this.world.report(blame(blueprint, 'reset', cause)));
    } catch (error) {
      scrap(record);
      throw blame(blueprint, 'reset', error);
    }
    return record;
  }

  private create(blueprint: Blueprint): EntityRecord {
    const { list } = this.scene.sys.displayList;
    const formerLength = list.length;
    try {
      const object = blueprint.create(this.scene);
      if (Object(object) !== object || isPromise(object))
        fail('spawn-failed', `It returned ${show(object)}. Return the new object.`);
      const record = extend(object);
      openEntity(record);
      if (record.prefab || (record.world && record.world !== this.world)) {
        fail('spawn-failed', `It returned ${record.label}, which is in use. Return a new object.`);
      }
      // It may have joined by `GameObject.extend`, and will again once it is in position.
      if (record.world && record.bindings.length === 0) endEntity(record, Disposal.Keep);
      return record;
    } catch (error) {
      for (const stray of list.slice(formerLength)) stray.destroy();
      throw blame(blueprint, 'create', error);
    }
  }
}

/** Takes an object from `make` off the stage after a failure. */
export function scrap(record: EntityRecord): void {
  if (record.life === Life.Live) endEntity(record, Disposal.Destroy);
}

function blame({ key }: Blueprint, step: string, error: unknown): EntitiesError {
  const what = `The ${step} of the prefab "${key}"`;
  return error instanceof EntitiesError ? place(what, error) : failure('spawn-failed', `${what} threw`, error);
}
