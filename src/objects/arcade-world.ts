// What rules and followers need of an Arcade world, and Phaser has no call for.
type World = Phaser.Physics.Arcade.World;
type Body = Phaser.Physics.Arcade.Body;
type Collider = Phaser.Physics.Arcade.Collider;

/** A node of an RBush tree, which is the library that Phaser's trees are. */
interface TreeNode {
  readonly leaf: boolean;
  readonly children: readonly (TreeNode | Body)[];
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

const nodesToSearch: TreeNode[] = [];

/**
 * Calls `fn` in each step, with the colliders that are about to run. Arcade has no event between moving its bodies and
 * testing them, but it asks for its colliders just then.
 */
export function beforeColliders({ colliders }: World, fn: (active: readonly Collider[]) => void): void {
  const update = colliders.update.bind(colliders);
  colliders.update = (): Collider[] => {
    const active = update();
    fn(active);
    return active;
  };
}

/** A copy of the list of dynamic bodies. Phaser 3 keeps them in a set of its own, and Phaser 4 in a native one. */
export function dynamicBodiesOf(world: World): Body[] {
  const bodies = world.bodies as Phaser.Structs.Set<Body> | Set<Body>;
  return bodies instanceof Set ? [...bodies] : bodies.getArray();
}

export function hasDynamicBody(world: World, body: Body): boolean {
  const bodies = world.bodies as Phaser.Structs.Set<Body> | Set<Body>;
  return bodies instanceof Set ? bodies.has(body) : bodies.contains(body);
}

/**
 * The static bodies that touch a body's box, in the order of their tree, or `undefined` for none. The tree's own
 * `search` makes an object for each body that it looks at, which in a small game is most of what a collider costs.
 */
export function staticBodiesAt(world: World, { left, top, right, bottom }: Body): Body[] | undefined {
  const tree = world.staticTree as { toJSON(): TreeNode; search(box: object): Body[] };
  let found: Body[] | undefined;
  for (let node: TreeNode | undefined = tree.toJSON(); node; node = nodesToSearch.pop()) {
    const { leaf, children } = node;
    for (let i = 0; leaf && i < children.length; i++) {
      const body = children[i] as Body;
      const { x, y } = body.position;
      if (x <= right && x + body.width >= left && y <= bottom && y + body.height >= top) (found ??= []).push(body);
    }
    for (let i = 0; !leaf && i < children.length; i++) {
      const child = children[i] as TreeNode;
      if (!(child.minX <= right && child.maxX >= left && child.minY <= bottom && child.maxY >= top)) continue;
      nodesToSearch.push(child);
      if (child.minX < left || child.maxX > right || child.minY < top || child.maxY > bottom) continue;
      // The tree lists a node that is wholly covered first, and paths depend on its order.
      nodesToSearch.length = 0;
      return tree.search({ minX: left, minY: top, maxX: right, maxY: bottom });
    }
  }
  return found;
}

/** Whether the categories of two bodies, groups or layers let them meet. Phaser 3.60 has no categories. */
export function canCollide(world: World, one: object, other: object): boolean {
  return (world as { canCollide?(one: object, other: object): boolean }).canCollide?.(one, other) ?? true;
}
