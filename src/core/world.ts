import type { ComponentType } from './component/component-type.js';
import { ComponentRegistry, sharedRegistry } from './component/registry.js';
import type { Binding } from './entity/binding.js';
import { watchDestroyEvent } from './entity/destroy-watch.js';
import { EntityList } from './entity/entity-list.js';
import { recordOf } from './entity/members.js';
import { Disposal, type EntityRecord } from './entity/record.js';
import { endEntity } from './entity/transaction.js';
import type { LiveQuery } from './query/query.js';
import { QueryIndex } from './query/query-index.js';
import { type EntitiesError, fail, reportUncaught } from './support/errors.js';
import type { TweenMaker } from './time/scope.js';
import type { TickList } from './time/tick-list.js';
import { Ticker } from './time/ticker.js';
import { Timers } from './time/timers.js';

/** What a manager's components see of their surroundings. The plugin fills in Phaser's. */
export interface Host {
  entities: unknown;
  scene?: unknown;
  makeTween?: TweenMaker;
  /** Whether the engine itself updates this object and ends it at shutdown, though it is no game object. */
  drives?(target: object): boolean;
  readonly report: (error: EntitiesError) => void;
}

/** What one manager keeps for one component class during one run. */
export interface ClassSlot {
  readonly type: ComponentType;
  readonly host: Host;
  /** By hook. */
  readonly ticks: (TickList | undefined)[];
  queries: readonly LiveQuery[];
  excludedBy: readonly LiveQuery[];
}

/** While entities are ended in bulk, they may spawn ten others each, and this many more, before that is refused. */
const SPARE_SPAWNS = 1000;

/** The inside of an `EntityManager`. */
export class World {
  readonly registry: ComponentRegistry = new ComponentRegistry(sharedRegistry);
  readonly entityList: EntityList = new EntityList();
  readonly queries: QueryIndex = new QueryIndex(this);
  readonly ticker: Ticker = new Ticker(this);
  readonly timers: Timers = new Timers();
  /** In the order in which the classes were first bound. */
  readonly slots = new Map<ComponentType, ClassSlot>();
  readonly host: Host;
  onError: (error: EntitiesError) => void = reportUncaught;
  /** Loops add one class many times over, and a comparison is cheaper than the map. */
  private lastSlot: ClassSlot | undefined = undefined;
  private spawnsLeft: number = Infinity;

  constructor(entities: unknown) {
    this.host = { entities, report: (error) => this.report(error) };
  }

  /** The record of one of this world's entities, also while it ends. */
  recordOf(entity: unknown): EntityRecord | undefined {
    const record = recordOf(entity);
    return record?.world === this ? record : undefined;
  }

  liveRecords(): IterableIterator<EntityRecord> {
    return this.entityList.records();
  }

  join(record: EntityRecord): void {
    if (this.spawnsLeft-- <= 0)
      fail('limit-exceeded', 'Entities keep spawning others as they end. Do not spawn in every onUnbind or onRemove.');
    const { target, bindings } = record;
    this.queries.catchUpWithNames();
    record.world = this;
    this.entityList.add(record);
    if (record.isGameObject) watchDestroyEvent(record, true);
    else if (typeof target.update === 'function' && !this.host.drives?.(target)) this.ticker.setOwnUpdate(record, true);
    this.queries.admit(record);
    for (let i = 0; i < bindings.length; i++) {
      this.enrol(record, bindings[i]);
      bindings[i].scope?.refresh();
    }
  }

  /** Puts a component in ticks and queries. */
  enrol(record: EntityRecord, binding: Binding): void {
    const { type } = binding;
    if (this.lastSlot?.type !== type) this.lastSlot = this.slots.get(type) ?? this.addSlot(type);
    binding.slot = this.lastSlot;
    this.ticker.enrol(record, binding);
    this.queries.refresh(record, binding);
  }

  /** The first half of leaving: the entity is out of every list, and its hooks can still ask for its id. */
  retire(record: EntityRecord): void {
    this.entityList.remove(record);
    this.ticker.setOwnUpdate(record, false);
    this.queries.dropEverywhere(record);
  }

  forget(record: EntityRecord): void {
    if (record.isGameObject) watchDestroyEvent(record, false);
    this.entityList.freeKey(record);
    record.world = record.firstEntries = undefined;
    record.save = true;
  }

  /** Undoes `join`, unheard by listeners. The components that the entity came with stay bound. */
  expel(record: EntityRecord): void {
    this.retire(record);
    record.backlog?.notices.splice(0);
    for (const binding of record.bindings) this.ticker.withdraw(record, binding);
    this.forget(record);
    for (const binding of record.bindings) {
      binding.slot = undefined;
      binding.scope?.refresh();
    }
  }

  /** Ends the entities that `select` picks, and then those of them that were spawned meanwhile. */
  endAll(disposal: Disposal, select?: (record: EntityRecord) => boolean): void {
    const isOutermost = this.spawnsLeft === Infinity;
    if (isOutermost) this.spawnsLeft = 10 * this.entityList.list.size + SPARE_SPAWNS;
    for (let ended = true; ended;) {
      ended = false;
      for (const record of this.liveRecords()) {
        if (record.disposal !== Disposal.None || select?.(record) === false) continue;
        ended = true;
        endEntity(record, disposal);
      }
    }
    if (isOutermost) this.spawnsLeft = Infinity;
  }

  /** Ends the run. Queries, the id counter and `onError` stay. */
  shutDown(): void {
    this.endAll(Disposal.DestroyWithScene);
    this.queries.dropListeners();
    this.registry.clear();
    this.ticker.reset();
    this.lastSlot = undefined;
    // An entity whose own hook shut the scene down is still here, and needs its slots to leave.
    if (this.entityList.list.size === 0) this.slots.clear();
  }

  /** Never throws, so that a frame or a teardown goes on. */
  report(error: EntitiesError): void {
    try {
      this.onError.call(this.host.entities, error);
    } catch (thrown) {
      reportUncaught(thrown);
    }
  }

  private addSlot(type: ComponentType): ClassSlot {
    const slot: ClassSlot = { type, host: this.host, ticks: [], queries: [], excludedBy: [] };
    this.slots.set(type, slot);
    this.queries.link(slot);
    return slot;
  }
}
