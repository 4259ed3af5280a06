import type { EntityRecord, World } from '../core/internal.js';
import { isCovered, nameOf } from './coverage.js';

/** How a helper is known when its maker makes it again: by its name, or else by its maker and its prefab. */
export function helperKeyOf(record: EntityRecord): string {
  return record.prefab ? `${record.maker?.id} ${record.prefab.key}` : keyOfName(nameOf(record));
}

export const keyOfName = (name: unknown): string => `"${name as string}"`;

/** The covered entities that hooks make during a load. One of them may stand in for a helper that is being restored. */
export class Newcomers {
  /** Every entity that has begun a life since, covered or not. */
  readonly all: EntityRecord[] = [];
  private sorted: number = 0;
  private readonly byKey = new Map<string, EntityRecord[]>();

  constructor(world: World) {
    world.newcomers = this.all;
  }

  /** The first that has this key and has not been taken. */
  take(key: string): EntityRecord | undefined {
    for (; this.sorted < this.all.length; this.sorted++) {
      const record = this.all[this.sorted];
      if (!record.world || record.reprieve || !isCovered(record)) continue;
      if (!this.byKey.has(helperKeyOf(record))) this.byKey.set(helperKeyOf(record), []);
      this.byKey.get(helperKeyOf(record))?.push(record);
    }
    const candidates = this.byKey.get(key) ?? [];
    while (candidates.length > 0 && !candidates[0].world) candidates.shift();
    return candidates.shift();
  }
}
