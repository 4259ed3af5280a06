/** Objects in the order added, which the list does not keep alive. */
export class WeakList<T extends object> {
  private references: WeakRef<T>[] = [];
  private pruneAt: number = 64;

  add(item: T): void {
    if (this.references.push(new WeakRef(item)) < this.pruneAt) return;
    this.references = this.references.filter((reference) => reference.deref());
    this.pruneAt = 2 * this.references.length + 64;
  }

  values(): T[] {
    return this.references.flatMap((reference) => reference.deref() ?? []);
  }
}
