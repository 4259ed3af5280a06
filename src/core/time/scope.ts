import { type Binding, Stage } from '../entity/binding.js';
import { recordOf } from '../entity/members.js';
import type { EntityRecord } from '../entity/record.js';
import { expectArgument, fail } from '../support/errors.js';
import { keepUnwrapped } from '../support/proxies.js';
import type { FromEnvironment } from '../types.js';
import type { Timer, Timers } from './timers.js';

type Callback = (...args: unknown[]) => unknown;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Phaser does not type the arguments of its events
type Listener = (...args: any[]) => unknown;

/** A Phaser or Node event emitter. */
export interface Emitter {
  on(event: never, listener: never): unknown;
  off(event: never, listener: never): unknown;
}

/** A DOM `EventTarget`. */
export interface ListenerTarget {
  addEventListener(event: string, listener: never): unknown;
  removeEventListener(event: string, listener: never): unknown;
}

/**
 * Ties things to a component's life. They all end when it is unbound, last first. While it is disabled, its
 * listeners are silent and its timers and tweens wait. Each call but `tween` returns a function that ends it early.
 */
export interface Scope {
  /** Listens to a Phaser emitter or a DOM `EventTarget`. `this` in `fn` is the component. */
  listen(emitter: Emitter | ListenerTarget, event: string | symbol, fn: Listener): () => void;
  /** Calls `fn` once, after `ms` of the manager's scaled time. */
  after(ms: number, fn: () => unknown): () => void;
  /** Calls `fn` every `ms` of the manager's scaled time, without drift. */
  every(ms: number, fn: () => unknown): () => void;
  /** `scene.tweens.add`, with the entity as the default `targets`. */
  tween(config: FromEnvironment<'tweenConfig', never>): FromEnvironment<'tween', never>;
  /** Calls a function, or an object's `destroy()`, when the scope ends. */
  add(cleanup: (() => unknown) | { destroy(): unknown }): () => void;
}

/** Something that a scope holds. */
export interface ScopeItem {
  end(): unknown;
  /** What the game gave to `scope.add`. */
  readonly cleanup?: object;
  /** Only for what waits while the component is disabled. */
  setRunning?(running: boolean): void;
  /** Only for what can end without telling the scope. */
  isOver?(): boolean;
}

/** Makes a tween for a scope. `guard` wraps a callback so that what it throws is reported. */
export type TweenMaker = (
  config: unknown,
  target: object,
  guard: (fn: Callback) => Callback,
) => ScopeItem & { tween: unknown };

const nothing = (): void => undefined;

/** A scope holds one life of an entity. Once that has gone to a pool, the object is another's. */
function destroyerOf(object: { destroy(): unknown }): () => unknown {
  const timesPooled = recordOf(object)?.timesPooled ?? 0;
  return () => ((recordOf(object)?.timesPooled ?? 0) === timesPooled ? object.destroy() : undefined);
}

export class ComponentScope implements Scope {
  private readonly ties = new Set<ScopeItem>();
  /** Not the binding's, which is cleared at unbind. */
  private readonly record: EntityRecord | undefined;
  private isEnded: boolean;
  private pruneAt: number = 8;

  constructor(private readonly binding: Binding) {
    this.record = binding.record;
    this.isEnded = binding.stage === Stage.Unbound;
  }

  listen(emitter: Emitter | ListenerTarget, event: string | symbol, fn: Listener): () => void {
    const methods = emitter as unknown as Record<string, Callback> | undefined;
    const [on, off] = typeof methods?.on === 'function' ? ['on', 'off'] : ['addEventListener', 'removeEventListener'];
    expectArgument(
      typeof methods?.[on] === 'function' && off in methods,
      'listen needs an emitter or an EventTarget',
      emitter,
    );
    expectArgument(typeof event === 'string' || typeof event === 'symbol', "listen needs an event's name", event);
    expectArgument(typeof fn === 'function', 'listen needs a function', fn);
    if (this.isEnded) return nothing;
    // Phaser still calls a listener that was removed during the emit.
    const listener = (...args: unknown[]): void => {
      const { enabled, record } = this.binding;
      if (enabled && record && this.ties.has(item)) this.call(`scope.listen('${String(event)}')`, fn, args);
    };
    const item: ScopeItem = { end: () => methods[off](event, listener) };
    methods[on](event, listener);
    return this.hold(item);
  }

  after(ms: number, fn: () => unknown): () => void {
    expectArgument(typeof ms === 'number' && ms >= 0, 'after needs a time in ms from 0 up', ms);
    return this.startTimer('after', ms, fn);
  }

