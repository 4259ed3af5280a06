import { recordOf } from '../entity/members.js';
import type { EntityRecord } from '../entity/record.js';
import { expectArgument, fail, show } from '../support/errors.js';
import { keepUnwrapped } from '../support/proxies.js';
import { isRoutine } from '../support/values.js';
import type { World } from '../world.js';
import { Alarm } from './alarm.js';
import { subscriberTo } from './events.js';
import type { Listener, Routine, Scope } from './scope-api.js';
import {
  type Callback,
  LISTEN,
  type Listenable,
  type ScopeItem,
  type ScopeOwner,
  type TweenMaker,
} from './scope-item.js';
import { Phase, Ticks } from './scope-ticks.js';
import { Task } from './task.js';

const MAX_NESTED_RUNS = 200;

/** Once routines are started too deep inside each other, none is until the outermost waits, as each level may branch. */
const nesting = { depth: 0, isRunaway: false };

const nothing = (): void => undefined;

function expectFunction(call: string, fn: unknown): asserts fn is Callback {
  if (typeof fn !== 'function') expectArgument(false, `${call} needs a function`, fn);
}

/** A scope holds one life of an entity. Once that has gone to a pool, the object is another's. */
function destroyerOf(object: { destroy(): unknown }): () => unknown {
  const timesPooled = recordOf(object)?.timesPooled ?? 0;
  return () => ((recordOf(object)?.timesPooled ?? 0) === timesPooled ? object.destroy() : undefined);
}

export class LiveScope implements Scope {
  /** Not the binding's, which is cleared at unbind. The scene's scope has none. */
  readonly record: EntityRecord | undefined;
  /** There is one for each `Phase`. Those of a state's scope are in the scope of its component. */
  ticks: (Ticks | undefined)[] | undefined = undefined;
  /** How many of its routines are running just now. */
  steps: number = 0;
  private readonly ties = new Set<ScopeItem>();
  private pruneAt: number = 8;

  constructor(
    readonly owner: ScopeOwner,
    public isEnded: boolean,
    private readonly parent?: LiveScope,
  ) {
    this.record = owner.record;
  }

  get world(): World | undefined {
    return (this.record ?? this.owner.slot)?.world;
  }

  /** Whether a routine may take its next step. */
  get isAwake(): boolean {
    return !this.isEnded && this.owner.isAwake;
  }

  /** Whether the scope is to end as soon as its routines let it. */
  get isClosing(): boolean {
    return Boolean(this.record?.disposal);
  }

  listen(emitter: unknown, event: string | symbol, fn: Listener): () => void {
    const subscribe = subscriberTo('listen', emitter, event);
    expectFunction('listen', fn);
    if (this.isEnded) return nothing;
    // Phaser still calls a listener that was removed during the emit.
    const item: ScopeItem = {
      end: subscribe((...args) => {
        if (this.owner.isAwake && this.ties.has(item)) this.call(`scope.listen('${String(event)}')`, fn, args);
      }),
    };
    return this.hold(item);
  }

  on(source: unknown, fn: unknown, from?: unknown): () => void {
    if (!(LISTEN in Object(source))) {
      const mend = 'For an event of an emitter, use scope.listen(emitter, event, fn).';
      fail('invalid-argument', `on needs a signal or a timer, but got ${show(source)}. ${mend}`);
    }
    expectFunction('on', fn);
    const item = (source as Listenable)[LISTEN](this, fn, from);
    return item ? this.hold(item) : nothing;
  }

  after(ms: number, fn: () => unknown): () => void {
    expectArgument(typeof ms === 'number' && ms >= 0, 'after needs a time in ms from 0 up', ms);
    return this.startAlarm('after', ms, fn);
  }

  every(ms: number, fn: () => unknown): () => void {
    expectArgument(typeof ms === 'number' && ms > 0, 'every needs a time in ms above 0', ms);
    return this.startAlarm('every', ms, fn);
  }

  tick(fn: unknown): () => void {
    expectFunction('tick', fn);
    return this.startTick(Phase.Update, fn);
  }

  watch(get: unknown, fn: unknown): () => void {
    expectFunction('watch', get);
    expectFunction('watch', fn);
    let isFirst = true;
    let last: unknown;
    return this.startTick(Phase.Post, function (this: unknown) {
      const previous = last;
      last = get.call(this);
      if (!isFirst && Object.is(last, previous)) return undefined;
      isFirst = false;
      return fn.call(this, last, previous);
    });
  }

  run(given: unknown): () => void {
    const routine: unknown = typeof given === 'function' ? given.call(this.owner.component) : given;
    expectArgument(isRoutine(routine), 'run needs a routine, which a function* returns if it is not async', routine);
    return this.startTask(routine, (error) => this.report('scope.run', error));
  }

  tween(config: unknown): never {
    // The caller expects a Tween, so an ended scope makes one that touches nothing.
    const item = this.makeTween(this.isEnded ? { targets: { x: 0 }, x: 0 } : config);
    this.hold(item);
    return item.tween as never;
  }

  spawn(...args: unknown[]): never {
    const item = this.need('spawn', 'spawn')(...args);
    this.hold(item);
    return item.cleanup as never;
  }

