import { expectArgument } from '../support/errors.js';

/** A requirement on a component's target that is no class. Like a class, it answers `instanceof`. */
export interface Trait<T> {
  /** What the target lacks, in errors. */
  readonly name: string;
  [Symbol.hasInstance](value: unknown): value is T;
}

/**
 * Makes a requirement for a spec's `on`. `T` becomes part of the type of `this.entity`.
 *
 * @example
 * const Named = trait<{ name: string }>('a name', (target) => typeof target.name === 'string');
 */
export function trait<T>(name: string, test: (target: T & Record<string, unknown>) => boolean): Trait<T> {
  expectArgument(typeof name === 'string', 'trait needs a name', name);
  expectArgument(typeof test === 'function', `The trait "${name}" needs a test function`, test);
  return {
    name,
    [Symbol.hasInstance]: (value: unknown): value is T =>
      Object(value) === value && test(value as T & Record<string, unknown>),
  };
}

/** A target that has `x` and `y`. */
export const Positioned: Trait<{ x: number; y: number }> = trait('x and y', (target) => 'x' in target && 'y' in target);
