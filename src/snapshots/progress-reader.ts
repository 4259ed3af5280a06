import type { AlarmProgress, ComponentType, MachineProgress, TimerProgress } from '../core/internal.js';
import { TimerField } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { type Fields, isPlain } from '../core/support/values.js';
import { read, readKeys } from '../files/value-reader.js';
import { isTimer, type Progress } from './progress.js';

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
    turn: 'number',
    waiting: 'list',
    timers: 'list',
    spawned: 'list',
  } as const;
  const machine = readFields<MachineProgress>(given, '"machine"', kinds);
  const alarm = { ms: 'number', fired: 'number', done: 'boolean', turn: 'number' } as const;
  read('string', machine.current, '"current" of "machine"');
  checkTime(machine.timeInState, '"timeInState"');
  machine.timers &&= machine.timers.map((item) => readFields<AlarmProgress>(item, "A state's timer", alarm));
  machine.spawned &&= machine.spawned.map((item) =>
    readFields<typeof item>(item, 'A spawn', { prefab: 'string', entity: 'number' }),
  );
  machine.waiting &&= machine.waiting.map((item) => {
    const change = readFields<typeof item>(item, 'A waiting change', { state: 'string', again: 'boolean' });
    return { ...change, state: read('string', change.state, 'The "state" of a waiting change') };
  });
  return machine;
}

/** Reads the timers and the machine of one saved component, on either side of its `migrate`. */
export class ProgressReader {
  /** What `migrate` sees of them, beside the props and the state. */
  readonly fields: Fields;
  private readonly saved: MachineProgress | undefined;
  private readonly timerKeys: readonly string[];

  constructor(
    node: Fields,
    private readonly type: ComponentType,
    private readonly warn: (message: string) => void,
    /** What warnings say the values come from. */
    private readonly source: 'save' | 'game' = 'save',
  ) {
    const timers = Object.entries(read('object', node.timers, '"timers"', {}));
    this.timerKeys = timers.map(([key]) => key);
    this.saved = node.machine === undefined ? undefined : readMachine(node.machine);
    this.fields = Object.fromEntries(timers.map(([key, timer]) => [key, readTimer(timer, key)]));
    for (const key of ['current', 'previous', 'timeInState'] as const)
      if (this.saved?.[key] !== undefined) this.fields[key] = this.saved[key];
  }

  /** Most components have no timer and no machine, in the save or in the class, and no `migrate` to make one. */
  static isNeeded({ timers, machine }: Fields, type: ComponentType): boolean {
    if (timers !== undefined || machine !== undefined || type.states || type.spec.migrate) return true;
    return type.fieldDefaults.some((value) => value instanceof TimerField);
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
          `${type.label}.${key} is a timer in only one of the ${this.source} and the class, so it is left out. A migrate could carry it over.`,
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
        `The ${this.source} has ${type.label} in the state ${show(state)}, which the class lacks. A migrate could rename it.`,
      );
      return false;
    };
    if (!isKnown(machine.current)) return { current: states[0] };
    if (!states.includes(machine.previous as string)) machine.previous = undefined;
    machine.waiting &&= machine.waiting.filter(({ state }) => isKnown(state));
    return machine;
  }
}
