// The timers and the machine of a component: how a save holds them, and how they are read and put back.
import type { AlarmProgress, Binding, ComponentType, MachineProgress, TimerProgress } from '../core/internal.js';
import { TimerField } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { type Fields, isPlain } from '../core/support/values.js';
import { read, readKeys } from '../files/value-reader.js';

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

/** Gives the running timers new turns from `next`, in the order of those that they have, which settles ties. */
export function renumber(all: readonly Progress[], next: () => number): void {
  const timers = all.flatMap(({ timers, machine }) => [...Object.values(timers ?? {}), ...(machine?.timers ?? [])]);
  const running = timers.filter(({ turn }) => turn !== undefined);
  for (const timer of running.sort((a, b) => (a.turn as number) - (b.turn as number))) timer.turn = next();
}

/** The form for the file, with no key that is `undefined` or an empty list. */
export function toFile({ timers, machine }: Progress): Progress {
  if (!timers && !machine) return {};
  const dropEmpty = (_: string, value: unknown): unknown => (Array.isArray(value) && !value.length ? undefined : value);
  return JSON.parse(JSON.stringify({ timers, machine }, dropEmpty)) as Progress;
}

/** Reads each key as its kind, and leaves out those that are missing. */
function readFields<T>(given: unknown, what: string, kinds: Record<keyof T, Parameters<typeof read>[0]>): T {
  const fields = read('object', given, what);
  return at(what, () => {
    const pairs = Object.entries(readKeys(fields, Object.keys(kinds))).filter(([, value]) => value !== undefined);
    return Object.fromEntries(pairs.map(([key, value]) => [key, read(kinds[key as keyof T], value, `"${key}"`)])) as T;
  });
}

function checkTime(ms: number | undefined, what: string): void {
  if (ms !== undefined && ms < 0) fail('wrong-type', `${what} must be a time in ms from 0 up, but is ${ms}.`);
}

function readTimer(given: unknown, key: string): TimerProgress {
  const kinds = { length: 'number', remaining: 'number', ranOut: 'boolean', turn: 'number' } as const;
  const timer = readFields<TimerProgress>(
    given instanceof TimerField ? given.save() : given,
    `The timer ${key}`,
    kinds,
  );
  checkTime(timer.length, `The length of the timer ${key}`);
  return timer;
}

function readMachine(given: unknown): MachineProgress {
  const kinds = {
    current: 'string',
    previous: 'string',
    timeInState: 'number',
    waiting: 'list',
    timers: 'list',
  } as const;
  const machine = readFields<MachineProgress>(given, '"machine"', kinds);
  const alarm = { ms: 'number', fired: 'number', done: 'boolean', turn: 'number' } as const;
  read('string', machine.current, '"current" of "machine"');
  checkTime(machine.timeInState, '"timeInState"');
  machine.timers &&= machine.timers.map((item) => readFields<AlarmProgress>(item, "A state's timer", alarm));
  machine.waiting &&= machine.waiting.map((item) => {
    const change = readFields<typeof item>(item, 'A waiting change', { state: 'string', again: 'boolean' });
    return { ...change, state: read('string', change.state, 'The "state" of a waiting change') };
  });
  return machine;
}

/** Reads the timers and the machine of one saved component, on either side of its `migrate`. */
export class ProgressReader {
  /** What `migrate` sees of them, beside the props and the state. */
  readonly fields: Fields = {};
  private readonly saved: MachineProgress | undefined;
  private readonly timerKeys: readonly string[];

  constructor(
    node: Fields,
    private readonly type: ComponentType,
    private readonly warn: (message: string) => void,
  ) {
    const timers = Object.entries(read('object', node.timers, '"timers"', {}));
    this.timerKeys = timers.map(([key]) => key);
    this.saved = node.machine === undefined ? undefined : readMachine(node.machine);
    this.fields = Object.fromEntries(timers.map(([key, timer]) => [key, readTimer(timer, key)]));
    for (const key of ['current', 'previous', 'timeInState'] as const)
      if (this.saved?.[key] !== undefined) this.fields[key] = this.saved[key];
  }

  /** Takes what belongs to timers and the machine out of the migrated fields. */
  take(fields: Fields, wasMigrated: boolean): Progress {
    const { type } = this;
    const progress: Progress = {};
    for (const [key, value] of Object.entries(fields)) {
      const isOne = value instanceof TimerField || (wasMigrated ? isPlain(value) : this.timerKeys.includes(key));
      const wasOne = value instanceof TimerField || (this.timerKeys.includes(key) && value === this.fields[key]);
      if (!isTimer(type, key) && !(wasOne && type.fieldNames.includes(key))) continue;
      if (isTimer(type, key) && isOne) (progress.timers ??= {})[key] = readTimer(value, key);
      else if (value !== undefined)
        this.warn(
          `${type.label}.${key} is a timer in only one of the save and the class, so it is left out. A migrate could carry it over.`,
        );
      Reflect.deleteProperty(fields, key);
    }
    if (type.states) progress.machine = this.takeMachine(fields, type.states);
    return progress;
  }

  private takeMachine(fields: Fields, states: readonly string[]): MachineProgress | undefined {
    const { saved, type } = this;
    const {
      current = saved?.current,
      previous = saved?.previous,
      timeInState = saved ? saved.timeInState : 0,
    } = fields;
    for (const key of ['current', 'previous', 'timeInState']) Reflect.deleteProperty(fields, key);
    if (current === undefined) return undefined;
    const machine = readMachine({ ...saved, current, previous, timeInState });
    const isKnown = (state: string): boolean => {
      if (states.includes(state)) return true;
      this.warn(
        `The save has ${type.label} in the state ${show(state)}, which the class lacks. A migrate could rename it.`,
      );
      return false;
    };
    if (!isKnown(machine.current)) return { current: states[0] };
    if (!states.includes(machine.previous as string)) machine.previous = undefined;
    machine.waiting &&= machine.waiting.filter(({ state }) => isKnown(state));
    return machine;
  }
}
