import { expectArgument, fail, failure, show } from '../support/errors.js';
import { NameTable } from '../support/name-table.js';
import { suggest } from '../support/spelling.js';
import type { Fields } from '../support/values.js';
import type { ComponentClass } from '../types.js';
import type { Component } from './component.js';
import { type ComponentType, findType, typeOf, withDependencies } from './component-type.js';
import { instantiate } from './instances.js';

/** Component classes by name. A class that is used directly needs no registration. */
export interface Registry {
  /** Makes a class known by its declared name, or by `name`. Adding the same class again is harmless. */
  add(cls: ComponentClass, name?: string): void;
  /** Forgets a name. Live instances stay. */
  remove(name: string): void;
  /** Whether the name is known. Loads nothing. */
  exists(name: string): boolean;
  /** The class of this name. Loads nothing. */
  get(name: string): ComponentClass | undefined;
  /** All known names. Loads nothing. */
  names(): string[];
  /** Makes an unbound instance, loading its class if need be. */
  newObject<C extends Component = Component>(name: string, props?: object): C;
  /**
   * Adds a way to load unknown names, and returns a function that removes it. The loader returns a class, a
   * module that exports it, a promise of either, or `undefined` for a name that is not its own.
   *
   * @example
   * Registry.addLoader((name) => import(`./components/${name}.ts`));
   */
  addLoader(loader: (name: string) => unknown): () => void;
  /** Loads these names and their dependencies, each once. A failed load can be tried again. */
  load(...names: string[]): Promise<void>;
}

type Loader = (name: string) => unknown;
type Answer = ComponentClass | undefined;

export class ComponentRegistry extends NameTable<ComponentClass> implements Registry {
  private loaders: { load: Loader }[] = [];
  /** A class answers to a name until the run ends, also after `remove`, for the sake of its live instances. */
  private readonly named: [ComponentType, string][] = [];
  private loading = new Map<string, Promise<Answer>>();

  constructor(private readonly parent?: ComponentRegistry) {
    super('component', parent);
  }

  add(cls: ComponentClass, name?: string): void {
    const type = typeOf(cls);
    const key = name ?? type.name;
    if (key === undefined) fail('invalid-argument', `${type.label} has no declared name. Call add(cls, 'Name').`);
    expectArgument(typeof key === 'string' && key !== '', 'add takes one class, and then only a name for it', key);
    this.set(key, cls);
    // A new version that a hot swap is about to take in needs no name of its own, and must not be kept.
    if (typeOf(this.getOwn(key)) !== type) return;
    if (this.named.some(([other, given]) => other === type && given === key)) return;
    this.named.push([type, key]);
    type.addName(key);
  }

  newObject<C extends Component = Component>(name: string, props?: object): C {
    expectArgument(typeof name === 'string', "A component's name must be a string", name);
    const type = this.find(name) ?? this.refuse(name);
    return instantiate(type, type.checkProps(props)).component as C;
  }

  addLoader(load: Loader): () => void {
    expectArgument(typeof load === 'function', 'addLoader needs a function', load);
    const entry = { load };
    this.loaders = [...this.loaders, entry];
    return () => void (this.loaders = this.loaders.filter((other) => other !== entry));
  }

  async load(...names: string[]): Promise<void> {
    const run = this.loading;
    const seen = new Set<string>();
    const visit = async (name: string): Promise<void> => {
      expectArgument(typeof name === 'string', 'load needs component names', name);
      if (seen.has(name)) return;
      seen.add(name);
      const cls = this.get(name) ?? (await this.ask(name)) ?? (await this.parent?.ask(name));
      if (run !== this.loading) return;
      const types = withDependencies([cls ? typeOf(cls) : this.refuse(name)]);
      const missing = types.flatMap((type) => type.depends).filter((key) => !types.some((type) => type.answers(key)));
      await Promise.all((missing as string[]).map(visit));
    };
    await Promise.all(names.map(visit));
  }

  /** The type of this name if it is known or a loader has it at once. */
  find(name: string): ComponentType | undefined {
    const own = this.get(name) ?? this.ask(name);
    const answer = typeof own === 'function' ? own : (this.parent?.ask(name) ?? own);
    if (!(answer instanceof Promise)) return findType(answer);
    const mend = `Await registry.load('${name}') first, call this.load.components(['${name}']) in preload, or add its class with Registry.add.`;
    return fail('not-loaded', `The component "${name}" is not loaded yet. ${mend}`);
  }

  override clear(): void {
    super.clear();
    for (const [type, name] of this.named.splice(0)) type.dropName(name);
    this.loaders = [];
    this.loading = new Map();
  }

  /** `known` holds the names that a typo may have meant. */
  refuse(name: string, known: readonly string[] = this.names()): never {
    const mend = suggest(name, known, 'Register its class with Registry.add, or add a loader.');
    return fail('unknown-component', `No component is named ${show(name)}. ${mend}`);
  }

  protected currentOf(cls: ComponentClass): ComponentClass {
    return typeOf(cls).cls;
  }

  /** Asks this registry's own loaders in turn. An answer that is there at once beats a promised one. */
  private ask(name: string): Answer | Promise<Answer> {
    const { loading } = this;
    const known = this.getOwn(name) ?? loading.get(name);
    if (known) return known;
    const promised: Promise<unknown>[] = [];
    for (const { load } of this.loaders) {
      let result: unknown;
      try {
        result = load(name);
      } catch (error) {
        throw loadFailure(name, error);
      }
      if (typeof (result as Partial<Promise<unknown>> | undefined)?.then === 'function') {
        promised.push(unwatched(Promise.resolve(result)));
      } else if (result) {
        return this.accept(name, result);
      }
    }
    if (promised.length === 0) return undefined;

    const firstAnswer = async (): Promise<Answer> => {
      for (const promise of promised) {
        const result = await promise.catch((error: unknown) => Promise.reject(loadFailure(name, error)));
        // A scene that shut down meanwhile must not find the class in its next run.
        if (result && loading === this.loading) return this.accept(name, result);
      }
      return undefined;
    };
    const answer = unwatched(firstAnswer().finally(() => loading.delete(name)));
    loading.set(name, answer);
    return answer;
  }

  private accept(name: string, result: unknown): ComponentClass {
    const module = result as Fields;
    const type =
      findType(result) ??
      findType(module[name]) ??
      Object.values(module)
        .map(findType)
        .find((candidate) => candidate?.name === name) ??
      findType(module.default) ??
      fail(
        'load-failed',
        `The loader's answer for "${name}" holds no such component. Export it by that name or as default.`,
      );
    if (!this.getOwn(name)) this.add(type.cls, name);
    return this.getOwn(name) as ComponentClass;
  }
}

function loadFailure(name: string, cause: unknown): Error {
  return failure('load-failed', `Loading the component "${name}" failed`, cause);
}

/** Nobody may be waiting for this promise. Whoever does wait still gets its rejection. */
function unwatched<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => undefined);
  return promise;
}

export const sharedRegistry: ComponentRegistry = new ComponentRegistry();

/** The registry that all scenes share. `this.entities.registry` is a scene's own, and is looked in first. */
export const Registry: Registry = sharedRegistry;
