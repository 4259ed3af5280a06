// Removing components and ending entities. Both wait while a call that runs the entity's hooks is under way.
import type { Key } from '../component/component-type.js';
import { type EntitiesError, failure, reportUncaught } from '../support/errors.js';
import type { World } from '../world.js';
import { unbind, unbindTogether } from './bind.js';
import { type Binding, Stage } from './binding.js';
import { hasNeeds, nextToUnbind, removalOf } from './dependencies.js';
import { type Backlog, Disposal, type EntityRecord, Life } from './record.js';

export function removeComponent(record: EntityRecord, key: Key): boolean {
  const binding = record.findStaying(key);
  if (!binding || record.backlog?.removals.includes(binding)) return false;
  if (record.life !== Life.Live) return true;
  const cycle = hasNeeds(record.bindings) ? removalOf(record, binding) : undefined;
  if (record.depth > 0) {
    record.getBacklog().removals.push(...(cycle ?? [binding]));
    return true;
  }
  record.depth++;
  if (cycle) unbindTogether(record, cycle);
  else unbind(record, binding);
  settle(record);
  return true;
}

/** Ends the entity now, or when the outermost call on it returns. */
export function endEntity(record: EntityRecord, disposal: Disposal): void {
  if (disposal > record.disposal) record.disposal = disposal;
  record.depth++;
  settle(record);
}

/** Closes a call that raised `record.depth`. The outermost one does what the hooks had to leave for later. */
export function settle(record: EntityRecord): void {
  if (record.depth === 1) {
    if (record.backlog) runBacklog(record, record.backlog);
    if (record.disposal !== Disposal.None) return end(record);
  }
  record.depth--;
}

function runBacklog(record: EntityRecord, backlog: Backlog): void {
  for (;;) {
    record.world?.queries.announce(record);
    for (const [query] of backlog.places.splice(0)) query.list.locks--;
    const binding = record.disposal === Disposal.None ? backlog.removals.shift() : undefined;
    if (!binding) break;
    if (binding.record === record && binding.stage === Stage.Bound) removeLate(record, binding);
  }
  record.backlog = undefined;
}

/** A hook may have added a dependent since the removal was asked for, and by now there is no caller to refuse. */
function removeLate(record: EntityRecord, binding: Binding): void {
  try {
    unbindTogether(record, removalOf(record, binding));
  } catch (error) {
    record.report(error as EntitiesError);
  }
}

function end(record: EntityRecord): void {
  const { world, bindings } = record;
  world?.queries.catchUpWithNames();
  record.life = Life.Ending;
  if (world) {
    world.retire(record);
    if (record.backlog) world.queries.announce(record);
  }
  while (bindings.length > 0) unbind(record, nextToUnbind(bindings));
  world?.forget(record);
  record.backlog = undefined;
  record.depth = 0;
  disposeOfTarget(record, world);
}

function disposeOfTarget(record: EntityRecord, world: World | undefined): void {
  const { target, disposal, release, finishDestroy } = record;
  record.disposal = Disposal.None;
  record.life = Life.Live;
  record.release = record.finishDestroy = undefined;
  const isLeftToEngine = disposal === Disposal.DestroyWithScene && world?.host.drives?.(target);
  if (disposal === Disposal.Keep || isLeftToEngine || (record.isGameObject && target.ignoreDestroy)) {
    record.exports = record.prefab = undefined;
    return;
  }
  try {
    if (disposal === Disposal.Discard && release) {
      record.life = Life.Idle;
      if (release()) return;
      record.life = Life.Live;
    }
    if (typeof target.destroy !== 'function') return;
    record.life = finishDestroy ? Life.Destroying : Life.Doomed;
    if (finishDestroy) finishDestroy();
    else if (disposal === Disposal.DestroyWithScene && record.isGameObject) target.destroy(true);
    else target.destroy();
    record.life = Life.Destroyed;
  } catch (cause) {
    record.life = Life.Destroyed;
    const error = failure('callback-failed', `Destroying ${record.label} threw`, cause);
    if (world) world.report(error);
    else reportUncaught(error);
  }
}
