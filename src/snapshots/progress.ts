// The timers and the machine of a component: how a save holds them, and how they are put back.
import type { Binding, ComponentType, MachineProgress, TimerProgress } from '../core/internal.js';
import { TimerField } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { isDead } from './stage-backup.js';

export interface Progress {
  timers?: Record<string, TimerProgress>;
  machine?: MachineProgress;
}

export const isTimer = ({ spec }: ComponentType, key: string): boolean => spec.state[key] instanceof TimerField;

function timerOf(binding: Binding, key: string): TimerField | undefined {
  const value: unknown = Reflect.get(binding.component, key);
  return value instanceof TimerField && value.owner === binding ? value : undefined;
}

/** With `isStrict`, it refuses a timer's field that the game has given another value. */
export function progressOf(binding: Binding, isStrict: boolean = false): Progress {
  const progress: Progress = { machine: binding.machine?.save() };
  for (const key of binding.type.fieldNames) {
    if (!isTimer(binding.type, key)) continue;
    const timer = timerOf(binding, key);
    if (timer) (progress.timers ??= {})[key] = timer.save();
    else if (isStrict)
      fail('unsaveable', `Its timer "${key}" was replaced. Call start(ms) on it, and never assign to it.`);
  }
  return progress;
}

export function applyProgress(binding: Binding, { timers, machine }: Progress): void {
  if (!binding.record) return;
  for (const key in timers) timerOf(binding, key)?.load(timers[key]);
  if (machine) binding.machine?.load(machine);
}

/** Gives the running timers and the entries of states new turns from `next`, in the order of those that they have, which settles ties. */
export function renumber(all: readonly Progress[], next: () => number): void {
  const timers = all.flatMap(({ timers, machine }) => [
    ...Object.values(timers ?? {}),
    ...(machine ? [machine, ...(machine.timers ?? [])] : []),
  ]);
  const running = timers.filter(({ turn }) => turn !== undefined);
  for (const timer of running.sort((a, b) => (a.turn as number) - (b.turn as number))) timer.turn = next();
}

/** Turns the ids of what entries have spawned into indexes, or back. */
export function relabelSpawns(all: readonly Progress[], relabel: (entity: number) => number | undefined): void {
  for (const item of all.flatMap(({ machine }) => machine?.spawned ?? []))
    if (item.entity !== undefined) item.entity = relabel(item.entity);
}

/** A component's props and state, as they are now. */
export function fieldsOf({ component, type }: Binding): Fields {
  const values: Fields = {};
  for (const key of type.fieldNames) values[key] = (component as unknown as Fields)[key];
  return values;
}

/** Gives a component saved values. A field keeps an entity that `scope.spawn` has just made, which no save holds. */
export function assignSaved({ component, scope }: Binding, values: Fields): void {
  for (const key of Object.keys(values)) {
    const present: unknown = values[key] === null || isDead(values[key]) ? Reflect.get(component, key) : undefined;
    const isNewSpawn = present && scope?.items().some(({ isSpawn, cleanup }) => isSpawn && cleanup === present);
    if (!isNewSpawn) (component as unknown as Fields)[key] = values[key];
  }
}

/** The form for the file, with no key that is `undefined` or an empty list. */
export function toFile({ timers, machine }: Progress): Progress {
  if (!timers && !machine) return {};
  const dropEmpty = (_: string, value: unknown): unknown => (Array.isArray(value) && !value.length ? undefined : value);
  return JSON.parse(JSON.stringify({ timers, machine }, dropEmpty)) as Progress;
}
