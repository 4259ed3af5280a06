import { Disposal, type EntityRecord, Life, recordOf } from '../core/internal.js';

/** Entities that agree in this are taken for the same one, made again by the same entity's bind hooks. */
function kindOf({ maker, prefab, target }: EntityRecord): string | undefined {
  return maker?.hook === 'bind' ? `${maker.id} ${prefab?.key ?? ((target.name || target.type) as string)}` : undefined;
}

/** The entities that bind hooks had made before a swap. Those hooks run again, and what they make anew replaces them. */
export class Twins {
  private readonly byKind = new Map<string, EntityRecord[]>();
  private readonly standIns = new Map<EntityRecord | undefined, EntityRecord>();

  constructor(records: readonly EntityRecord[]) {
    for (const record of records) {
      const kind = kindOf(record);
      if (kind) this.byKind.set(kind, [...(this.byKind.get(kind) ?? []), record]);
    }
  }

  /** The older entities that have a stand-in, and have not ended with a scope. */
  get replaced(): EntityRecord[] {
    return ([...this.standIns.keys()] as EntityRecord[]).filter(({ world }) => world);
  }

  /** Takes all that the bind hooks have just made. */
  match(made: readonly EntityRecord[]): void {
    const isOver = (record: EntityRecord): boolean => record.life !== Life.Live || record.disposal !== Disposal.None;
    this.standIns.clear();
    for (const record of made) {
      const free = (this.byKind.get(kindOf(record) ?? '') ?? []).filter((older) => !this.standIns.has(older));
      if (free.length > 0) this.standIns.set(free.find(isOver) ?? free[0], record);
    }
  }

  /** What now stands for a value that a component held before the swap. */
  readonly swap = (value: object): object => this.standIns.get(recordOf(value))?.target ?? value;
}
