// An entity's place within the list that draws it. Scenery is what is no entity. The code that makes it runs again
// in a new game, so it serves to measure by.
import { Life, recordOf } from '../core/internal.js';
import { membersOf, type Parent, parentOf } from '../objects/place.js';
import { Phaser } from '../phaser.js';
import { isCovered } from './coverage.js';
import type { SavedEntity } from './format.js';

type GameObject = Phaser.GameObjects.GameObject;
type Rank = Pick<SavedEntity, 'draw' | 'under'>;

const isScenery = (object: GameObject): boolean => !recordOf(object);

function isUnsavedEntity(object: GameObject): boolean {
  const record = recordOf(object);
  return record?.life === Life.Live && !isCovered(record);
}

export function ranksIn(list: Parent, isSaved: (object: GameObject) => boolean): Map<object, Rank> {
  const ranks = new Map<object, Rank>();
  const members = membersOf(list);
  let scenery = 0;
  for (const object of members) {
    if (isSaved(object)) ranks.set(object, { draw: [ranks.size, scenery] });
    else if (isScenery(object)) scenery++;
  }
  let above = 0;
  for (const object of [...members].reverse()) {
    const rank = ranks.get(object);
    if (rank) rank.under = above || undefined;
    else above = isScenery(object) ? 0 : above + Number(isUnsavedEntity(object));
  }
  return ranks;
}

/** Whether the scenery of these lists has several depths, and is in their order. A Container is never sorted. */
export function isSortedByDepth(lists: readonly Parent[]): boolean {
  const steps = lists.flatMap((list) => {
    const scenery = list instanceof Phaser.GameObjects.Container ? [] : membersOf(list).filter(isScenery);
    const depths = scenery.map((object) => (object as { depth?: number }).depth ?? 0);
    return depths.slice(1).map((depth, i) => depth - depths[i]);
  });
  return steps.some((step) => step > 0) && steps.every((step) => step >= 0);
}

interface Placed {
  readonly object: GameObject;
  readonly draw: readonly [rank: number, scenery: number];
  readonly under: number;
}

/** `isSorted` says that the save counted the scenery in the order of its depths. */
export function restoreDrawOrder(ranks: ReadonlyMap<object, Rank>, isSorted: boolean): void {
  const lists = new Map<Parent, Placed[]>();
  ranks.forEach(({ draw, under = 0 }, object) => {
    const list = parentOf(object);
    if (!list || !draw) return;
    if (!lists.has(list)) lists.set(list, []);
    lists.get(list)?.push({ object: object as GameObject, draw, under });
  });
  for (const [list, placed] of lists) {
    const sortable = list instanceof Phaser.GameObjects.Container ? undefined : list;
    sortable?.queueDepthSort();
    if (isSorted) sortable?.depthSort();
    arrange(membersOf(list), placed);
    sortable?.queueDepthSort();
  }
}

function arrange(members: GameObject[], placed: Placed[]): void {
  const waiting = placed.sort((a, b) => b.draw[0] - a.draw[0]);
  const moved = new Set(placed.map(({ object }) => object));
  let gap: GameObject[] = [];
  /** Puts back the entities that lie between two pieces of scenery, with the saved ones among them. */
  const closeGap = (scenery: number): void => {
    let above = gap.filter(isUnsavedEntity).length;
    const placeDue = (): void => {
      for (let next: Placed; (next = waiting[waiting.length - 1]) && next.draw[1] <= scenery && next.under >= above;) {
        members.push(next.object);
        waiting.pop();
      }
    };
    for (const object of gap) {
      if (isUnsavedEntity(object)) {
        placeDue();
        above--;
      }
      members.push(object);
    }
    above = -Infinity;
    placeDue();
    gap = [];
  };
  let scenery = 0;
  for (const object of members.splice(0)) {
    if (moved.has(object)) continue;
    if (isScenery(object)) {
      closeGap(scenery++);
      members.push(object);
    } else {
      gap.push(object);
    }
  }
  closeGap(Infinity);
}
