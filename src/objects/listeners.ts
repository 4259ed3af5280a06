// The one place that looks inside Phaser's event emitter, whose own methods do not tell a listener's context.

export interface Listener {
  readonly event: string | symbol;
  readonly fn: () => void;
  readonly context: unknown;
  readonly once: boolean;
}

type Emitter = Phaser.Events.EventEmitter;
type Entry = Omit<Listener, 'event'>;

function entriesOf(emitter: Emitter, event: string | symbol): readonly Entry[] {
  const { [event]: found = [] } = (emitter as unknown as { _events: Record<PropertyKey, Entry | Entry[]> })._events;
  return Array.isArray(found) ? found : [found];
}

export function listenersOf(emitter: Emitter, event: string | symbol): Listener[] {
  return entriesOf(emitter, event).map(({ fn, context, once }) => ({ event, fn, context, once }));
}

export function allListeners(emitter: Emitter): Listener[] {
  return emitter.eventNames().flatMap((event) => listenersOf(emitter, event));
}

export function addListeners(emitter: Emitter, listeners: readonly Listener[]): void {
  for (const { event, fn, context, once } of listeners) emitter[once ? 'once' : 'on'](event, fn, context);
}

/** Adds a listener in front of those that are there. */
export function listenFirst(emitter: Emitter, event: string, fn: () => void): void {
  const others = listenersOf(emitter, event);
  addListeners(emitter.removeAllListeners(event).on(event, fn), others);
}

/** Removes, in one pass, the listeners to an event that have any of these contexts. */
export function removeListenersOf(emitter: Emitter, event: string, contexts: ReadonlySet<unknown>): void {
  const staying = entriesOf(emitter, event).filter(({ context }) => !contexts.has(context));
  emitter.removeAllListeners(event);
  for (const { fn, context, once } of staying) emitter[once ? 'once' : 'on'](event, fn, context);
}

function removeListener(emitter: Emitter, { event, fn, context, once }: Listener): void {
  emitter.off(event, fn, context, once);
}

function hasListener(emitter: Emitter, { event, fn, context }: Listener): boolean {
  return listenersOf(emitter, event).some((other) => other.fn === fn && other.context === context);
}

/**
 * Holds back what is emitted until the function that this returns is called. For each call that a listener is owed,
 * a function is added to `owed`.
 */
export function holdEvents(emitter: Emitter, owed: (() => void)[]): () => void {
  const listeners = allListeners(emitter);
  emitter.removeAllListeners();
  for (const listener of listeners) {
    const call = (args: unknown[]): void => {
      if (!hasListener(emitter, listener)) return;
      if (listener.once) removeListener(emitter, listener);
      Reflect.apply(listener.fn, listener.context, args);
    };
    emitter.on(listener.event, (...args: unknown[]) => owed.push(() => call(args)));
  }
  return () => addListeners(emitter.removeAllListeners(), listeners);
}
