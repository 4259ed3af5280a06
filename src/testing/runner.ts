import { fail } from '../core/support/errors.js';

/** What the set-up file has found out about the test runner. */
export interface Runner {
  /** Each of these is called before every test. */
  readonly beforeTest: Set<() => void>;
  /** Has `cleanUp` run after the present test, or else after the file's tests. The last one given runs first. */
  atEnd(cleanUp: () => void): void;
  /** Lets a moment of real time pass, also under fake timers. */
  pause(): Promise<void>;
}

/** The runner is kept on the global object, since a set-up file may get other copies of modules than the tests do. */
const KEY = Symbol.for('phaser-entities/testing');

export function findRunner(): Runner | undefined {
  return Reflect.get(globalThis, KEY) as Runner | undefined;
}

export function setRunner(runner: Runner): void {
  Reflect.set(globalThis, KEY, runner);
}

export function requireRunner(): Runner {
  return (
    findRunner() ??
    fail(
      'not-loaded',
      "phaser-entities/testing needs its set-up to run first. Add 'phaser-entities/testing/setup' to setupFiles in Vitest's config, or to setupFilesAfterEnv in Jest's, and use the jsdom environment.",
    )
  );
}
