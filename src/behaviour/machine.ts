import {
  Alarm,
  beginWork,
  type Binding,
  type Callback,
  endWork,
  type LiveScope,
  type Machine,
  type MachineProgress,
  type ScopeItem,
  Stage,
  tidy,
  type Timers,
} from '../core/internal.js';
import { EntitiesError, fail, report, show } from '../core/support/errors.js';
import { keepUnwrapped } from '../core/support/proxies.js';
import { suggest } from '../core/support/spelling.js';
import { type Fields, hasOwn, isRoutine } from '../core/support/values.js';
import { type Resumption, type StateOwner, StateScope } from './state-scope.js';

interface Change {
  readonly state: string;
  readonly again?: boolean;
}

export const MACHINE_ACCESSORS = ['current', 'previous', 'timeInState', 'reentered'];
const MAX_CHANGES_IN_A_ROW = 100;
const NO_CHANGES: readonly Change[] = [];

/** Once one chain is too long, all machines stop changing until the outermost is done, as they may drive each other. */
const nesting = { depth: 0, isRunaway: false };

/** The inside of a `StateMachine`. Its component's scope holds it, so that it pauses and ends with that. */
export class LiveMachine implements Machine, ScopeItem, StateOwner {
  current: string;
  previous: string | undefined = undefined;
  reentered: boolean = false;
  /** The scope of the state. There is none before the first entry and after the end. */
  inner: StateScope | undefined = undefined;
  private readonly states: readonly string[];
  private waiting: Change[] = [];
  /** The change whose guard or exit is running. */
  private underWay: Change | undefined = undefined;
  private isChanging: boolean = false;
  /** The time in the state, less the time on `clock` if there is one. */
  private time: number = 0;
  private clock: Timers | undefined = undefined;
  private resumption: Resumption | undefined = undefined;
  /** The changes that the state's method asked for when a load ran it again. They count if the save has none. */
  private askedOnReentry: readonly Change[] = NO_CHANGES;
  private hasFailed: boolean = false;

  constructor(readonly binding: Binding) {
    const { states = [], label } = binding.type;
    if (states.length === 0)
      fail(
        'invalid-spec',
        `${label} has no states. List them, as in StateMachine.define('Door', { states: ['shut'] }).`,
      );
    this.states = states;
    this.current = states[0];
  }

  get timeInState(): number {
    return tidy(this.time + (this.clock?.now ?? 0));
  }

  get hasBegun(): boolean {
    return this.inner !== undefined;
  }

  get reentryTurn(): number | undefined {
    return this.resumption?.turn;
  }

  get wantsToLeave(): boolean {
    return this.waiting.length > 0 && this.isFree;
  }

  /** Whether it may change state. During a load it may not, since the save is still being applied. */
  private get isFree(): boolean {
    const { isRunning, stage, record } = this.binding;
    return isRunning && stage !== Stage.Leaving && record !== undefined && !record.world?.parted;
  }

  check(): void {
    const { component, type } = this.binding;
    for (const state of this.states) {
      const method = (component as unknown as Fields)[state];
      if (typeof method !== 'function')
        fail('invalid-spec', `${type.label} has the state "${state}" but no such method. Add it, or mend the name.`);
      if (Reflect.get(method, Symbol.toStringTag) === 'AsyncGeneratorFunction')
        fail('invalid-spec', `${type.label}.${state} is an async generator. Drop the async, and use wait.promise.`);
    }
    for (const name of MACHINE_ACCESSORS) {
      if (hasOwn(component, name))
        fail('invalid-spec', `${type.label} has a field "${name}", which is a member of StateMachine. Rename it.`);
    }
  }

  checkState(state: unknown): void {
    if (this.states.includes(state as string)) return;
    fail(
      'unknown-state',
      `${this.binding.type.label} has no state ${show(state)}. ${suggest(String(state), this.states)}`,
    );
  }

  go(state: string, again: boolean): boolean {
    const { binding, waiting, inner } = this;
    this.checkState(state);
    if (binding.stage === Stage.Leaving || (!binding.record && binding.component.entity !== undefined)) return false;
    if (!again && state === ((waiting.at(-1) ?? this.underWay)?.state ?? this.current)) return false;
    // One that a load is about to enter has its state from the save.
    if (!inner) return !this.resumption && Boolean((this.current = state));

    const change = { state, again };
    const isNext = waiting.length === 0 && !this.underWay;
    if (isNext && !this.isChanging && inner.steps === 0 && this.isFree) return this.work(change);
    if (isNext && !this.allows(change)) return false;
    // A state is listed once, so a disabled machine that is sent to and fro does not pile changes up.
    this.waiting = [...this.waiting.filter((other) => other.state !== state), change];
    if (binding.record?.world?.parted) this.changeInNextFrame();
    // The guard may have enabled the component.
    else this.makeChanges();
    return true;
  }

  begin(): void {
    if (!this.inner) this.work();
  }

  makeChanges(): void {
    if (this.wantsToLeave && !this.isChanging && this.inner?.steps === 0) this.work();
  }

  catchUp(): void {
    this.makeChanges();
    this.inner?.catchUp();
  }

  setRunning(running: boolean): void {
    this.setClock(running ? this.binding.record?.world?.timers : undefined, this.timeInState);
    this.inner?.refresh();
  }

  mute(): void {
    this.inner?.mute();
  }

  end(): void {
    this.setClock(undefined, this.timeInState);
    this.inner?.end();
    this.inner = this.underWay = undefined;
    this.waiting = [];
  }

