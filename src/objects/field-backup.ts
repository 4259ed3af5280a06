import { type Fields, isPlain } from '../core/support/values.js';
import { Phaser } from '../phaser.js';

interface SavedHolder {
  readonly holder: Fields;
  readonly keys: readonly string[];
  readonly values: readonly unknown[];
  /** Whether fields that came later can be dropped, which is not so for one of Phaser's own objects. */
  readonly isData: boolean;
}

function isData(value: unknown): value is Fields {
  return Array.isArray(value) || isPlain(value);
}

/**
 * The fields of some objects, and of the arrays, plain objects and vectors inside them, to be put back in place.
 * Bodies and animation states have too many fields to list, and each version of Phaser has others.
 */
export class FieldBackup {
  private readonly holders: SavedHolder[] = [];

  /** With `isShallow`, only the roots' own fields: what a game's object points at may be shared with others. */
  constructor(roots: readonly unknown[], isShallow: boolean = false) {
    const holders = new Set(roots.filter((root) => typeof root === 'object' && root !== null) as Fields[]);
    for (const holder of holders) {
      const keys = Object.keys(holder);
      const values = keys.map((key) => holder[key]);
      this.holders.push({ holder, keys, values, isData: isShallow || isData(holder) });
      if (isShallow) continue;
      for (const value of values)
        if (isData(value) || value instanceof Phaser.Math.Vector2) holders.add(value as Fields);
    }
  }

  /** Returns whether anything had changed. */
  restore(): boolean {
    let changed = false;
    for (const { holder, keys, values, isData } of this.holders) {
      for (let i = 0; i < keys.length; i++) {
        if (Object.is(holder[keys[i]], values[i])) continue;
        Reflect.set(holder, keys[i], values[i]);
        changed = true;
      }
      if (Array.isArray(holder)) holder.length = keys.length;
      else if (isData) dropOthers(holder, keys);
    }
    return changed;
  }
}

function dropOthers(holder: Fields, keys: readonly string[]): void {
  const present = Object.keys(holder);
  if (present.length === keys.length) return;
  for (const key of present) if (!keys.includes(key)) Reflect.deleteProperty(holder, key);
}
