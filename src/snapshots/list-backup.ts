import { hasMembers, membersOf, type Parent } from '../objects/place.js';

type GameObject = Phaser.GameObjects.GameObject;

/** Objects that agree in this are taken for the same helper, made anew. */
function lookOf(object: GameObject): string {
  const { type, name, frame } = object as Phaser.GameObjects.Sprite;
  return `${type} ${name} ${frame?.name}`;
}

/** The members of a scene's display list, and of each Container and Layer in it, in their order. */
export class ListBackup {
  private readonly lists = new Map<Parent, readonly GameObject[]>();

  constructor(scene: Phaser.Scene) {
    const parents = new Set<Parent>([scene.sys.displayList]);
    for (const parent of parents) {
      this.lists.set(parent, [...membersOf(parent)]);
      for (const member of membersOf(parent)) if (hasMembers(member)) parents.add(member);
    }
  }

  /** The objects that have come into these lists, and were in none of them. */
  newMembers(): GameObject[] {
    const known = new Set([...this.lists.values()].flat());
    const members = [...this.lists.keys()].flatMap((parent) => (parent.scene ? membersOf(parent) : []));
    return members.filter((member) => !known.has(member));
  }

  /** Puts each list in its old order. `swap` gives the object that now stands for an old one. */
  restore(swap: (object: object) => object): void {
    for (const [old, before] of this.lists) {
      const parent = swap(old) as Parent;
      if (parent.scene) arrange(membersOf(parent), before.map(swap) as GameObject[]);
    }
  }
}

/** What an `onBind` has made anew takes the place of what has gone and looked like it, or else goes last. */
function arrange(members: GameObject[], wanted: readonly GameObject[]): void {
  const [left, known] = [new Set(members), new Set(wanted)];
  const fresh = new Map<string, GameObject[]>();
  for (const member of members.splice(0).reverse()) {
    if (known.has(member)) continue;
    if (!fresh.has(lookOf(member))) fresh.set(lookOf(member), []);
    fresh.get(lookOf(member))?.push(member);
  }
  for (const member of wanted) {
    const next = left.has(member) ? member : fresh.get(lookOf(member))?.pop();
    if (next && left.delete(next)) members.push(next);
  }
  for (const member of left) members.push(member);
}
