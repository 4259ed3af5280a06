import type { EntityRecord, World } from '../core/internal.js';
import { relink, restoreSleep, type Tie, tiesOf } from './kinship.js';

/** These entities, and the children that would end with them. What a scope holds is left to its hook to make again. */
export function withDependants(world: World, records: readonly EntityRecord[]): Set<EntityRecord> {
  const all = new Set(records);
  const holdings = new Map<EntityRecord | undefined, Set<unknown>>();
  const holds = (holder: EntityRecord | undefined, { target }: EntityRecord): boolean => {
    if (!holdings.has(holder))
      holdings.set(holder, new Set(holder?.bindings.flatMap(({ scope }) => scope?.cleanups() ?? [])));
    return holdings.get(holder)?.has(target) === true;
  };
  for (const parent of all) {
    for (const { record, attachment, owner } of parent.family?.children ?? []) {
      if (all.has(record) || (!owner && attachment?.key === undefined)) continue;
      if (!holds(parent, record) && !holds(world.entityList.byId(record.maker?.id ?? 0), record)) all.add(record);
    }
  }
  return all;
}

/** Each entity's parent and sleep, as they were before a load. */
export class KinBackup {
  private readonly ties: ReadonlyMap<EntityRecord, Tie<EntityRecord>>;
  private readonly entities: readonly { record: EntityRecord; livesEnded: number; isAsleep: boolean }[];

  constructor(
    private readonly world: World,
    records: ReadonlySet<EntityRecord>,
  ) {
    this.ties = tiesOf(records);
    this.entities = Array.from(records, (record) => ({
      record,
      livesEnded: record.livesEnded,
      isAsleep: record.isAsleep,
    }));
  }

  /** `now` gives the entity that stands for an old one. */
  relink(now: (record: EntityRecord) => EntityRecord): void {
    const survivors = this.survivors(now);
    const ties = new Map<EntityRecord, Tie<EntityRecord | undefined> | undefined>();
    for (const [old, record] of survivors) {
      const tie = this.ties.get(old);
      if (tie ?? record.family?.parent) ties.set(record, tie && { ...tie, parent: survivors.get(tie.parent) });
    }
    relink(this.world, ties);
  }

  restoreSleep(now: (record: EntityRecord) => EntityRecord): void {
    const survivors = this.survivors(now);
    const states = new Map(
      this.entities
        .filter(({ record }) => survivors.has(record))
        .map(({ record, isAsleep }) => [now(record), isAsleep]),
    );
    restoreSleep(
      this.world,
      states,
      [...states.keys()].filter((record) => record.isAsleep || states.get(record)),
    );
  }

  /** An object whose life has ended for good may be in another by now. */
  private survivors(now: (record: EntityRecord) => EntityRecord): Map<EntityRecord, EntityRecord> {
    const left = this.entities.filter(
      ({ record, livesEnded }) => now(record) !== record || record.livesEnded === livesEnded,
    );
    return new Map(left.map(({ record }) => [record, now(record)]));
  }
}
