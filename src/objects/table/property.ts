// What the table is made of: one thing that a game can change on an object, and how to put it back.
import { type Fields, isAlike } from '../../core/support/values.js';

/** When a save holds a property. */
export const enum Saving {
  /** Unless it has its usual value. These are the properties of format 1. */
  Always,
  /** As `Always`, but a spawned object leaves it out while it is as `create` made it, so that a later `create` counts. */
  IfChanged,
  /** It is a function, or one of Phaser's objects, so only a pool can put it back. */
  Never,
}

/** Gives the value that the property of this key is to have. */
export type Wanted = (key: string) => unknown;

export interface Property<T = never> {
  /** Its name in saves. */
  readonly key: string;
  readonly saving: Saving;
  /** The value of most objects, if there is one. Saves leave it out, so it is part of their format and never changes. */
  readonly usual: unknown;
  /** Whether a value from a save has the right form. */
  fits(value: unknown): boolean;
  /** Whether this object has it. That differs between versions of Phaser. */
  has(object: T): boolean;
  get(object: T): unknown;
  /** `wanted` gives the other values, for a method that takes several at once. */
  set(object: T, value: never, wanted: Wanted): unknown;
  /** Whether the value comes from the art or the font. It is then not saved, as a later game may have other art. */
  isNatural?(object: T): boolean;
  /** Gives the object its natural value. */
  makeNatural?(object: T): unknown;
}

export type Test = (value: unknown) => boolean;

export const isNumber: Test = (value) => typeof value === 'number';
export const isString: Test = (value) => typeof value === 'string';
export const isNumberOrString: Test = (value) => isNumber(value) || isString(value);

/** `undefined` and `null` count, since Phaser's setters store what they are given. */
export function isSimple(value: unknown): boolean {
  return value === null || value === undefined || isNumberOrString(value) || typeof value === 'boolean';
}

/** A test for a list of numbers, of any length unless one is given. */
export function numbers(length?: number): Test {
  return (value) => Array.isArray(value) && value.length === (length ?? value.length) && value.every(isNumber);
}

export function orNull(test: Test): Test {
  return (value) => value === null || test(value);
}

/** Fills in a property. Unless told otherwise, it is a field of its own name, whose values are of its usual type. */
export function property<T>(key: string, given: Partial<Property<T>> = {}): Property<T> {
  const { usual } = given;
  return {
    key,
    saving: Saving.IfChanged,
    usual,
    fits: (value): boolean => typeof value === typeof (usual ?? 0),
    has: given.get ? (): boolean => true : (object): boolean => key in (object as object),
    get: (object): unknown => (object as Fields)[key],
    // A field that has only a getter is passed over.
    set: (object, value): boolean => Reflect.set(object as object, key, value),
    isNatural: undefined,
    makeNatural: undefined,
    ...given,
  };
}

/** Fields that are simply assigned, each with its usual value. `after` redraws what Phaser would not. */
export function fields<T>(usuals: Fields, after?: (object: T) => unknown): Property<T>[] {
  return Object.entries(usuals).map(([key, usual]) => {
    const plain = property<T>(key, { usual });
    return after
      ? { ...plain, set: (object, value, wanted) => (plain.set(object, value, wanted), after(object)) }
      : plain;
  });
}

/** Fields that a pool assigns back, and that no save can hold. */
export function references<T>(...keys: string[]): Property<T>[] {
  return keys.map((key) => property<T>(key, { saving: Saving.Never }));
}

/** Properties of something that the object owns, such as its style. `rename` keeps their keys apart from its own. */
export function inside<T, Inner>(
  innerOf: (object: T) => Inner | null | undefined,
  properties: readonly Property<Inner>[],
  rename: (key: string) => string = (key): string => key,
): Property<T>[] {
  return properties.map((inner) => ({
    ...(inner as Property<unknown>),
    key: rename(inner.key),
    has: (object): boolean => Boolean(innerOf(object)) && inner.has(innerOf(object) as Inner),
    get: (object): unknown => inner.get(innerOf(object) as Inner),
    set: (object, value, wanted): unknown => inner.set(innerOf(object) as Inner, value, wanted),
  }));
}

export function inFormat1<T>(properties: readonly Property<T>[]): Property<T>[] {
  return properties.map((one) => ({ ...one, saving: Saving.Always }));
}

/** Sets a property, unless it has that value already. */
export function put<T>(property: Property<T>, object: T, value: unknown, wanted: Wanted): void {
  const present = property.get(object);
  if (present === value || (property.saving !== Saving.Never && isAlike(present, value))) return;
  property.set(object, value as never, wanted);
}
