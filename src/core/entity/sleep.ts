import { expectArgument, fail } from '../support/errors.js';
import { isObjectLike } from '../support/values.js';
import type { World } from '../world.js';
import { recordOf } from './members.js';
import { type EntityRecord, Life } from './record.js';

/** Puts entities to sleep or wakes them, but not their children. What had to wait runs once all are awake. */
export function setAsleep(world: World, records: readonly EntityRecord[], isAsleep: boolean): void {
  const changed = records.filter((record) => record.isAsleep !== isAsleep && record.life === Life.Live);
  for (const record of changed) {
    record.isAsleep = isAsleep;
    world.host.refreshSleep?.(record);
    if (!record.world) continue;
    world.ticker.ownUpdates.refresh(record);
    for (const binding of record.bindings) {
      world.ticker.refresh(record, binding);
      binding.scope?.refresh();
    }
  }
  if (isAsleep) return;
  for (const binding of changed.flatMap(({ bindings }) => bindings)) if (binding.isAwake) binding.scope?.catchUp();
}

/** The entity, and the children that it owns at any depth. */
export function withOwned(record: EntityRecord): EntityRecord[] {
  return record.family?.tree(true).map((family) => family.record) ?? [record];
}

/** Takes one entity, or any iterable. */
export function listOf(given: unknown): unknown[] {
  return isObjectLike(given) && Symbol.iterator in given && !recordOf(given)
    ? [...(given as Iterable<unknown>)]
    : [given];
}

/** Does the work of `sleep` and `wake`. An entity that has ended is passed over, as a room's list soon has some. */
export function sleepOrWake(world: World, call: 'sleep' | 'wake', given: unknown): void {
  const records = listOf(given).flatMap((entity) => {
    const record = recordOf(entity);
    expectArgument(
      record !== undefined,
      `${call} needs an entity, or a list of them such as a query or a group's getChildren()`,
      entity,
    );
    if (record.world && record.world !== world)
      fail('foreign-entity', `${record.label} belongs to another scene or manager. Call ${call} there.`);
    return record.world ? withOwned(record) : [];
  });
  setAsleep(world, [...new Set(records)], call === 'sleep');
}
