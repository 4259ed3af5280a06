// Where an entity is in the scene graph: its container, or its place in the scene's display list.
import { type EntityRecord, recordOf } from '../core/internal.js';
import { Phaser } from '../phaser.js';
import { isCovered } from './coverage.js';
import type { SavedEntity } from './format.js';

export type Placement = Pick<SavedEntity, 'parent' | 'draw'>;
type GameObject = Phaser.GameObjects.GameObject;

/** Scenery is what is no entity. The code that makes it runs again in a new game, so it serves as a landmark. */
const isScenery = (object: GameObject): boolean => !recordOf(object);

export function placementsOf(scene: Phaser.Scene, indexes: ReadonlyMap<EntityRecord | undefined, number>): Placement[] {
  const placements = Array.from(indexes.keys(), (record): Placement => ({
    parent: indexes.get(recordOf(record?.target.parentContainer)),
  }));
  let [scenery, rank] = [0, 0];
  for (const object of scene.sys.displayList.list) {
    const index = indexes.get(recordOf(object));
    if (index !== undefined) placements[index].draw = [rank++, scenery];
    else if (isScenery(object)) scenery++;
  }
  return placements;
}

/** Else an entity that is restored in place would be destroyed along with a container that is being replaced. */
export function leaveSavedParent({ target }: EntityRecord, nextParent: EntityRecord | undefined): void {
  const object = target as Partial<GameObject>;
  const parent = recordOf(object.parentContainer);
  if (parent?.world && parent !== nextParent && isCovered(parent)) object.parentContainer?.remove(object as GameObject);
}

export function restoreParents(records: readonly EntityRecord[], placements: readonly Placement[]): void {
  const { Container, GameObject } = Phaser.GameObjects;
  placements.forEach(({ parent }, i) => {
    const [object, container] = [records[i].target, parent === undefined ? undefined : records[parent]?.target];
    if (!(object instanceof GameObject && container instanceof Container)) return;
    // A damaged save could make a container its own ancestor.
    let ancestor: unknown = container;
    while (ancestor && ancestor !== object) ancestor = (ancestor as GameObject).parentContainer;
    if (!ancestor) container.add(object);
  });
}

export function restoreDrawOrder(
  scene: Phaser.Scene,
  records: readonly EntityRecord[],
  placements: readonly Placement[],
): void {
  const { displayList } = scene.sys;
  const waiting = placements
    .flatMap(({ draw }, i) =>
      draw && records[i].target.displayList === displayList
        ? { draw, object: records[i].target as unknown as GameObject }
        : [],
    )
    .sort((a, b) => b.draw[0] - a.draw[0]);
  const moved = new Set(waiting.map(({ object }) => object));
  const { list } = displayList;
  const placeUpTo = (scenery: number): void => {
    while (waiting.length > 0 && waiting[waiting.length - 1].draw[1] <= scenery)
      list.push(waiting.pop()?.object as GameObject);
  };
  let scenery = 0;
  for (const object of list.splice(0)) {
    if (isScenery(object)) placeUpTo(scenery++);
    if (!moved.has(object)) list.push(object);
  }
  placeUpTo(Infinity);
  displayList.queueDepthSort();
}
