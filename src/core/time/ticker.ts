import type { ComponentType } from '../component/component-type.js';
import { type Binding, Stage, UPDATE } from '../entity/binding.js';
import { setEnabled } from '../entity/enable.js';
import { recordOf } from '../entity/members.js';
import type { EntityRecord } from '../entity/record.js';
import { type EntitiesError, expectArgument, fail } from '../support/errors.js';
import type { ClassSlot, World } from '../world.js';
import { OwnUpdates } from './own-updates.js';
import { Phase, ScopeTickList } from './scope-ticks.js';
import { TickList } from './tick-list.js';
import { ROUNDING } from './timers.js';

const FIXED = 0;
const POST = 2;
const DEFAULT_FIXED_STEP = 1000 / 60;
const MAX_FIXED_STEPS = 5;

type Lists = (TickList | ScopeTickList)[];

/** Runs a manager's two phases of the frame. */
export class Ticker {
  timeScale: number = 1;
  fixedStep: number = DEFAULT_FIXED_STEP;
  /** Scaled time that no fixed step has used yet. */
  unstepped: number = 0;
  /** While this is set, each class's tick time is added to it, in ms. */
  timings: Map<ComponentType, number> | undefined = undefined;
  /** Whether one of the two phases is running. */
  isRunning: boolean = false;
  readonly ownUpdates: OwnUpdates = new OwnUpdates();
  /** Each hook's lists, in tick order. They are made anew after a change, so a loop over them is safe. */
  private lists: Lists[] | undefined = undefined;
  readonly starting = new Set<Binding>();
  private turns: number = 0;
  /** The last turn before the phase began. */
  private lastTurn: number = 0;

  constructor(private readonly world: World) {}

  add(record: EntityRecord, binding: Binding, hasStarted: boolean = false): void {
    const { component, scope, machine } = binding;
    binding.turn = ++this.turns;
    binding.awaitsStart = (component.start !== undefined || machine?.hasBegun === false) && !hasStarted;
    this.refreshStart(record, binding);
    if (component.fixedUpdate !== undefined) this.addTick(record, binding, FIXED);
    if (component.update !== undefined) this.addTick(record, binding, UPDATE);
    if (component.postUpdate !== undefined) this.addTick(record, binding, POST);
    if (machine ?? scope?.ticks?.[Phase.Update]) this.addTick(record, binding, Phase.Update);
    if (scope?.ticks?.[Phase.Post]) this.addTick(record, binding, Phase.Post);
  }

  /** Call when a component has gained or lost a `scope.tick` or a `scope.watch`. */
  refreshScope(binding: Binding, phase: Phase): void {
    if (binding.stage !== Stage.Leaving) this.addTick(binding.record as EntityRecord, binding, phase);
  }

  remove(record: EntityRecord, binding: Binding): void {
    if (binding.awaitsStart) this.starting.delete(binding);
    binding.kept = binding.component;
    const { ticks } = binding.slot as ClassSlot;
    for (let i = 0; i < ticks.length; i++) ticks[i]?.remove(record.key);
  }

  /** Call when a component is enabled, disabled or started, and when its entity sleeps or wakes. */
  refresh(record: EntityRecord, binding: Binding): void {
    if (binding.stage === Stage.Leaving) return;
    this.refreshStart(record, binding);
    for (const list of (binding.slot as ClassSlot).ticks) list?.refresh(record.key, binding);
  }

  /** Call when the world's slots or their lists have changed. */
  sortAgain(): void {
    this.lists = undefined;
  }

  update(time: number, delta: number): void {
    const lists = this.begin(time, delta);
    const { ownUpdates } = this;
    const scaled = delta * this.timeScale;
    ownUpdates.open();
    open(lists[FIXED]);
    open(lists[UPDATE]);
    try {
      this.unstepped += scaled;
      this.world.timers.advance(scaled);
      this.runStarts();
      this.runFixedSteps(lists[FIXED]);
      ownUpdates.run(time, scaled, this.world);
      this.runPhase(UPDATE, Phase.Update, time, scaled);
    } finally {
      close(lists[FIXED]);
      close(lists[UPDATE]);
      ownUpdates.close();
      this.isRunning = false;
    }
  }

  postUpdate(time: number, delta: number): void {
    const lists = this.begin(time, delta)[POST];
    open(lists);
    try {
      this.runStarts();
      this.runPhase(POST, Phase.Post, time, delta * this.timeScale);
    } finally {
      close(lists);
      this.isRunning = false;
    }
  }

