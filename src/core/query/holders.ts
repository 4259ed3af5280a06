import { type Binding, Stage } from '../entity/binding.js';
import type { EntityRecord } from '../entity/record.js';
import type { ClassSlot, World } from '../world.js';

/** The entities that hold each class, so that a new query need not look at all the others. */
export class Holders {
  private readonly bySlot = new Map<ClassSlot | undefined, Set<EntityRecord>>();

  constructor(private readonly world: World) {
    for (const record of world.liveRecords()) for (const binding of record.bindings) this.add(record, binding);
  }

  add(record: EntityRecord, { slot, stage }: Binding): void {
    if (stage !== Stage.Leaving) this.bySlot.set(slot, (this.bySlot.get(slot) ?? new Set<EntityRecord>()).add(record));
  }

  delete(record: EntityRecord, { slot }: Binding): void {
    this.bySlot.get(slot)?.delete(record);
  }

  /** Takes the slots that answer to each key of a query, and returns the rarest key's holders in the order added. */
  ofRarest(slotsByKey: readonly (readonly ClassSlot[])[]): EntityRecord[] {
    const count = (sets: Set<EntityRecord>[]): number => sets.reduce((sum, { size }) => sum + size, 0);
    const placeOf = ({ key }: EntityRecord): number => this.world.entityList.list.positionOf(key);
    const setsByKey = slotsByKey.map((slots) => slots.flatMap((slot) => this.bySlot.get(slot) ?? []));
    const [rarest] = setsByKey.sort((a, b) => count(a) - count(b));
    return rarest.flatMap((set) => [...set]).sort((a, b) => placeOf(a) - placeOf(b));
  }
}
