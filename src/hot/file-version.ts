// What one run of a source file has made, and whether that can take the place of what an earlier run made.
import { LiveSignal } from '../behaviour/signal.js';
import { ConfiguredEntry, findType } from '../core/internal.js';
import { type Fields, isObjectLike, isPlain } from '../core/support/values.js';
import { Phaser } from '../phaser.js';
import { Blueprint } from '../prefabs/prefab.js';

/** The file that made each class, signal and prefab. A file's imports have run before it, and so have claimed theirs. */
export const owners = new WeakMap<object, string>();

/** How a component class, a signal or a prefab is known in the next version of its file. */
function labelOf(value: unknown): string | undefined {
  if (value instanceof LiveSignal) return `the signal ${value.name}`;
  if (value instanceof Blueprint) return `the prefab "${value.key}"`;
  return findType(value) && `the component ${(value as { name: string }).name}`;
}

/** The keys and values of a list, a plain object, a Map or a Set. No getter is run. */
function contentsOf(value: unknown): [unknown, unknown][] | undefined {
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return [...value.entries()];
  if (!isPlain(value)) return undefined;
  return Object.entries(Object.getOwnPropertyDescriptors(value)).map(([key, field]) => [key, field.get ?? field.value]);
}

/** In a circle of imports, what a file exports from another may not be there yet. */
function readExports(namespace: object): Fields {
  const read = (name: string): [string, unknown][] => {
    try {
      return [[name, Reflect.get(namespace, name)]];
    } catch {
      return [];
    }
  };
  return Object.fromEntries(Object.getOwnPropertyNames(namespace).flatMap(read));
}

const isClass = (value: unknown): boolean => typeof value === 'function' && /^class\b/.test(String(value));

export class FileVersion {
  /** Its own classes, signals and prefabs, by their labels. They may stand in lists and plain objects. */
  readonly parts = new Map<string, object>();
  /** The text of its other classes, by name. */
  private readonly classes = new Map<string, string>();
  private readonly exports: Fields;
  /** The name of a Scene class of its own. */
  readonly scene: string | undefined;

  /** `values` are those of the names that the file declares. */
  constructor(path: string, values: Fields, namespace: object) {
    this.exports = readExports(namespace);
    const found = new Set([...Object.values(values), ...Object.values(this.exports)]);
    for (const value of found) {
      for (const [, inner] of contentsOf(value) ?? []) if (isObjectLike(inner)) found.add(inner);
      const label = labelOf(value);
      if ((!label && !isClass(value)) || (owners.get(value as object) ?? path) !== path) continue;
      owners.set(value as object, path);
      const { name, prototype } = value as { name: string; prototype?: unknown };
      if (label) this.addPart(label, value as object);
      else this.classes.set(name, String(value));
      if (prototype instanceof Phaser.Scene) this.scene = name;
    }
  }

  /** Whether it has classes that are no components. */
  get hasClasses(): boolean {
    return this.classes.size > 0;
  }

  /** Says why this version cannot follow `former` without a reload, if it cannot. */
  findObstacle(former: FileVersion): string | undefined {
    for (const [label, part] of former.parts) {
      const next = this.parts.get(label);
      if (!next && !(part instanceof LiveSignal)) return `${label} is gone or has another name`;
      if (next && basesOf(part) !== basesOf(next)) return `${label} has another base class`;
    }
    for (const [name, text] of former.classes) {
      if (this.classes.get(name) !== text) return `the class ${name} has changed, and is no component`;
    }
    for (const name of new Set([...Object.keys(former.exports), ...Object.keys(this.exports)])) {
      const [before, after] = [former.exports[name], this.exports[name]];
      if (!(name in this.exports)) return `its export ${name} is gone`;
      if (!(name in former.exports) || isSame(before, after, new Set())) continue;
      return isObjectLike(after) && !contentsOf(after) && !labelOf(after)
        ? `its export ${name} is no component, signal, prefab or plain value. Move that to a file of its own`
        : `its export ${name} has changed, and other files hold the old value`;
    }
    return undefined;
  }

  private addPart(label: string, part: object): void {
    let key = label;
    for (let count = 2; this.parts.has(key); count++) key = `${label} (${count})`;
    this.parts.set(key, part);
  }
}

/** The files that a class's ancestors come from. */
function basesOf(part: object): string | undefined {
  return findType(part)
    ?.lineage.map(({ cls }) => owners.get(cls))
    .join();
}

/** Whether a file that holds `a` loses nothing by never getting `b`. */
function isSame(a: unknown, b: unknown, seen: Set<unknown>): boolean {
  if (Object.is(a, b) || seen.has(a)) return true;
  if (labelOf(a)) return labelOf(a) === labelOf(b) && owners.get(a as object) === owners.get(b as object);
  if (a instanceof ConfiguredEntry && b instanceof ConfiguredEntry) {
    const [before, after] = [a, b].map(({ key, props }) => [typeof key === 'string' ? key : key.cls, props]);
    return isSame(before, after, seen);
  }
  const [before, after] = [contentsOf(a), contentsOf(b)];
  if (!before || before.length !== after?.length || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  const inside = new Set(seen).add(a);
  return before.every((pair, i) => pair.every((item, k) => isSame(item, after[i][k], inside)));
}
