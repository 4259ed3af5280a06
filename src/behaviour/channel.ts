// Lists of listeners to signals and timers.
import {
  type Binding,
  type Callback,
  type EntityRecord,
  Life,
  type Links,
  type LiveQuery,
  type LiveScope,
  type ScopeItem,
  type World,
} from '../core/internal.js';

/** How many listeners there have been. A delivery leaves out those that come after it began. */
export const listeners = { count: 0 };

/** One listener. It keeps `next` when it is removed, so that a delivery that has come to it can go on. */
export class Link implements ScopeItem {
  readonly turn: number = ++listeners.count;
  next: Link | undefined = undefined;
  previous: Link | undefined;
  private isOn: boolean = false;
  private isEnded: boolean = false;
  /** Only the signals of entities that match this are heard. */
  query: LiveQuery | undefined = undefined;
  /** A routine's link has this, and is called also while its component is disabled, as the routine keeps the news. */
  onClose: (() => void) | undefined = undefined;
  private readonly self: object;

  constructor(
    private readonly channel: Channel,
    readonly scope: LiveScope,
    private readonly fn: Callback,
  ) {
    this.self = scope.owner.component;
    this.previous = channel.last;
    if (channel.last) channel.last.next = this;
    else channel.first = this;
    channel.last = this;
  }

  call(payload: unknown, source: unknown): void {
    const { fn } = this;
    if (!this.isOn) return;
    try {
      const result = fn.call(this.self, payload, source);
      if (typeof result === 'object') this.scope.take(this.channel.what, result, fn);
    } catch (error) {
      this.scope.report(this.channel.what, error);
    }
  }

  setRunning(running: boolean): void {
    this.isOn = !this.isEnded && (running || this.onClose !== undefined);
  }

  isOver(): boolean {
    const owner = this.channel.timerOwner;
    if (owner && (owner.scope ? owner.scope.isEnded : owner.slot && !owner.record)) this.end();
    return this.isEnded;
  }

  mute(): void {
    this.isOn = false;
  }

  end(): void {
    const { channel, previous, next } = this;
    if (this.isEnded) return;
    this.isEnded = true;
    this.isOn = false;
    if (previous) previous.next = next;
    else channel.first = next;
    if (next) next.previous = previous;
    else channel.last = previous;
    this.previous = undefined;
  }
}

/**
 * The listeners to one timer, or to one signal from one place. An entity's life or a world has a chain of them, since
 * there are few and that is faster than a Map.
 */
export class Channel implements Links {
  first: Link | undefined = undefined;
  last: Link | undefined = undefined;
  timerOwner: Binding | undefined = undefined;

  constructor(
    /** How errors name a listener. */
    readonly what: string,
    readonly signal?: object,
    readonly next?: Channel,
  ) {}

  close(): void {
    for (let link: Link | undefined; (link = this.first);) {
      link.end();
      if (link.onClose) link.onClose();
      else link.scope.release(link);
    }
    this.next?.close();
  }
}

export function findChannel(links: Links | undefined, signal: object): Channel | undefined {
  let channel = links as Channel | undefined;
  while (channel !== undefined && channel.signal !== signal) channel = channel.next;
  return channel;
}

/** An entity that has ended has none, nor has a scene that is destroyed. */
export function openChannel(owner: EntityRecord | World, signal: { readonly name: string }): Channel | undefined {
  if ('life' in owner ? owner.life > Life.Ending : owner.isGone) return undefined;
  const chain = owner.links as Channel | undefined;
  return findChannel(chain, signal) ?? (owner.links = new Channel(`scope.on(${signal.name})`, signal, chain));
}
