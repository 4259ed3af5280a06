// An entity's life, from its origin to the end of its target. No other file changes it.
//
// A call that runs an entity's hooks holds the entity, and settles it afterwards. Removals and query notices
// wait until the outermost call settles, so no hook finds its entity taken apart underneath it.
import type { LiveQuery } from '../query/query.js';
import { type EntitiesError, fail, failure, report } from '../support/errors.js';
import type { OrderedList } from '../support/ordered-list.js';
import type { World } from '../world.js';
import { unbind, unbindTogether } from './bind.js';
import { type Binding, Stage } from './binding.js';
import { nextToUnbind, removalOf } from './dependencies.js';
import { Disposal, type EntityRecord, Life, type Origin } from './record.js';

type Writable = { -readonly [K in keyof EntityRecord]: EntityRecord[K] };

/** What waits for an entity to be settled. */
export class Backlog {
  /** The components whose removal was asked for. */
  readonly removals = new Set<Binding>();
  /** The queries that the entity entered or left, and whose listeners have not heard of it. */
  private readonly notices: LiveQuery[] = [];
  /** The rows that the entity left, which stay free in case the call is undone. */
  private readonly places: [OrderedList, number][] = [];

  /** A second change cancels the first, so that listeners never hear of a call that was undone. */
  noteChange(query: LiveQuery): void {
    const { notices } = this;
    if (notices.includes(query)) notices.splice(notices.indexOf(query), 1);
    else notices.push(query);
  }

  /** Tells listeners of the entity's changes so far, and of those that they make in turn. */
  announce(record: EntityRecord): void {
    for (let query: LiveQuery | undefined; (query = this.notices.shift());) query.notify(record);
  }

  dropNotices(): void {
    this.notices.length = 0;
  }

  keepPlace(list: OrderedList, position: number): void {
    list.lockAsItIs();
    this.places.push([list, position]);
  }

  findPlace(list: OrderedList): number | undefined {
    return this.places.filter(([other]) => other === list).pop()?.[1];
  }

  freePlaces(): void {
    for (const [list] of this.places.splice(0)) list.unlock();
  }
}

export function backlogOf(record: Writable): Backlog {
  return (record.backlog ??= new Backlog());
}

export function setOrigin(record: Writable, origin: Origin | undefined): void {
  record.origin = origin;
  if (origin?.prefab) record.save = origin.prefab.save;
}

/** Readies the target for another life. It had kept its methods and origin for the code that removed it. */
export function revive(record: Writable): void {
  record.life = Life.Live;
  record.exports = record.origin = undefined;
}

/** Refuses an entity that can take no components. One that has merely ended is revived. */
export function openEntity(record: EntityRecord): void {
  if (record.life === Life.Live && !record.isUndoing) return;
  if (record.life === Life.Ended) return revive(record);
  if (record.life <= Life.Ending) {
    fail('ending-entity', `Nothing can be added to ${record.label} while it is being taken apart.`);
  }
  const what =
    record.life === Life.Idle ? 'was put away in its pool. Spawn another' : 'is destroyed. Make a new object';
  fail('destroyed-target', `Nothing can be added to ${record.label}: it ${what}.`);
}

/** Every `hold` needs a `settle`. */
export function hold(record: Writable): void {
  record.depth++;
}

/** The outermost call does what the hooks had to leave for later. */
export function settle(record: Writable): void {
  if (record.depth === 1) {
    if (record.backlog) runBacklog(record, record.backlog);
    if (record.disposal !== Disposal.None && !isAtWork(record) && endChildren(record)) return end(record);
  }
  record.depth--;
}

const atWork: (EntityRecord | undefined)[] = [];
let workDepth = 0;

/**
 * Keeps an entity whole while it emits a signal, steps a routine or changes state. Unlike `hold`, this puts off only
 * its end, and yields to a load and to a shutdown. Give what it returns to `endWork`.
 */
export function beginWork(record: EntityRecord | undefined): number {
  atWork[workDepth] = record;
  return workDepth++;
}

/** This also ends deeper work, whose own call a stack overflow may have prevented. */
export function endWork(depth: number): void {
  while (workDepth > depth) {
    const record = atWork[--workDepth];
    atWork[workDepth] = undefined;
    endIfDue(record);
  }
}

/** An entity that was to be let go after its work is let go now, so that it can be added again. */
export function letGoNow(record: Writable): void {
  if (record.disposal === Disposal.None || record.disposal > Disposal.Keep || record.depth > 0) return;
  hold(record);
  end(record);
}

/** Whether some entity is emitting a signal, stepping a routine or changing state. */
export function isAnyAtWork(): boolean {
  return workDepth > 0;
}

export function isAtWork(record: EntityRecord): boolean {
  return workDepth > 0 && atWork.includes(record) && (record.world?.status ?? 'running') === 'running';
}

/** Call when a load or a shutdown begins, to end the entities that were only waiting for their work to be done. */
export function cutWorkShort(): void {
  atWork.forEach(endIfDue);
}

