import type { EntityRecord, Feature } from '../core/internal.js';
import type { Spawner } from '../prefabs/spawner.js';

/** Runs a save or a load of these entities, between what the features do before and after one. */
export function aroundSnapshot<T>(
  features: readonly Feature[],
  records: readonly EntityRecord[],
  isLoad: boolean,
  action: () => T,
): T {
  const afters = features.map((feature) => feature.beforeSnapshot?.(records, isLoad));
  try {
    return action();
  } finally {
    for (const after of afters) after?.();
  }
}

/** Runs a load. What it makes is not the work of the hook that called it. */
export function asLoad<T>(spawner: Spawner, action: () => T): T {
  const { world } = spawner;
  const { binder, starter, enabler, newcomers } = world;
  const { refusesSpawns } = spawner;
  world.binder = world.starter = world.enabler = undefined;
  spawner.isLoading = true;
  try {
    return action();
  } finally {
    Object.assign(spawner, { isLoading: false, refusesSpawns });
    Object.assign(world, { binder, starter, enabler, newcomers });
  }
}
