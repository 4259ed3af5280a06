// Which list draws an entity: the scene's, or that of a Container or Layer, saved or not.
import { type EntityRecord, recordOf } from '../core/internal.js';
import type { Fields } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { ancestorsOf, hasMembers, isDrawn, moveInto, type Parent, parentOf } from '../objects/place.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { isSortedByDepth, ranksIn, restoreDrawOrder } from './draw-order.js';
import type { SavedEntity } from './format.js';
import { confirmLandmarks, Landmarks, type Step } from './landmarks.js';

type GameObject = Phaser.GameObjects.GameObject;

export type Placement = Pick<SavedEntity, 'parent' | 'inside' | 'draw' | 'under' | 'attached' | 'unlisted'> & {
  /** Format 1 knows only of the scene's own list and of saved Containers. */
  readonly isFormat1?: boolean;
};

/**
 * What is drawn for an entity and is made again with it: what its `create` made, what its scopes hold, and its unsaved
 * children. Each has a key that is the same after a load, so that a health bar can return to its place above its owner.
 */
function attachmentsOf(record: EntityRecord, { parts }: Spawner): [key: string, object: GameObject][] {
  const lists = [parts.sceneryOf(record), ...record.bindings.map(({ scope }) => scope?.cleanups() ?? [])];
  const children = Array.from(record.family?.children ?? [], (child) =>
    child.owner ? child.record.target : undefined,
  );
  return [...lists, children].flatMap((objects, list) =>
    (objects as unknown[])
      .filter((object): object is GameObject => isDrawn(object) && !isSavedEntity(object))
      .map((object, i): [string, GameObject] => [`${list < lists.length ? list : 'child'}.${i}`, object]),
  );
}

function isSavedEntity(object: object): boolean {
  const record = recordOf(object);
  return record !== undefined && isCovered(record);
}

/** `within` says which lists count: all of the scene's, or only the saved Containers and Layers and those in them. */
export function placementsOf(
  spawner: Spawner,
  indexes: ReadonlyMap<EntityRecord | undefined, number>,
  within: 'scene' | 'saved',
): { placements: Placement[]; sorted: true | undefined } {
  const landmarks = new Landmarks();
  const ways = new Map<Parent | undefined, Placement | undefined>();
  if (within === 'scene') ways.set(spawner.scene.sys.displayList, {});
  const wayTo = (list: Parent | undefined): Placement | undefined => {
    if (ways.has(list) || !hasMembers(list)) return ways.get(list);
    const [parent, outer] = [indexes.get(recordOf(list)), parentOf(list) as Parent];
    const way = parent === undefined ? wayTo(outer) : undefined;
    const inside = way && [...(way.inside ?? []), landmarks.stepTo(list, outer)];
    return ways.set(list, parent === undefined ? way && { ...way, inside } : { parent }).get(list);
  };

  const lists = new Map<Parent, ReturnType<typeof ranksIn>>();
  const attachments = Array.from(indexes.keys(), (record) => attachmentsOf(record as EntityRecord, spawner));
  const attached = new Set(attachments.flat().map(([, object]) => object));
  const placements = Array.from(indexes.keys(), (record): Placement => {
    const object = record?.target;
    if (!isDrawn(object)) return {};
    const list = parentOf(object);
    const way = wayTo(list);
    if (!list || !way) return list ? {} : { unlisted: true };
    if (!lists.has(list))
      lists.set(
        list,
        ranksIn(list, (member) => indexes.has(recordOf(member)) || attached.has(member)),
      );
    const inside = way.inside?.map((step): Step => [...step]);
    return { parent: way.parent, inside, ...lists.get(list)?.get(object) };
  });
  attachments.forEach((own, i) => {
    for (const [key, object] of own) {
      const { draw, under = 0 } = lists.get(parentOf(object) as Parent)?.get(object) ?? {};
      if (draw) (placements[i].attached ??= {})[key] = [...draw, under];
    }
  });
  return { placements, sorted: isSortedByDepth([...lists.keys()]) || undefined };
}

export function readPlacement(
  { parent, inside, draw, under, attached, unlisted }: Fields,
  isFormat1: boolean,
): Placement {
  const [rank, scenery] = read('list', draw, '"draw"', []);
  return {
    isFormat1,
    parent: parent === undefined ? parent : read('number', parent, '"parent"'),
    inside: read('list', inside, '"inside"', []).map((step): Step => {
      const [label, ordinal] = read('list', step, 'A step of "inside"');
      return [read('string', label, 'A label of "inside"'), read('number', ordinal, 'A number of "inside"')];
    }),
    draw: draw === undefined ? draw : [read('number', rank, '"draw"'), read('number', scenery, '"draw"')],
    under: read('number', under, '"under"', 0),
    attached: Object.fromEntries(
      Object.entries(read('object', attached, '"attached"', {})).map(([key, place]) => {
        const [rank, scenery, under] = read('list', place, '"attached"');
        return [
          key,
          [rank, scenery, under].map((item) => read('number', item, '"attached"')) as [number, number, number],
        ];
      }),
    ),
    unlisted: read('boolean', unlisted, '"unlisted"', false) || undefined,
  };
}

/** Puts each entity in its list. Returns the indexes of those whose Container or Layer is not in the scene. */
export function restoreParents(
  scene: Phaser.Scene,
  records: readonly (EntityRecord | undefined)[],
  placements: readonly Placement[],
): number[] {
  const { displayList } = scene.sys;
  const landmarks = new Landmarks();
  const lost: number[] = [];
  // All are looked for first, since a move may change what lies where.
  const lists = placements.map(({ parent, inside = [], draw, isFormat1 }, i) => {
    if (parent === undefined && (!draw || isFormat1)) return undefined;
    const saved = records[parent ?? -1]?.target;
    const from = parent === undefined ? displayList : hasMembers(saved) ? saved : undefined;
    const list = inside.length > 0 ? landmarks.follow(from, inside, parentOf(records[i]?.target ?? {})) : from;
    if (!list && inside.length > 0) lost.push(i);
    return list;
  });
  const objects = records.map((record) => (isDrawn(record?.target) && record.target.scene ? record.target : undefined));

  objects.forEach((object, i) => {
    if (!object || parentOf(object) === lists[i]) return;
    // It must not stay in what the load replaces, nor in what is now to go inside it.
    const isLeaving = ancestorsOf(object).some((outer) => recordOf(outer)?.reprieve && !lists[i]?.exists(object));
    if (placements[i].unlisted) moveInto(object, undefined);
    else if (isLeaving || (placements[i].draw && !parentOf(object))) moveInto(object, displayList);
  });
  objects.forEach((object, i) => object && lists[i] && moveInto(object, lists[i]));
  return lost;
}

/** Call once each entity is in its list for good. `isSorted` says that the save counted scenery in the order of depth. */
export function restoreOrder(
  spawner: Spawner,
  records: readonly EntityRecord[],
  placements: readonly Placement[],
  isSorted: boolean,
): void {
  const ranks = new Map<object, Placement>();
  records.forEach((record, i) => {
    const { attached = {} } = placements[i];
    confirmLandmarks(parentOf(record.target));
    ranks.set(record.target, placements[i]);
    for (const [key, object] of Object.keys(attached).length > 0 ? attachmentsOf(record, spawner) : []) {
      if (attached[key]) ranks.set(object, { draw: [attached[key][0], attached[key][1]], under: attached[key][2] });
    }
  });
  restoreDrawOrder(ranks, isSorted);
}
