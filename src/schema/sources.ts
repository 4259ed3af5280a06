// Reads the tables and lists that the functions of this entry are given.
import { type ComponentRegistry, sharedRegistry } from '../core/internal.js';
import type { Blueprint } from '../prefabs/prefab.js';
import { PrefabTable } from '../prefabs/prefab-table.js';

/** Orders names alike on every machine, which `localeCompare` does not. */
export function byName(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function prefabsOf(table: PrefabTable): Blueprint[] {
  return table.names().map((key) => table.require(key));
}

/** The registry in which the prefabs of a table look names up. Those of a list have only the shared one. */
export function registryOf(source: unknown): ComponentRegistry {
  return source instanceof PrefabTable ? source.registry : sharedRegistry;
}
