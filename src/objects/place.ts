// Where an object is in the scene graph, and which groups it is in.
import { Phaser } from '../phaser.js';
import { listenersOf } from './listeners.js';

type GameObject = Phaser.GameObjects.GameObject;
type Container = Phaser.GameObjects.Container;
type Group = Phaser.GameObjects.Group;
type Layer = Phaser.GameObjects.Layer;

/** What draws a list of objects: a Container, a Layer or a scene's display list. */
export type Parent = Container | Layer | Phaser.GameObjects.DisplayList;

/** A Layer of Phaser 3 is drawn as a game object is, though it is none. */
export function isDrawn(object: unknown): object is GameObject {
  return object instanceof Phaser.GameObjects.GameObject || object instanceof Phaser.GameObjects.Layer;
}

export function hasMembers(object: unknown): object is Container | Layer {
  return object instanceof Phaser.GameObjects.Container || object instanceof Phaser.GameObjects.Layer;
}

export function parentOf(object: object): Parent | undefined {
  if (!isDrawn(object)) return undefined;
  // A child that has outlived its Container still points at it.
  return object.parentContainer?.list.length ? object.parentContainer : (object.displayList ?? undefined);
}

/** Its parent, that one's parent, and so on. */
export function ancestorsOf(object: object): Parent[] {
  const parent = parentOf(object);
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export function membersOf(parent: Parent): GameObject[] {
  return parent.list as GameObject[];
}

/** Sorts a list by `placeOf`. Members that tie keep their order, and depths still have the last word. */
export function sortMembers(parent: Parent, placeOf: (member: GameObject) => number): void {
  membersOf(parent).sort((a, b) => placeOf(a) - placeOf(b));
  if ('queueDepthSort' in parent) parent.queueDepthSort();
}

/** Puts an object last in another parent, or in none. A parent that it holds itself is passed over. */
export function moveInto(object: GameObject, parent: Parent | undefined): void {
  if (object.parentContainer?.list.length === 0) Object.assign(object, { parentContainer: null });
  if (parentOf(object) === parent || (parent && [parent, ...ancestorsOf(parent)].includes(object as never))) return;
  if (parent instanceof Phaser.GameObjects.Container) return void parent.add(object);
  object.parentContainer?.remove(object);
  if (parent) object.addToDisplayList(parent);
  else object.removeFromDisplayList();
}

/** The groups and containers that hold an object. Each listens for its `destroy`, which is the only way to find them. */
export function holdersOf(object: GameObject): (Group | Container)[] {
  const { Container, Group } = Phaser.GameObjects;
  const holders: (Group | Container)[] = object.parentContainer ? [object.parentContainer] : [];
  for (const { context } of listenersOf(object, 'destroy')) {
    const holds =
      context instanceof Group
        ? context.children && context.contains(object)
        : context instanceof Container && context.exists(object);
    if (holds && !holders.includes(context as Group)) holders.push(context as Group);
  }
  return holders;
}
