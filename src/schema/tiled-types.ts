import { type ComponentRegistry, type ComponentType, type NameResolver, plan } from '../core/internal.js';
import { at, expectArgument, fail, warn } from '../core/support/errors.js';
import { Blueprint, namesFor } from '../prefabs/prefab.js';
import { type Prefabs, PrefabTable } from '../prefabs/prefab-table.js';
import { byName, prefabsOf, registryOf } from './sources.js';
import { membersOf } from './tiled-members.js';
import { type TiledMember, type TiledType, TiledTypeList } from './tiled-type-list.js';

function readPrefabs(given: unknown): Blueprint[] {
  if (given instanceof PrefabTable) return prefabsOf(given);
  if (given instanceof Blueprint) return [given];
  expectArgument(Array.isArray(given), 'tiledTypes needs this.entities.prefabs, Prefabs or a list of prefabs', given);
  const byKey = new Map<string, Blueprint>();
  for (const item of given as unknown[]) {
    expectArgument(item instanceof Blueprint, 'The list for tiledTypes must hold the results of prefab()', item);
    if ((byKey.get(item.key) ?? item) !== item)
      fail('duplicate-name', `tiledTypes got two prefabs with the key "${item.key}". Leave one out.`);
    byKey.set(item.key, item);
  }
  return [...byKey.values()];
}

/** The name by which a map reaches this component. A property's name is split at its first dot. */
function nameInMap(type: ComponentType, names: NameResolver): string | undefined {
  return type.lineage.flatMap((each) => each.names).find((name) => !name.includes('.') && names.find(name) === type);
}

function membersOfPrefab(prefab: Blueprint, registry: ComponentRegistry, types: TiledTypeList): TiledMember[] {
  const names = namesFor(prefab, registry);
  return plan(prefab.entries, registry).flatMap((step) => {
    const name = nameInMap(step.type, names);
    if (name !== undefined) return membersOf(step, name, prefab.key, types);
    if (Object.keys(step.type.spec.props).length > 0) {
      const mend = 'Register it, under a name that has no dot and that no other component of the prefab has.';
      warn(`tiledTypes leaves ${step.type.label} out of "${prefab.key}", since a map cannot name it. ${mend}`);
    }
    return [];
  });
}

/**
 * Tiled's custom types for these prefabs: a class for each, whose members are its props with the prefab's values.
 * Save the result as `propertytypes.json` to import it, or put it under `propertyTypes` in a `.tiled-project`.
 *
 * @param prefabs `this.entities.prefabs`, `Prefabs`, or a list of prefabs.
 * @example
 * const text = JSON.stringify(tiledTypes(this.entities.prefabs), null, 2);
 */
export function tiledTypes(prefabs: Prefabs | readonly { readonly key: string }[]): TiledType[] {
  const sorted = readPrefabs(prefabs).sort((a, b) => byName(a.key, b.key));
  if (sorted.length === 0 && !Array.isArray(prefabs))
    warn('tiledTypes got no prefabs. Those of a scene are there only while the scene runs.');
  const registry = registryOf(prefabs);
  const types = new TiledTypeList(sorted.map(({ key }) => key));
  for (const prefab of sorted) {
    const members = at(`The prefab "${prefab.key}"`, () => membersOfPrefab(prefab, registry, types));
    types.addPrefab(prefab.key, members);
  }
  return types.finish();
}
