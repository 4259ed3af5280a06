import { type Fields, isPlain } from '../core/support/values.js';
import { Phaser } from '../phaser.js';

interface SavedHolder {
  readonly holder: Fields;
  readonly keys: readonly string[];
  readonly values: readonly unknown[];
  /** Whether fields that came later are deleted. That would slow one of Phaser's objects down, so there they are cleared. */
  readonly isData: boolean;
}

type Collection = Map<unknown, unknown> | Set<unknown>;

function isData(value: unknown): value is Fields {
  return Array.isArray(value) || isPlain(value);
}

const isCollection = (value: unknown): value is Collection => value instanceof Map || value instanceof Set;

export function isGeometry(value: unknown): boolean {
  const { Circle, Rectangle } = Phaser.Geom;
  return value instanceof Phaser.Math.Vector2 || value instanceof Rectangle || value instanceof Circle;
}

function isOwned(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return (
    isData(value) ||
    isCollection(value) ||
    value instanceof Phaser.Math.Vector2 ||
    value instanceof Phaser.Display.ColorMatrix ||
    (value instanceof Float32Array && value.length <= MATRIX_SIZE)
  );
}

/** A colour matrix is a typed array of this length. A longer one is a buffer, which is not copied. */
const MATRIX_SIZE = 20;

/** The latest list of keys of each length, up to that of the largest of Phaser's objects. */
const keyLists: (readonly string[] | undefined)[] = [];
const MOST_SHARED_KEYS = 128;

/** A load keeps a backup of every body and animation state, and the collector need not move a list of keys for each. */
function shared(keys: readonly string[]): readonly string[] {
  if (keys.length > MOST_SHARED_KEYS) return keys;
  const known = keyLists[keys.length];
  return known?.every((key, i) => key === keys[i]) ? known : (keyLists[keys.length] = keys);
}

/**
 * The fields of some objects, and of the arrays, plain objects, collections and vectors inside them, to be put back
 * in place. Bodies, animation states and effects have many private fields, and each version of Phaser has others.
 */
export class FieldBackup {
  private readonly holders: SavedHolder[] = [];
  private readonly collections: [Collection, [unknown, unknown][]][] = [];

  /** With `isShallow`, only the roots' own fields: what a game's object points at may be shared with others. */
  constructor(roots: readonly unknown[], isShallow: boolean = false) {
    const holders = new Set<Fields>();
    for (const root of roots) if (typeof root === 'object' && root !== null) holders.add(root as Fields);
    for (const holder of holders) {
      let values: unknown[];
      if (isCollection(holder)) {
        const entries = [...(holder as Map<unknown, unknown>).entries()];
        this.collections.push([holder, entries]);
        values = entries.flat();
      } else {
        const keys = shared(Object.keys(holder));
        values = Object.values(holder);
        this.holders.push({ holder, keys, values, isData: isShallow || isData(holder) });
      }
      if (!isShallow) for (const value of values) if (isOwned(value)) holders.add(value as Fields);
    }
  }

  /** All that was copied. A tween may have any of these as its target. */
  get objects(): object[] {
    return this.holders.map(({ holder }) => holder);
  }

  get values(): unknown[] {
    return [...this.holders.flatMap(({ values }) => values), ...this.collections.flatMap(([, pairs]) => pairs.flat())];
  }

  hasChanged(): boolean {
    return this.holders.some(({ holder, keys, values }) => keys.some((key, i) => !Object.is(holder[key], values[i])));
  }

  restore(): void {
    for (const { holder, keys, values, isData } of this.holders) {
      for (let i = 0; i < keys.length; i++)
        if (!Object.is(holder[keys[i]], values[i])) Reflect.set(holder, keys[i], values[i]);
      if (Array.isArray(holder)) dropLaterItems(holder, keys);
      else dropOthers(holder, keys, isData);
    }
    for (const [collection, entries] of this.collections) {
      collection.clear();
      for (const [key, value] of entries) {
        if (collection instanceof Map) collection.set(key, value);
        else collection.add(value);
      }
    }
  }
}

/** A list may have holes, so its last key tells its length. It may also be frozen. */
function dropLaterItems(list: unknown[], keys: readonly string[]): void {
  if (list.length === keys.length) return;
  const last = [...keys].reverse().find((key) => /^\d+$/.test(key));
  Reflect.set(list, 'length', last === undefined ? 0 : Number(last) + 1);
}

function dropOthers(holder: Fields, keys: readonly string[], isData: boolean): void {
  const present = Object.keys(holder);
  if (present.length === keys.length) return;
  const kept = new Set(keys);
  for (const key of present) {
    if (kept.has(key)) continue;
    if (isData) Reflect.deleteProperty(holder, key);
    else Reflect.set(holder, key, Reflect.get(Object.getPrototypeOf(holder) as object, key));
  }
}
