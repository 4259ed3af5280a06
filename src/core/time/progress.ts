// What the core, saves and the inspector know of `behaviour/`, which none of them imports.
import type { Binding } from '../entity/binding.js';
import type { Timer } from './scope-api.js';

/** How far a saved timer has come. `docs/save-format.md` describes the keys of these records. */
export interface TimerProgress {
  length?: number;
  remaining?: number;
  ranOut?: boolean;
  turn?: number;
}

/** An `after`, an `every` or a `wait.ms` that a state's entry started. */
export interface AlarmProgress {
  ms?: number;
  fired?: number;
  done?: boolean;
  turn?: number;
}

/** An entity that a state's entry spawned. `entity` is its id, and in a file its index. */
export interface SpawnProgress {
  prefab: string;
  entity?: number;
}

/** The method of a state, while it runs. */
export interface StateEntry {
  readonly isEnded: boolean;
  /** Calls `spawn`, unless a load is running the method again, and has the entity that it spawned the first time. */
  spawnOnce(prefab: string, spawn: () => object): object;
}

export interface MachineProgress {
  current: string;
  previous?: string;
  /** This is missing until the first state is entered. */
  timeInState?: number;
  /** The order of entries, which a load keeps, as it decides the order of their listeners. */
  turn?: number;
  waiting?: { state: string; again?: boolean }[];
  timers?: AlarmProgress[];
  spawned?: SpawnProgress[];
}

/** What `timer` returns. */
export abstract class TimerField {
  /** While this is set, a timer that no component owns can be started, for `migrate` to return. */
  static isMigrating: boolean;
  /** The component that has it directly in its `state`. A default has none. */
  abstract readonly owner: Binding | undefined;
  abstract readonly repeats: boolean;
  abstract copyFor(owner: Binding): TimerField & Timer;
  /** Makes it like a new copy of this default, but for its listeners. */
  abstract resetTo(usual: TimerField): void;
  abstract save(): TimerProgress;
  abstract load(progress: TimerProgress): void;
}

/** A `StateMachine` keeps its `Machine` under this key. */
export const MACHINE: unique symbol = Symbol('machine');

export interface Machine {
  /** Refuses a finished instance that lacks a state's method. */
  check(): void;
  readonly hasBegun: boolean;
  /** Enters the first state, unless a load has entered one. */
  begin(): void;
  /** Ends the state's scope. */
  end(): void;
  save(): MachineProgress;
  /** A load calls this both before and after `reenter`. */
  load(progress: MachineProgress): void;
  /** This is its `turn` if it was given a state by `load`, and is yet to run that state's method. */
  readonly reentryTurn: number | undefined;
  /** Runs the method of the loaded state. Returns `false` if that threw. */
  reenter(): boolean;
}
