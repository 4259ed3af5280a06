type Group = Phaser.GameObjects.Group;

/** Making the index anew costs about as much as this many scans. */
const SCANS_PER_INDEX = 64;

const known = new WeakMap<Group, GroupMembers>();

/**
 * Tells who is in a group, which may change at any time with no event. On Phaser 3 `contains` scans the group, which is
 * best for a few look-ups and quadratic for many.
 */
export class GroupMembers {
  private indexed: readonly object[] = [];
  private index = new Map<object, number>();
  /** Whether the group has been compared with `indexed`, member by member, and what came of that. */
  private isAlike: boolean | undefined = undefined;
  private scans: number = 0;

  private constructor(private readonly group: Group) {}

  static of(group: Group): GroupMembers {
    if (!known.has(group)) known.set(group, new GroupMembers(group));
    return known.get(group) as GroupMembers;
  }

  /** Call once a frame. In between, a new member is noticed by the group's length or by its last member alone. */
  doubt(): void {
    this.isAlike = undefined;
    // An index that is out of date would keep former members alive.
    const members = (this.group.children as { entries?: readonly object[] } | undefined)?.entries;
    if (this.indexed.length > 0 && !this.looksAlike(members ?? [])) this.makeIndex([]);
  }

  has(object: object): boolean {
    const { group } = this;
    // A destroyed group has no `children`, and Phaser 4 has a native set.
    const children = group.children as Phaser.Structs.Set<object> | Set<object> | undefined;
    if (!children) return false;
    if (children instanceof Set) return children.has(object);
    const members = children.entries;
    const place = this.index.get(object);
    if (place === undefined ? this.isCurrent(members) : members[place] === object) return place !== undefined;
    if (++this.scans >= SCANS_PER_INDEX) this.makeIndex(members);
    return children.contains(object);
  }

  private looksAlike(members: readonly object[]): boolean {
    const { length } = members;
    return length === this.indexed.length && members[length - 1] === this.indexed[length - 1];
  }

  private isCurrent(members: readonly object[]): boolean {
    const { indexed } = this;
    const { length } = members;
    if (!this.looksAlike(members)) return (this.isAlike = false);
    if (this.isAlike !== undefined) return this.isAlike;
    let alike = 0;
    while (alike < length && members[alike] === indexed[alike]) alike++;
    return (this.isAlike = alike === length);
  }

  private makeIndex(members: readonly object[]): void {
    this.indexed = [...members];
    this.index = new Map(members.map((member, place) => [member, place]));
    this.isAlike = true;
    this.scans = 0;
  }
}
