import { sharedRegistry } from '../core/internal.js';
import type { NameTable } from '../core/support/name-table.js';
import { sharedPrefabs } from '../prefabs/prefab-table.js';
import { atEnd } from './lifetime.js';

function keepTable<T>(table: NameTable<T>, add: (value: T, name: string) => void): void {
  const before = new Map(table.names().map((name) => [name, table.get(name) as T]));
  atEnd(() => {
    for (const name of table.names()) if (table.get(name) !== before.get(name)) table.remove(name);
    for (const [name, value] of before) if (!table.exists(name)) add(value, name);
  });
}

/**
 * Has `Registry` and `Prefabs` put back as they are now when the test ends. What a module registered on import so
 * stays, while a scene's `create` can register its names again in the next test.
 */
export function keepSharedNames(): void {
  keepTable(sharedRegistry, (cls, name) => sharedRegistry.add(cls, name));
  keepTable(sharedPrefabs, (prefab) => sharedPrefabs.add(prefab));
  const loaders = sharedRegistry['loaders'];
  atEnd(() => (sharedRegistry['loaders'] = loaders));
}
