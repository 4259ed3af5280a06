// Lists of listeners to signals and timers.
import {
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
  isEnded: boolean = false;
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
    const { scope, fn } = this;
    if (this.isEnded || !(scope.isAwake || this.onClose)) return;
    try {
      const result = fn.call(this.self, payload, source);
      if (typeof result === 'object') scope.take(this.channel.what, result, fn);
    } catch (error) {
      scope.report(this.channel.what, error);
    }
  }

  end(): void {
    const { channel, previous, next } = this;
    if (this.isEnded) return;
    this.isEnded = true;
    if (previous) previous.next = next;
    else channel.first = next;
    if (next) next.previous = previous;
    else channel.last = previous;
    this.previous = undefined;
  }
}

/** The listeners to one signal from one place, or to one timer, in the order added. */
export class Channel {
  first: Link | undefined = undefined;
  last: Link | undefined = undefined;

  constructor(
    /** How errors name a listener. */
    readonly what: string,
    readonly signal?: object,
    readonly next?: Channel,
  ) {}
}

/** The channels of one life of an entity, or of a world. There are few, so a chain is faster than a Map. */
export class Channels implements Links {
  private first: Channel | undefined = undefined;

  /** An entity that has ended has none. */
  static of(owner: EntityRecord | World): Channels | undefined {
    return 'life' in owner && owner.life > Life.Ending ? undefined : ((owner.links ??= new Channels()) as Channels);
  }

  find(signal: object): Channel | undefined {
    let channel = this.first;
    while (channel !== undefined && channel.signal !== signal) channel = channel.next;
    return channel;
  }

  open(signal: { readonly name: string }): Channel {
    return this.find(signal) ?? (this.first = new Channel(`scope.on(${signal.name})`, signal, this.first));
  }

  close(): void {
    for (let channel = this.first; channel; channel = channel.next) {
      for (let link: Link | undefined; (link = channel.first);) {
        link.end();
        if (link.onClose) link.onClose();
        else link.scope.release(link);
      }
    }
  }
}
