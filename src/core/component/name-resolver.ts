import { matchName } from '../support/spelling.js';
import { type ComponentType, findType, type Key, withDependencies } from './component-type.js';
import type { ComponentRegistry } from './registry.js';

interface Options {
  /** The other components of the same list. What they depend on by class can be named without being registered. */
  readonly beside?: readonly Key[];
  /** Whether names come from a file that people type, and so match in any letter case. */
  readonly anyCase?: boolean;
}

/**
 * Says which class a component's name means, in lists, prefab files, maps and saves. It looks among the `near`
 * classes, then in the registry, then among the dependencies of those `beside` the name, and asks the loaders last.
 */
export class NameResolver {
  private known: string[] | undefined = undefined;

  constructor(
    private readonly registry: ComponentRegistry,
    private readonly near: readonly ComponentType[],
    private readonly options: Options = {},
  ) {}

  /** The names of the near classes and the registered ones. */
  get all(): string[] {
    return (this.known ??= [
      ...this.near.flatMap((type) => type.lineage.flatMap(({ names }) => names)),
      ...this.registry.names(),
    ]);
  }

  /** The class of this name, unless it is the registry's or a loader's to give. */
  findUnregistered(name: string): ComponentType | undefined {
    return pick(this.near, name) ?? (this.registry.exists(name) ? undefined : pick(this.dependencies(), name));
  }

  /** The class of this name, if it is loaded. */
  find(typed: string): ComponentType | undefined {
    const name = this.options.anyCase ? matchName(typed, this.all) : typed;
    return name === undefined ? name : (this.findUnregistered(name) ?? findType(this.registry.get(name)));
  }

  /** The class of this name, if it is loaded or a loader has it at once. */
  load(typed: string): ComponentType | undefined {
    return this.find(typed) ?? this.registry.find(typed);
  }

  require(typed: string): ComponentType {
    return this.load(typed) ?? this.registry.refuse(typed, this.all);
  }

  /** A name by which this class would be found again. */
  nameOf(type: ComponentType): string | undefined {
    if (this.near.includes(type)) return type.name;
    const registered = type.names.find((name) => this.registry.get(name) === type.cls);
    return registered ?? (this.dependencies().includes(type) ? type.name : undefined);
  }

  private dependencies(): ComponentType[] {
    const { beside = [] } = this.options;
    return withDependencies(beside.map((key) => (typeof key === 'string' && findType(this.registry.get(key))) || key));
  }
}

/** The first class that answers to the name, unless it only inherits it and an unrelated one has it as its own. */
function pick(types: readonly ComponentType[], name: string): ComponentType | undefined {
  const first = types.find((type) => type.answers(name));
  return types.find((type) => type.names.includes(name) && (type === first || !first?.answers(type))) ?? first;
}
