import { atEnd, replaceUntilEnd } from './lifetime.js';

const caught: unknown[] = [];

/**
 * Until the end, keeps what goes to the default `onError`, which calls `reportError`, and what is thrown in a
 * listener of the DOM, such as a `create` that runs once a file has loaded. What nobody has taken then fails the test.
 */
export function trapErrors(): void {
  const onError = (event: ErrorEvent): void => {
    if (!event.defaultPrevented) keepError(event.error);
    event.preventDefault();
  };
  atEnd(throwCaught);
  replaceUntilEnd(globalThis, 'reportError', keepError);
  window.addEventListener('error', onError);
  atEnd(() => window.removeEventListener('error', onError));
}

export function keepError(error: unknown): void {
  caught.push(error);
}

/** Throws what has been kept since the last call. */
export function throwCaught(): void {
  const errors = caught.splice(0);
  if (errors.length === 1) throw errors[0];
  if (errors.length === 0) return;
  const messages = errors.map((error) => (error as Partial<Error> | null)?.message ?? String(error));
  throw new AggregateError(errors, `${errors.length} errors were reported:\n${messages.join('\n')}`);
}
