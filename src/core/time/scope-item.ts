// What a scope belongs to, and what it holds.
import type { Binding } from '../entity/binding.js';
import type { World } from '../world.js';
import type { LiveScope } from './scope.js';

export type Callback = (...args: unknown[]) => unknown;

/** What a scope belongs to: a component's binding, or a manager. */
export interface ScopeOwner extends Pick<Binding, 'isRunning' | 'isAwake' | 'record' | 'watch' | 'report'> {
  /** This is `this` in callbacks. */
  readonly component: object;
  readonly slot: { readonly world: World } | undefined;
  readonly type: { readonly label: string };
}

/** Something that a scope holds. */
export interface ScopeItem {
  end(): unknown;
  /** This is set where `end` runs the game's code: to what was given to `scope.add`, spawned or run. */
  readonly cleanup?: object;
  /** How a warning calls it, if a load would not start it again. */
  lostAs?: string;
  /** A load starts it again unless this scope has ended. */
  replayedBy?: { readonly isEnded: boolean };
  /** Whether it is from `scope.spawn`. */
  readonly isSpawn?: boolean;
  /** The scope of a machine's state. */
  readonly inner?: LiveScope;
  /** Only for what waits while the component is disabled. */
  setRunning?(running: boolean): void;
  /** Silences a listener to signals or timers until the next `setRunning`. */
  mute?(): void;
  /** Does what was put off while the component was disabled. */
  catchUp?(): void;
  /** Only for what can end without telling the scope. */
  isOver?(): boolean;
}

/** A tween or an animation that Phaser plays for a scope. */
export interface Playback extends ScopeItem {
  /** Whether it reached its end, or `undefined` while it goes on. */
  outcome(): boolean | undefined;
}

/** Makes a tween for a scope. `guard` wraps a callback so that what it throws is reported. */
export type TweenMaker = (
  config: unknown,
  target: object | undefined,
  guard: (fn: Callback) => Callback,
) => Playback & { tween: unknown };

/** A signal or a timer has a method of this key, which does the work of `scope.on`. */
export const LISTEN: unique symbol = Symbol('listen');

export interface Listenable {
  [LISTEN](scope: LiveScope, fn: Callback, from: unknown): ScopeItem | undefined;
}
