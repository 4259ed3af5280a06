import {
  addComponents,
  checkOpen,
  Disposal,
  endEntity,
  type EntityRecord,
  extend,
  Life,
  type World,
} from '../core/internal.js';
import { EntitiesError, expectArgument, fail, failure, place, show, warn } from '../core/support/errors.js';
import { withBody } from '../objects/body.js';
import { type IdleObject, Pool } from './pool/pool.js';
import { baselineOf } from './pool/pool-baseline.js';
import type { Blueprint } from './prefab.js';
import { PrefabTable, sharedPrefabs } from './prefab-table.js';

/** Makes one scene's entities from prefabs, and keeps its pools. */
export class Spawner {
  readonly prefabs: PrefabTable;
  readonly pools = new Map<Blueprint, Pool>();
  isRestoring: boolean = false;

  constructor(
    readonly scene: Phaser.Scene,
    readonly world: World,
  ) {
    this.prefabs = new PrefabTable(world.registry, sharedPrefabs);
  }

  spawn(ref: unknown, x: number | undefined, y: number | undefined, components: readonly unknown[] = []): object {
    const blueprint = this.prefabs.require(ref);
    for (const value of [x, y])
      expectArgument(value === undefined || Number.isFinite(value), 'spawn needs numbers for x and y', value);
    expectArgument(Array.isArray(components), 'spawn needs its components in a list, as in [Health]', components);
    const record = this.make(blueprint);
    const { target } = record;
    try {
      withBody(target, () => {
        if (x !== undefined) target.x = x;
        if (y !== undefined) target.y = y;
      });
      addComponents(record, [...blueprint.copyEntries(), ...components], this.world);
    } catch (error) {
      this.scrap(record);
      throw error;
    }
    return target;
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
    record.prefab = blueprint;
    record.save = blueprint.save;
    if (pool) pool[idle ? 'reused' : 'created']++;
    if (pool && record.bindings.length > 0) {
      const why = 'its create adds components, which a later life would lack. List them in "components".';
      if (pool.created === 1) warn(`The prefab "${blueprint.key}" cannot use its pool: ${why}`);
    } else if (pool) {
      const kept = idle ?? { record, baseline: baselineOf(record.target, this.scene) };
      record.release = (): boolean => this.pools.get(blueprint) === pool && pool.put(kept, false);
    }
    return record;
  }

  /** Takes an object from `make` off the stage after a failure. */
  scrap(record: EntityRecord): void {
    if (record.life === Life.Live) endEntity(record, Disposal.Destroy);
  }

  prewarm(ref: unknown, count: number): void {
    const blueprint = this.prefabs.require(ref);
    expectArgument(Number.isInteger(count) && count >= 0, 'prewarm needs a whole number from 0 up', count);
    const pool =
      this.poolOf(blueprint) ??
      fail('invalid-argument', `The prefab "${blueprint.key}" has no pool. Give it "pool: ${count}".`);
    while (pool.size < Math.min(count, pool.capacity)) {
      const record = this.create(blueprint);
      if (!pool.put({ record, baseline: baselineOf(record.target, this.scene) }, true)) return this.scrap(record);
    }
  }

  nextFrame(): void {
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
    record.life = Life.Live;
    record.exports = undefined;
    try {
      baseline.bringBack();
      blueprint.reset?.(record.target);
    } catch (error) {
      this.scrap(record);
      refuse(blueprint, 'reset', error);
    }
    return record;
  }

  private create(blueprint: Blueprint): EntityRecord {
    const { list } = this.scene.sys.displayList;
    const formerLength = list.length;
    try {
      const object = blueprint.create(this.scene);
      if (Object(object) !== object) fail('spawn-failed', `It returned ${show(object)}. Return the new object.`);
      const record = extend(object);
      checkOpen(record);
      if (record.prefab || (record.world && record.world !== this.world)) {
        fail('spawn-failed', `It returned ${record.label}, which is in use. Return a new object.`);
      }
      // It may have joined by `GameObject.extend`, and will again once it is in position.
      if (record.world && record.bindings.length === 0) endEntity(record, Disposal.Keep);
      return record;
    } catch (error) {
      for (const stray of list.slice(formerLength)) stray.destroy();
      return refuse(blueprint, 'create', error);
    }
  }
}

function refuse({ key }: Blueprint, step: string, error: unknown): never {
  const what = `The ${step} of the prefab "${key}"`;
  throw error instanceof EntitiesError ? place(what, error) : failure('spawn-failed', `${what} threw`, error);
}
