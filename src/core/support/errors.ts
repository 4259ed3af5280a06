/** Every reason for which the library refuses something. `docs/errors.md` explains each. */
export type ErrorCode =
  | 'base-attached'
  | 'callback-failed'
  | 'component-in-use'
  | 'component-needed'
  | 'component-unbound'
  | 'cycle'
  | 'destroyed-target'
  | 'duplicate-name'
  | 'ending-entity'
  | 'foreign-entity'
  | 'hook-failed'
  | 'invalid-argument'
  | 'invalid-component'
  | 'invalid-export'
  | 'invalid-file'
  | 'invalid-spec'
  | 'invalid-target'
  | 'limit-exceeded'
  | 'load-failed'
  | 'migration-failed'
  | 'missing-entity'
  | 'missing-file'
  | 'name-taken'
  | 'newer-format'
  | 'no-physics'
  | 'no-scene'
  | 'not-loaded'
  | 'spawn-during-restore'
  | 'spawn-failed'
  | 'unknown-component'
  | 'unknown-key'
  | 'unknown-prefab'
  | 'unknown-prop'
  | 'unknown-state'
  | 'unsaveable'
  | 'wrong-target'
  | 'wrong-type';

/** The one kind of error that the library throws or reports. */
export class EntitiesError extends Error {
  override readonly name: string = 'EntitiesError';
  /** Stable across releases, unlike the message. */
  readonly code: ErrorCode;
  /** What a hook, callback or loader threw, when that is the reason. */
  declare readonly cause?: unknown;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(classNames.explain(message), options);
    this.code = code;
  }
}

export function fail(code: ErrorCode, message: string): never {
  throw new EntitiesError(code, message);
}

/** Wraps what the game's own code threw. `what` says whose code that was. */
export function failure(code: ErrorCode, what: string, cause: unknown): EntitiesError {
  const reason = typeof cause === 'string' ? cause : ((cause as Partial<Error> | null)?.message ?? show(cause));
  return new EntitiesError(code, `${what}: ${reason}`, { cause });
}

const placed = new WeakSet<EntitiesError>();

/** Puts a step in front of the path that an error's message begins with: `arena / objects / #17: …`. */
export function place<T>(step: string, error: T): T {
  if (error instanceof EntitiesError) {
    error.message = `${step}${placed.has(error) ? ' /' : ':'} ${error.message}`;
    placed.add(error);
  }
  return error;
}

/** Runs `action`, and adds `step` to the path of any refusal from it. */
export function at<T>(step: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw place(step, error);
  }
}

/** The default `onError`: as loud as an uncaught error, without unwinding the frame. */
export function reportUncaught(error: unknown): void {
  if (typeof reportError === 'function') reportError(error);
  else console.error(error);
}

/** Reports an error of an entity, which may be in no world. */
export function report(world: { report(error: EntitiesError): void } | undefined, error: EntitiesError): void {
  if (world) world.report(error);
  else reportUncaught(error);
}

export function warn(message: string): void {
  console.warn(`phaser-entities: ${message}`);
}

/** How messages speak of classes. The plugin puts in functions that know Phaser's. */
export const classNames = {
  /** Names a class. The minified names of Phaser's own say nothing. */
  of: (cls: { name: string }): string => cls.name,
  /** Says where a class is from, if that is why it fails an `instanceof`. */
  origin: (_cls: unknown): string => '',
  /** Adds to an error's message what the reader must know about the classes that it names. */
  explain: (message: string): string => message,
};

/** A short description of any value, for messages. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return value.name ? `the function ${classNames.of(value)}` : 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'a list';
  const kind: unknown = typeof value.constructor === 'function' && classNames.of(value.constructor);
  return typeof kind === 'string' && kind && kind !== 'Object' ? `an instance of ${kind}` : 'an object';
}

export function expectArgument(holds: boolean, wanted: string, value: unknown): asserts holds {
  if (!holds) fail('invalid-argument', `${wanted}, but got ${show(value)}.`);
}
