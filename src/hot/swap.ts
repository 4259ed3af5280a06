import type { ComponentClass } from '../core/types.js';
import { allWorlds, isAnyAtWork, type Signal, type World } from '../core/internal.js';
import { at, reportUncaught } from '../core/support/errors.js';
import { findLink } from '../plugin/scene-link.js';
import type { Blueprint, Prefab } from '../prefabs/prefab.js';
import { sharedPrefabs } from '../prefabs/prefab-table.js';
import { CarryOver } from './carry-over.js';
import { type Pair, Revision } from './revision.js';
import { WorldSwap } from './world-swap.js';

const runningWorlds = (): World[] => allWorlds.values().filter(({ isEnding }) => !isEnding);

/** A prefab that gives a prop which its class has lost would fail at each spawn. */
function checkPrefabs(revision: Revision, worlds: readonly World[]): void {
  const tables = [
    sharedPrefabs,
    ...worlds.flatMap(({ host }) => findLink(host.entities as object)?.spawner.prefabs ?? []),
  ];
  const prefabs = new Set<Blueprint>([
    ...revision.prefabs,
    ...tables.flatMap((table) => [...table.withChildren().values()]),
  ]);
  for (const { key, entries } of prefabs) {
    for (const entry of entries) {
      const type = entry.key;
      if (typeof type !== 'string') at(`The prefab "${key}"`, () => type.checkProps(entry.props));
    }
  }
}

function rebindAll(revision: Revision, swaps: readonly WorldSwap[]): void {
  for (const one of swaps) one.leave();
  revision.apply();
  try {
    for (const one of swaps) one.enter();
  } catch (error) {
    for (const one of swaps) one.abandon();
    revision.revert();
    for (const one of swaps) one.comeBack();
    throw error;
  }
  for (const one of swaps) one.commit();
}

/** Puts new versions in force in every scene, or throws and leaves the old ones running. Call between frames. */
export function swapAll(pairs: readonly Pair[]): void {
  const revision = new Revision(pairs);
  if (revision.types.size + revision.prefabs.size === 0) return revision.apply();
  const worlds = runningWorlds();
  const swaps = worlds.map((world) => new WorldSwap(world, revision));
  const carryOver = new CarryOver();
  revision.preview(() => {
    checkPrefabs(revision, worlds);
    for (const one of swaps) one.plan(carryOver);
  });
  const run = swaps.reduce(
    (inner, one) => (): void => one.around(inner),
    (): void => rebindAll(revision, swaps),
  );
  run();
}

function isBusy(world: World): boolean {
  return (
    world.ticker.isRunning || world.status !== 'running' || [...world.liveRecords()].some(({ depth }) => depth > 0)
  );
}

/** Runs an action once the frame is over. A manager without a scene has no event for that, and waits for its caller. */
function afterFrame(worlds: readonly World[], action: () => void): void {
  const emitters = new Set(
    worlds.flatMap(({ host }) => (host.scene as Phaser.Scene | undefined)?.sys.game.events ?? []),
  );
  let isDone = false;
  const run = (): void => {
    if (isDone) return;
    isDone = true;
    for (const emitter of emitters) emitter.off('poststep', run);
    try {
      action();
    } catch (error) {
      reportUncaught(error);
    }
  };
  for (const emitter of emitters) emitter.on('poststep', run);
  queueMicrotask(run);
}

/**
 * Replaces a component class, a signal or a prefab with a new version of it, in every running scene. Live components
 * stay the same objects and keep their state, and `old` stays valid. If the new code fails to bind, this throws and the
 * old code goes on. A call from a tick or a hook takes effect when the frame is over.
 *
 * @example
 * swap(Health, EditedHealth);
 */
export function swap(old: ComponentClass, next: ComponentClass): void;
export function swap<Payload>(old: Signal<Payload>, next: Signal<Payload>): void;
export function swap(old: Pick<Prefab, 'key' | 'at'>, next: Pick<Prefab, 'key' | 'at'>): void;
export function swap(old: unknown, next: unknown): void {
  const worlds = runningWorlds();
  const action = (): void => swapAll([{ old, next }]);
  if (isAnyAtWork() || worlds.some(isBusy)) afterFrame(worlds, action);
  else action();
}
