import { type Key, naming, toKey } from '../component/component-type.js';
import type { Binding } from '../entity/binding.js';
import { recordOf } from '../entity/members.js';
import type { EntityRecord } from '../entity/record.js';
import type { ClassSlot, World } from '../world.js';
import { Holders } from './holders.js';
import { LiveQuery } from './query.js';

/** A tree of argument lists, so that asking for a cached query every frame builds no key. */
interface CacheNode {
  query?: LiveQuery;
  next?: Map<unknown, CacheNode>;
}

/** The queries that mention one class or name, and the slots of the classes that answer to it. */
interface Mentions {
  readonly queries: LiveQuery[];
  slots: ClassSlot[];
}

const WITHOUT = Symbol('without');
/** Up to this many queries, each new one looks at every entity. Past it, keeping `Holders` is the cheaper way. */
const FEW_QUERIES = 64;

function child(node: CacheNode, step: unknown): CacheNode {
  const next = (node.next ??= new Map<unknown, CacheNode>());
  if (!next.has(step)) next.set(step, {});
  return next.get(step) as CacheNode;
}

/** A manager's queries. A change to an entity touches only those that mention the changed class. */
export class QueryIndex {
  private readonly cache: CacheNode = {};
  readonly all: LiveQuery[] = [];
  /** The queries that ask for no component, which an entity can match by joining. */
  private readonly open: LiveQuery[] = [];
  private readonly mentions = new Map<Key, Mentions>();
  private holders: Holders | undefined = undefined;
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
    const found = slot.type.lineage.flatMap((type) => [type, ...type.names]).map((key) => this.mentionsOf(key));
    for (const { slots } of new Set(found)) slots.push(slot);
    slot.queries = [...new Set(found.flatMap(({ queries }) => queries))].sort((a, b) => a.turn - b.turn);
    slot.excludedBy = slot.queries.filter((query) => query.excluded.some((key) => slot.type.answers(key)));
  }

  admit(record: EntityRecord): void {
    refreshAll(this.open, record);
  }

  /** For a component that has come. */
  refresh(record: EntityRecord, binding: Binding): void {
    this.holders?.add(record, binding);
    refreshAll((binding.slot as ClassSlot).queries, record);
  }

  /** For a component that is leaving, which can only take the entity out of queries. */
  refreshMatching(record: EntityRecord, binding: Binding): void {
    const { queries } = binding.slot as ClassSlot;
    this.holders?.delete(record, binding);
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
    for (let i = 0; i < bindings.length; i++) {
      this.holders?.delete(record, bindings[i]);
      dropFromAll((bindings[i].slot as ClassSlot).queries, record);
    }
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

  /** Call once the world's slots are cleared for its next run. The queries stay, without their listeners. */
  reset(): void {
    for (const query of this.all) query.listeners = [];
    this.holders = undefined;
    this.linkAll();
  }

  private lookUp(wanted: readonly Key[], excluded: readonly Key[]): LiveQuery {
    let node = wanted.reduce(child, this.cache);
    if (excluded.length > 0) node = excluded.reduce(child, child(node, WITHOUT));
    return (node.query ??= this.create(wanted, excluded));
  }

  private create(wanted: readonly Key[], excluded: readonly Key[]): LiveQuery {
    this.catchUpWithNames();
    const query = new LiveQuery(this, wanted, excluded, this.all.length);
    this.all.push(query);
    if (wanted.length === 0) this.open.push(query);
    const keys = [...wanted, ...excluded];
    for (const key of keys) this.mentionsOf(key).queries.push(query);
    for (const slot of this.slotsOf(keys)) slot.queries.push(query);
    for (const slot of this.slotsOf(excluded)) slot.excludedBy.push(query);
    this.scan(query);
    return query;
  }

  private mentionsOf(key: Key): Mentions {
    if (!this.mentions.has(key)) this.mentions.set(key, { queries: [], slots: [] });
    return this.mentions.get(key) as Mentions;
  }

  private slotsOf(keys: readonly Key[]): ClassSlot[] {
    return [...new Set(keys.flatMap((key) => this.mentionsOf(key).slots))];
  }

  private linkAll(): void {
    for (const [key, mentions] of this.mentions) {
      mentions.slots = [];
      if (mentions.queries.length === 0) this.mentions.delete(key);
    }
    for (const slot of this.world.slots.values()) this.link(slot);
  }

  private scan(query: LiveQuery): void {
    const { listeners } = query;
    query.listeners = [];
    for (const target of query.list.values()) query.refresh(recordOf(target) as EntityRecord);
    for (const record of this.candidatesFor(query)) query.refresh(record);
    query.listeners = listeners;
  }

  private candidatesFor({ wanted }: LiveQuery): Iterable<EntityRecord> {
    if (wanted.length === 0 || this.all.length <= FEW_QUERIES) return this.world.liveRecords();
    return (this.holders ??= new Holders(this.world)).ofRarest(wanted.map((key) => this.mentionsOf(key).slots));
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
