import type { World } from '../core/internal.js';
import { failure } from '../core/support/errors.js';
import { isPromise, reportRejection } from '../core/support/rejections.js';
import type { CollisionSide, Member } from './collision-side.js';
import type { ContactHandlers } from './types.js';

type Tile = Phaser.Tilemaps.Tile;
type Event = keyof ContactHandlers<unknown, unknown>;

interface Contact {
  readonly a: Member;
  readonly b: Member;
  readonly hitA: unknown;
  readonly hitB: unknown;
  tile: Tile | undefined;
  /** The last step in which the two touched. */
  step: number;
}

/** Turns the touches that a physics engine finds for one rule into `enter`, `stay` and `exit`. */
export class Contacts {
  private readonly all = new Set<Contact>();
  private readonly byMember = new Map<Member, Set<Contact>>();
  private readonly unsubscribe: (() => void)[] = [];
  /** A rule that only separates needs no contacts. */
  private readonly isWatched: boolean;
  private step: number = 0;
  /** The contact whose callback is running. Its `exit` waits for that to return. */
  private current: Contact | undefined = undefined;
  private isOver: boolean = false;

  constructor(
    readonly a: CollisionSide,
    readonly b: CollisionSide,
    private handlers: ContactHandlers<unknown, unknown>,
    private readonly world: World,
  ) {
    this.isWatched = Boolean(handlers.enter ?? handlers.stay ?? handlers.exit);
    if (!handlers.exit) return;
    // So that `exit` runs while the entity that leaves is still whole.
    for (const { query } of new Set([a, b])) {
      if (query) this.unsubscribe.push(query.onRemove((member) => this.sweep(this.byMember.get(member as Member))));
    }
  }

  beginStep(): void {
    this.a.refresh?.();
    this.b.refresh?.();
  }

  /** Whether the pair counts in this order. With a layer, `tile` is the tile in question. */
  accepts(a: Member, b: Member, tile?: Tile): boolean {
    const hitA = this.a.hit(a);
    const hitB = hitA && this.b.hit(b);
    if (!hitB || a === b || this.isOver) return false;
    return !this.handlers.filter || Boolean(this.call('filter', { hitA, hitB, tile }));
  }

  /** Reports an accepted pair. Only the first report of a step counts. */
  touch(a: Member, b: Member, tile?: Tile): void {
    if (!this.isWatched) return;
    let contact = this.find(a, b);
    if (contact?.step === this.step) return;
    if (contact && !this.holds(contact)) {
      this.close(contact);
      contact = undefined;
    }
    const event = contact ? 'stay' : 'enter';
    contact ??= this.open(a, b);
    if (!contact) return;
    contact.step = this.step;
    contact.tile = tile;
    this.current = contact;
    this.call(event, contact);
    this.current = undefined;
    if (!this.all.has(contact)) this.call('exit', contact);
  }

  /** Ends the contacts that were not reported in this step, but for those that `isAtRest` keeps. */
  endStep(isAtRest?: (a: Member, b: Member, tile: Tile | undefined) => boolean): void {
    for (const contact of this.all) {
      if (contact.step === this.step) continue;
      if (this.holds(contact) && isAtRest?.(contact.a, contact.b, contact.tile))
        this.touch(contact.a, contact.b, contact.tile);
      else this.close(contact);
    }
    this.step++;
  }

  /** Ends the contacts of which a side has dropped out. It needs no step, so it works while the world is paused. */
  sweep(contacts: Iterable<Contact> = []): void {
    for (const contact of contacts) if (!this.holds(contact)) this.close(contact);
  }

  sweepAll(): void {
    this.sweep(this.all);
  }

  destroy(withExits: boolean): void {
    this.isOver = true;
    if (!withExits) this.handlers = {};
    for (const stop of this.unsubscribe) stop();
    for (const contact of this.all) this.close(contact);
  }

  private holds({ a, b, hitA, hitB }: Contact): boolean {
    return this.a.hit(a) === hitA && this.b.hit(b) === hitB;
  }

  private find(a: Member, b: Member): Contact | undefined {
    const ofA = this.byMember.get(a);
    const ofB = ofA && this.byMember.get(b);
    if (!ofB) return undefined;
    for (const contact of ofA.size < ofB.size ? ofA : ofB) {
      if (contact.a === a ? contact.b === b : this.a === this.b && contact.a === b && contact.b === a) return contact;
    }
    return undefined;
  }

  private open(a: Member, b: Member): Contact | undefined {
    const contact: Contact = { a, b, hitA: this.a.hit(a), hitB: this.b.hit(b), tile: undefined, step: 0 };
    // An earlier callback of this step may have ended a side, or the rule.
    if (!contact.hitA || !contact.hitB || this.isOver) return undefined;
    this.all.add(contact);
    for (const member of [a, b])
      this.byMember.set(member, (this.byMember.get(member) ?? new Set<Contact>()).add(contact));
    return contact;
  }

  private close(contact: Contact): void {
    if (!this.all.delete(contact)) return;
    for (const member of [contact.a, contact.b]) {
      const others = this.byMember.get(member);
      if (others?.delete(contact) && others.size === 0) this.byMember.delete(member);
    }
    if (contact !== this.current) this.call('exit', contact);
  }

  private call(event: Event, { hitA, hitB, tile }: Pick<Contact, 'hitA' | 'hitB' | 'tile'>): unknown {
    try {
      const result = this.handlers[event]?.(this.a.layer ? tile : hitA, this.b.layer ? tile : hitB);
      if (isPromise(result)) reportRejection(result, [this, event], this.report.bind(this, event));
      return result;
    } catch (error) {
      return this.report(event, error);
    }
  }

  private report(event: Event, cause: unknown): void {
    const what = `The ${event} of the rule for ${this.a.label} and ${this.b.label} threw`;
    this.world.report(failure('callback-failed', what, cause));
  }
}
