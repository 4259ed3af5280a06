import { isAlike } from '../core/support/values.js';
import { sampleOf, type SavedState } from '../objects/saved-state.js';

/** This many objects of a prefab are looked at. A `create` that picks at random has shown that by then. */
const SAMPLE_SIZE = 16;

/**
 * What each prefab's `create` makes, so that a save can leave out what the game has not changed since. A value that
 * differs from one new object to the next is left out of the sample, and so is always saved.
 */
export class Samples {
  private readonly samples = new Map<unknown, { state: SavedState; count: number }>();

  of(prefab: unknown): SavedState | undefined {
    return this.samples.get(prefab)?.state;
  }

  /** Call with each object that `create` has just returned. */
  note(prefab: object, object: object): void {
    const sample = this.samples.get(prefab);
    if (!sample) return void this.samples.set(prefab, { state: sampleOf(object), count: 1 });
    if (sample.count++ >= SAMPLE_SIZE) return;
    const next = sampleOf(object);
    for (const section of ['object', 'body'] as const) {
      const values = sample.state[section];
      for (const key in values) if (!isAlike(values[key], next[section][key])) values[key] = undefined;
    }
  }

  forget(prefab: object): void {
    this.samples.delete(prefab);
  }

  clear(): void {
    this.samples.clear();
  }
}
