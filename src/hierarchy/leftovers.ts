import { Disposal, endEntity, type EntityRecord, type Family, type Feature, type World } from '../core/internal.js';

/** Children that agree in this are taken for the same one, made again. Those that a save can hold have none. */
function kindOf({ record, owner, attachment }: Family): string | undefined {
  const { maker, prefab, save, target } = record;
  if (!owner || attachment?.key !== undefined || maker?.id === undefined || (save && (prefab ?? target.name)))
    return undefined;
  return [owner.record.id, maker.id, maker.hook, prefab?.key ?? target.type].join(' ');
}

/**
 * The unsaved children that hooks made before a load. A restore in place keeps them, and runs those hooks again. Where
 * a hook then attaches another of the same kind, the old one ends, so that no child is doubled.
 */
export class Leftovers implements Feature {
  private readonly byKind = new Map<string | undefined, [record: EntityRecord, id: number][]>();
  /** These wait until the load is over, since one that fails takes its own children back. */
  private waiting: Family[] | undefined = undefined;
  private older: ReadonlySet<number> = new Set();

  constructor(private readonly world: World) {}

  beforeSnapshot(records: readonly EntityRecord[], isLoad: boolean): () => void {
    if (!isLoad || records.length === 0) return () => undefined;
    const waiting: Family[] = (this.waiting = []);
    this.byKind.clear();
    for (const record of records) {
      const kind = record.family && kindOf(record.family);
      if (!kind) continue;
      if (!this.byKind.has(kind)) this.byKind.set(kind, []);
      this.byKind.get(kind)?.push([record, record.id]);
    }
    this.older = new Set([...this.byKind.values()].flat().map(([, id]) => id));
    return () => {
      this.waiting = undefined;
      for (const family of waiting) this.replaceWith(family);
    };
  }

  /** Call when the game has given a child a new parent. */
  replaceWith(child: Family): void {
    if (this.byKind.size === 0 || this.older.has(child.record.id)) return;
    if (this.waiting) return void this.waiting.push(child);
    const kind = kindOf(child);
    const [record, id] = this.byKind.get(kind)?.pop() ?? [];
    if (record?.family && this.world.entityList.byId(id as number) === record && kindOf(record.family) === kind)
      endEntity(record, Disposal.Discard);
  }

  shutDown(): void {
    this.byKind.clear();
  }
}
