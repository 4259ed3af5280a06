import type { OrderedList } from '../support/ordered-list.js';

const SHIFT = 5;

/**
 * Which blocks of a tick list's rows have nothing to run. Sleepers keep their rows, so that they wake in their order,
 * and this lets a loop pass over a sleeping room without looking at each.
 */
export class IdleBlocks {
  /** This is empty until something sleeps. */
  private isIdle: boolean[] = [];
  private isStale: boolean = false;
  private epoch: number = 0;

  /** A row has something to run while its first column is filled. */
  constructor(private readonly rows: OrderedList) {}

  /** Call when a row has been set. */
  note(position: number, isAsleep: boolean | undefined): void {
    if (isAsleep) this.isStale = true;
    else if (position >> SHIFT < this.isIdle.length) this.isIdle[position >> SHIFT] = false;
  }

  /** Locks the rows for a loop, and returns their end. */
  lock(): number {
    const { rows } = this;
    const end = rows.lock();
    if (!this.isStale && (this.isIdle.length === 0 || this.epoch === rows.epoch)) return end;
    this.isIdle = new Array<boolean>(end >> SHIFT).fill(true);
    for (let i = 0; i < end; i++) if (rows.columns[0][i] !== undefined) this.note(i, false);
    this.isStale = false;
    this.epoch = rows.epoch;
    return end;
  }

  /** The first position from `position` on that is in no idle block. */
  skip(position: number): number {
    let block = position >> SHIFT;
    while (block < this.isIdle.length && this.isIdle[block]) block++;
    return Math.max(position, block << SHIFT);
  }

  /** Where the next idle block after `position` begins, or else `end`. */
  next(position: number, end: number): number {
    const block = this.isIdle.indexOf(true, (position >> SHIFT) + 1);
    return block < 0 ? end : Math.min(end, block << SHIFT);
  }
}
