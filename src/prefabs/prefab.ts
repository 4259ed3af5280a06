import type { ComponentRegistry } from '../core/internal.js';
import { ConfiguredEntry, NameResolver, readEntry, withDependencies } from '../core/internal.js';
import { at, expectArgument, fail } from '../core/support/errors.js';
import { keepUnwrapped } from '../core/support/proxies.js';
import { checkKeys } from '../core/support/spelling.js';
import { deepCopy, type Fields, isObject } from '../core/support/values.js';
import type { Check, Entry, InstanceOf } from '../core/types.js';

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
}

const SPEC_KEYS = ['create', 'components', 'pool', 'reset', 'save'];

/** The run-time side of a `Prefab`. */
export class Blueprint {
  readonly create: (scene: Phaser.Scene) => unknown;
  readonly entries: readonly ConfiguredEntry[];
  readonly pool: number;
  readonly reset: ((object: object) => void) | undefined;
  readonly save: boolean;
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
    const { pool = parent?.pool ?? 0, save = parent?.save ?? true } = given;
    expectArgument(typeof create === 'function', `${name} needs a function for "create"`, create);
    expectArgument(reset === undefined || typeof reset === 'function', `${name} needs a function for "reset"`, reset);
    expectArgument(Array.isArray(components), `${name} needs a list for "components"`, components);
    expectArgument(typeof save === 'boolean', `${name} needs true or false for "save"`, save);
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
  }

  variant(key: string, spec: unknown = {}): Blueprint {
    return new Blueprint(key, spec, this);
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
  return new Blueprint(key, spec) as Prefab<T, InstanceOf<E>>;
}
