// Phaser's `destroy` goes through several lists that are as long as the scene, so destroying a whole scene takes
// quadratic time. These shortcuts make it linear. Each object still goes through its own `destroy`, with its events.
import { Phaser, pluginsOf } from '../phaser.js';
import { removeListenersOf } from './listeners.js';
import { override } from './overrides.js';
import { membersOf, parentOf } from './place.js';

type GameObject = Phaser.GameObjects.GameObject;
type List = Phaser.GameObjects.DisplayList | Phaser.GameObjects.Layer;

/**
 * In Phaser 3, each Sprite listens to the game's animation manager, and copies the list of all those listeners as it
 * leaves. While `action` runs, the sprites that leave are only noted, and they go in one pass before anything is emitted.
 */
export function withAnimationsBatched(scene: Phaser.Scene, action: () => void): void {
  const { anims } = scene.sys;
  const { off, emit } = anims as unknown as Record<string, (...args: unknown[]) => unknown>;
  const gone = new Set<unknown>();
  const catchUp = (): void => {
    if (gone.size > 0) removeListenersOf(anims, 'remove', gone);
    gone.clear();
  };
  const undo = override(anims, {
    off(...args: unknown[]): unknown {
      if (args[0] !== 'remove' || !(args[2] instanceof Phaser.Animations.AnimationState)) return off.apply(anims, args);
      gone.add(args[2]);
      return anims;
    },
    emit: (...args: unknown[]): unknown => (catchUp(), emit.apply(anims, args)),
  });
  try {
    action();
  } finally {
    undo();
    catchUp();
  }
}

/** Runs `action`, which is to destroy all of `doomed`, in that order. */
export function destroyInBulk(scene: Phaser.Scene, doomed: ReadonlySet<GameObject>, action: () => void): void {
  const { displayList, updateList } = scene.sys;
  const byList = new Map<List, GameObject[]>();
  for (const object of doomed) {
    const list = parentOf(object);
    if (!list || list instanceof Phaser.GameObjects.Container) continue;
    // A Layer that is itself destroyed, or is inside one, destroys its members in their order, which must thus stay.
    if (list !== displayList && (doomed.has(list as never) || parentOf(list) !== displayList)) continue;
    if (!byList.has(list)) byList.set(list, []);
    byList.get(list)?.push(object);
  }
  const ends = Array.from(byList, ([list, objects]) => removeFromTop(list, objects));
  // Whoever listens for removals must hear of each from Phaser, in the next frame.
  if (doomed.size > 0 && updateList?.listenerCount('remove') === 0) ends.push(stopUpdatesTogether(updateList, doomed));
  try {
    action();
  } finally {
    for (const end of ends) end();
    dropDestroyedBodies(scene);
  }
}

/**
 * Phaser looks for an object from the bottom of its list, and then moves all that lie above it. So these objects are
 * put on top, with the first to go uppermost, where neither is needed. The list has its true members throughout.
 */
function removeFromTop(list: List, objects: GameObject[]): () => void {
  const [members, leaving] = [membersOf(list), new Set(objects)];
  for (const member of members.splice(0)) if (!leaving.delete(member)) members.push(member);
  for (const object of objects.reverse()) if (!leaving.has(object)) members.push(object);
  const { exists, remove } = list as Phaser.GameObjects.DisplayList;
  const isOnTop = (object: GameObject): boolean => object && membersOf(list)[list.length - 1] === object;
  return override(list, {
    exists: (object: GameObject) => isOnTop(object) || exists.call(list, object),
    remove: (object: GameObject, skipsCallback?: boolean) =>
      skipsCallback && isOnTop(object) ? membersOf(list).pop() : remove.call(list, object, skipsCallback),
  });
}

/** The update list would look for each object twice now, and close its gap in the next frame. One pass does for all. */
function stopUpdatesTogether(updateList: Phaser.GameObjects.UpdateList, doomed: ReadonlySet<GameObject>): () => void {
  const { remove } = updateList;
  const removed = new Set<GameObject>();
  const undo = override(updateList, {
    remove: (object: GameObject) =>
      doomed.has(object) ? (removed.add(object), object) : remove.call(updateList, object),
  });
  return () => {
    undo();
    // The arrays are new ones, since a listener to an animation may have begun the load from Phaser's loop over the old.
    const queue = updateList as unknown as Record<'_active' | '_pending', GameObject[]>;
    for (const key of ['_active', '_pending'] as const) queue[key] = queue[key].filter((one) => !removed.has(one));
  };
}

/**
 * Arcade keeps a destroyed body until the end of the frame, and in Phaser 3 then closes its gap in an array. It has no
 * gap to close for a body that has gone already. The arrays are new ones, since a step may be looping over the old.
 */
function dropDestroyedBodies(scene: Phaser.Scene): void {
  const world = pluginsOf(scene).arcadePhysics?.world as unknown as Record<string, { entries: object[] }> | undefined;
  if (!world || !Array.isArray(world.pendingDestroy.entries)) return;
  const destroyed = new Set(world.pendingDestroy.entries);
  for (const set of [world.bodies, world.staticBodies])
    set.entries = set.entries.filter((body) => !destroyed.has(body));
}
