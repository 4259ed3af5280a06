export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isObjectLike(value: unknown): value is Fields {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

/** An object literal, also one from another realm, that is no entity. */
export function isPlain(value: unknown): value is Fields {
  if (!isObject(value) || typeof value.checkComponent === 'function') return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether this is what a generator function returns. */
export function isRoutine(value: unknown): value is Generator<unknown, unknown, unknown> {
  return typeof value === 'object' && (value as Record<symbol, unknown> | null)?.[Symbol.toStringTag] === 'Generator';
}

export function hasOwn(object: object, key: PropertyKey): boolean {
  return Object.prototype.hasOwnProperty.call(object, key);
}

/** Makes an ordinary field, whatever setter the name has. So `__proto__` is a name like any other. */
export function setField(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

/**
 * An engine turns an object into a hash table when it gains many more fields than this by computed key, and every
 * read is then slow. `setField` does not have that effect, but costs more, so only the later fields go through it.
 */
export const MAX_ASSIGNED_FIELDS = 12;

/** Copies arrays, plain objects, Maps and Sets at any depth, cycles included. Every other value is kept. */
export function deepCopy<T>(value: T, copies?: Map<unknown, unknown>): T {
  if (typeof value !== 'object' || value === null) return value;
  const seen = copies ?? new Map<unknown, unknown>();
  if (seen.has(value)) return seen.get(value) as T;
  const copy = (inner: unknown): unknown => deepCopy(inner, seen);
  const start = <C>(empty: C): C => (seen.set(value, empty), empty);
  if (Array.isArray(value)) {
    const list = start<unknown[]>([]);
    for (const item of value) list.push(copy(item));
  } else if (value instanceof Map && value.constructor === Map) {
    const map = start(new Map<unknown, unknown>());
    for (const [key, item] of value) map.set(copy(key), copy(item));
  } else if (value instanceof Set && value.constructor === Set) {
    const set = start(new Set<unknown>());
    for (const item of value) set.add(copy(item));
  } else if (isPlain(value)) {
    const fields = start<Fields>({});
    let count = 0;
    for (const key of Object.keys(value)) {
      if (++count > MAX_ASSIGNED_FIELDS || key in fields) setField(fields, key, copy(value[key]));
      else fields[key] = copy(value[key]);
    }
  } else {
    return value;
  }
  return seen.get(value) as T;
}

/** Whether two values are the same, or are arrays or plain objects with the same contents. Past `depth`, they differ. */
export function isAlike(a: unknown, b: unknown, depth: number = 100): boolean {
  if (Object.is(a, b)) return true;
  const areOfOneKind = (Array.isArray(a) && Array.isArray(b)) || (isPlain(a) && isPlain(b));
  if (!areOfOneKind || depth < 0) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => key in b && isAlike((a as Fields)[key], (b as Fields)[key], depth - 1))
  );
}