  every(ms: number, fn: () => unknown): () => void {
    expectArgument(typeof ms === 'number' && ms > 0, 'every needs a time in ms above 0', ms);
    return this.startTimer('every', ms, fn);
  }

  tween(config: unknown): never {
    const { binding, record } = this;
    const makeTween =
      binding.slot?.world.host.makeTween ??
      fail('no-scene', `${binding.type.label} is in no scene, so it cannot tween.`);
    // The caller expects a Tween, so an ended scope makes one that touches nothing.
    const item = makeTween(this.isEnded ? { targets: { x: 0 }, x: 0 } : config, binding.component.entity, (fn) => {
      return function (this: unknown, ...args) {
        try {
          const result = fn.apply(this, args);
          binding.watch('scope.tween', result, fn);
          return result;
        } catch (error) {
          return binding.report('scope.tween', error, record);
        }
      };
    });
    if (this.isEnded) item.end();
    else this.hold(item);
    return item.tween as never;
  }

  add(cleanup: (() => unknown) | { destroy(): unknown }): () => void {
    const isFunction = typeof cleanup === 'function';
    expectArgument(
      isFunction || typeof cleanup?.destroy === 'function',
      'add needs a function or an object with destroy()',
      cleanup,
    );
    const item: ScopeItem = { end: isFunction ? () => cleanup() : destroyerOf(cleanup), cleanup };
    if (!this.isEnded) return this.hold(item);
    this.finish(item);
    return nothing;
  }

  /** The functions and objects that were given to `add`. */
  cleanups(): object[] {
    return [...this.ties].flatMap(({ cleanup }) => cleanup ?? []);
  }

  /** Call when the component is enabled or disabled, or its entity joins or leaves a manager. */
  refresh(): void {
    for (const item of this.ties) item.setRunning?.(this.binding.enabled);
  }

  end(): void {
    this.isEnded = true;
    for (const item of [...this.ties].reverse()) this.release(item);
  }

  private startTimer(kind: 'after' | 'every', ms: number, fn: () => unknown): () => void {
    expectArgument(typeof fn === 'function', `${kind} needs a function`, fn);
    if (this.isEnded) return nothing;
    const timer: ScopeTimer = new ScopeTimer(this.record as EntityRecord, ms, kind === 'every', () => {
      if (kind === 'after') this.ties.delete(timer);
      this.call(`scope.${kind}`, fn, []);
    });
    return this.hold(timer);
  }

  private hold(item: ScopeItem): () => void {
    const { ties } = this;
    if (ties.size >= this.pruneAt) {
      for (const other of ties) if (other.isOver?.()) ties.delete(other);
      this.pruneAt = 2 * ties.size + 8;
    }
    ties.add(item);
    item.setRunning?.(this.binding.enabled);
    return () => this.release(item);
  }

  private release(item: ScopeItem): void {
    if (this.ties.delete(item)) this.finish(item);
  }

  private finish(item: ScopeItem): void {
    const source = typeof item.cleanup === 'function' ? (item.cleanup as Callback) : undefined;
    this.call('scope clean-up', () => item.end(), [], source);
  }

  private call(what: string, fn: Callback, args: unknown[], source: Callback = fn): void {
    try {
      this.binding.watch(what, fn.apply(this.binding.component, args), source);
    } catch (error) {
      this.binding.report(what, error, this.record);
    }
  }
}
keepUnwrapped(ComponentScope, 'Scope');

/** A timer that is on its manager's clock only while its component is enabled and has a manager. */
class ScopeTimer implements ScopeItem, Timer {
  due: number = 0;
  turn: number = 0;
  index: number = -1;
  private clock: Timers | undefined = undefined;
  private remaining: number;

  constructor(
    private readonly record: EntityRecord,
    private readonly ms: number,
    private readonly repeats: boolean,
    private readonly callback: () => void,
  ) {
    this.remaining = ms;
  }

  fire(): void {
    if (this.repeats) this.clock?.schedule(this, this.due + this.ms);
    this.callback();
  }

  setRunning(running: boolean): void {
    const clock = running ? this.record.world?.timers : undefined;
    if (clock === this.clock) return;
    if (this.clock) {
      this.remaining = this.due - this.clock.now;
      this.clock.cancel(this);
    }
    this.clock = clock;
    clock?.schedule(this, clock.now + this.remaining);
  }

  end(): void {
    this.setRunning(false);
  }
}
