import { type EntityRecord, setAsleep } from '../core/internal.js';
import { at } from '../core/support/errors.js';
import { spawnChild } from '../prefabs/child-spawns.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { relink, restoreSleep, type Tie } from './kinship.js';
import type { LoadedEntities } from './loaded-entities.js';
import type { Newcomers } from './newcomers.js';

/** The parents, the children and the sleep of the entities that a load is restoring. */
export class LoadedKin {
  /** Those that slept before the load, or that a hook has put to sleep. */
  private readonly woken = new Set<EntityRecord>();

  constructor(
    private readonly spawner: Spawner,
    private readonly loaded: LoadedEntities,
    private readonly isFormat1: boolean,
  ) {}

  /** Format 1 says nothing of links, and no save says anything of a parent that is not saved and owns nothing. */
  relink(): void {
    if (this.isFormat1) return;
    const { entities, records } = this.loaded;
    const ties = new Map<EntityRecord, Tie<EntityRecord | undefined> | undefined>();
    const restored = new Set(records);
    records.forEach((record, i) => {
      const { link } = entities[i];
      const { parent, owner } = record?.family ?? {};
      const isUnspoken = !parent || (!owner && !restored.has(parent.record) && !isCovered(parent.record));
      if (record && (link ?? !isUnspoken)) ties.set(record, link && { ...link, parent: records[link.parent] });
    });
    relink(this.spawner.world, ties);
  }

  /** Entities are bound awake, so that a sleeper's machine enters its state again as any other does. */
  wakeAll(): void {
    const sleepers = this.loaded.records.flatMap((record) => (record?.isAsleep ? record : []));
    for (const record of sleepers) this.woken.add(record);
    setAsleep(this.spawner.world, sleepers, false);
  }

  /** Spawns the children that are never saved, and those that a prefab has gained since the save. */
  spawnMissing(newcomers: Newcomers): void {
    const { entities, records, gained } = this.loaded;
    entities.forEach(({ prefab, lostChildren, path }, i) => {
      if (!prefab?.children.size) return;
      const record = records[i] as EntityRecord;
      const present = new Set(Array.from(record.family?.children ?? [], ({ attachment }) => attachment?.key));
      for (const key of prefab.children.keys()) {
        if (present.has(key) || lostChildren.includes(key)) continue;
        const count = newcomers.all.length;
        const made = at(path, () => spawnChild(this.spawner, record, key));
        // What an unsaved child spawns as it binds, the save has already.
        for (const one of made[0].save ? newcomers.all.slice(count) : made) gained.add(one);
      }
    });
  }

  restoreSleep(): void {
    const { entities, records } = this.loaded;
    const states = new Map(records.map((record, i) => [record as EntityRecord, entities[i].isAsleep]));
    const isDue = (record: EntityRecord): boolean =>
      states.get(record) === true || record.isAsleep || this.woken.has(record);
    restoreSleep(this.spawner.world, states, [...states.keys()].filter(isDue));
  }
}
