// The public types of scopes, and of what their calls take.
import type { Entity, FromEnvironment } from '../types.js';
import type { Emitter, ListenerTarget } from './events.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Phaser does not type the arguments of its events
export type Listener = (...args: any[]) => unknown;

/** A typed message that an entity sends. `signal` makes one, and `scope.on` listens to it. */
export interface Signal<Payload = void> {
  /** The name that messages use. Two signals of one name are still two signals. */
  readonly name: string;
  /** Calls the listeners at once: those of this entity first, and then those of its queries and its scene. */
  emit(entity: object, ...payload: PayloadArguments<Payload>): void;
  /** This exists for the compiler only. */
  readonly __payload?: (payload: Payload) => Payload;
}
type PayloadArguments<Payload> = [Payload] extends [void] ? [payload?: Payload] : [payload: Payload];

/** A countdown that saves hold. `timer` makes one, as a default in a component's `state`. */
export interface Timer {
  /** Starts it, or starts it again. Without `ms`, it runs for the time given to `timer`. */
  start(ms?: number): void;
  /** Stops it without telling its listeners. */
  stop(): void;
  /** Whether it has been started, and has neither run out nor been stopped. */
  readonly isRunning: boolean;
  /** The ms until it runs out, or 0 if it is not running. */
  readonly remaining: number;
  /** How far it has come, from 0 to 1. It stays 1 once it has run out, and is 0 before `start` and after `stop`. */
  readonly progress: number;
}

/** What a generator function that uses `yield* wait.…` returns. `scope.run` runs it. */
export type Routine<Result = void> = Generator<unknown, Result, unknown>;

/** The entity that a listener gets, given where it listens. */
type SourceOf<From> = From extends { readonly first: infer E; without: unknown }
  ? NonNullable<E>
  : From extends { checkComponent: unknown }
    ? From
    : Entity;

/**
 * Ties things to the life of a component, a state or a scene. They all end with it, last first. While a component is
 * disabled or its entity sleeps, its listeners are silent and the rest waits. Each call but `tween` and `spawn` returns
 * a function that ends it early. This interface is for calling: later releases may add members.
 */
export interface Scope {
  /** Listens to a Phaser emitter or a DOM `EventTarget`. `this` in `fn` is the component. */
  listen(emitter: Emitter | ListenerTarget, event: string | symbol, fn: Listener): () => void;
  /** Calls `fn` each time that a timer runs out. */
  on(timer: Timer, fn: () => unknown): () => void;
  /**
   * Listens to a signal from the component's own entity, or else `from` another entity, a query or a scene's `entities`.
   *
   * @example
   * this.scope.on(Died, (_, foe) => this.count(foe), this.entities.query(Foe));
   */
  on<Payload, From extends object = Entity>(
    signal: Signal<Payload>,
    fn: (payload: Payload, source: SourceOf<From>) => unknown,
    from?: From | null,
  ): () => void;
  /** Calls `fn` once, after `ms` of the manager's scaled time. */
  after(ms: number, fn: () => unknown): () => void;
  /** Calls `fn` every `ms` of the manager's scaled time, without drift. */
  every(ms: number, fn: () => unknown): () => void;
  /** Calls `fn` each frame, after the `update`s of the component's class. */
  tick(fn: (time: number, delta: number) => unknown): () => void;
  /**
   * Calls `fn` at the end of this frame, and then at the end of each in which `get` gives another value.
   *
   * @example
   * this.scope.watch(() => wallet.coins, (coins) => label.setText(`${coins}`));
   */
  watch<Value>(get: () => Value, fn: (value: Value, previous: Value | undefined) => unknown): () => void;
  /**
   * Runs a routine, at once up to its first wait. It takes what a generator function returns, or the function.
   *
   * @example
   * this.scope.run(this.open());
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- a scope's type does not know its component
  run(routine: Routine<unknown> | ((this: any) => Routine<unknown>)): () => void;
  /** `scene.tweens.add`, with the entity as the default `targets`. */
  tween(config: FromEnvironment<'tweenConfig', never>): FromEnvironment<'tween', never>;
  /** `entities.spawn`, for an entity that is removed when the scope ends, and is never saved. */
  spawn: FromEnvironment<'spawn', (prefab: never) => never>;
  /** Calls a function, or an object's `destroy()`, when the scope ends. */
  add(cleanup: (() => unknown) | { destroy(): unknown }): () => void;
}
