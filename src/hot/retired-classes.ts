// Files that were not edited still hold an old version of a class, so that is made to stand for the one in use.
import { type ComponentType, typeOf } from '../core/internal.js';
import type { ComponentClass } from '../core/types.js';

const FUNCTION_KEYS: readonly PropertyKey[] = ['length', 'name', 'prototype'];

/** What each retired class had of its own, in case it comes into use again. */
const members = new WeakMap<object, { statics: PropertyDescriptorMap; methods: PropertyDescriptorMap }>();

export function isRetired(cls: object): boolean {
  return members.has(cls);
}

function staticKeysOf(cls: object): PropertyKey[] {
  return Reflect.ownKeys(cls).filter((key) => !FUNCTION_KEYS.includes(key));
}

function empty(cls: ComponentClass): void {
  for (const key of staticKeysOf(cls)) Reflect.deleteProperty(cls, key);
  for (const key of Reflect.ownKeys(cls.prototype)) Reflect.deleteProperty(cls.prototype, key);
}

function inherit(cls: ComponentClass, base: ComponentClass): void {
  Object.setPrototypeOf(cls, base);
  Object.setPrototypeOf(cls.prototype, base.prototype);
}

function retire(cls: ComponentClass, live: ComponentClass): void {
  const { getOwnPropertyDescriptors } = Object;
  if (!members.has(cls))
    members.set(cls, { statics: getOwnPropertyDescriptors(cls), methods: getOwnPropertyDescriptors(cls.prototype) });
  empty(cls);
  inherit(cls, live);
  // Inheriting is not enough for statics, since an assignment would make a second field.
  for (const key of staticKeysOf(live)) {
    const get = (): unknown => Reflect.get(live, key);
    Reflect.defineProperty(cls, key, { configurable: true, get, set: (value) => Reflect.set(live, key, value) });
  }
  Reflect.defineProperty(cls, Symbol.hasInstance, {
    configurable: true,
    value(this: object, value: unknown): boolean {
      return Function.prototype[Symbol.hasInstance].call(this === cls ? live : this, value);
    },
  });
}

function putInUse({ cls, lineage }: ComponentType): void {
  const own = members.get(cls);
  if (own) {
    empty(cls);
    Object.defineProperties(cls, own.statics);
    Object.defineProperties(cls.prototype, own.methods);
    members.delete(cls);
  }
  inherit(cls, lineage[1].cls);
}

/** Brings classes in line with their types: each in use extends the base class in use, and the others stand for them. */
export function refreshClasses(classes: readonly ComponentClass[]): void {
  const types = new Set(classes.map(typeOf));
  for (const type of [...types].sort((a, b) => a.lineage.length - b.lineage.length)) putInUse(type);
  for (const cls of classes) if (typeOf(cls).cls !== cls) retire(cls, typeOf(cls).cls);
}
