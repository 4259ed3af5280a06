import { expectArgument, fail, show } from './errors.js';
import { isObject } from './values.js';

/** Edits between two words, where swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    older = last;
    last = row;
  }
  return last[b.length];
}

/** The known name that is `typed`, in any letter case where only one fits. */
export function matchName(typed: string, known: readonly string[]): string | undefined {
  if (known.includes(typed)) return typed;
  const folded = typed.trim().toLowerCase();
  const fitting = new Set(known.filter((name) => name.toLowerCase() === folded));
  return fitting.size === 1 ? [...fitting][0] : undefined;
}

/** The known name that `typed` is probably a typo of. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  for (const name of known) {
    if (Math.abs(name.length - typed.length) > limit) continue;
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits > limit) continue;
    best = name;
    limit = edits - 1;
  }
  return best;
}

/** The sentence that ends an error about an unknown name. */
export function suggest(typed: string, known: readonly string[], otherwise?: string): string {
  const name = nearest(typed, known);
  if (name !== undefined) return `Did you mean "${name}"?`;
  return otherwise ?? (known.length > 0 ? `Use one of: ${known.slice(0, 30).join(', ')}.` : 'There are none.');
}

export function checkKeys(owner: string, given: object, known: readonly string[]): void {
  for (const key of Object.keys(given)) {
    if (!known.includes(key)) fail('unknown-key', `${owner} has no key ${show(key)}. ${suggest(key, known)}`);
  }
}

export function checkOptions(call: string, options: unknown, known: readonly string[]): void {
  expectArgument(isObject(options), `The options of ${call} must be an object`, options);
  checkKeys(`The options object of ${call}`, options, known);
}
