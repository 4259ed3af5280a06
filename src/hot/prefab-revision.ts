import { allBlueprints, Blueprint } from '../prefabs/prefab.js';
import type { Journal } from './journal.js';
import { Mismatch } from './mismatch.js';

type Source = Pick<Blueprint, 'given' | 'parent' | 'json'>;

/** Each prefab as it was written, before a swap changed it in place. */
const sources = new WeakMap<Blueprint, Source>();

function sourceOf(blueprint: Blueprint): Source {
  const { given, parent, json } = blueprint;
  if (!sources.has(blueprint)) sources.set(blueprint, { given, parent, json });
  return sources.get(blueprint) as Source;
}

/** New versions of prefabs. The first version is changed in place, since entities, tables and pools hold that. */
export class PrefabRevision {
  /** The prefabs that have a new spec, with their variants. */
  readonly changed = new Set<Blueprint>();
  private readonly seen = new Set<Blueprint>();

  constructor(private readonly journal: Journal) {}

  /** With `isCopy`, `next` only comes to stand for the prefab, whose spec stays. */
  add(blueprint: Blueprint, next: Blueprint, isCopy: boolean): void {
    if (blueprint.key !== next.key) throw new Mismatch(`The prefab "${blueprint.key}" has become "${next.key}".`);
    sourceOf(blueprint);
    this.journal.assign(next, { current: blueprint });
    if (isCopy || blueprint.given === sourceOf(next).given) return;
    this.journal.assign(blueprint, sourceOf(next));
    this.changed.add(blueprint);
  }

  /** Call once all are added. */
  finish(): void {
    for (const blueprint of allBlueprints.values()) if (blueprint.current === blueprint) this.derive(blueprint);
  }

  /** Works a prefab out again from its own spec and its parent, if either has changed. */
  private derive(blueprint: Blueprint): void {
    if (this.seen.has(blueprint)) return;
    this.seen.add(blueprint);
    const parent = blueprint.parent?.current;
    if (parent) this.derive(parent);
    if (parent && this.changed.has(parent)) this.changed.add(blueprint);
    if (!this.changed.has(blueprint) && parent === blueprint.parent) return;
    const derived = new Blueprint(blueprint.key, blueprint.given, parent);
    Object.assign(derived, { current: blueprint, given: blueprint.given, json: blueprint.json });
    this.journal.assign(blueprint, { ...derived });
  }
}
