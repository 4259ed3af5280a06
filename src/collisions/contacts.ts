import type { World } from '../core/internal.js';
import { failure } from '../core/support/errors.js';
import { isPromise, reportRejection } from '../core/support/rejections.js';
import type { CollisionSide, Member } from './collision-side.js';
import { type Contact, type ContactEnd, contactsOf, ContactTable } from './contact-table.js';
import type { ContactHandlers } from './types.js';

type Tile = Phaser.Tilemaps.Tile;
type Event = 'enter' | 'stay' | 'exit' | 'filter';

/** Turns the touches that a physics engine finds for one rule into `enter`, `stay` and `exit`. */
export class Contacts {
  isOver: boolean = false;
  /** Whether a callback has run since the step began. */
  hasCalled: boolean = false;
  private readonly table: ContactTable;
  private readonly unsubscribe: (() => void)[] = [];
  private step: number = 0;
  private isStepping: boolean = false;
  /** How many open contacts have been reported in this step. If all have, none needs to be looked for at its end. */
  private reported: number = 0;
  /** The contact whose callback is running. Its `exit` waits for that to return. */
  private current: Contact | undefined = undefined;
  private owesExit: boolean = false;

  constructor(
    readonly a: CollisionSide,
    readonly b: CollisionSide,
    private handlers: ContactHandlers<unknown, unknown>,
    private readonly world: World,
  ) {
    this.table = new ContactTable(a, b);
    if (!handlers.exit) return;
    // These let `exit` run while the entity that leaves is still whole. Any entity may be in a group.
    const queries = [a, b].flatMap((side) => (side.layer ? [] : (side.query ?? world.queries.get([]))));
    for (const query of new Set(queries))
      this.unsubscribe.push(query.onRemove((member) => this.sweepMember(member as Member)));
  }

  get hasFilter(): boolean {
    return this.handlers.filter !== undefined;
  }

  get hasExit(): boolean {
    return this.handlers.exit !== undefined;
  }

  get all(): Contact[] {
    return [...this.table.all];
  }

  beginStep(): void {
    this.step++;
    this.reported = 0;
    this.isStepping = true;
    this.hasCalled = false;
    this.a.beginStep();
    this.b.beginStep();
  }

  /** Whether both take part now, in this order. */
  covers(a: Member, b: Member): boolean {
    return this.a.hit(a) !== undefined && this.b.hit(b) !== undefined && a !== b && !this.isOver;
  }

  /** Whether the pair counts in this order. With a layer, `tile` is the tile in question. */
  accepts(a: Member, b: Member, tile?: Tile): boolean {
    if (!this.covers(a, b)) return false;
    const valueOf = (side: CollisionSide, member: Member): unknown => (side.layer ? tile : side.find(member));
    return !this.hasFilter || Boolean(this.call('filter', valueOf(this.a, a), valueOf(this.b, b)));
  }

  has(a: Member, b: Member): boolean {
    return this.table.find(a, b) !== undefined;
  }

  isReported(a: Member, b: Member): boolean {
    return this.table.find(a, b)?.step === this.step;
  }

  /**
   * Reports an accepted pair. Only the first report of a step counts. A caller may pass what the sides have just given
   * it for the two, if none of the game's code has run since.
   */
  touch(a: Member, b: Member, tile?: Tile, hitA: unknown = this.a.hit(a), hitB: unknown = this.b.hit(b)): void {
    let contact = this.table.find(a, b);
    if (contact?.step === this.step) return;
    const isSwapped = contact?.a.member !== a;
    const isStaying = contact?.a.isStill(isSwapped ? hitB : hitA) && contact.b.isStill(isSwapped ? hitA : hitB);
    if (!isStaying) contact = this.open(a, b);
    if (!contact) return;
    // A report that comes after the rule's turn will come as late in the next step.
    this.mark(contact, tile, !this.isStepping);
    this.current = contact;
    this.tell(isStaying ? 'stay' : 'enter', contact);
    this.current = undefined;
    if (!this.owesExit) return;
    this.owesExit = false;
    this.tell('exit', contact);
  }