/** Ends an entity that was only waiting for its work or its children to be done. */
export function endIfDue(record: EntityRecord | undefined): void {
  if (record?.disposal && record.depth === 0) endEntity(record, record.disposal);
}

/** Ends the entity now, or when it is settled. `finishDestroy` stands in for the target's `destroy`. */
export function endEntity(record: Writable, disposal: Disposal, finishDestroy?: () => void): void {
  if (disposal > record.disposal) record.disposal = disposal;
  if (finishDestroy) record.finishDestroy = finishDestroy;
  hold(record);
  settle(record);
}

/** Takes back an `endEntity` that waits for the entity to be settled. */
export function cancelEnd(record: Writable): void {
  record.disposal = Disposal.None;
  record.finishDestroy = undefined;
}

/** Does to a target that was set aside what its entity's end had asked for. */
export function disposeOfSetAside(
  record: Writable,
  world: World,
  disposal: Disposal,
  finishDestroy?: () => void,
): void {
  record.disposal = disposal;
  record.finishDestroy = finishDestroy;
  disposeOfTarget(record, world);
}

/** Hands the target to a pool, and returns whether `release` took it. */
export function makeIdle(record: Writable, release: () => boolean): boolean {
  record.life = Life.Idle;
  const isTaken = release();
  if (isTaken) record.timesPooled++;
  else record.life = Life.Live;
  return isTaken;
}

/** Call when the target's `destroy` is called. Returns whether the entity has ended, so that it may go ahead. */
export function beginDestroy(record: Writable): boolean {
  if (record.life === Life.Doomed) record.life = Life.Destroying;
  return record.life >= Life.Destroying;
}

export function markDestroyed(record: Writable): void {
  record.life = Life.Destroyed;
}

function runBacklog(record: Writable, backlog: Backlog): void {
  for (;;) {
    backlog.announce(record);
    backlog.freePlaces();
    const [binding] = backlog.removals;
    if (!binding || record.disposal !== Disposal.None) break;
    backlog.removals.delete(binding);
    try {
      if (binding.record === record && binding.stage === Stage.Bound)
        unbindTogether(record, removalOf(record, binding));
    } catch (error) {
      // A hook has added a dependent since the removal was asked for, and by now there is no caller to refuse.
      report(record.world, error as EntitiesError);
    }
  }
  record.backlog = undefined;
}

/** The children end while their parent is whole. Returns whether they have. */
function endChildren(record: Writable): boolean {
  if (!record.family) return true;
  const haveEnded = record.family.endChildren(record.disposal);
  if (record.backlog) runBacklog(record, record.backlog);
  return haveEnded;
}

/** Sleep ends with a life, and no component is left to hear of it. */
export function dropSleep(record: EntityRecord, world: World | undefined): void {
  if (!record.isAsleep) return;
  record.isAsleep = false;
  world?.host.refreshSleep?.(record);
}

function end(record: Writable): void {
  const { world, bindings } = record;
  world?.queries.catchUpWithNames();
  record.life = Life.Ending;
  world?.beginLeaving(record);
  record.backlog?.announce(record);
  while (bindings.length > 0) unbind(record, nextToUnbind(bindings));
  const parent = record.family?.parent;
  if (record.disposal !== Disposal.Rejoin) {
    record.family?.dissolve(record.disposal);
    dropSleep(record, world);
  }
  world?.finishLeaving(record);
  record.backlog = undefined;
  record.depth = 0;
  const { links, id } = record;
  record.links = undefined;
  disposeOfTarget(record, world);
  if (links && world?.parted) world.parted.set(id, links);
  else links?.close();
  endIfDue(parent?.record);
}

function disposeOfTarget(record: Writable, world: World | undefined): void {
  const { target, disposal, origin, finishDestroy } = record;
  record.disposal = Disposal.None;
  record.finishDestroy = undefined;
  const isLeftToEngine = disposal === Disposal.DestroyWithScene && world?.host.drives?.(target);
  const isKept = disposal <= Disposal.Keep || isLeftToEngine || (record.isGameObject && target.ignoreDestroy);
  if (!isKept && record.reprieve && disposal !== Disposal.DestroyWithScene) {
    record.life = Life.SetAside;
    return record.reprieve.postpone(disposal, finishDestroy);
  }
  if (disposal !== Disposal.Rejoin) {
    record.livesEnded++;
    if (record.update !== undefined) record.update = undefined;
  }
  if (isKept) return revive(record);
  try {
    if (disposal === Disposal.Discard && origin?.release && makeIdle(record, origin.release)) return;
    if (typeof target.destroy !== 'function') return void (record.life = Life.Ended);
    record.life = finishDestroy ? Life.Destroying : Life.Doomed;
    if (finishDestroy) finishDestroy();
    else if (disposal === Disposal.DestroyWithScene && record.isGameObject) target.destroy(true);
    else target.destroy();
    markDestroyed(record);
  } catch (cause) {
    markDestroyed(record);
    report(world, failure('callback-failed', `Destroying ${record.label} threw`, cause));
  }
}
