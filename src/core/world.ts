import type { ComponentType } from './component/component-type.js';
import { ComponentRegistry, sharedRegistry } from './component/registry.js';
import type { Binding } from './entity/binding.js';
import { watchDestroyEvent } from './entity/destroy-watch.js';
import { EntityList } from './entity/entity-list.js';
import type { Following } from './entity/family.js';
import { recordOf } from './entity/members.js';
import type { EntityRecord, Links, Maker } from './entity/record.js';
import type { LiveQuery } from './query/query.js';
import { QueryIndex } from './query/query-index.js';
import { type EntitiesError, fail, reportUncaught } from './support/errors.js';
import { WeakList } from './support/weak-list.js';
import type { StateEntry } from './time/progress.js';
import { makeSceneScope } from './time/scene-scope.js';
import type { LiveScope } from './time/scope.js';
import type { Playback, ScopeItem, TweenMaker } from './time/scope-item.js';
import type { ScopeTickList } from './time/scope-ticks.js';
import type { TickList } from './time/tick-list.js';
import { Ticker } from './time/ticker.js';
import { Timers } from './time/timers.js';

/** What a manager's components see of their surroundings. The plugin fills in Phaser's. */
export interface Host {
  entities: unknown;
  scene?: unknown;
  makeTween?: TweenMaker;
  animate?: (target: unknown, animation: unknown, reverse: boolean) => Playback;
  /** Takes the arguments of `spawn`. The item's `cleanup` is the entity. */
  spawn?: (...args: unknown[]) => ScopeItem;
  /** Whether the engine itself updates this object and ends it at shutdown, though it is no game object. */
  drives?(target: object): boolean;
  dataKeysOf?(target: object): readonly string[];
  /** Brings an entity's object in line with `isAsleep`. It may be called again with no change. */
  refreshSleep?(record: EntityRecord): void;
  following?: Following;
}

/** What one manager keeps for one component class during one run. */
export interface ClassSlot {
  readonly type: ComponentType;
  readonly world: World;
  /** There is one for each tick hook that the class has, and then for each `Phase` that its scopes use. */
  readonly ticks: (TickList | ScopeTickList | undefined)[];
  queries: LiveQuery[];
  excludedBy: LiveQuery[];
}

/** A hot swap finds the live components here. */
export const allWorlds = new WeakList<World>();

/** The inside of an `EntityManager`: the lists that its entities are in. It runs no hooks of its own accord. */
export class World {
  readonly registry: ComponentRegistry = new ComponentRegistry(sharedRegistry);
  readonly entityList: EntityList = new EntityList();
  readonly queries: QueryIndex = new QueryIndex(this);
  readonly ticker: Ticker = new Ticker(this);
  readonly timers: Timers = new Timers();
  /** The slots are in the order in which the classes were first bound. */
  readonly slots = new Map<ComponentType, ClassSlot>();
  readonly host: Host;
  onError: (error: EntitiesError) => void = reportUncaught;
  /** How many more entities may join. `endAll` sets a limit, so that it comes to an end. */
  joinsLeft: number = Infinity;
  scope: LiveScope = makeSceneScope(this);
  /** Whether the scene has begun to shut down, and has not started again. */
  isEnding: boolean = false;
  /** Whether the scene is destroyed, and so will not start again. */
  isGone: boolean = false;
  /** This is `false` from when a shutdown comes to the entities. */
  isWhole: boolean = true;
  /** This is set during a load. It keeps the links of the entities that end, by id, in case their lives go on. */
  parted: Map<number, Links> | undefined = undefined;
  /** Whether a load is running the methods of states again. */
  isReentering: boolean = false;
  /** Those who listen to the signals of a query or of all entities. They outlast a restart. */
  links: Links | undefined = undefined;
  /** The entity whose components are being bound, the one in `start` or a state's method, and the one being enabled. */
  binder: EntityRecord | undefined = undefined;
  starter: EntityRecord | undefined = undefined;
  enabler: EntityRecord | undefined = undefined;
  /** This counts only while there is a `starter` and no `binder`. */
  entry: StateEntry | undefined = undefined;
  /** While this is set, each entity that begins a life is added to it. */
  newcomers: EntityRecord[] | undefined = undefined;
  /** Loops add one class many times over, and a comparison is cheaper than the map. */
  private lastSlot: ClassSlot | undefined = undefined;
  private readonly freeKeys: number[] = [];
  private keyCount: number = 0;

  constructor(entities?: unknown) {
    this.host = { entities };
    allWorlds.add(this);
  }

