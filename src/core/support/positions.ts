/**
 * Finds a list's row by its entity's key. An array by key is fastest, but a list of a few entities among very many
 * must not pay for all their keys. So the array grows only in proportion to the rows, and a map holds the keys past it.
 */
export class Positions {
  /** Each is the position plus one, so that the 0 of a new array means none. */
  private low: Int32Array = new Int32Array(0);
  private high: Map<number, number> | undefined = undefined;

  /** Returns -1 for a key that has no row. */
  get(key: number): number {
    return key < this.low.length ? this.low[key] - 1 : (this.high?.get(key) ?? -1);
  }

  set(key: number, position: number): void {
    if (key >= this.low.length && key < 32 * (position + 32)) this.grow(key);
    if (key < this.low.length) this.low[key] = position + 1;
    else (this.high ??= new Map()).set(key, position);
  }

  delete(key: number): void {
    if (key < this.low.length) this.low[key] = 0;
    else this.high?.delete(key);
  }

  private grow(key: number): void {
    const { low, high } = this;
    this.low = new Int32Array(Math.max(16, key * 2));
    this.low.set(low);
    high?.forEach((position, other) => {
      if (other < this.low.length && high.delete(other)) this.low[other] = position + 1;
    });
  }
}