  add(cleanup: (() => unknown) | { destroy(): unknown }): () => void {
    const isFunction = typeof cleanup === 'function';
    expectArgument(
      isFunction || typeof cleanup?.destroy === 'function',
      'add needs a function or an object with destroy()',
      cleanup,
    );
    return this.hold({ end: isFunction ? () => cleanup() : destroyerOf(cleanup), cleanup });
  }

  // The rest is for the library.

  /** All that it holds, with what the scope of a state holds. */
  items(): ScopeItem[] {
    return [...this.ties].flatMap((item) => item.inner?.items() ?? item);
  }

  cleanups(): object[] {
    return this.items().flatMap(({ cleanup }) => cleanup ?? []);
  }

  /** Call when the component is enabled or disabled, or its entity sleeps, wakes, joins or leaves a manager. */
  refresh(): void {
    if (!this.isEnded) for (const item of this.ties) item.setRunning?.(this.owner.isRunning);
  }

  catchUp(): void {
    for (const item of [...this.ties]) item.catchUp?.();
  }

  mute(): void {
    for (const item of this.ties) item.mute?.();
  }

  end(): void {
    this.isEnded = true;
    this.mute();
    const items = [...this.ties];
    while (items.length > 0) this.release(items.pop() as ScopeItem);
  }

  /** Returns a function that ends the item. A scope that has ended does so at once. */
  hold(item: ScopeItem): () => void {
    const { ties } = this;
    if (ties.size >= this.pruneAt) {
      for (const other of ties) if (other.isOver?.()) ties.delete(other);
      this.pruneAt = 2 * ties.size + 8;
    }
    ties.add(item);
    if (this.isEnded) this.release(item);
    else item.setRunning?.(this.owner.isRunning);
    return () => this.release(item);
  }

  release(item: ScopeItem): void {
    if (!this.ties.delete(item)) return;
    try {
      this.owner.watch('scope clean-up', item.end(), item.cleanup as Callback | undefined);
    } catch (error) {
      this.report('scope clean-up', error);
    }
  }

  /** One of the host's abilities, which only a scene has. */
  need<Key extends 'makeTween' | 'spawn' | 'animate'>(key: Key, verb: string): NonNullable<World['host'][Key]> {
    const { slot, type } = this.owner;
    return slot?.world.host[key] ?? fail('no-scene', `${type.label} is in no Phaser scene, so it cannot ${verb}.`);
  }

  makeTween(config: unknown): ReturnType<TweenMaker> {
    const call = this.call.bind(this);
    return this.need('makeTween', 'tween')(config, this.record?.target, (fn) => {
      return function (this: unknown, ...args) {
        return call('scope.tween', fn, args, this);
      };
    });
  }

  /** The scope of a state steps in here, to have an alarm go on after a load. */
  prepare?(alarm: Alarm, isWait: boolean): void;

  /** The scope of a state steps in here, to make a change that had to wait for its routines. */
  afterSteps?(): void;

  startTask(routine: Routine<unknown>, onError: (error: unknown) => void): () => void {
    const task: Task = new Task(this, routine, ({ hasFailed, value }) => {
      this.release(task);
      if (hasFailed) onError(value);
    });
    this.noteOrigin(task, 'a routine');
    const cancel = this.hold(task);
    nesting.isRunaway ||= nesting.depth === MAX_NESTED_RUNS;
    nesting.depth++;
    try {
      if (nesting.isRunaway) fail('limit-exceeded', 'Routines start each other without end. Let each wait first.');
      task.catchUp();
    } catch (error) {
      cancel();
      throw error;
    } finally {
      if (--nesting.depth === 0) nesting.isRunaway = false;
    }
    return cancel;
  }

  call(what: string, fn: Callback, args: unknown[], self: unknown = this.owner.component): unknown {
    try {
      return this.take(what, fn.apply(self, args), fn);
    } catch (error) {
      return this.report(what, error);
    }
  }

  /** Deals with what a callback returned. A generator that the component keeps in a field is its own to step. */
  take(what: string, result: unknown, fn: Callback): unknown {
    if (isRoutine(result) && !Object.values(this.owner.component).includes(result)) this.run(result);
    else this.owner.watch(what, result, fn);
    return result;
  }

  report(what: string, error: unknown): void {
    this.owner.report(what, error, this.record);
  }

  /** A load runs `onBind`, `onEnable`, `start` and a state's method again, and so starts again what they start. */
  private noteOrigin(item: ScopeItem, what: string): void {
    const { world, record } = this;
    const isEntry = !world?.binder && world?.starter === record;
    item.lostAs = what;
    if (isEntry) item.replayedBy = world?.entry ?? this;
    else if (!world || world.binder === record || world.enabler === record) item.replayedBy = this;
  }

  private startAlarm(kind: 'after' | 'every', ms: number, fn: () => unknown): () => void {
    expectFunction(kind, fn);
    const alarm = new Alarm(this, ms, kind === 'every', () => this.call(`scope.${kind}`, fn, []));
    if (!alarm.repeats) this.noteOrigin(alarm, 'a scope.after');
    this.prepare?.(alarm, false);
    return this.hold(alarm);
  }

  private startTick(phase: Phase, fn: Callback): () => void {
    const ticks = (((this.parent ?? this).ticks ??= [])[phase] ??= new Ticks(this.owner, phase));
    return this.hold(ticks.add(this, fn));
  }
}
keepUnwrapped(LiveScope, 'Scope');
