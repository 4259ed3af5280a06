import type { Component } from './component/component.js';
import type { Registry } from './component/registry.js';
import { addComponents, originOf } from './entity/add.js';
import { extend } from './entity/game-object.js';
import { Disposal, Life } from './entity/record.js';
import { endAll } from './entity/remove.js';
import { listOf, sleepOrWake } from './entity/sleep.js';
import { endEntity, hold, letGoNow, openEntity, setOrigin, settle } from './entity/transaction.js';
import type { Query } from './query/query.js';
import { type EntitiesError, expectArgument, fail } from './support/errors.js';
import { checkOptions } from './support/spelling.js';
import { isObject } from './support/values.js';
import type { Scope } from './time/scope-api.js';
import type { Check, ComponentClass, Entity, Entry, Fit, InstanceOf, Instances, Ref } from './types.js';
import { findWorld, setWorld, World } from './world.js';

/** The options of `add`. */
export interface AddOptions {
  /** Whether to call the target's own `update(time, delta)`. By default, only for objects that are not Phaser's. */
  update?: boolean;
  /** `false` keeps the entity out of snapshots. */
  save?: boolean;
}

/** What a scene's plugin and a bare `EntityManager` both offer. It is for calling: later releases may add members. */
export interface Entities extends Iterable<Entity> {
  /** This manager's own components by name. It is looked in before the shared `Registry`, and emptied at shutdown. */
  readonly registry: Registry;
  /** How many entities there are. */
  readonly size: number;
  /**
   * The scene's own scope, which is new for each run. It ends at shutdown, before any entity does.
   *
   * @example
   * this.entities.scope.add(() => localStorage.setItem('save', JSON.stringify(this.entities.snapshot())));
   */
  readonly scope: Scope;
  /** Says why an entity may be ending: in play, because of `restore`, or because the scene shuts down. */
  readonly status: 'running' | 'restoring' | 'ending';
  /** Scales ticks and scope timers, but not Phaser's physics, tweens or animations. Reset to 1 at shutdown. */
  timeScale: number;
  /** The ms between `fixedUpdate`s. Reset to 1000 / 60 at shutdown. */
  fixedStep: number;
  /** Gets what ticks, timers, listeners and `onUnbind` throw. The default reports it as an uncaught error. */
  onError: (error: EntitiesError) => void;
  /**
   * Makes `target` an entity with these components, and returns it. For an entity, it only adds the components.
   * If any of them fails, none is added.
   *
   * @example
   * const hero = this.entities.add(this.add.sprite(40, 40, 'hero'), [Poison, Health.with({ max: 5 })]);
   */
  add<T extends object, E extends Entry = never>(
    target: T & NoInfer<Check<T, InstanceOf<E>> | Fit<InstanceOf<E>>>,
    components?: readonly E[],
    options?: AddOptions,
  ): Entity<T, InstanceOf<E>>;
  /** Unbinds all its components, then destroys it or returns it to its pool. `false` if it is no live entity here. */
  remove(entity: object | null | undefined, options?: { destroy?: boolean }): boolean;
  /** Whether this is a live entity of this manager. */
  has(entity: unknown): boolean;
  /** Removes every entity, in the order added. */
  clear(): void;
  /**
   * Stops one entity or many, with the children that they own. A sleeper is not drawn or updated, and has no body in the
   * world. It stays in queries, and no hook runs.
   *
   * @example
   * this.entities.sleep(room.entities);
   */
  sleep(entities: object | Iterable<object>): void;
  /** Lets one entity or many go on from where they were, with the children that they own. */
  wake(entities: object | Iterable<object>): void;
  /** Whether an entity sleeps. For a list or a query, whether there are some and they all do. */
  isAsleep(entities: object | Iterable<object> | null | undefined): boolean;
  /** A number that this manager never gives to another entity. */
  getId(entity: object): number | undefined;
  /** The live entity with this id. */
  getById(id: number | undefined): Entity | undefined;
  /** The entity's place in the order added, from 1 to `size`. It falls when an earlier entity is removed. */
  getRuntimeId(entity: object): number | undefined;
  /** The entity at this place in the order added, from 1. */
  getByRuntimeId(runtimeId: number): Entity | undefined;
  /** The entity's components, in bind order. */
  getComponents(entity: object): Component[];
  /**
   * The entities that have all these components. The same arguments give the same live object.
   *
   * @example
   * this.entities.query(Health, Mover).without(Dead).each((entity, health, mover) => {});
   */
  query<Refs extends readonly Ref[]>(...refs: Refs): Query<Entity<object, InstanceOf<Refs[number]>>, Instances<Refs>>;
  /** The first component of this class or name on any entity. */
  find<C extends Component = Component>(ref: ComponentClass<C> | string): C | undefined;
}

const ADD_OPTIONS = ['update', 'save'];
const REMOVE_OPTIONS = ['destroy'];
const NO_ENTRIES: readonly never[] = [];

export function worldOf(manager: Entities): World {
  return findWorld(manager) as World;
}

/** Entities without Phaser, for a server or a test. Drive it with `update` and `postUpdate`. */
export class EntityManager implements Entities {
  constructor() {
    setWorld(this, new World(this));
  }

  get registry(): Registry {
    return worldOf(this).registry;
  }

