import { type Key, labelOf } from '../component/component-type.js';
import { recordOf } from '../entity/members.js';
import { type EntityRecord, Life } from '../entity/record.js';
import { backlogOf } from '../entity/transaction.js';
import { expectArgument, failure } from '../support/errors.js';
import { OrderedList } from '../support/ordered-list.js';
import { keepUnwrapped } from '../support/proxies.js';
import { isPromise, reportRejection } from '../support/rejections.js';
import { type EachLoop, eachLoopDispensers } from '../time/loops.js';
import type { Ref } from '../types.js';
import type { QueryIndex } from './query-index.js';

/**
 * The entities that have certain components, kept up to date, in the order in which they came to match.
 * A loop visits what matched when it began and still does.
 */
export interface Query<E, Components extends unknown[]> extends Iterable<E> {
  /** How many entities match. */
  readonly size: number;
  /** The entity that has matched longest. */
  readonly first: E | undefined;
  /** Whether this entity matches. */
  has(entity: object): boolean;
  /** Calls `fn` with each entity and its components, in the order written. The fastest way to loop. */
  each(fn: (entity: E, ...components: Components) => void): void;
  /** The same query, less the entities that have any of these components. */
  without(...refs: Ref[]): Query<E, Components>;
  /** Calls `fn` when an entity comes to match, until shutdown. Returns a function that unsubscribes. */
  onAdd(fn: (entity: E, ...components: Components) => void): () => void;
  /** Calls `fn` when an entity stops matching, while its components can be read. Returns a function that unsubscribes. */
  onRemove(fn: (entity: E, ...components: Components) => void): () => void;
}

type Visitor = (...row: unknown[]) => unknown;

interface Listener {
  readonly event: 'onAdd' | 'onRemove';
  readonly fn: Visitor;
}

export class LiveQuery implements Query<unknown, unknown[]> {
  /** The entity, then a column per component. */
  readonly list: OrderedList;
  /** Replaced on each change, so that a loop over it is safe. */
  listeners: readonly Listener[] = [];
  readonly usesNames: boolean;
  private loop: EachLoop | undefined = undefined;

  constructor(
    readonly index: QueryIndex,
    readonly wanted: readonly Key[],
    readonly excluded: readonly Key[],
    /** Listeners hear of one change in the order in which their queries were made. */
    readonly turn: number,
  ) {
    this.list = new OrderedList(wanted.length + 1);
    this.usesNames = [...wanted, ...excluded].some((key) => typeof key === 'string');
  }

  get label(): string {
    const without = this.excluded.length > 0 ? `.without(${this.excluded.map(labelOf).join(', ')})` : '';
    return `query(${this.wanted.map(labelOf).join(', ')})${without}`;
  }

  get size(): number {
    return this.rows().size;
  }

  get first(): unknown {
    return this.firstIn(0);
  }

  firstIn(column: number): unknown {
    const list = this.rows();
    return list.size > 0 ? list.columns[column][list.firstPosition()] : undefined;
  }

  has(entity: object): boolean {
    const record = recordOf(entity);
    return record?.world === this.index.world && this.rows().positionOf(record.key) >= 0;
  }

  [Symbol.iterator](): Iterator<unknown> {
    return this.rows().values();
  }

  each(fn: Visitor): void {
    expectArgument(typeof fn === 'function', 'each needs a function', fn);
    const list = this.rows();
    const { columns } = list;
    const width = this.wanted.length;
    const end = list.lock();
    try {
      if (width >= eachLoopDispensers.length) return eachOfMany(fn, end, columns);
      this.loop ??= eachLoopDispensers[width]();
      this.loop(fn, end, columns[0], columns[Math.min(1, width)], columns[Math.min(2, width)], columns[width]);
    } finally {
      list.unlock();
    }
  }

  without(...refs: Ref[]): LiveQuery {
    return this.index.without(this, refs);
  }

  onAdd(fn: Visitor): () => void {
    return this.subscribe({ event: 'onAdd', fn });
  }

  onRemove(fn: Visitor): () => void {
    return this.subscribe({ event: 'onRemove', fn });
  }

  /** Brings one entity's row up to date. Listeners hear of it later, through `notify`. */
  refresh(record: EntityRecord): void {
    const { list, wanted } = this;
    let position = list.positionOf(record.key);
    if (!this.matches(record)) {
      if (position < 0) return;
      if (record.plan) backlogOf(record).keepPlace(list, position);
      return this.drop(record, position);
    }
    if (position < 0) {
      const held = record.isUndoing ? record.backlog?.findPlace(list) : undefined;
      position = held === undefined ? list.append(record.key) : list.fill(record.key, held);
      list.columns[0][position] = record.target;
      if (this.listeners.length > 0) backlogOf(record).noteChange(this);
    }
    for (let i = 0; i < wanted.length; i++) list.columns[i + 1][position] = record.findStaying(wanted[i])?.component;
  }

  drop(record: EntityRecord, position: number): void {
    this.list.removeAt(position);
    if (this.listeners.length > 0) backlogOf(record).noteChange(this);
  }

  /** Puts a match last, unheard by listeners. */
  moveToEnd(record: EntityRecord): void {
    const { list, listeners } = this;
    const position = list.positionOf(record.key);
    if (position < 0) return;
    list.removeAt(position);
    this.listeners = [];
    this.refresh(record);
    this.listeners = listeners;
  }

  notify(record: EntityRecord): void {
    const event = this.list.positionOf(record.key) >= 0 ? 'onAdd' : 'onRemove';
    const components = this.wanted.map(
      (key) => (event === 'onAdd' ? record.findStaying(key) : record.find(key))?.component,
    );
    // They are gone if the first listener subscribed during a call that was then undone.
    if (components.includes(undefined)) return;
    const report = (cause: unknown): void => {
      const what = `An ${event} listener of ${this.label} threw on ${record.label}`;
      this.index.world.report(failure('callback-failed', what, cause));
    };
    for (const listener of this.listeners) {
      if (listener.event !== event || !this.listeners.includes(listener)) continue;
      try {
        const result = listener.fn.call(undefined, record.target, ...components);
        if (isPromise(result)) reportRejection(result, [listener], report);
      } catch (error) {
        report(error);
      }
    }
  }

  private matches(record: EntityRecord): boolean {
    const { wanted, excluded } = this;
    for (let i = 0; i < wanted.length; i++) if (!record.findStaying(wanted[i])) return false;
    for (let i = 0; i < excluded.length; i++) if (record.find(excluded[i])) return false;
    return record.life === Life.Live;
  }

  private subscribe(listener: Listener): () => void {
    expectArgument(typeof listener.fn === 'function', `${listener.event} needs a function`, listener.fn);
    this.rows();
    this.listeners = [...this.listeners, listener];
    return () => void (this.listeners = this.listeners.filter((other) => other !== listener));
  }

  private rows(): OrderedList {
    if (this.usesNames) this.index.catchUpWithNames();
    return this.list;
  }
}
keepUnwrapped(LiveQuery, 'Query');

function eachOfMany(fn: Visitor, end: number, columns: readonly unknown[][]): void {
  const row: unknown[] = [];
  for (let i = 0; i < end; i++) {
    if (columns[0][i] === undefined) continue;
    for (let column = 0; column < columns.length; column++) row[column] = columns[column][i];
    fn(...row);
  }
}
