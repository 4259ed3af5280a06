import {
  Alarm,
  type Emitter,
  LISTEN,
  type ListenerTarget,
  type Outcome,
  type Playback,
  recordOf,
  type Routine,
  type ScopeItem,
  SHORTEST_PERIOD,
  type Signal,
  subscriberTo,
  type Task,
  Wait,
} from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { checkOptions } from '../core/support/spelling.js';
import { type Fields, isPlain } from '../core/support/values.js';
import type { FromEnvironment } from '../core/types.js';
import { checkBranches, runBranches } from './branches.js';
import { Link, openChannel } from './channel.js';
import { Poll } from './poll.js';
import { LiveSignal } from './signal.js';

type Resume = (outcome: Outcome) => void;
type ResultOf<R> = R extends Routine<infer Result> ? Result : never;

/** No entity emits this, so a link to it only hears of the end of a life. */
const END_OF_LIFE = { name: 'the end of its life' };

function* waitFor<Result>(begin: Wait['begin']): Routine<Result> {
  return (yield new Wait(begin)) as Result;
}

/** Resumes in the first later frame in which `check` gives an outcome. */
function poll(task: Task, resume: Resume, check: (delta: number) => Outcome | undefined): void {
  const onFrame = (delta: number): void => {
    let outcome: Outcome | undefined;
    try {
      outcome = check(delta);
    } catch (value) {
      outcome = { hasFailed: true, value };
    }
    if (outcome) resume(outcome);
  };
  task.hold(new Poll(task.scope, onFrame));
}

/** Resumes with `undefined` when the life of `source`, at the other end of `link`, is over. */
function follow(task: Task, resume: Resume, source: unknown, link: Link | undefined): void {
  const record = recordOf(source);
  const wasLetGo = record && record.id > 0 && !record.world && record.bindings.length === 0;
  if (link) task.hold(link);
  if (!link || wasLetGo) return resume({});
  // At its own scene's shutdown, the routine is about to be cancelled.
  link.onClose = (): unknown => task.scope.world?.isEnding || resume({});
  link.setRunning(true);
}

function settle(box: { callback?: Resume }, hasFailed: boolean, value: unknown): void {
  box.callback?.({ hasFailed, value });
}

/**
 * Once it is ended, a promise that is still pending no longer keeps the routine and its entity in memory. The promise
 * gets no closure, since a minifier moves this function into its caller, where a closure would hold the task.
 */
function whenSettled(promise: PromiseLike<unknown>, callback: Resume): ScopeItem {
  const box: { callback?: Resume } = { callback };
  Promise.resolve(promise).then(settle.bind(undefined, box, false), settle.bind(undefined, box, true));
  return { end: () => delete box.callback };
}

/** Phaser steps tweens and animations before the manager's frame, so the routine goes on in the frame of their end. */
function play(start: (task: Task) => Playback): Routine<boolean> {
  return waitFor((task, resume) => {
    const playback = start(task);
    task.hold(playback);
    poll(task, resume, () => (playback.outcome() === undefined ? undefined : { value: playback.outcome() }));
  });
}

/** A load gives the sprite its saved animation. If the routine had been past this one, it is played from its start. */
function* playAnimation(start: (task: Task) => Playback): Routine<boolean> {
  let wasOverruled = (): boolean => false;
  const hasFinished = yield* play((task) => {
    const { world } = task.scope;
    const frame = world?.isReentering ? world.timers.frames + 1 : undefined;
    wasOverruled = (): boolean => frame !== undefined && frame === world?.timers.frames;
    return start(task);
  });
  return hasFinished || (wasOverruled() && (yield* play(start)));
}

/** Without this, `await wait.ms(500)` would pass at once and in silence. */
function refuseAwait(): never {
  return fail(
    'invalid-argument',
    'A wait cannot be awaited. Write yield* before it, in a generator that is not async.',
  );
}
for (const { prototype } of [waitFor, playAnimation]) Object.assign(prototype, { then: refuseAwait });

/**
 * What a routine can wait for. Each is written with `yield*`.
 *
 * @example
 * *open() {
 *   yield* wait.anim('open');
 *   yield* wait.race({ read: wait.signal(Closed, dialog), bored: wait.ms(5000) });
 * }
 */
