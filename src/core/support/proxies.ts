// A game may reach our objects through a deep Proxy, as Vue's `ref` makes, which wraps every object read through it.
// The library compares its objects by identity, so it must never work on such a wrapper.

const PROBE = Symbol('probe');
const ANSWER = {};

/** Vue does not wrap an object that has a tag of its own. For other proxies, `isWrapped` can tell. */
export function keepUnwrapped(cls: { prototype: object }, tag: string): void {
  Object.assign(cls.prototype, { [Symbol.toStringTag]: tag, [PROBE]: ANSWER });
}

/** Takes an instance of a class that `keepUnwrapped` was given. Through a deep Proxy, the answer is wrapped too. */
export function isWrapped(value: object): boolean {
  return (value as { [PROBE]?: object })[PROBE] !== ANSWER;
}

/** An own field as it is stored, also where `object` is a Proxy. */
export function readUnwrapped<T>(object: object, key: symbol): T | undefined {
  return Object.getOwnPropertyDescriptor(object, key)?.value as T | undefined;
}

/** Whether one of two objects is a Proxy of the other. A copy has the own field `key` too, but would not see it change. */
export function sharesField(value: object, original: object, key: symbol): boolean {
  const kept = readUnwrapped(original, key);
  Reflect.defineProperty(original, key, { value: ANSWER });
  const isShared = readUnwrapped(value, key) === ANSWER;
  Reflect.defineProperty(original, key, { value: kept });
  return isShared;
}

/** The object behind Vue's proxies, which is the one that Phaser hands out. No other Proxy tells its own. */
export function behindVue<T extends object>(value: T): T {
  const inner = (value as { __v_raw?: T }).__v_raw;
  return inner ? behindVue(inner) : value;
}