  get status(): 'running' | 'restoring' | 'ending' {
    return this.isEnding ? 'ending' : this.parted ? 'restoring' : 'running';
  }

  /** The record of one of this world's entities, also while it ends. */
  recordOf(entity: unknown): EntityRecord | undefined {
    const record = recordOf(entity);
    return record?.world === this ? record : undefined;
  }

  liveRecords(): IterableIterator<EntityRecord> {
    return this.entityList.list.values();
  }

  /** Puts an entity in the lists. It gets a new id, unless it is given the one that it had. */
  join(record: EntityRecord, id?: number): void {
    if (this.joinsLeft-- <= 0)
      fail('limit-exceeded', 'Entities keep spawning others as they end. Do not spawn in every onUnbind or onRemove.');
    const { target, bindings } = record;
    this.queries.catchUpWithNames();
    record.world = this;
    record.key = this.freeKeys.pop() ?? this.keyCount++;
    this.entityList.add(record, id);
    if (id === undefined) this.beginLife(record);
    else record.links = this.parted?.get(id) ?? record.links;
    this.parted?.delete(record.id);
    if (record.isGameObject) watchDestroyEvent(record, true);
    const isOwnKind = !record.isGameObject && typeof target.update === 'function' && !this.host.drives?.(target);
    if (record.update ?? record.prefab?.update ?? isOwnKind) this.ticker.ownUpdates.set(record, true);
    this.queries.admit(record);
    for (let i = 0; i < bindings.length; i++) {
      this.addBinding(record, bindings[i]);
      bindings[i].scope?.refresh();
    }
  }

  /** Puts a component in ticks and queries. */
  addBinding(record: EntityRecord, binding: Binding): void {
    const { type } = binding;
    if (this.lastSlot?.type !== type) this.lastSlot = this.slots.get(type) ?? this.addSlot(type);
    binding.slot = this.lastSlot;
    this.ticker.add(record, binding);
    this.queries.refresh(record, binding);
  }

  /** Takes an entity out of every list. Until `finishLeaving`, its hooks can still ask for its id. */
  beginLeaving(record: EntityRecord): void {
    this.entityList.remove(record);
    this.ticker.ownUpdates.set(record, false);
    this.queries.dropEverywhere(record);
  }

  finishLeaving(record: EntityRecord): void {
    if (record.isGameObject) watchDestroyEvent(record, false);
    this.freeKeys.push(record.key);
    record.world = undefined;
    record.save = true;
  }

  /** Undoes `join`, unheard by listeners. The components that the entity came with stay bound. */
  undoJoin(record: EntityRecord): void {
    this.beginLeaving(record);
    for (const binding of record.bindings) this.ticker.remove(record, binding);
    this.finishLeaving(record);
    for (const binding of record.bindings) {
      binding.slot = undefined;
      binding.scope?.refresh();
    }
    record.backlog?.dropNotices();
  }

  /** Readies the world for its next run, once its entities have ended. Queries, the id counter and `onError` stay. */
  reset(): void {
    this.registry.clear();
    this.ticker.reset();
    this.lastSlot = undefined;
    // An entity whose own hook shut the scene down is still here, and needs its slots to leave.
    if (this.entityList.list.size === 0) this.slots.clear();
    this.queries.reset();
  }

  /** This never throws, so that a frame or a teardown goes on. */
  report(error: EntitiesError): void {
    try {
      this.onError.call(this.host.entities, error);
    } catch (thrown) {
      reportUncaught(thrown);
    }
  }

  private beginLife(record: EntityRecord): void {
    const { binder, starter } = this;
    const maker: Maker | undefined = binder
      ? { hook: 'bind', id: binder.id }
      : starter && { hook: 'start', id: starter.id };
    record.maker = maker;
    record.firstDataKeys = record.target.data ? this.host.dataKeysOf?.(record.target) : undefined;
    record.addedByHooks = undefined;
    this.newcomers?.push(record);
  }

  private addSlot(type: ComponentType): ClassSlot {
    const slot: ClassSlot = { type, world: this, ticks: [], queries: [], excludedBy: [] };
    this.slots.set(type, slot);
    this.queries.link(slot);
    return slot;
  }
}

const WORLD = Symbol('world');

/** Links a manager, a plugin or a scene to its world. The link is a function, which a deep Proxy does not wrap. */
export function setWorld(owner: object, world: World | undefined): void {
  Reflect.defineProperty(owner, WORLD, { value: () => world, writable: true });
}

export function findWorld(owner: unknown): World | undefined {
  return (owner as { [WORLD]?: () => World } | undefined)?.[WORLD]?.();
}