export const wait = {
  /** Waits for `ms` of the manager's scaled time. Such waits in a row do not drift. */
  ms(ms: number): Routine {
    expectArgument(typeof ms === 'number' && ms >= 0, 'wait.ms needs a time in ms from 0 up', ms);
    return waitFor((task, resume) => {
      const { scope, root } = task;
      const alarm: Alarm = new Alarm(scope, ms, false, () => {
        root.lag = (scope.world?.timers.now ?? 0) - alarm.due;
        resume({});
        root.lag = undefined;
      });
      alarm.isCatchingUp = root.lag !== undefined && ms >= SHORTEST_PERIOD;
      if (alarm.isCatchingUp) alarm.left -= root.lag as number;
      scope.prepare?.(alarm, true);
      task.hold(alarm);
    });
  },

  /** Waits for the next frame, and gives its scaled delta. */
  frame(): Routine<number> {
    return waitFor((task, resume) => poll(task, resume, (value) => ({ value })));
  },

  /** Waits until `test` holds. It is asked at once, and then in each frame. */
  until(test: () => unknown): Routine {
    expectArgument(typeof test === 'function', 'wait.until needs a function', test);
    return waitFor((task, resume) => {
      const { component } = task.scope.owner;
      if (test.call(component)) resume({});
      else poll(task, resume, () => (test.call(component) ? {} : undefined));
    });
  },

  /** Waits for a signal, from where `scope.on` would listen. It gives the payload, or `undefined` if that entity ends. */
  signal<Payload>(signal: Signal<Payload>, from?: object | null): Routine<Payload | undefined> {
    expectArgument(
      signal instanceof LiveSignal,
      'wait.signal needs a signal (an event takes wait.event, and a timer wait.until)',
      signal,
    );
    return waitFor((task, resume) => {
      const onSignal = (value: unknown): void => resume({ value });
      follow(task, resume, from, signal[LISTEN](task.scope, onSignal, from));
    });
  },

  /** Waits for an event of an emitter or an `EventTarget`. It gives the arguments, or `undefined` if the emitter ends. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Phaser does not type the arguments of its events
  event<Args extends unknown[] = any[]>(
    emitter: Emitter | ListenerTarget,
    event: string | symbol,
  ): Routine<Args | undefined> {
    const subscribe = subscriberTo('wait.event', emitter, event);
    return waitFor((task, resume) => {
      const record = recordOf(emitter);
      const { scene, isDestroyed } = emitter as unknown as Fields;
      if ('ignoreDestroy' in emitter && !scene) return resume({});
      task.hold({ end: subscribe((...value) => resume({ value })) });
      if (record) {
        const channel = openChannel(record, END_OF_LIFE);
        return follow(task, resume, emitter, channel && new Link(channel, task.scope, () => undefined));
      }
      task.hold({ end: subscriberTo('wait.event', emitter, 'destroy')(() => resume({})) });
      // A tween drops its listeners without a word.
      if (typeof isDestroyed === 'function') poll(task, resume, () => (isDestroyed.call(emitter) ? {} : undefined));
    });
  },

  /** Starts a tween as `scope.tween` does, and gives whether it finished. It needs a Phaser scene. */
  tween(config: FromEnvironment<'tweenConfig', never>): Routine<boolean> {
    // Phaser would take a Tween's own fields, such as `data` and `state`, for properties to tween.
    expectArgument(!('isDestroyed' in Object(config)), 'wait.tween needs a config, as scene.tweens.add does', config);
    return play(({ scope }) => scope.makeTween(config));
  },

  /** Plays an animation on the entity, or `on` another sprite, and gives whether it finished. It needs a Phaser scene. */
  anim(
    animation: FromEnvironment<'animation', never>,
    options: { on?: object; reverse?: boolean } = {},
  ): Routine<boolean> {
    checkOptions('wait.anim', options, ['on', 'reverse']);
    const { on, reverse = false } = options;
    return playAnimation(({ scope }) =>
      scope.need('animate', 'play an animation')(on ?? scope.record?.target, animation, reverse),
    );
  },

  /** Waits until the frame after a promise has settled, and gives its value. A rejection is thrown in the routine. */
  promise<Value>(promise: PromiseLike<Value>): Routine<Value> {
    expectArgument(typeof promise?.then === 'function', 'wait.promise needs a promise', promise);
    return waitFor((task, resume) => {
      task.hold(whenSettled(promise, (outcome) => poll(task, resume, () => outcome)));
    });
  },

  /** Runs waits or routines side by side until all have ended, and gives their results. */
  all<const Branches extends readonly Routine<unknown>[]>(
    branches: Branches,
  ): Routine<{ -readonly [K in keyof Branches]: ResultOf<Branches[K]> }> {
    expectArgument(Array.isArray(branches), 'wait.all needs a list', branches);
    checkBranches('wait.all', branches);
    return waitFor((task, resume) => {
      const results: unknown[] = [];
      let left = branches.length;
      if (left === 0) resume({ value: results });
      runBranches(task, resume, branches, (index, value) => {
        results[index] = value;
        return --left === 0 ? { value: results } : undefined;
      });
    });
  },

  /** Runs waits or routines side by side until one has ended, and cancels the rest. It gives that one's key and result. */
  race<Branches extends Record<string, Routine<unknown>>>(
    branches: Branches,
  ): Routine<{ [K in keyof Branches]: { winner: K; value: ResultOf<Branches[K]> } }[keyof Branches]> {
    const keys = isPlain(branches) ? Object.keys(branches) : [];
    expectArgument(keys.length > 0, 'wait.race needs one or more named waits, as in { late: wait.ms(500) }', branches);
    const routines = Object.values(branches);
    checkBranches('wait.race', routines);
    return waitFor((task, resume) =>
      runBranches(task, resume, routines, (index, value) => ({ value: { winner: keys[index], value } })),
    );
  },
};
