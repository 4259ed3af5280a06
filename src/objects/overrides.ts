import { overrideMethod } from '../core/internal.js';

/**
 * Replaces methods of one of Phaser's objects, until the function that this returns is called. That puts the former
 * methods on the object itself, since a `delete` would turn it into a hash table, which is slow to read in every frame.
 */
export function override<T extends object>(object: T, methods: Partial<Record<keyof T, unknown>>): () => void {
  const former = Object.keys(methods).map((name): [string, unknown] => [name, Reflect.get(object, name)]);
  for (const [name, method] of Object.entries(methods)) overrideMethod(object, name, method);
  return () => former.forEach(([name, method]) => overrideMethod(object, name, method));
}
