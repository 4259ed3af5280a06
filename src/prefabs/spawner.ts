import type { EntityRecord, Feature, Origin, Step, World } from '../core/internal.js';
import {
  bindSteps,
  Disposal,
  endEntity,
  extend,
  Life,
  makeIdle,
  openEntity,
  revive,
  setOrigin,
} from '../core/internal.js';
import { EntitiesError, expectArgument, fail, failure, place, show } from '../core/support/errors.js';
import { isPromise, reportRejection } from '../core/support/rejections.js';
import { watchClaimants } from '../objects/claims.js';
import { dataKeysOf } from '../objects/data.js';
import { Parts } from './parts.js';
import { type IdleObject, Pool } from './pool/pool.js';
import { PoolBaseline } from './pool/pool-baseline.js';
import { SlowClaims } from './pool/slow-claims.js';
import type { Blueprint } from './prefab.js';
import { PrefabTable, sharedPrefabs } from './prefab-table.js';
import { Samples } from './samples.js';

/** Makes the objects of one scene's prefabs, and keeps its pools. A `Batch` or a load turns them into entities. */
export class Spawner implements Feature {
  readonly prefabs: PrefabTable;
  readonly pools = new Map<Blueprint, Pool>();
  readonly samples: Samples = new Samples();
  readonly parts: Parts = new Parts();
  /** Whether a load has left the scene only partly there, and whether a spawn would now double a saved entity. */
  isLoading: boolean = false;
  refusesSpawns: boolean = false;
  private readonly slowClaims: SlowClaims;

  constructor(
    readonly scene: Phaser.Scene,
    readonly world: World,
  ) {
    this.prefabs = new PrefabTable(world.registry, sharedPrefabs);
    this.slowClaims = new SlowClaims(scene);
  }

  /** An object of a prefab, from its pool or new, that is yet to get its components. A load may refuse it. */
  make(blueprint: Blueprint, isNoDouble: boolean = false): EntityRecord {
    const { binder } = this.world;
    // An `onUnbind` or an entity that is never saved has no `restored` to check, so the load removes what they spawn.
    if (this.refusesSpawns && blueprint.save && !isNoDouble && !binder?.isUndoing && binder?.save !== false) {
      const mend = 'Skip the spawn when this.restored is true, use scope.spawn, or give the prefab save: false.';
      fail(
        'spawn-during-restore',
        `Spawning "${blueprint.key}" during restore would double it, as the save has it too. ${mend}`,
      );
    }
    const pool = this.poolOf(blueprint);
    let record: EntityRecord;
    let release: Origin['release'];
    if (pool) {
      const idle = pool.take();
      const kept = idle ? this.reuse(blueprint, idle) : this.createForPool(blueprint, pool);
      pool[idle ? 'reused' : 'created']++;
      record = kept.record;
      release = (): boolean => this.pools.get(blueprint) === pool && pool.put(kept, false);
    } else {
      record = this.create(blueprint);
    }
    setOrigin(record, { prefab: blueprint, entries: blueprint.entries, release });
    if (record.world && blueprint.update !== undefined) this.world.ticker.ownUpdates.set(record, blueprint.update);
    return record;
  }

  /** Binds components that are made already to an object from `make`. */
  bind(record: EntityRecord, steps: readonly Step[]): void {
    openEntity(record);
    bindSteps(record, steps, this.world);
  }

  prewarm(ref: unknown, count: number): void {
    const blueprint = this.prefabs.require(ref);
    expectArgument(Number.isInteger(count) && count >= 0, 'prewarm needs a whole number from 0 up', count);
    const pool =
      this.poolOf(blueprint) ??
      fail('invalid-argument', `The prefab "${blueprint.key}" has no pool. Give it "pool: ${count}".`);
    while (pool.size < Math.min(count, pool.capacity)) {
      const idle = this.createForPool(blueprint, pool);
      const { size } = pool;
      if (!makeIdle(idle.record, () => pool.put(idle, true))) {
        for (const part of this.parts.of(idle.record)) if (part) scrap(part);
        scrap(idle.record);
      }
      if (pool.size === size) return;
    }
  }

  /** Drops the pool and the sample of a prefab that has changed. Its live objects are destroyed when they are removed. */
  forget(blueprint: Blueprint): void {
    this.pools.get(blueprint)?.destroy();
    this.pools.delete(blueprint);
    this.samples.forget(blueprint);
  }

  preUpdate(): void {
    this.slowClaims.forget();
    for (const pool of this.pools.values()) pool.nextFrame();
  }

  shutDown(): void {
    for (const pool of this.pools.values()) pool.destroy();
    this.pools.clear();
    this.prefabs.clear();
    this.samples.clear();
    this.slowClaims.forget();
  }

  private poolOf(blueprint: Blueprint): Pool | undefined {
    if (blueprint.pool > 0 && !this.pools.has(blueprint))
      this.pools.set(blueprint, new Pool(blueprint, this.slowClaims));
    return this.pools.get(blueprint);
  }

  private reuse(blueprint: Blueprint, idle: IdleObject): IdleObject {
    const { record, baseline } = idle;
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
    return idle;
  }

  private createForPool(blueprint: Blueprint, pool: Pool): IdleObject {
    const claimants = watchClaimants(this.scene);
    const record = this.create(blueprint);
    const baseline = new PoolBaseline(record, this.scene, claimants(), this.parts.of(record).length > 0);
    if (baseline.flaw) pool.warnOf(baseline.flaw);
    return { record, baseline };
  }

  private create(blueprint: Blueprint): EntityRecord {
    const { list } = this.scene.sys.displayList;
    const formerLength = list.length;
    try {
      const record = this.parts.watch(this.world, () => this.checkMade(blueprint.create(this.scene)));
      this.parts.noteScenery(record, list.length > formerLength + 1 ? list.slice(formerLength) : []);
      if (record.bindings.length > 0) record.addedByHooks = new Set(record.bindings.map(({ type }) => type));
      if (record.world) record.firstDataKeys = dataKeysOf(record.target);
      if (blueprint.save) this.samples.note(blueprint, record.target);
      return record;
    } catch (error) {
      for (const stray of list.slice(formerLength)) stray.destroy();
      throw blame(blueprint, 'create', error);
    }
  }

  private checkMade(object: unknown): EntityRecord {
    if (Object(object) !== object || isPromise(object))
      fail('spawn-failed', `It returned ${show(object)}. Return the new object.`);
    const record = extend(object);
    openEntity(record);
    if (record.prefab || (record.world && record.world !== this.world)) {
      fail('spawn-failed', `It returned ${record.label}, which is in use. Return a new object.`);
    }
    // It may have joined by `GameObject.extend`, and will again once it is in position.
    if (record.world && record.bindings.length === 0) endEntity(record, Disposal.Rejoin);
    return record;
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
