// The Containers and Layers that no save holds. The game makes them again in a new run, so one is known by a label,
// which is its name or else its prefab or class, and by a number among those of that label.
import { Life, recordOf } from '../core/internal.js';
import { hasMembers, membersOf, type Parent, parentOf } from '../objects/place.js';
import { isCovered } from './coverage.js';

export type Step = [label: string, ordinal: number];

/** Each keeps its number for as long as it is there, so a save finds it whatever has come, gone or moved since. */
const numbered = new WeakMap<Parent, Map<string, (Parent | undefined)[]>>();
/** Those that a snapshot or a load has used. The number of any other is only a guess from the order of its list. */
const confirmed = new WeakSet<Parent>();

function isLandmark(object: unknown): object is Parent & { depth: number } {
  const record = recordOf(object);
  return hasMembers(object) && (!record || (record.life === Life.Live && !isCovered(record)));
}

function labelOf(landmark: Parent): string {
  const { name, type } = landmark as { name?: unknown; type?: string };
  return String(name || (recordOf(landmark)?.prefab?.key ?? type));
}

/** Gives the new landmarks of a list the lowest free numbers, from the bottom up. */
function renumber(list: Parent): Map<string, (Parent | undefined)[]> {
  // Phaser sorts by depth only when it draws, which a new run may not have done yet.
  const present = new Set((membersOf(list) as unknown[]).filter(isLandmark).sort((a, b) => a.depth - b.depth));
  const byLabel = numbered.get(list) ?? new Map<string, (Parent | undefined)[]>();
  for (const [label, slots] of byLabel) {
    slots.forEach(
      (one, i) => (slots[i] = one && labelOf(one) === label && present.delete(one as never) ? one : undefined),
    );
    if (!slots.some(Boolean)) byLabel.delete(label);
  }
  const nextFree = new Map<string, number>();
  for (const landmark of present) {
    const label = labelOf(landmark);
    const slots = byLabel.get(label) ?? [];
    let free = nextFree.get(label) ?? 0;
    while (slots[free]) free++;
    slots[free] = landmark;
    byLabel.set(label, slots);
    nextFree.set(label, free);
  }
  numbered.set(list, byLabel);
  return byLabel;
}

/** Call at the end of a load, for each list that an entity is in. */
export function confirmLandmarks(list: Parent | undefined): void {
  for (let outer = list; outer; outer = parentOf(outer)) confirmed.add(outer);
}

/** A look at the landmarks as they are now. Make another once the scene has changed. */
export class Landmarks {
  private readonly lists = new Map<Parent, ReturnType<typeof renumber>>();

  stepTo(landmark: Parent, from: Parent): Step {
    const label = labelOf(landmark);
    confirmed.add(landmark);
    return [label, this.slots(from, label).indexOf(landmark)];
  }

  /** `present` is where the game's code has put the entity. That is worth more than a number that is a guess. */
  follow(from: Parent | undefined, steps: readonly Step[], present: Parent | undefined): Parent | undefined {
    const chain: Parent[] = [];
    for (let outer = present; outer && outer !== from; outer = parentOf(outer)) chain.unshift(outer);
    const fits =
      chain.length === steps.length && chain.every((one, i) => isLandmark(one) && labelOf(one) === steps[i][0]);
    return steps.reduce((list, [label, ordinal], i) => {
      const slots = list ? this.slots(list, label) : [];
      const guess = fits && !confirmed.has(chain[i]) ? slots.indexOf(chain[i]) : -1;
      if (guess < 0) return slots[ordinal];
      if (ordinal < slots.length) [slots[ordinal], slots[guess]] = [slots[guess], slots[ordinal]];
      return chain[i];
    }, from);
  }

  private slots(list: Parent, label: string): (Parent | undefined)[] {
    if (!this.lists.has(list)) this.lists.set(list, renumber(list));
    return this.lists.get(list)?.get(label) ?? [];
  }
}
