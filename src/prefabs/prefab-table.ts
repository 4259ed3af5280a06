import { type ComponentRegistry, sharedRegistry } from '../core/internal.js';
import { at, expectArgument, fail, show } from '../core/support/errors.js';
import { NameTable } from '../core/support/name-table.js';
import { suggest } from '../core/support/spelling.js';
import { readPrefabs } from './json-prefabs.js';
import { Blueprint, type Prefab } from './prefab.js';

/** Prefabs by key, for `spawn('key')`, maps and saves. */
export interface Prefabs {
  /** Makes these prefabs known by their keys. Adding the same one again is harmless. */
  add(...prefabs: { readonly key: string }[]): void;
  /**
   * Adds the prefabs of a JSON file, given as text or parsed. If any is wrong, none is added.
   *
   * @example
   * Prefabs.addJSON({ brute: { extends: 'grunt', components: { Health: { max: 12 } } } });
   */
  addJSON(json: string | object): void;
  /** Forgets a key. Live entities stay. */
  remove(key: string): void;
  /** Whether the key is known. */
  exists(key: string): boolean;
  /** The prefab of this key. */
  get(key: string): Prefab | undefined;
  /** All known keys. */
  names(): string[];
}

export class PrefabTable extends NameTable<Blueprint> {
  constructor(
    readonly registry: ComponentRegistry,
    shared?: PrefabTable,
  ) {
    super('prefab', shared);
  }

  add(...prefabs: unknown[]): void {
    this.addAll(prefabs);
  }

  addJSON(json: unknown): void {
    at('prefabs', () => this.addAll(readPrefabs(json, this, this.registry)));
  }

  /** Takes a prefab or its key. */
  require(ref: unknown): Blueprint {
    if (ref instanceof Blueprint) return ref.current;
    expectArgument(typeof ref === 'string', 'Expected a prefab or its key', ref);
    return (
      this.get(ref) ??
      fail(
        'unknown-prefab',
        `No prefab has the key ${show(ref)}. ${suggest(ref, this.names(), 'Register it with Prefabs.add.')}`,
      )
    );
  }

  /** The prefabs that a save can name: the registered ones, and their children at any depth. */
  withChildren(): Map<string, Blueprint> {
    const byKey = new Map(this.names().map((key) => [key, this.get(key) as Blueprint]));
    const all = new Set(byKey.values());
    for (const { children } of all) for (const { blueprint } of children.values()) all.add(blueprint);
    for (const blueprint of all) if (!byKey.has(blueprint.key)) byKey.set(blueprint.key, blueprint);
    return byKey;
  }

  protected currentOf(blueprint: Blueprint): Blueprint {
    return blueprint.current;
  }

  private addAll(prefabs: readonly unknown[]): void {
    const batch = new PrefabTable(this.registry);
    for (const prefab of prefabs) {
      expectArgument(prefab instanceof Blueprint, 'add needs the results of prefab()', prefab);
      this.checkFree(prefab.key, prefab);
      batch.set(prefab.key, prefab);
    }
    for (const prefab of prefabs as Blueprint[]) this.set(prefab.key, prefab);
  }
}

export const sharedPrefabs: PrefabTable = new PrefabTable(sharedRegistry);

/** The prefabs that all scenes share. `this.entities.prefabs` is a scene's own, and is looked in first. */
export const Prefabs: Prefabs = sharedPrefabs as unknown as Prefabs;
