// Which list draws an entity: the scene's, or that of a Container or Layer, saved or not.
import { type EntityRecord, Life, recordOf } from '../core/internal.js';
import type { Fields } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { ancestorsOf, hasMembers, isDrawn, membersOf, moveInto, type Parent, parentOf } from '../objects/place.js';
import { isCovered } from './coverage.js';
import { isSortedByDepth, ranksIn } from './draw-order.js';
import type { SavedEntity } from './format.js';

export type Placement = Pick<SavedEntity, 'parent' | 'inside' | 'draw' | 'under' | 'unlisted'> & {
  /** Format 1 knows only of the scene's own list and of saved Containers. */
  readonly isFormat1?: boolean;
};
type Step = [label: string, ordinal: number];

/**
 * The Containers and Layers that no save holds. The game makes them again in a new run, so one is known by its name,
 * or else its prefab or class, and by how many of that label lie below it.
 */
class Landmarks {
  private readonly lists = new Map<Parent, Map<string, Parent[]>>();

  stepTo(landmark: Parent, from: Parent): Step {
    const label = labelOf(landmark);
    return [label, this.in(from).get(label)?.indexOf(landmark) ?? -1];
  }

  follow(from: Parent | undefined, steps: readonly Step[]): Parent | undefined {
    return steps.reduce((parent, [label, ordinal]) => parent && this.in(parent).get(label)?.[ordinal], from);
  }

  private in(parent: Parent): Map<string, Parent[]> {
    let byLabel = this.lists.get(parent);
    if (byLabel) return byLabel;
    this.lists.set(parent, (byLabel = new Map<string, Parent[]>()));
    const found = (membersOf(parent) as unknown[]).filter(hasMembers).filter((one) => {
      const record = recordOf(one);
      return !record || (record.life === Life.Live && !isCovered(record));
    });
    // Phaser sorts by depth only when it draws, which a new run may not have done yet.
    for (const one of found.sort((a, b) => a.depth - b.depth)) {
      if (!byLabel.has(labelOf(one))) byLabel.set(labelOf(one), []);
      byLabel.get(labelOf(one))?.push(one);
    }
    return byLabel;
  }
}

function labelOf(landmark: Parent): string {
  const { name, type } = landmark as { name?: unknown; type?: string };
  return String(name || (recordOf(landmark)?.prefab?.key ?? type));
}

export function placementsOf(
  scene: Phaser.Scene,
  indexes: ReadonlyMap<EntityRecord | undefined, number>,
): { placements: Placement[]; sorted: true | undefined } {
  const landmarks = new Landmarks();
  const ways = new Map<Parent | undefined, Placement | undefined>([[scene.sys.displayList, {}]]);
  const wayTo = (list: Parent | undefined): Placement | undefined => {
    if (ways.has(list) || !hasMembers(list)) return ways.get(list);
    const [parent, outer] = [indexes.get(recordOf(list)), parentOf(list) as Parent];
    const way = parent === undefined ? wayTo(outer) : undefined;
    const inside = way && [...(way.inside ?? []), landmarks.stepTo(list, outer)];
    return ways.set(list, parent === undefined ? way && { ...way, inside } : { parent }).get(list);
  };

  const lists = new Map<Parent, ReturnType<typeof ranksIn>>();
  const placements = Array.from(indexes.keys(), (record): Placement => {
    const object = record?.target;
    if (!isDrawn(object)) return {};
    const list = parentOf(object);
    const way = wayTo(list);
    if (!list || !way) return list ? {} : { unlisted: true };
    if (!lists.has(list))
      lists.set(
        list,
        ranksIn(list, (member) => indexes.has(recordOf(member))),
      );
    const inside = way.inside?.map((step): Step => [...step]);
    return { parent: way.parent, inside, ...lists.get(list)?.get(object) };
  });
  return { placements, sorted: isSortedByDepth([...lists.keys()]) || undefined };
}

export function readPlacement({ parent, inside, draw, under, unlisted }: Fields, isFormat1: boolean): Placement {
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
    const list = landmarks.follow(parent === undefined ? displayList : hasMembers(saved) ? saved : undefined, inside);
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
