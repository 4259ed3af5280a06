import {
  beginWork,
  type Callback,
  endWork,
  type EntityRecord,
  findBinding,
  findWorld,
  Life,
  LISTEN,
  type Listenable,
  LiveQuery,
  type LiveScope,
  recordOf,
  type Signal,
} from '../core/internal.js';
import { EntitiesError, expectArgument, fail, report, show } from '../core/support/errors.js';
import { keepUnwrapped } from '../core/support/proxies.js';
import { findChannel, Link, listeners, openChannel } from './channel.js';

const MAX_NESTED_EMITS = 200;

/** Once emits are nested too deeply, all are dropped until the outermost is over, as each level may branch. */
const nesting = { depth: 0, isRunaway: false };

function refuseEntity(call: string, value: unknown, wanted: string, usualMend: string): never {
  const mend = findBinding(value) ? "Pass the component's entity." : usualMend;
  return fail('invalid-argument', `${call} needs ${wanted}, but got ${show(value)}. ${mend}`);
}

/** An entity that is ending has left its queries, but may emit from `onUnbind` with the components that it still has. */
function isIn(query: LiveQuery, record: EntityRecord): boolean {
  if (record.life === Life.Live) return query.has(record.target);
  return query.wanted.every((key) => record.find(key)) && !query.excluded.some((key) => record.find(key));
}

export class LiveSignal implements Signal<unknown>, Listenable {
  /** This one, unless it is another version of a signal that the game has. Listeners are kept under the first. */
  readonly current: LiveSignal = this;

  constructor(readonly name: string) {}

  emit(entity: object, payload?: unknown): void {
    const record = recordOf(entity) ?? this.refuseEmitter(entity);
    const { world, target, id } = record;
    const channel = findChannel(world?.links, this.current);
    let own = findChannel(record.links, this.current)?.first;
    // The entry of a state that a load runs again has sent its signals before the save.
    if ((own ?? channel?.first) === undefined || world?.isReentering) return;
    if (nesting.depth === MAX_NESTED_EMITS || nesting.isRunaway) return this.refuse(record);

    const last = listeners.count;
    const work = beginWork(record);
    nesting.depth++;
    try {
      for (; own !== undefined && own.turn <= last; own = own.next) own.call(payload, target);
      for (let wide = channel?.first; wide !== undefined && wide.turn <= last; wide = wide.next) {
        // A listener may have ended this life with a load or a shutdown.
        if (record.world !== world || record.id !== id) break;
        if (wide.query === undefined || isIn(wide.query, record)) wide.call(payload, target);
      }
    } finally {
      if (--nesting.depth === 0) nesting.isRunaway = false;
      endWork(work);
    }
  }

  [LISTEN](scope: LiveScope, fn: Callback, from: unknown): Link | undefined {
    // A load gives `null` for a reference to an entity that had ended.
    if (from === null) return undefined;
    const query = from instanceof LiveQuery ? from : undefined;
    const source =
      from === undefined
        ? (scope.record ?? scope.world)
        : (query?.index.world ?? recordOf(from) ?? findWorld(from) ?? this.refuseSource(from));
    const channel = source && !scope.isEnded ? openChannel(source, this.current) : undefined;
    const link = channel && new Link(channel, scope, fn);
    if (link) link.query = query;
    return link;
  }

  private refuseEmitter(entity: unknown): never {
    const mend = `Write ${this.name}.emit(entity, payload), with an object that was given to entities.add.`;
    return refuseEntity(`${this.name}.emit`, entity, 'an entity first', mend);
  }

  private refuseSource(from: unknown): never {
    const wanted = "an entity, a query or a scene's entities to listen to";
    const mend = typeof from === 'function' ? `Pass entities.query(${from.name}).` : 'Make it one with entities.add.';
    return refuseEntity(`A listener to ${this.name}`, from, wanted, mend);
  }

  private refuse(record: EntityRecord): void {
    if (nesting.isRunaway) return;
    nesting.isRunaway = true;
    const problem = `Signals are nested ${MAX_NESTED_EMITS} deep, so ${this.name} from ${record.label} was dropped.`;
    const mend = 'Give the listener that emits a condition, or put its emit off with scope.after.';
    report(record.world, new EntitiesError('limit-exceeded', `${problem} ${mend}`));
  }
}

/**
 * Makes a signal: a typed message that an entity sends to whoever listens through a scope.
 *
 * @example
 * const Hurt = signal<{ amount: number }>('Hurt');
 * Hurt.emit(this.entity, { amount: 2 });
 * this.scope.on(Hurt, ({ amount }) => this.flash(amount));
 */
export function signal<Payload = void>(name: string): Signal<Payload> {
  expectArgument(typeof name === 'string' && name !== '', 'signal needs a name', name);
  return new LiveSignal(name) as Signal<Payload>;
}
keepUnwrapped(LiveSignal, 'Signal');
