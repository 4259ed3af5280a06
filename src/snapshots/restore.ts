import { type Feature, whileRestoring } from '../core/internal.js';
import { at, fail } from '../core/support/errors.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { Restoration } from './restoration.js';
import { readSave } from './save-reader.js';
import { SceneBackup } from './scene-backup.js';

/** Replaces what a snapshot covers, or throws and leaves the scene as it was. */
export function restore(spawner: Spawner, features: readonly Feature[], input: unknown): void {
  const { world } = spawner;
  if (spawner.isLoading || [...world.liveRecords()].some((record) => record.depth > 0 && isCovered(record))) {
    fail(
      'invalid-argument',
      'restore cannot run inside a bind hook or query listener. Call it from a tick, timer or input handler.',
    );
  }
  whileRestoring(world, () => at('save', () => load(spawner, features, input)));
}

function load(spawner: Spawner, features: readonly Feature[], input: unknown): void {
  const { world } = spawner;
  const save = readSave(input, spawner, features);
  const backup = new SceneBackup(spawner);
  const restoration = new Restoration(spawner, save, backup);
  // What the load makes is not the work of the hook that called it.
  const { binder, starter, enabler, newcomers } = world;
  world.binder = world.starter = world.enabler = undefined;
  try {
    spawner.isLoading = true;
    restoration.run();
  } catch (error) {
    Object.assign(spawner, { isLoading: true, refusesSpawns: false });
    if (!backup.isCommitted) backup.rollBack(restoration.records);
    throw error;
  } finally {
    spawner.isLoading = false;
    Object.assign(world, { binder, starter, enabler, newcomers });
  }
}
