// Who is whose child, and what that means when a life ends. `hierarchy/` moves the objects.
import { fail } from '../support/errors.js';
import { keepUnwrapped } from '../support/proxies.js';
import type { World } from '../world.js';
import { Disposal, type EntityRecord, Life } from './record.js';
import { endEntity, endIfDue } from './transaction.js';

export const MAX_GENERATIONS = 100;

/** Where a child is, seen from its parent. The values can be set and tweened, and saves hold them. */
export interface ChildLink {
  /** The offset to the right of the parent's position. */
  x: number;
  /** The offset below the parent's position. */
  y: number;
  /** The degrees that are added to the parent's angle, with `follow: 'all'`. */
  angle: number;
  /** The factor on the parent's scale, with `follow: 'all'`. */
  scale: number;
}

export type Follow = 'position' | 'all' | 'none';

/** What ties a child to its parent. */
export interface Attachment {
  readonly link: ChildLink;
  readonly follow: Follow;
  readonly owned: boolean;
  /** Its key among the `children` of the parent's prefab, if that made it. */
  readonly key: string | undefined;
}

/** The part of a host that makes children follow. */
export interface Following {
  /** Call when an entity's attachment, its generation or its sleep has changed. */
  refresh(family: Family): void;
  /** Call before a child is detached. `isStaying` says that its object goes on being used. */
  release(family: Family, isStaying: boolean): void;
  /** Moves a child and its own followers to their places now. With `always`, it moves a child that only links too. */
  place(family: Family, always: boolean): void;
}

const NO_CHILDREN: ReadonlySet<Family> = new Set();

export function refuseGenerations(): never {
  return fail('limit-exceeded', `Children are nested more than ${MAX_GENERATIONS} deep. Attach some higher up.`);
}

/** One entity's parent and children. It lasts for one life, from the first `attach`. */
export class Family {
  parent: Family | undefined = undefined;
  attachment: Attachment | undefined = undefined;
  /** How many ancestors it has. */
  generation: number = 0;
  private members: Set<Family> | undefined = undefined;
  /** Whether it has begun to end its children. It then takes no more, so that this comes to an end. */
  private isClosed: boolean = false;

  private constructor(
    readonly record: EntityRecord,
    private readonly world: World,
  ) {}

  static of(record: EntityRecord, world: World): Family {
    return (record.family ??= new Family(record, world));
  }

  /** They are in the order attached. */
  get children(): ReadonlySet<Family> {
    return this.members ?? NO_CHILDREN;
  }

  /** The parent, if that owns it. */
  get owner(): Family | undefined {
    return this.attachment?.owned ? this.parent : undefined;
  }

  /** Itself and its descendants, generation by generation. */
  tree(isOwnedOnly: boolean = false): Family[] {
    const tree: Family[] = [this];
    for (const family of tree) for (const child of family.children) if (child.owner ?? !isOwnedOnly) tree.push(child);
    return tree;
  }

  /** Refuses a parent that this entity cannot have. */
  checkParent(parent: Family): void {
    const ending = [this, parent].find(({ record }) => record.life !== Life.Live) ?? (parent.isClosed && parent);
    if (ending) fail('ending-entity', `Nothing can be attached while ${ending.record.label} is being taken apart.`);
    const line = [parent];
    for (let { parent: next } = parent; next && line[line.length - 1] !== this; next = next.parent) line.push(next);
    if (line.includes(this)) {
      const path = [this, ...line].map(({ record }) => record.label).join(' → ');
      fail('cycle', `${path} would be a cycle of parents. Detach one of them first.`);
    }
    const height = (this.tree().pop() as Family).generation - this.generation;
    if (parent.generation + 1 + height > MAX_GENERATIONS) refuseGenerations();
  }

  /** Takes a parent that has been checked. A child that has this parent already keeps its place among the others. */
  attach(parent: Family, attachment: Attachment): void {
    const former = this.parent;
    if (former !== parent) this.unlink(true);
    this.parent = parent;
    this.attachment = attachment;
    (parent.members ??= new Set()).add(this);
    this.refreshTree();
    if (former?.isClosed) endIfDue(former.record);
  }

  detach(isStaying: boolean = true): void {
    const { parent } = this;
    if (!parent) return;
    this.unlink(isStaying);
    this.refreshTree();
    if (parent.isClosed && isStaying) endIfDue(parent.record);
  }

  /** Makes it the last of its parent's children. */
  moveToEnd(): void {
    if (this.parent?.members?.delete(this)) this.parent.members.add(this);
  }

  /** Ends the owned children. Returns `false` if one of them is in the middle of a call, and the entity must wait. */
  endChildren(disposal: Disposal): boolean {
    if (disposal <= Disposal.Keep) return true;
    this.isClosed = true;
    const theirs = disposal === Disposal.DestroyWithScene ? disposal : Disposal.Discard;
    // The last go first, which also spares Phaser from closing a gap at the front of its display list for each.
    for (const child of [...this.children].reverse()) {
      const { record } = child;
      if (child.parent !== this) continue;
      // A load gives this one the parent that the save names.
      if (record.reprieve?.isRestoredInPlace && theirs === Disposal.Discard) child.rejoinLater();
      else if (child.owner ?? this.isMadeAgain(child)) endEntity(record, theirs);
    }
    return ![...this.children].some(({ owner, record }) => owner && record.disposal !== Disposal.None);
  }

  /** Call when the life is over. */
  dissolve(disposal: Disposal): void {
    this.endChildren(disposal);
    for (const child of this.children) child.detach();
    this.detach(disposal <= Disposal.Keep);
    this.record.family = undefined;
  }

  /** Call when the entity's first `add` is undone. What its hooks made for it goes, and what was there before stays. */
  undo(): void {
    const { id, reprieve } = this.record;
    for (const { owner, record } of this.children) {
      if (owner && record.maker?.id === id && !reprieve) endEntity(record, Disposal.Discard);
    }
    this.dissolve(Disposal.Keep);
  }

  /** A load makes the unsaved children of a prefab anew, owned or not. */
  private isMadeAgain({ record, attachment }: Family): boolean {
    return this.record.reprieve !== undefined && attachment?.key !== undefined && !record.save;
  }

  private rejoinLater(): void {
    if (this.record.world) endEntity(this.record, Disposal.Rejoin);
    this.detach();
  }

  private unlink(isStaying: boolean): void {
    if (!this.parent) return;
    this.world.host.following?.release(this, isStaying);
    this.parent.members?.delete(this);
    this.parent = this.attachment = undefined;
  }

  private refreshTree(): void {
    for (const family of this.tree()) {
      family.generation = family.parent ? family.parent.generation + 1 : 0;
      this.world.host.following?.refresh(family);
    }
  }
}
keepUnwrapped(Family, 'Family');
