// The `children` of a JSON prefab.
import { at } from '../core/support/errors.js';
import { matchName } from '../core/support/spelling.js';
import { read, readKeys } from '../files/value-reader.js';
import { ATTACH_OPTIONS, type AttachOptions, readAttachOptions } from './attach-options.js';
import type { Blueprint } from './prefab.js';

export interface JsonChild {
  readonly name: string;
  /** A prefab's key, the prefab of the inherited child, or `null` to drop that child. */
  readonly source: string | Blueprint | null;
  readonly options: AttachOptions;
}

/** A child that names no prefab changes the options of the one that it inherits. */
export function readChildren(
  given: unknown,
  base: Blueprint | undefined,
  findKey: (typed: string) => string,
): JsonChild[] {
  const inheritedNames = [...(base?.children.keys() ?? [])];
  return Object.entries(read('object', given, 'It', {})).map(([typed, value]) =>
    at(typed, (): JsonChild => {
      const name = matchName(typed, inheritedNames) ?? typed;
      if (value === null) return { name, source: null, options: {} };
      const node = typeof value === 'string' ? { prefab: value } : read('object', value, 'A child');
      const fields = readKeys(node, ['prefab', ...ATTACH_OPTIONS]);
      const options = readAttachOptions(fields);
      const inherited = fields.prefab === undefined ? base?.children.get(name) : undefined;
      return inherited
        ? { name, source: inherited.blueprint, options: { ...inherited.options, ...options } }
        : { name, source: findKey(read('string', fields.prefab, '"prefab"')), options };
    }),
  );
}
