// How the values that two runs of a source file have made are compared.
import { LiveSignal } from '../behaviour/signal.js';
import { ConfiguredEntry, findType } from '../core/internal.js';
import { type Fields, isPlain } from '../core/support/values.js';
import { Blueprint } from '../prefabs/prefab.js';

/** The file that made each class, signal and prefab. A file's imports have run before it, and so have claimed theirs. */
export const owners = new WeakMap<object, string>();

/** How a component class, a signal or a prefab is known in the next version of its file. */
export function labelOf(value: unknown): string | undefined {
  if (value instanceof LiveSignal) return `the signal ${value.name}`;
  if (value instanceof Blueprint) return `the prefab "${value.key}"`;
  return findType(value) && `the component ${(value as { name: string }).name}`;
}

export const isClass = (value: unknown): boolean => typeof value === 'function' && /^class\b/.test(String(value));

/** The keys and values of a list, a plain object, a Map or a Set. No getter is run. */
export function contentsOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return [...value.entries()].flat();
  if (!isPlain(value)) return undefined;
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value));
  return fields.flatMap(([key, field]) => [key, field.get ?? field.value]);
}

/** These values, and all that they hold in lists, plain objects, Maps and Sets. */
export function withContents(values: readonly unknown[]): Set<unknown> {
  const found = new Set(values);
  for (const value of found) for (const inner of contentsOf(value) ?? []) found.add(inner);
  return found;
}

/** Reads a file's exports or imports. In a circle of imports, some of them may not be there yet. */
export function readNames(namespace: object): Fields {
  const read = (name: string): [string, unknown][] => {
    try {
      return [[name, Reflect.get(namespace, name)]];
    } catch {
      return [];
    }
  };
  return Object.fromEntries(Object.getOwnPropertyNames(namespace).flatMap(read));
}

/** A value as its file made it, whatever the game has put in it since. */
export class InitialValue {
  private readonly contents: ReadonlyMap<unknown, unknown[] | undefined>;

  constructor(readonly value: unknown) {
    this.contents = new Map(Array.from(withContents([value]), (one) => [one, contentsOf(one)]));
  }

  /** Whether a file that holds this loses nothing by never getting `next`. */
  isSameAs(next: unknown): boolean {
    return this.isSame(this.value, next, new Set());
  }

  private isSame(a: unknown, b: unknown, seen: Set<unknown>): boolean {
    if (Object.is(a, b) || seen.has(a)) return true;
    if (labelOf(a)) return labelOf(a) === labelOf(b) && owners.get(a as object) === owners.get(b as object);
    if (a instanceof ConfiguredEntry && b instanceof ConfiguredEntry) {
      const [before, after] = [a, b].map(({ key, props }) => [typeof key === 'string' ? key : key.cls, props]);
      return this.isSame(before, after, seen);
    }
    const [before, after] = [this.contents.get(a) ?? contentsOf(a), contentsOf(b)];
    if (!before || before.length !== after?.length || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))
      return false;
    const inside = new Set(seen).add(a);
    return before.every((item, i) => this.isSame(item, after[i], inside));
  }
}
