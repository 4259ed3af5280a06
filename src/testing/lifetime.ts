// This is loaded before Phaser, which would otherwise crash on a missing set-up with a message that names no cause.
import { requireRunner } from './runner.js';

const { beforeTest } = requireRunner();

/** Has `action` run before each test. */
export function beforeEachTest(action: () => void): void {
  beforeTest.add(action);
}

/** Has `cleanUp` run when the present test ends. Outside a test, it runs when the file's tests are over. */
export function atEnd(cleanUp: () => void): void {
  requireRunner().atEnd(cleanUp);
}

/** Gives a property another value until the end. One that something else has set since is left as it is. */
export function replaceUntilEnd<T extends object, K extends keyof T>(holder: T, key: K, value: T[K]): void {
  const original = holder[key];
  holder[key] = value;
  atEnd(() => {
    if (holder[key] === value) holder[key] = original;
  });
}
