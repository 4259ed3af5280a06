import type { ComponentRegistry } from '../core/internal.js';
import {
  ConfiguredEntry,
  MAX_GENERATIONS,
  NameResolver,
  readEntry,
  refuseGenerations,
  withDependencies,
} from '../core/internal.js';
import { at, expectArgument, fail, show } from '../core/support/errors.js';
import { keepUnwrapped } from '../core/support/proxies.js';
import { checkKeys, checkOptions, suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields, isObject } from '../core/support/values.js';
import { WeakList } from '../core/support/weak-list.js';
import type { Check, Entry, InstanceOf } from '../core/types.js';
import { MAX_OBJECTS } from '../files/json.js';
import { ATTACH_OPTIONS, type AttachOptions, checkAttachOptions } from './attach-options.js';

/** What `prefab` takes. A variant takes any part of it. */
export interface PrefabSpec<T, E> {
  /** Makes the object, anywhere; `spawn` moves it. */
  create(scene: Phaser.Scene): T;
  /** The components of each spawn. Arrays and plain objects in their props are copied for each. */
  components?: readonly E[];
  /** How many removed objects to keep for later spawns. None by default. */
  pool?: number;
  /** Runs on an object that is about to be used again, for whatever the pool does not put back itself. */
  reset?(object: NoInfer<T>): void;
  /** `false` keeps its entities out of snapshots. */
  save?: boolean;
  /** Whether to call the object's own `update(time, delta)`. By default, only for objects that are not Phaser's. */
  update?: boolean;
  /**
   * The entities that spawn with it, by name. A variant's are added to these, and `null` drops one.
   *
   * @example
   * children: { sword: Sword.at(18, 0, { follow: 'all' }), bar: HealthBar.at(0, -24) }
   */
  children?: Readonly<Record<string, { readonly __child: true } | { readonly key: string } | null>>;
}

/** A kind of entity: how to make its object, and its components. */
export interface Prefab<T extends object = object, C = never> {
  /** Its name in `spawn`, maps and saves. */
  readonly key: string;
  /** A prefab like this one. Its components are added to these, and its props override these key by key. */
  variant<E extends Entry = never>(
    key: string,
    spec?: Partial<PrefabSpec<T, E>> & NoInfer<Check<T, InstanceOf<E>>>,
  ): Prefab<T, C | InstanceOf<E>>;
  /** This prefab at an offset from its parent, for the `children` of another. */
  at(x: number, y: number, options?: Omit<AttachOptions, 'x' | 'y'>): { readonly __child: true };
}

const SPEC_KEYS = ['create', 'components', 'pool', 'reset', 'save', 'update', 'children'];

/** What `at` returns. */
export class PrefabChild {
  constructor(
    private readonly given: Blueprint,
    readonly options: AttachOptions,
  ) {}

  get blueprint(): Blueprint {
    return this.given.current;
  }
}
keepUnwrapped(PrefabChild, 'PrefabChild');

function mergeChildren(given: unknown, inherited?: ReadonlyMap<string, PrefabChild>): Map<string, PrefabChild> {
  expectArgument(isObject(given), 'They must be an object, as in { sword: Sword.at(18, 0) }', given);
  const children = new Map(inherited);
  for (const [key, value] of Object.entries(given)) {
    const child = value instanceof Blueprint ? value.at(0, 0) : value;
    expectArgument(
      child === null || child instanceof PrefabChild,
      `"${key}" needs a prefab, as in Sword.at(18, 0), or null`,
      child,
    );
    if (child) children.set(key, child);
    else if (!children.delete(key))
      fail('unknown-key', `There is no child ${show(key)} to drop. ${suggest(key, [...children.keys()])}`);
  }
  return children;
}

/** A hot swap finds variants here. */
export const allBlueprints = new WeakList<Blueprint>();

/** The run-time side of a `Prefab`. */
export class Blueprint {
  /** This one, unless it is another version of a prefab that the game has. A hot swap changes the first in place. */
  readonly current: Blueprint = this;
  /** Its own spec, without what it inherits. */
  readonly given: Fields;
  readonly create: (scene: Phaser.Scene) => unknown;
  readonly entries: readonly ConfiguredEntry[];
  readonly pool: number;
  readonly reset: ((object: object) => void) | undefined;
  readonly save: boolean;
  readonly update: boolean | undefined;
  readonly children: ReadonlyMap<string, PrefabChild>;
  /** How deep its children are nested, and how many entities one spawn makes. */
  private readonly generations: number = 0;
  private readonly size: number = 1;
  /** For one from JSON: its `object` with its parents' merged in, and its text, to know it when it comes again. */
  json: { object: Fields | undefined; text: string } | undefined = undefined;

