// Checks the options of `spawnTiledObjects`, and says what they mean for each object.
import { EntitiesError, expectArgument, fail, failure, show } from '../core/support/errors.js';
import { checkKeys, checkOptions, matchName, nearest, suggest } from '../core/support/spelling.js';
import { isObject } from '../core/support/values.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { PrefabTable } from '../prefabs/prefab-table.js';
import type { Point } from './projection.js';
import type { TiledObject, TiledSpawnOptions } from './types.js';

const TYPES = { prefab: 'function', components: 'function', resize: 'boolean', asDrawn: 'boolean' } as const;

export function checkSpawnOptions(options: TiledSpawnOptions): void {
  checkOptions('spawnTiledObjects', options, ['layers', 'offset', ...Object.keys(TYPES)]);
  for (const [key, type] of Object.entries(TYPES)) {
    const value = options[key as keyof typeof TYPES];
    const wanted = type === 'function' ? 'a function of the object' : 'true or false';
    expectArgument(value === undefined || typeof value === type, `"${key}" must be ${wanted}`, value);
  }
}

/** Anything with an `x` and a `y` will do, such as a vector or a game object. */
export function readOffset(offset: unknown = {}): Point {
  expectArgument(isObject(offset), '"offset" must be an object such as { x: 320, y: 0 }', offset);
  if (!('x' in offset && 'y' in offset)) checkKeys('"offset"', offset, ['x', 'y']);
  const { x = 0, y = 0 } = offset;
  for (const value of [x, y]) expectArgument(Number.isFinite(value), '"offset" needs numbers for x and y', value);
  return { x, y } as Point;
}

export function chooseLayers(paths: readonly string[], wanted: unknown): Set<string> {
  if (wanted === undefined) return new Set(paths);
  const fold = (path: string): string => `/${path.trim().toLowerCase()}/`;
  return new Set(
    [wanted].flat().flatMap((name) => {
      expectArgument(typeof name === 'string', '"layers" needs the names of layers', name);
      const found = paths.filter((path) => fold(path).includes(fold(name)));
      return found.length > 0
        ? found
        : fail('unknown-key', `There is no object layer ${show(name)}. ${suggest(name, paths)}`);
    }),
  );
}

function ask<T>(option: string, callback: (object: TiledObject) => T, object: TiledObject): T {
  try {
    return callback(object);
  } catch (error) {
    throw error instanceof EntitiesError ? error : failure('callback-failed', `The ${option} function threw`, error);
  }
}

export function moreEntries({ components }: TiledSpawnOptions, object: TiledObject): readonly unknown[] {
  const entries: unknown = (components && ask('components', components, object)) || [];
  expectArgument(Array.isArray(entries), 'The components function must return a list, as in [Health]', entries);
  return [...entries];
}

/** Chooses the prefabs of one call. */
export class PrefabChooser {
  /** These tell of the skipped objects that seem to be meant for a prefab, once for each mistake. */
  readonly warnings = new Map<string, string>();
  private readonly keys: string[];

  constructor(
    private readonly prefabs: PrefabTable,
    private readonly given: TiledSpawnOptions['prefab'],
  ) {
    this.keys = prefabs.names();
  }

  choose(object: TiledObject, path: string): Blueprint | undefined {
    const { given, keys } = this;
    const chosen = given ? ask('prefab', given, object) : this.match(object, path);
    if (!chosen) return undefined;
    return this.prefabs.require(typeof chosen === 'string' ? (matchName(chosen, keys) ?? chosen) : chosen);
  }

  private match(object: TiledObject, path: string): string | undefined {
    const hints = [object.class, object.name, object.layer.slice(object.layer.lastIndexOf('/') + 1)];
    const key = hints.map((hint) => matchName(hint, this.keys)).find(Boolean);
    if (key) return key;
    // A name such as `door2` or a layer such as `coins` is no typo, and one with a class has said what it is.
    const [kind, typed] = object.class ? ['class', object.class] : ['name', object.name];
    const meant = typed && !this.warnings.has(typed) && nearest(typed.trim(), this.keys);
    if (meant && (object.class || typed.replace(/[\d\s_-]+$/, '').toLowerCase() !== meant.toLowerCase()))
      this.warnings.set(
        typed,
        `${path} is skipped, since no prefab has its ${kind} ${show(typed)}. Did you mean "${meant}"?`,
      );
    return undefined;
  }
}
