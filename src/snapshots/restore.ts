import { cutWorkShort, type Feature, whileRestoring } from '../core/internal.js';
import { at, fail } from '../core/support/errors.js';
import { withAnimationsBatched } from '../objects/bulk-destroy.js';
import type { Spawner } from '../prefabs/spawner.js';
import { aroundSnapshot, asLoad } from './around.js';
import { isCovered, withOwners } from './coverage.js';
import { Restoration } from './restoration.js';
import { type ReadSave, readSave } from './save-reader.js';
import { SceneBackup } from './scene-backup.js';

/** Replaces what a snapshot covers, or throws and leaves the scene as it was. */
export function restore(spawner: Spawner, features: readonly Feature[], input: unknown): void {
  const { world } = spawner;
  if (spawner.isLoading || [...world.liveRecords()].some((one) => one.depth > 0 && withOwners(one).some(isCovered))) {
    fail(
      'invalid-argument',
      'restore cannot run inside a bind hook or query listener. Call it from a tick, timer or input handler.',
    );
  }
  whileRestoring(world, () => {
    cutWorkShort();
    at('save', () => {
      const save = readSave(input, spawner, features);
      withAnimationsBatched(spawner.scene, () => load(spawner, features, save));
    });
  });
}

function load(spawner: Spawner, features: readonly Feature[], save: ReadSave): void {
  for (const load of save.featureLoads) load.begin?.();
  aroundSnapshot(features, [...spawner.world.liveRecords()], true, () => {
    const backup = new SceneBackup(spawner, new Set(save.entities.map(({ inPlace }) => inPlace)));
    asLoad(spawner, () => {
      const restoration = new Restoration(spawner, save, backup);
      try {
        restoration.run();
      } catch (error) {
        Object.assign(spawner, { isLoading: true, refusesSpawns: false });
        if (backup.isCommitted) throw error;
        backup.rollBack(restoration.records);
        for (const load of save.featureLoads) load.undo?.((object) => backup.swap(object));
        throw error;
      }
    });
  });
}
