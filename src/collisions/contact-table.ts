import { type EntityRecord, recordOf } from '../core/internal.js';
import type { CollisionSide, Member } from './collision-side.js';

type Tile = Phaser.Tilemaps.Tile;

/** One life of a member on one side of a rule, for as long as it has contacts. */
export class ContactEnd {
  /** Its contacts by their other ends, so that finding one costs the same however many there are. */
  readonly contacts = new Map<ContactEnd, Contact>();
  private readonly record: EntityRecord | undefined;
  private readonly life: number | undefined;

  constructor(
    readonly side: CollisionSide,
    readonly member: Member,
    readonly hit: unknown,
  ) {
    this.record = recordOf(member);
    this.life = this.record?.timesPooled;
  }

  /** Whether the member still takes part, as what it was. */
  get holds(): boolean {
    return this.isStill(this.side.hit(this.member, this.record));
  }

  /** Takes what the side gives for the member now. */
  isStill(hit: unknown): boolean {
    return hit === this.hit && this.record?.timesPooled === this.life;
  }
}

export interface Contact {
  readonly a: ContactEnd;
  readonly b: ContactEnd;
  /** Rises with each contact that is opened. */
  readonly serial: number;
  tile: Tile | undefined;
  /** The last step in which it was reported. */
  step: number;
  /** Whether it outlasts one step in which the rule does not find it. */
  hasGrace: boolean;
  isOpen: boolean;
  /** The contact that was asked for after this one, the last time. */
  next: Contact | undefined;
}

/** The open contacts of one rule. Where both sides are the same, a pair has one contact for its two orders. */
export class ContactTable {
  /** These are in the order in which they were opened. */
  readonly all = new Set<Contact>();
  private readonly endsOfA = new Map<Member, ContactEnd>();
  private readonly endsOfB: Map<Member, ContactEnd>;
  private serial: number = 0;
  private latest: Contact | undefined = undefined;

  constructor(
    private readonly a: CollisionSide,
    private readonly b: CollisionSide,
  ) {
    this.endsOfB = a === b ? this.endsOfA : new Map();
  }

  /** A step finds its pairs in much the same order as the last one, so the next contact seldom needs a look-up. */
  find(a: Member, b: Member): Contact | undefined {
    const { latest } = this;
    const guess = latest?.next;
    if (guess?.isOpen && guess.a.member === a && guess.b.member === b) return (this.latest = guess);
    const endB = this.endsOfB.get(b);
    const contact = endB && this.endsOfA.get(a)?.contacts.get(endB);
    if (contact && latest) latest.next = contact;
    this.latest = contact ?? latest;
    return contact;
  }

  /** The ends that one member has, on either side. */
  endsOf(member: Member): ContactEnd[] {
    const [a, b] = [this.endsOfA.get(member), this.endsOfB.get(member)];
    return a && b && a !== b ? [a, b] : a ? [a] : b ? [b] : [];
  }

  /** The ends that no longer hold. Asking each end is far cheaper than asking each contact of a pile. */
  lapsedEnds(): ContactEnd[] {
    const lapsed: ContactEnd[] = [];
    for (const end of this.endsOfA.values()) if (!end.holds) lapsed.push(end);
    if (this.a !== this.b) for (const end of this.endsOfB.values()) if (!end.holds) lapsed.push(end);
    return lapsed;
  }

  add(memberA: Member, hitA: unknown, memberB: Member, hitB: unknown): Contact {
    const a = this.endsOfA.get(memberA) ?? new ContactEnd(this.a, memberA, hitA);
    const b = this.endsOfB.get(memberB) ?? new ContactEnd(this.b, memberB, hitB);
    const contact: Contact = {
      a,
      b,
      serial: this.serial++,
      tile: undefined,
      step: -1,
      hasGrace: false,
      isOpen: true,
      next: undefined,
    };
    if (a.contacts.set(b, contact).size === 1) this.endsOfA.set(memberA, a);
    if (b.contacts.set(a, contact).size === 1) this.endsOfB.set(memberB, b);
    this.all.add(contact);
    return contact;
  }

  /** Returns whether the contact was open. */
  delete(contact: Contact): boolean {
    const { a, b } = contact;
    if (!this.all.delete(contact)) return false;
    contact.isOpen = false;
    contact.next = undefined;
    if (this.latest === contact) this.latest = undefined;
    if (a.contacts.delete(b) && a.contacts.size === 0) this.endsOfA.delete(a.member);
    if (b.contacts.delete(a) && b.contacts.size === 0) this.endsOfB.delete(b.member);
    return true;
  }
}

/** The contacts of some ends, in the order in which they were opened. */
export function contactsOf(ends: readonly ContactEnd[]): Contact[] {
  return ends.flatMap(({ contacts }) => [...contacts.values()]).sort((one, other) => one.serial - other.serial);
}
