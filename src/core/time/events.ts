import { expectArgument } from '../support/errors.js';
import { LISTEN } from './scope-item.js';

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

/** Adds a listener, and returns a function that removes it. */
type Subscribe = (listener: (...args: unknown[]) => void) => () => void;

/** Checks an emitter and an event's name that were given to `call`. */
export function subscriberTo(call: string, emitter: unknown, event: unknown): Subscribe {
  for (const given of [emitter, event])
    expectArgument(
      !(LISTEN in Object(given)),
      `${call} needs an emitter and an event (a signal or a timer takes scope.on)`,
      given,
    );
  const methods = emitter as Record<string, (...args: unknown[]) => unknown> | undefined;
  const [on, off] = typeof methods?.on === 'function' ? ['on', 'off'] : ['addEventListener', 'removeEventListener'];
  expectArgument(
    typeof methods?.[on] === 'function' && off in methods,
    `${call} needs an emitter or an EventTarget`,
    emitter,
  );
  expectArgument(typeof event === 'string' || typeof event === 'symbol', `${call} needs an event's name`, event);
  return (listener) => {
    methods[on](event, listener);
    return () => methods[off](event, listener);
  };
}
