// Reads values and names that people typed, in prefab JSON, maps and saves.
import type { ComponentType, FieldKind } from '../core/internal.js';
import { fail, show } from '../core/support/errors.js';
import { matchName, nearest, suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields, hasOwn, isObject, isPlain, setField } from '../core/support/values.js';

interface Kinds {
  number: number;
  boolean: boolean;
  string: string;
  list: unknown[];
  object: Fields;
}

/** For each kind: how messages name it, and how to read it. A reader returns `undefined` for what does not fit. */
const KINDS: { [K in keyof Kinds]: [string, (value: unknown) => Kinds[K] | undefined] } = {
  number: [
    'a number',
    (value): number | undefined => {
      const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
      return Number.isFinite(number) ? (number as number) : undefined;
    },
  ],
  boolean: [
    'true or false',
    (value): boolean | undefined => {
      const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
      return word === true || word === 'true' ? true : word === false || word === 'false' ? false : undefined;
    },
  ],
  string: ['a string', (value): string | undefined => (typeof value === 'string' ? value : undefined)],
  list: ['a list', (value): unknown[] | undefined => (Array.isArray(value) ? value : undefined)],
  object: ['an object', (value): Fields | undefined => (isObject(value) ? value : undefined)],
};

/** Reads `value` as a `kind`, or refuses it under the name `what`. With `otherwise`, it may be missing. */
export function read<K extends keyof Kinds>(kind: K, value: unknown, what: string, otherwise?: Kinds[K]): Kinds[K] {
  if (value === undefined && otherwise !== undefined) return otherwise;
  const [wanted, reader] = KINDS[kind];
  return (
    reader(value) ??
    fail('wrong-type', `${what} must be ${wanted}, but is ${value === undefined ? 'missing' : show(value)}.`)
  );
}

/** A copy of `given` with each key spelt as in `known`. */
export function readKeys(given: Fields, known: readonly string[], refuse?: (key: string) => never): Fields {
  const fields: Fields = {};
  for (const typed of Object.keys(given)) {
    const key = matchName(typed, known) ?? refuse?.(typed);
    if (key === undefined) fail('unknown-key', `There is no key ${show(typed)}. ${suggest(typed, known)}`);
    if (hasOwn(fields, key)) fail('duplicate-name', `"${key}" is there twice, in different letter case. Remove one.`);
    fields[key] = given[typed];
  }
  return fields;
}

/**
 * What a file may give for a prop with this default. A default of `null` or `undefined` takes `any` value, and one
 * such as a function can be set only in `code`.
 */
export function shapeOf(example: unknown): keyof Kinds | 'any' | 'code' {
  if (example === null || example === undefined) return 'any';
  const kind = typeof example;
  if (kind === 'number' || kind === 'boolean' || kind === 'string') return kind;
  return Array.isArray(example) ? 'list' : isPlain(example) ? 'object' : 'code';
}

/** The default that each item of a list is read like. An empty or a mixed list takes anything. */
export function itemOf(example: readonly unknown[]): unknown {
  return example.every((item) => typeof item === typeof example[0]) ? example[0] : null;
}

/** Reads a value as the type of its default. */
function readLike(example: unknown, value: unknown, what: string): unknown {
  const shape = shapeOf(example);
  if (shape === 'any') return deepCopy(value);
  if (shape === 'code') fail('wrong-type', `${what} is ${show(example)}, which a file cannot hold. Set it in code.`);
  if (shape === 'object') return readFieldsLike(example as Fields, read('object', value, what), what);
  if (shape !== 'list') return read(shape, value, what);
  const model = itemOf(example as unknown[]);
  return read('list', value, what).map((item, i) => readLike(model, item, `${what}[${i}]`));
}

function readFieldsLike(example: Fields, given: Fields, what: string): Fields {
  const fields: Fields = {};
  for (const [typed, item] of Object.entries(given)) {
    // The default may be a table that takes any key, so only a near miss of a key that is not given counts as a typo.
    const key = hasOwn(example, typed) ? typed : (matchName(typed, Object.keys(example)) ?? typed);
    const meant = hasOwn(example, key) || key.length < 4 ? undefined : nearest(key, Object.keys(example));
    if (meant && !hasOwn(given, meant))
      fail('unknown-key', `${what} has no key ${show(key)}. Did you mean "${meant}"?`);
    setField(fields, key, readLike(hasOwn(example, key) ? example[key] : null, item, `${what}.${key}`));
  }
  return fields;
}

/** Reads the value of a prop that has a kind, or refuses it under the name `what`. */
type KindReader = (kind: FieldKind, value: unknown, what: string) => unknown;

/** Checks and copies a component's props from a file. */
export function readProps(
  type: ComponentType,
  given: unknown,
  readKind: KindReader = (kind, value, what) => kind.read(value, what),
): Fields {
  const defaults = type.spec.props;
  const typed = read('object', given, `The props of ${type.label}`);
  const props = readKeys(typed, Object.keys(defaults), (key) => type.refuseProp(key));
  for (const key of Object.keys(props)) {
    const [kind, what] = [type.spec.kinds.get(key), `${type.label}.${key}`];
    props[key] = kind ? readKind(kind, props[key], what) : readLike(defaults[key], props[key], what);
  }
  return props;
}