  get size(): number {
    return worldOf(this).entityList.list.size;
  }

  get scope(): Scope {
    return worldOf(this).scope;
  }

  get status(): 'running' | 'restoring' | 'ending' {
    return worldOf(this).status;
  }

  get timeScale(): number {
    return worldOf(this).ticker.timeScale;
  }

  set timeScale(scale: number) {
    expectArgument(Number.isFinite(scale) && scale >= 0, 'timeScale must be a number from 0 up', scale);
    worldOf(this).ticker.timeScale = scale;
  }

  get fixedStep(): number {
    return worldOf(this).ticker.fixedStep;
  }

  set fixedStep(ms: number) {
    expectArgument(Number.isFinite(ms) && ms > 0, 'fixedStep must be a time in ms above 0', ms);
    worldOf(this).ticker.fixedStep = ms;
  }

  get onError(): (error: EntitiesError) => void {
    return worldOf(this).onError;
  }

  set onError(handler: (error: EntitiesError) => void) {
    expectArgument(typeof handler === 'function', 'onError must be a function', handler);
    worldOf(this).onError = handler;
  }

  add<T extends object, E extends Entry = never>(
    target: T & NoInfer<Check<T, InstanceOf<E>> | Fit<InstanceOf<E>>>,
    components: readonly E[] = NO_ENTRIES,
    options?: AddOptions,
  ): Entity<T, InstanceOf<E>> {
    const world = worldOf(this);
    expectArgument(Array.isArray(components), 'add needs its components in a list, as in [Health]', components);
    if (options !== undefined) checkOptions('add', options, ADD_OPTIONS);
    const record = extend(target);
    letGoNow(record);
    openEntity(record);
    if (record.world && record.world !== world) {
      fail(
        'foreign-entity',
        `${record.label} belongs to another scene or manager. Remove it there with { destroy: false } first.`,
      );
    }
    const origin = originOf(components, world);
    // The entity is held, so that listeners and a removal from `onBind` find the options applied.
    hold(record);
    try {
      addComponents(record, origin.entries, world);
      if (!record.origin) setOrigin(record, origin);
      if (options?.update !== undefined) world.ticker.ownUpdates.set(record, (record.update = options.update));
      if (options?.save !== undefined) record.save = options.save;
    } finally {
      settle(record);
    }
    return target as unknown as Entity<T, InstanceOf<E>>;
  }

  remove(entity: object | null | undefined, options?: { destroy?: boolean }): boolean {
    const record = worldOf(this).recordOf(entity);
    if (!record || record.disposal !== Disposal.None) return false;
    // `list.forEach(remove)` and event listeners pass other things along, which are no options.
    if (isObject(options)) checkOptions('remove', options, REMOVE_OPTIONS);
    endEntity(record, options?.destroy === false ? Disposal.Keep : Disposal.Discard);
    return true;
  }

  has(entity: unknown): boolean {
    return worldOf(this).recordOf(entity)?.life === Life.Live;
  }

  *[Symbol.iterator](): Iterator<Entity> {
    for (const record of worldOf(this).liveRecords()) yield record.target as unknown as Entity;
  }

  clear(): void {
    endAll(worldOf(this), Disposal.Discard);
  }

  sleep(entities: object | Iterable<object>): void {
    sleepOrWake(worldOf(this), 'sleep', entities);
  }

  wake(entities: object | Iterable<object>): void {
    sleepOrWake(worldOf(this), 'wake', entities);
  }

  isAsleep(entities: object | Iterable<object> | null | undefined): boolean {
    const records = listOf(entities).flatMap((entity) => worldOf(this).recordOf(entity) ?? []);
    return records.length > 0 && records.every(({ isAsleep }) => isAsleep);
  }

  getId(entity: object): number | undefined {
    return worldOf(this).recordOf(entity)?.id;
  }

  getById(id: number | undefined): Entity | undefined {
    return id === undefined ? undefined : (worldOf(this).entityList.byId(id)?.target as Entity | undefined);
  }

  getRuntimeId(entity: object): number | undefined {
    const record = worldOf(this).recordOf(entity);
    return record && worldOf(this).entityList.rankOf(record);
  }

  getByRuntimeId(runtimeId: number): Entity | undefined {
    return worldOf(this).entityList.byRank(runtimeId)?.target as Entity | undefined;
  }

  getComponents(entity: object): Component[] {
    return (
      worldOf(this)
        .recordOf(entity)
        ?.bindings.map((binding) => binding.component) ?? []
    );
  }

  query<Refs extends readonly Ref[]>(...refs: Refs): Query<Entity<object, InstanceOf<Refs[number]>>, Instances<Refs>> {
    return worldOf(this).queries.get(refs) as never;
  }

  find<C extends Component = Component>(ref: ComponentClass<C> | string): C | undefined {
    return worldOf(this).queries.get([ref]).firstIn(1) as C | undefined;
  }

  /** Runs timers, pending `start`s, fixed steps, each entity's own `update`, then component `update`s. */
  update(time: number, delta: number): void {
    worldOf(this).ticker.update(time, delta);
  }

  /** Runs pending `start`s, then `postUpdate`s. */
  postUpdate(time: number, delta: number): void {
    worldOf(this).ticker.postUpdate(time, delta);
  }
}
