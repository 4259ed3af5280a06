/** Changes to fields, read-only ones too, that can be taken back and made again. */
export class Journal {
  private readonly changes: { object: object; before: object; after: object }[] = [];

  assign<T extends object>(object: T, after: Partial<T>): void {
    const before = Object.fromEntries(Object.keys(after).map((key) => [key, Reflect.get(object, key)]));
    this.changes.push({ object, before, after });
    Object.assign(object, after);
  }

  undo(): void {
    for (const { object, before } of [...this.changes].reverse()) Object.assign(object, before);
  }

  redo(): void {
    for (const { object, after } of this.changes) Object.assign(object, after);
  }
}