  reset(): void {
    this.timeScale = 1;
    this.fixedStep = DEFAULT_FIXED_STEP;
    this.unstepped = 0;
    this.sortAgain();
  }

  /** A room that sleeps from its first frame on must not be asked in each frame whether it may start. */
  private refreshStart({ isAsleep }: EntityRecord, binding: Binding): void {
    if (binding.awaitsStart) this.starting[isAsleep ? 'delete' : 'add'](binding);
  }

  private addTick(record: EntityRecord, binding: Binding, hook: number): void {
    const { ticks, type } = binding.slot as ClassSlot;
    if (!ticks[hook]) this.sortAgain();
    ticks[hook] ??= hook > POST ? new ScopeTickList(type, hook) : new TickList(type, hook);
    ticks[hook].add(record.key, binding);
  }

  private begin(time: number, delta: number): Lists[] {
    expectArgument(typeof time === 'number', 'A frame needs the time in ms', time);
    expectArgument(Number.isFinite(delta), 'A frame needs a delta in ms after the time', delta);
    if (this.isRunning)
      fail('invalid-argument', 'A frame cannot be run from inside a frame. Call update from your loop only.');
    this.isRunning = true;
    this.lastTurn = this.turns;
    return (this.lists ??= this.sortLists());
  }

  /** The slots are in the order first bound, and the sort is stable. */
  private sortLists(): Lists[] {
    const slots = [...this.world.slots.values()].sort((a, b) => a.type.spec.order - b.type.spec.order || 0);
    const groups = [[FIXED], [UPDATE, Phase.Update], [POST, Phase.Post]];
    return groups.map((hooks) => slots.flatMap(({ ticks }) => hooks.flatMap((hook) => ticks[hook] ?? [])));
  }

  private runStarts(): void {
    const { lastTurn } = this;
    if (this.starting.size === 0) return;
    for (const binding of this.starting) {
      if (binding.turn > lastTurn) continue;
      const record = binding.record as EntityRecord;
      if (mayStart(binding)) binding.machine?.begin();
      if (!mayStart(binding) || binding.turn > lastTurn) continue;
      this.starting.delete(binding);
      binding.awaitsStart = false;
      this.refresh(record, binding);
      this.world.starter = record;
      try {
        binding.watch('start', binding.component.start?.());
      } catch (error) {
        this.disable(binding, 'start', error);
      }
      this.world.starter = undefined;
    }
  }

  private runFixedSteps(lists: Lists): void {
    for (let steps = 0; this.unstepped + ROUNDING >= this.fixedStep; steps++) {
      if (steps === MAX_FIXED_STEPS) {
        this.unstepped = 0;
        return;
      }
      this.unstepped -= this.fixedStep;
      this.run(lists, this.fixedStep, 0);
    }
  }

  /** The lists are asked for again, since a `start` may have called the first `scope.tick` of its class. */
  private runPhase(hook: number, phase: Phase, time: number, delta: number): void {
    this.run((this.lists ??= this.sortLists())[hook], time, delta);
    this.world.scope.ticks?.[phase]?.run(time, delta);
  }

  private run(lists: Lists, a: number, b: number): void {
    const { timings } = this;
    for (let i = 0; i < lists.length; i++) {
      const began = timings ? performance.now() : 0;
      lists[i].run(a, b, this.disable, this.lastTurn);
      timings?.set(lists[i].type, (timings.get(lists[i].type) ?? 0) + performance.now() - began);
    }
  }

  /** Disables a component because its `hook` threw, and reports that. */
  readonly disable = (binding: Binding, hook: string, cause: unknown): void => {
    const error = binding.failure(hook, cause, recordOf(binding.component.entity));
    const isBroken = binding.enabled || binding.isBroken;
    let second: EntitiesError | undefined;
    try {
      setEnabled(binding, false);
    } catch (thrown) {
      second = thrown as EntitiesError;
    }
    binding.isBroken = isBroken;
    this.world.report(error);
    if (second) this.world.report(second);
  };
}

function mayStart({ isRunning, record, stage }: Binding): boolean {
  return isRunning && stage === Stage.Bound && record?.target.active !== false;
}

function open(lists: Lists): void {
  for (const list of lists) if (list instanceof TickList) list.open();
}

function close(lists: Lists): void {
  for (const list of lists) if (list instanceof TickList) list.close();
}
