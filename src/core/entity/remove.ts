// Removing one component, and removing entities in bulk.
import type { Key } from '../component/component-type.js';
import { makeSceneScope } from '../time/scene-scope.js';
import type { World } from '../world.js';
import { unbind, unbindTogether } from './bind.js';
import type { Binding } from './binding.js';
import { hasNeeds, removalOf } from './dependencies.js';
import { Disposal, type EntityRecord, Life } from './record.js';
import { backlogOf, cutWorkShort, endEntity, hold, settle } from './transaction.js';

/** While entities are ended in bulk, they may spawn ten others each, and this many more, before that is refused. */
const SPARE_JOINS = 1000;

/** Returns whether the component was there. If the entity is held, the removal waits. */
export function removeComponent(record: EntityRecord, key: Key): boolean {
  const binding = record.findStaying(key);
  if (!binding || record.backlog?.removals.has(binding)) return false;
  if (record.life !== Life.Live) return true;
  const cycle = hasNeeds(record.bindings) ? removalOf(record, binding) : undefined;
  if (record.depth > 0) {
    for (const member of cycle ?? [binding]) backlogOf(record).removals.add(member);
    return true;
  }
  hold(record);
  if (cycle) unbindTogether(record, cycle);
  else unbind(record, binding);
  settle(record);
  return true;
}

/** Takes components off a held entity at once, so that listeners never hear of them. One that another needs stays. */
export function dropComponents(record: EntityRecord, select: (binding: Binding) => boolean): void {
  const going = new Set(record.bindings.filter(select));
  const staying = new Set(record.bindings.filter((binding) => !going.has(binding)));
  for (const { needs } of staying) {
    for (const binding of going) if (needs.some((need) => binding.type.answers(need))) staying.add(binding);
  }
  unbindTogether(record, [...going].filter((binding) => !staying.has(binding)).reverse());
}

/** Takes back the waiting removal of those components of a held entity that `select` picks. */
export function keepComponents({ backlog }: EntityRecord, select: (binding: Binding) => boolean): void {
  for (const binding of backlog?.removals ?? []) if (select(binding)) backlog?.removals.delete(binding);
}

/** Ends the entities that `select` picks, and then those of them that were spawned meanwhile. */
export function endAll(world: World, disposal: Disposal, select?: (record: EntityRecord) => boolean): void {
  const isOutermost = world.joinsLeft === Infinity;
  if (isOutermost) world.joinsLeft = 10 * world.entityList.list.size + SPARE_JOINS;
  for (let ended = true; ended;) {
    ended = false;
    for (const record of world.liveRecords()) {
      if (record.disposal !== Disposal.None || select?.(record) === false) continue;
      ended = true;
      endEntity(record, disposal);
    }
  }
  if (isOutermost) world.joinsLeft = Infinity;
}

/** Ends a world's own scope, and then its entities. */
export function endRun(world: World): void {
  cutWorkShort();
  world.scope.end();
  world.isWhole = false;
  endAll(world, Disposal.DestroyWithScene);
  world.reset();
}

/** Begins the run that follows an `endRun`. Whatever was added since, such as by a late listener, is of the run before. */
export function beginRun(world: World): void {
  endAll(world, Disposal.DestroyWithScene);
  world.isEnding = false;
  world.isWhole = true;
  world.scope = makeSceneScope(world);
}