  save(): MachineProgress {
    const { current, previous, inner, underWay } = this;
    if (!inner) return { current };
    const waiting = [...(underWay ? [underWay] : []), ...this.waiting];
    return {
      ...{ current, previous, timeInState: this.timeInState, turn: inner.turn, timers: inner.saveAlarms() },
      spawned: inner.spawned.map((item) => ({ ...item })),
      waiting: waiting.map(({ state, again }) => ({ state, again: again || undefined })),
    };
  }

  load(progress: MachineProgress): void {
    const { current, previous, timeInState, turn = 0, waiting = [], timers = [], spawned = [] } = progress;
    Object.assign(this, { current, previous });
    this.waiting = waiting.length > 0 ? [...waiting] : [...this.askedOnReentry];
    this.setClock(this.clock, timeInState ?? 0);
    if (!this.inner && timeInState !== undefined)
      this.resumption = { time: timeInState, turn, alarms: [...timers], spawned: [...spawned] };
    if (this.inner && this.waiting.length > 0) this.changeInNextFrame();
  }

  reenter(): boolean {
    const { resumption, isChanging } = this;
    this.resumption = undefined;
    this.waiting = [];
    this.hasFailed = false;
    this.isChanging = true;
    this.enter(resumption);
    this.isChanging = isChanging;
    this.askedOnReentry = this.waiting;
    return !this.hasFailed;
  }

  /** Makes the first entry, or a change that need not wait, and then those that are waiting. */
  private work(change?: Change): boolean {
    const { record } = this.binding;
    if (change && nesting.isRunaway) return false;
    const work = beginWork(record);
    this.isChanging = true;
    nesting.depth++;
    try {
      return this.makeAllChanges(change);
    } finally {
      this.isChanging = false;
      if (--nesting.depth === 0) nesting.isRunaway = false;
      endWork(work);
    }
  }

  private makeAllChanges(first: Change | undefined): boolean {
    try {
      const isAllowed = first !== undefined && this.allows(first);
      if (isAllowed) this.switchTo(first);
      else if (!first && !this.inner) this.enter();
      return isAllowed;
    } finally {
      const hasDropped = this.makeWaitingChanges();
      this.isChanging = false;
      // A routine that had stopped for a change goes on if that did not come.
      if (hasDropped && nesting.isRunaway) this.changeInNextFrame();
      else if (hasDropped) this.inner?.catchUp();
    }
  }

  /** Returns whether the last was dropped. */
  private makeWaitingChanges(): boolean {
    const { binding } = this;
    let isDropped = false;
    this.askedOnReentry = NO_CHANGES;
    for (let count = 1; this.wantsToLeave; count++) {
      if (count >= MAX_CHANGES_IN_A_ROW || nesting.depth > 2 * MAX_CHANGES_IN_A_ROW || nesting.isRunaway)
        return this.giveUp();
      const change = this.waiting.shift() as Change;
      isDropped = true;
      try {
        isDropped = (change.state === this.current && !change.again) || !this.allows(change);
      } catch (error) {
        binding.report('canGo', error);
      }
      if (!isDropped) this.switchTo(change);
    }
    return isDropped;
  }

  private giveUp(): true {
    const { record, type } = this.binding;
    this.waiting = [];
    if (nesting.isRunaway) return true;
    nesting.isRunaway = true;
    const problem = `${type.label} on ${record?.label} changed state ${MAX_CHANGES_IN_A_ROW} times in a row, and stays in "${this.current}".`;
    const mend = `Its states send it round in a circle, last from "${this.previous}". Let one of them wait before its go.`;
    report(record?.world, new EntitiesError('limit-exceeded', `${problem} ${mend}`));
    return true;
  }

  private allows(change: Change): boolean {
    const component = this.binding.component as { canGo?(state: string): unknown };
    if (!component.canGo) return true;
    const { isChanging } = this;
    this.underWay = change;
    this.isChanging = true;
    try {
      return Boolean(component.canGo(change.state));
    } finally {
      this.underWay = undefined;
      this.isChanging = isChanging;
    }
  }

  /** The guard and the exit may end the component, or replace this stay in a load that fails. */
  private switchTo(change: Change): void {
    const { inner } = this;
    this.underWay = change;
    inner?.end();
    this.underWay = undefined;
    if (!inner || this.inner !== inner) return;
    this.previous = this.current;
    this.current = change.state;
    this.enter();
  }

  private enter(resumption?: Resumption): void {
    const { binding, current } = this;
    const { component, record } = binding;
    const world = record?.world;
    if (!world) return;
    const parent = component.scope as LiveScope;
    const isFirst = !this.inner;
    const scope = (this.inner = new StateScope(this, parent, resumption));
    const { binder, starter, entry } = world;
    const onError = (error: unknown): void => {
      this.hasFailed = true;
      if (binding.record) world.ticker.disable(binding, current, error);
      else scope.report(current, error);
    };
    this.reentered = resumption !== undefined;
    if (isFirst) parent.hold(this);
    this.setClock(this.clock, resumption?.time ?? 0);
    world.binder = undefined;
    world.starter = record;
    world.entry = scope;
    try {
      const result = (component as unknown as Record<string, Callback>)[current](scope);
      if (isRoutine(result)) scope.startTask(result, onError);
      else binding.watch(current, result);
    } catch (error) {
      onError(error);
    } finally {
      world.binder = binder;
      world.starter = starter;
      world.entry = entry;
      scope.isEntering = false;
    }
  }

  private setClock(clock: Timers | undefined, timeInState: number): void {
    this.clock = clock;
    this.time = timeInState - (clock?.now ?? 0);
  }

  private changeInNextFrame(): void {
    const scope = this.binding.component.scope as LiveScope;
    scope.hold(new Alarm(scope, 0, false, () => this.catchUp()));
  }
}
keepUnwrapped(LiveMachine, 'Machine');
