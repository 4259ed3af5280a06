import { Positions } from './positions.js';

const REMOVED = -1;

/**
 * Rows in the order added, at most one per entity key, safe to change while it is looped over. It serves
 * entities, tick lists and queries.
 *
 * Removing a row leaves a hole, which reads `undefined` in every column. Holes are closed later, and never
 * while the list is locked, so a loop may rely on positions. Columns are parallel arrays that the owner fills.
 */
export class OrderedList {
  readonly columns: unknown[][];
  /** One per row, rising, never used again. */
  readonly stamps: number[] = [];
  size: number = 0;
  /** One past the last position in use. */
  end: number = 0;
  /** Rises whenever rows move. */
  epoch: number = 0;
  private locks: number = 0;
  private readonly keys: number[] = [];
  private readonly positions = new Positions();
  /** There are only holes before this. */
  private head: number = 0;
  private nextStamp: number = 1;

  constructor(width: number) {
    this.columns = Array.from({ length: width }, (): unknown[] => []);
  }

  /** The position of a key's row, or -1. */
  positionOf(key: number): number {
    return this.positions.get(key);
  }

  isHole(position: number): boolean {
    return this.keys[position] === REMOVED;
  }

  /** Adds a row at the end and returns its position. */
  append(key: number): number {
    if (this.end > 2 * this.size + 16) this.tidy();
    const position = this.end++;
    this.stamps[position] = this.nextStamp++;
    return this.fill(key, position);
  }

  /** Puts a row at a position: a new one, or a hole that a lock has kept since the row left it. */
  fill(key: number, position: number): number {
    this.keys[position] = key;
    this.positions.set(key, position);
    this.size++;
    if (position < this.head) this.head = position;
    return position;
  }

  removeAt(position: number): void {
    const { columns, keys } = this;
    this.positions.delete(keys[position]);
    keys[position] = REMOVED;
    for (let i = 0; i < columns.length; i++) columns[i][position] = undefined;
    if (--this.size === 0) this.tidy();
  }

  /** The position of the first row, or `end`. */
  firstPosition(): number {
    while (this.head < this.end && this.isHole(this.head)) this.head++;
    return this.head;
  }

  /** The first position whose stamp is at least `stamp`, or `end`. */
  seek(stamp: number): number {
    let low = 0;
    for (let high = this.end; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.stamps[middle] < stamp) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Closes the holes if there are many, then keeps all positions until `unlock`. Returns the `end` for a loop. */
  lock(): number {
    if (this.end - this.size > this.size >> 3) this.tidy();
    this.lockAsItIs();
    return this.end;
  }

  lockAsItIs(): void {
    this.locks++;
  }

  unlock(): void {
    this.locks--;
  }

  /** The first column of the rows that are here now and have not gone when their turn comes. */
  values<T>(): IterableIterator<T> {
    return new RowIterator<T>(this, this.firstPosition(), this.nextStamp);
  }

  private tidy(): void {
    if (this.locks > 0) return;
    const { keys, stamps, columns } = this;
    let to = 0;
    for (let from = this.head; to < this.size; from++) {
      const key = keys[from];
      if (key === REMOVED) continue;
      if (from !== to) {
        keys[to] = key;
        stamps[to] = stamps[from];
        this.positions.set(key, to);
        for (let i = 0; i < columns.length; i++) {
          columns[i][to] = columns[i][from];
          columns[i][from] = undefined;
        }
      }
      to++;
    }
    this.end = to;
    this.head = 0;
    this.epoch++;
  }
}

/** Takes no lock, since an iterator may be dropped halfway. When rows have moved, it finds its place by stamp. */
class RowIterator<T> implements IterableIterator<T> {
  private epoch: number;
  private nextStamp: number = 0;

  constructor(
    private readonly list: OrderedList,
    private position: number,
    private readonly endStamp: number,
  ) {
    this.epoch = list.epoch;
  }

  next(): IteratorResult<T> {
    const { list } = this;
    if (this.epoch !== list.epoch) {
      this.epoch = list.epoch;
      this.position = list.seek(this.nextStamp);
    }
    let value: unknown;
    while (value === undefined && this.position < list.end && list.stamps[this.position] < this.endStamp) {
      this.nextStamp = list.stamps[this.position] + 1;
      value = list.columns[0][this.position++];
    }
    // One literal for both outcomes lets the engine optimise the object away.
    return { value, done: value === undefined } as IteratorResult<T>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}
