import { type ComponentRegistry, type ComponentType, findType, typeOf, withDependencies } from '../core/internal.js';
import { expectArgument } from '../core/support/errors.js';
import { NameTable } from '../core/support/name-table.js';
import { Blueprint } from '../prefabs/prefab.js';
import { PrefabTable } from '../prefabs/prefab-table.js';
import { prefabsOf, registryOf } from './sources.js';

/** The names that a prefab file may use, gathered from tables, prefabs and classes. */
export class Vocabulary {
  /** A name can mean several classes, each in the prefabs that have it. */
  readonly components = new Map<string, Set<ComponentType>>();
  readonly prefabKeys = new Set<string>();

  constructor(given: unknown) {
    for (const source of Array.isArray(given) ? (given as unknown[]) : [given]) this.add(source);
  }

  private add(source: unknown): void {
    if (source instanceof PrefabTable) {
      for (const part of [registryOf(source), ...prefabsOf(source)]) this.add(part);
    } else if (source instanceof NameTable) {
      const registry = source as ComponentRegistry;
      for (const name of registry.names()) this.add(registry.get(name));
    } else if (source instanceof Blueprint) {
      this.prefabKeys.add(source.key);
      for (const type of withDependencies(source.entries.map(({ key }) => key))) this.addType(type);
    } else {
      const wanted = 'prefabSchema needs component classes, prefabs, or a table such as this.entities.prefabs';
      expectArgument(findType(source) !== undefined, wanted, source);
      for (const type of withDependencies([typeOf(source)])) this.addType(type);
    }
  }

  /** A prefab that extends another may also call that one's components by the names of their base classes. */
  private addType({ lineage }: ComponentType): void {
    for (const type of lineage)
      for (const name of type.names) this.components.set(name, (this.components.get(name) ?? new Set()).add(type));
  }
}