  constructor(
    readonly key: string,
    given: unknown,
    readonly parent?: Blueprint,
  ) {
    expectArgument(typeof key === 'string' && key !== '', 'A prefab needs a key first', key);
    const name = `The prefab "${key}"`;
    expectArgument(isObject(given), `${name} needs a spec`, given);
    checkKeys(name, given, SPEC_KEYS);
    const { create = parent?.create, reset = parent?.reset, components = [] } = given;
    const { pool = parent?.pool ?? 0, save = parent?.save ?? true, update = parent?.update, children = {} } = given;
    expectArgument(typeof create === 'function', `${name} needs a function for "create"`, create);
    expectArgument(reset === undefined || typeof reset === 'function', `${name} needs a function for "reset"`, reset);
    expectArgument(Array.isArray(components), `${name} needs a list for "components"`, components);
    expectArgument(typeof save === 'boolean', `${name} needs true or false for "save"`, save);
    expectArgument(
      update === undefined || typeof update === 'boolean',
      `${name} needs true or false for "update"`,
      update,
    );
    const isCount = typeof pool === 'number' && pool >= 0 && Math.floor(pool) === pool;
    expectArgument(isCount, `${name} needs a whole number from 0 up for "pool"`, pool);

    const entries = at(name, () => Array.from(components, readEntry));
    if (entries.some((entry) => entry.instance)) {
      fail(
        'invalid-component',
        `${name} lists a component instance, which its spawns cannot share. Use X.with(props).`,
      );
    }
    this.entries = [...(parent?.entries ?? []), ...entries];
    this.create = create as Blueprint['create'];
    this.reset = reset as Blueprint['reset'];
    this.pool = pool;
    this.save = save;
    this.update = update;
    this.children = at(`${name} / children`, () => mergeChildren(children, parent?.children));
    for (const { blueprint } of this.children.values()) {
      this.generations = Math.max(this.generations, blueprint.generations + 1);
      this.size += blueprint.size;
    }
    if (this.generations > MAX_GENERATIONS) at(`${name} / children`, refuseGenerations);
    if (this.size > MAX_OBJECTS)
      fail('limit-exceeded', `${name} has more than 1,000,000 children in all. Give it fewer.`);
    this.given = { ...given, components: entries };
    allBlueprints.add(this);
  }

  at(x: unknown, y: unknown, options: unknown = {}): PrefabChild {
    for (const value of [x, y]) expectArgument(Number.isFinite(value), 'at needs numbers for x and y', value);
    checkOptions('at', options, ATTACH_OPTIONS.slice(2));
    return new PrefabChild(this, checkAttachOptions('at', { ...(options as object), x, y }));
  }

  variant(key: string, spec: unknown = {}): Blueprint {
    return new Blueprint(key, spec, this.current);
  }

  /** The entries for one spawn. */
  copyEntries(): ConfiguredEntry[] {
    return this.entries.map((entry) => (entry.props ? new ConfiguredEntry(entry.key, deepCopy(entry.props)) : entry));
  }
}
keepUnwrapped(Blueprint, 'Prefab');

/** The component names that a file may use on an entity of a prefab: those of its own classes, then the registry's. */
export function namesFor(blueprint: Blueprint | undefined, registry: ComponentRegistry): NameResolver {
  return new NameResolver(registry, withDependencies(blueprint?.entries.map(({ key }) => key) ?? []), {
    anyCase: true,
  });
}

/**
 * Describes a kind of entity, for `this.entities.spawn`.
 *
 * @example
 * const Grunt = prefab('grunt', {
 *   create: (scene) => scene.physics.add.sprite(0, 0, 'grunt'),
 *   components: [Chase, Health.with({ max: 3 })],
 *   pool: 50,
 * });
 */
export function prefab<T extends object, E extends Entry = never>(
  key: string,
  spec: PrefabSpec<T, E>,
): Prefab<T, InstanceOf<E>> {
  return new Blueprint(key, spec) as unknown as Prefab<T, InstanceOf<E>>;
}
