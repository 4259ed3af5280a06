import { type Fields, isPlain, setField } from '../core/support/values.js';

/** Replaces each value inside `roots` by what `swap` gives for it. This is in place, so shared containers stay shared. */
export function link(roots: Iterable<object>, swap: (value: object) => unknown): void {
  // Only what is inside the roots needs a set, and most roots hold nothing but numbers and text.
  const holders = new Set<unknown>();
  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    const swapped = swap(value);
    if (swapped === value) holders.add(value);
    return swapped;
  };
  const linkInside = (holder: unknown): void => {
    if (holder instanceof Map || holder instanceof Set) {
      const pairs = [...(holder as Map<unknown, unknown>).entries()];
      holder.clear();
      for (const [key, item] of pairs) {
        if (holder instanceof Map) holder.set(visit(key), visit(item));
        else holder.add(visit(item));
      }
    } else if (Array.isArray(holder) || isPlain(holder)) {
      for (const key of Object.keys(holder)) {
        const item = (holder as Fields)[key];
        const linked = visit(item);
        if (!Object.is(linked, item)) setField(holder, key, linked);
      }
    }
  };
  for (const root of roots) linkInside(root);
  for (const holder of holders) linkInside(holder);
}
