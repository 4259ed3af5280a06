type GameObject = Phaser.GameObjects.GameObject;

/** Checking that the index is right costs about as much as this many scans, and making it anew as much as that many. */
const SCANS_PER_CHECK = 8;
const SCANS_PER_INDEX = 64;

/**
 * Tells who is in a group that may change at any time, with no event. On Phaser 3 `contains` scans the group, which is
 * best for a few look-ups and quadratic for many.
 */
export class GroupMembers {
  private indexed: readonly object[] = [];
  private index = new Map<object, number>();
  private isCurrent: boolean = false;
  private scans: number = 0;

  constructor(private readonly group: Phaser.GameObjects.Group) {}

  /** Call when the group may have gained a member. */
  doubt(): void {
    this.isCurrent = false;
  }

  has(object: object): boolean {
    const { group } = this;
    // A destroyed group has no `children`, and Phaser 4 has a native set.
    if (!group.children) return false;
    if (group.children instanceof Set) return group.children.has(object);
    const members = group.getChildren();
    const place = this.index.get(object);
    if (place === undefined ? this.isCurrent : members[place] === object) return place !== undefined;
    if (++this.scans % SCANS_PER_CHECK === 0) this.check(members);
    return group.contains(object as GameObject);
  }

  private check(members: readonly object[]): void {
    const { indexed } = this;
    this.isCurrent = members.length === indexed.length && members.every((member, place) => member === indexed[place]);
    if (!this.isCurrent && this.scans < SCANS_PER_INDEX) return;
    this.scans = 0;
    if (this.isCurrent) return;
    this.indexed = [...members];
    this.index = new Map(members.map((member, place) => [member, place]));
    this.isCurrent = true;
  }
}
