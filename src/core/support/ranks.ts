import type { OrderedList } from './ordered-list.js';

/**
 * Converts between a row's position and its rank, from 1, among the rows of a list with holes.
 *
 * Closing the holes for each question would make "remove the first until none is left" quadratic. This counts
 * them in a Fenwick tree, which is built only once somebody asks.
 */
export class Ranks {
  private holes: Int32Array = new Int32Array(0);
  private epoch: number = -1;

  constructor(private readonly list: OrderedList) {}

  /** Call before the row at `position` is removed. */
  willRemove(position: number): void {
    if (this.epoch === this.list.epoch) this.countHole(position);
  }

  rankOf(position: number): number {
    const holes = this.tree();
    let rank = position + 1;
    for (let i = position; i > 0; i -= i & -i) rank -= holes[i];
    return rank;
  }

  positionOf(rank: number): number {
    const holes = this.tree();
    let position = 0;
    for (let span = holes.length >> 1, left = rank; span > 0; span >>= 1) {
      const rows = span - holes[position + span];
      if (rows >= left) continue;
      position += span;
      left -= rows;
    }
    return position;
  }

  private tree(): Int32Array {
    const { list } = this;
    if (this.epoch !== list.epoch || list.end >= this.holes.length) {
      this.epoch = list.epoch;
      this.holes = new Int32Array(2 ** (33 - Math.clz32(list.end)));
      for (let position = 0; position < list.end; position++) if (list.isHole(position)) this.countHole(position);
    }
    return this.holes;
  }

  private countHole(position: number): void {
    for (let i = position + 1; i < this.holes.length; i += i & -i) this.holes[i]++;
  }
}
