// Which entities a snapshot covers, and what each is compared with.
import {
  ConfiguredEntry,
  Disposal,
  type EntityRecord,
  plan,
  readEntry,
  type Step,
  type World,
} from '../core/internal.js';
import { fail, warn } from '../core/support/errors.js';
import type { Parts } from '../prefabs/parts.js';
import type { Blueprint } from '../prefabs/prefab.js';

/** The name by which an entity made with `add` is found again. */
export function nameOf(record: EntityRecord): string | undefined {
  const { name } = record.target;
  return !record.prefab && typeof name === 'string' && name !== '' ? name : undefined;
}

function canBeFound(record: EntityRecord): boolean {
  return record.prefab !== undefined || nameOf(record) !== undefined;
}

/** An owned child is saved only with its parent. */
export function isCovered(record: EntityRecord): boolean {
  const owner = record.family?.owner;
  return record.save && canBeFound(record) && (!owner || isCovered(owner.record));
}

/** The entity, its owner, that one's owner, and so on. */
export function withOwners(record: EntityRecord): EntityRecord[] {
  const owner = record.family?.owner;
  return owner ? [record, ...withOwners(owner.record)] : [record];
}

/** What a snapshot of one entity holds: itself, its parts and the children that it owns, in the order added. */
export function coveredWith(root: EntityRecord, parts: Parts): EntityRecord[] {
  const records = new Set([root]);
  for (const record of records) {
    if (!record.prefab) {
      const mend = record === root ? 'Spawn it from one' : 'Spawn it from one, or add it with { save: false }';
      fail('unsaveable', `${record.label} has no prefab, so restoreEntity could not make it. ${mend}.`);
    }
    checkWhole(record);
    const owned = [...(record.family?.children ?? [])].flatMap((child) => (child.owner ? child.record : []));
    for (const other of [...owned, ...parts.of(record)]) {
      // All that `scope.spawn` makes is unsaved, whatever its prefab says.
      const isSaved = other?.world && (other.save || (!root.save && other.prefab?.save));
      if (isSaved && other.disposal === Disposal.None) records.add(other);
    }
  }
  return [...records].sort((a, b) => a.id - b.id);
}

const warned = new WeakSet<object>();

/** Refuses an entity that a save would lose, or hold only a part of. */
export function checkSaveable(record: EntityRecord): void {
  if (isCovered(record)) return checkWhole(record);
  const line = withOwners(record);
  const stateful = record.bindings.find(({ type }) => type.states ?? Object.keys(type.spec.state).length > 0);
  if (!stateful || line.some(({ save }) => !save)) return;
  const lost = line.find((one) => !canBeFound(one)) as EntityRecord;
  const what = `${record.label} has the state of ${stateful.type.label}, but no save could find`;
  const mend = 'Give it a name, spawn it from a prefab, or add it with { save: false }.';
  if (lost === record) fail('unsaveable', `${what} it again. ${mend}`);
  if (!warned.has(stateful.type))
    warn(`${what} its owner, ${lost.label}, again, so it is left out. ${mend.replace('it', 'the owner')}`);
  warned.add(stateful.type);
}

function checkWhole(record: EntityRecord): void {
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
