import { endRun, type Feature, type FeatureLoad, type World } from '../core/internal.js';
import type { Fields } from '../core/support/values.js';
import { read } from '../files/value-reader.js';

/** The entities themselves as a feature: they tick, end with the scene, and have the clock of their fixed steps saved. */
export function coreFeature(world: World): Feature {
  const { ticker } = world;
  return {
    update: (time, delta): void => ticker.update(time, delta),
    postUpdate: (time, delta): void => ticker.postUpdate(time, delta),
    shutDown: (): void => endRun(world),
    save: (): Fields => ({ unstepped: ticker.unstepped || undefined }),
    load(snapshot): FeatureLoad {
      const unstepped = read('number', snapshot.unstepped, '"unstepped"', 0);
      return { finish: (): void => void (ticker.unstepped = unstepped) };
    },
  };
}
