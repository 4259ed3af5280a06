import { type Key, naming, toKey } from '../component/component-type.js';
import type { Binding } from '../entity/binding.js';
import type { EntityRecord } from '../entity/record.js';
import type { ClassSlot, World } from '../world.js';
import { LiveQuery } from './query.js';

/** A tree of argument lists, so that asking for a cached query every frame builds no key. */
interface CacheNode {
  query?: LiveQuery;
  next?: Map<unknown, CacheNode>;
}

const WITHOUT = Symbol('without');

function child(node: CacheNode, step: unknown): CacheNode {
  const next = (node.next ??= new Map<unknown, CacheNode>());
  if (!next.has(step)) next.set(step, {});
  return next.get(step) as CacheNode;
}

/** A manager's queries. A change to an entity touches only those that mention the changed class. */
export class QueryIndex {
  private readonly cache: CacheNode = {};
  private readonly all: LiveQuery[] = [];
  /** The queries that ask for no component, which an entity can match by joining. */
  private readonly open: LiveQuery[] = [];
  private namingVersion: number = naming.version;

  constructor(readonly world: World) {}

  get(refs: readonly unknown[]): LiveQuery {
    return this.lookUp(refs.map(toKey), []);
  }

  without(base: LiveQuery, refs: readonly unknown[]): LiveQuery {
    return this.lookUp(base.wanted, [...base.excluded, ...refs.map(toKey)]);
  }

  /** Finds the queries that mention a slot's class. */
  link(slot: ClassSlot): void {
    const mentions = (keys: readonly Key[]): boolean => keys.some((key) => slot.type.answers(key));
    slot.excludedBy = this.all.filter((query) => mentions(query.excluded));
    slot.queries = this.all.filter((query) => mentions(query.wanted) || mentions(query.excluded));
  }

  admit(record: EntityRecord): void {
    refreshAll(this.open, record);
  }

  /** For a component that has come. */
  refresh(record: EntityRecord, binding: Binding): void {
    refreshAll((binding.slot as ClassSlot).queries, record);
  }

  /** For a component that is leaving, which can only take the entity out of queries. */
  refreshMatching(record: EntityRecord, binding: Binding): void {
    const { queries } = binding.slot as ClassSlot;
    for (let i = 0; i < queries.length; i++)
      if (queries[i].list.positionOf(record.key) >= 0) queries[i].refresh(record);
  }

  /** For a component that has gone: only now does the entity match a query that excludes it. */
  refreshExcluding(record: EntityRecord, binding: Binding): void {
    if (binding.slot) refreshAll(binding.slot.excludedBy, record);
  }

  dropEverywhere(record: EntityRecord): void {
    dropFromAll(this.open, record);
    const { bindings } = record;
    for (let i = 0; i < bindings.length; i++) dropFromAll((bindings[i].slot as ClassSlot).queries, record);
  }

  /**
   * A registry may give a name to a class that is on entities already. Listeners do not hear of that, so call
   * this before any change that they should hear of.
   */
  catchUpWithNames(): void {
    if (this.namingVersion === naming.version) return;
    this.namingVersion = naming.version;
    this.linkAll();
    for (const query of this.all) if (query.usesNames) this.scan(query);
  }

  dropListeners(): void {
    for (const query of this.all) query.listeners = [];
  }

  private lookUp(wanted: readonly Key[], excluded: readonly Key[]): LiveQuery {
    let node = wanted.reduce(child, this.cache);
    if (excluded.length > 0) node = excluded.reduce(child, child(node, WITHOUT));
    if (node.query) return node.query;
    const query = (node.query = new LiveQuery(this, wanted, excluded));
    this.all.push(query);
    if (wanted.length === 0) this.open.push(query);
    this.linkAll();
    this.scan(query);
    return query;
  }

  private linkAll(): void {
    for (const slot of this.world.slots.values()) this.link(slot);
  }

  private scan(query: LiveQuery): void {
    const { listeners } = query;
    query.listeners = [];
    for (const record of this.world.liveRecords()) query.refresh(record);
    query.listeners = listeners;
  }
}

function refreshAll(queries: readonly LiveQuery[], record: EntityRecord): void {
  for (let i = 0; i < queries.length; i++) queries[i].refresh(record);
}

function dropFromAll(queries: readonly LiveQuery[], record: EntityRecord): void {
  for (let i = 0; i < queries.length; i++) {
    const position = queries[i].list.positionOf(record.key);
    if (position >= 0) queries[i].drop(record, position);
  }
}