  /** Ends the contacts that were not reported in this step, but for those that `isAtRest` keeps. */
  endStep(isAtRest?: (a: Member, b: Member, tile: Tile | undefined) => boolean): void {
    const { all } = this.table;
    if (this.reported < all.size) {
      for (const contact of all) {
        const { a, b, tile } = contact;
        if (contact.step === this.step) continue;
        if (isAtRest && a.holds && b.holds && isAtRest(a.member, b.member, tile)) this.touch(a.member, b.member, tile);
        else if (contact.hasGrace) contact.hasGrace = false;
        else this.close(contact);
      }
    }
    this.isStepping = false;
  }

  /** Ends the contacts of which a side has dropped out. It needs no step, so it works while the world is paused. */
  sweep(): void {
    if (this.table.all.size > 0) this.closeAll(this.table.lapsedEnds());
  }

  /** What is in contact with a member, as callbacks get it. */
  touching(member: Member): unknown[] {
    return this.table.endsOf(member).flatMap((end) => {
      const others = end.holds ? [...end.contacts].filter(([other]) => other.holds) : [];
      return others.map(([other, contact]) => (other.side.layer ? contact.tile : other.hit));
    });
  }

  /** Ends a contact, with its `exit`. */
  close(contact: Contact): void {
    if (!this.forget(contact)) return;
    if (contact === this.current) this.owesExit = true;
    else this.tell('exit', contact);
  }

  /** Ends a contact with no `exit`, and returns whether it was open. */
  forget(contact: Contact): boolean {
    if (!this.table.delete(contact)) return false;
    if (contact.step === this.step) this.reported--;
    return true;
  }

  /** Opens a contact with no `enter`. The physics step that may be under way cannot know of it, so it outlasts that. */
  resume(a: Member, b: Member, tile: Tile | undefined): void {
    this.sweepMember(a);
    this.sweepMember(b);
    const [hitA, hitB] = [this.a.find(a), this.b.find(b)];
    if (hitA && hitB && !this.has(a, b)) this.mark(this.table.add(a, hitA, b, hitB), tile, true);
  }

  destroy(withExits: boolean): void {
    this.isOver = true;
    if (!withExits) this.handlers = {};
    for (const stop of this.unsubscribe) stop();
    for (const contact of this.table.all) this.close(contact);
  }

  private open(a: Member, b: Member): Contact | undefined {
    this.sweepMember(a);
    this.sweepMember(b);
    const [hitA, hitB] = [this.a.hit(a), this.b.hit(b)];
    // An earlier callback of this step may have ended a side, or the rule.
    return hitA && hitB && !this.isOver ? this.table.add(a, hitA, b, hitB) : undefined;
  }

  private mark(contact: Contact, tile: Tile | undefined, hasGrace: boolean): void {
    contact.step = this.step;
    contact.tile = tile;
    contact.hasGrace = hasGrace;
    this.reported++;
  }

  private sweepMember(member: Member): void {
    this.closeAll(this.table.endsOf(member).filter((end) => !end.holds));
  }

  private closeAll(ends: readonly ContactEnd[]): void {
    if (ends.length > 0) for (const contact of contactsOf(ends)) this.close(contact);
  }

  private tell(event: Event, { a, b, tile }: Contact): void {
    this.call(event, this.a.layer ? tile : a.hit, this.b.layer ? tile : b.hit);
  }

  private call(event: Event, a: unknown, b: unknown): unknown {
    const { handlers } = this;
    // A read by a fixed name is faster, and nearly every call is a `stay`.
    const handler = event === 'stay' ? handlers.stay : handlers[event];
    if (!handler) return undefined;
    this.hasCalled = true;
    try {
      const result = handler.call(handlers, a, b);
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
