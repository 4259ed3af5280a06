// Which entities a snapshot covers, and what each is compared with.
import { ConfiguredEntry, type EntityRecord, plan, readEntry, type Step, type World } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import type { Blueprint } from '../prefabs/prefab.js';

/** The name by which an entity made with `add` is found again. */
export function nameOf(record: EntityRecord): string | undefined {
  const { name } = record.target;
  return !record.prefab && typeof name === 'string' && name !== '' ? name : undefined;
}

export function isCovered(record: EntityRecord): boolean {
  return record.save && (record.prefab !== undefined || nameOf(record) !== undefined);
}

/** Refuses an entity that a save would lose, or hold only a part of. */
export function checkSaveable(record: EntityRecord): void {
  if (!isCovered(record)) {
    const stateful =
      record.save && record.bindings.find(({ type }) => type.states ?? Object.keys(type.spec.state).length > 0);
    const mend = 'Give it a name, spawn it from a prefab, or add it with { save: false }.';
    if (stateful)
      fail(
        'unsaveable',
        `${record.label} has the state of ${stateful.type.label}, but no save could find it again. ${mend}`,
      );
    return;
  }
  if (record.plan?.some(({ type }) => !record.find(type))) {
    fail('unsaveable', `${record.label} has only some of its components yet. Save from start, and not from onBind.`);
  }
}

export function namedEntities(world: World): Map<string, EntityRecord> {
  const named = new Map<string, EntityRecord>();
  for (const record of world.liveRecords()) {
    const name = record.save ? nameOf(record) : undefined;
    if (name === undefined) continue;
    if (named.has(name)) {
      fail(
        'duplicate-name',
        `Two entities are named "${name}", and a save finds them by name. Rename one, or add it with { save: false }.`,
      );
    }
    named.set(name, record);
  }
  return named;
}

/** The components that an entity begins with: its prefab's, or those of the `add` that made it. */
export class Baselines {
  private readonly ofPrefabs = new Map<Blueprint, readonly Step[]>();

  constructor(private readonly world: World) {}

  ofPrefab(blueprint: Blueprint): readonly Step[] {
    const steps = this.ofPrefabs.get(blueprint) ?? plan(blueprint.entries, this.world.registry);
    this.ofPrefabs.set(blueprint, steps);
    return steps;
  }

  of(record: EntityRecord): readonly Step[] {
    if (record.prefab) return this.ofPrefab(record.prefab as Blueprint);
    // An instance in the list stands for its class, and a name may have meant a component that was there already.
    const entries = (record.origin?.entries ?? []).map(readEntry).map(({ key, props }) => {
      return new ConfiguredEntry(typeof key === 'string' ? (record.find(key)?.type ?? key) : key, props);
    });
    return plan(entries, this.world.registry);
  }
}
