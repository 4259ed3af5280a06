// What an async hook or callback throws arrives later, as the rejection of the promise that it returned.

const reported = new WeakMap<object, Set<string>>();

/** Other objects with a `then`, such as some libraries' tweens, are left alone, since calling it may start work. */
export function isPromise(value: unknown): value is Promise<unknown> {
  return typeof value === 'object' && (value as Promise<unknown> | null)?.[Symbol.toStringTag] === 'Promise';
}

/**
 * Reports the first rejection of each `source` of an `owner`, since a hook that runs every frame rejects every frame.
 * The source is a hook's name or a callback. A callback is known by its text, as each call may make a new closure.
 */
export function reportRejection(
  promise: Promise<unknown>,
  [owner, ...source]: readonly [owner: object, ...source: unknown[]],
  report: (cause: unknown) => void,
): void {
  promise.catch((cause: unknown) => {
    const [sources, key] = [reported.get(owner) ?? new Set<string>(), source.join()];
    if (sources.has(key)) return;
    reported.set(owner, sources.add(key));
    report(cause);
  });
}
