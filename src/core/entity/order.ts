// The orders that a world keeps: of its entities, of each query's matches, and of ticks.
import type { ClassSlot, World } from '../world.js';
import type { Binding } from './binding.js';
import { recordOf } from './members.js';
import { type EntityRecord, Life } from './record.js';

/** Sorts components by when their class was first bound, and then by when they were. Ticks follow that. */
export function inTickOrder(world: World, bindings: Iterable<Binding>): Binding[] {
  const ranks = new Map([...world.slots.keys()].map((type, rank) => [type, rank]));
  const rankOf = ({ type }: Binding): number => ranks.get(type) as number;
  return [...bindings].sort((a, b) => rankOf(a) - rankOf(b) || a.turn - b.turn);
}

/** Moves components to the end of the tick order, as if they and their classes were first bound in this order. */
export function tickLast(world: World, bindings: readonly Binding[]): void {
  tickClassesLast(world, new Set(bindings.flatMap(({ slot }) => slot ?? [])));
  tickLastInClass(world, bindings);
}

/** Moves each component, in this order, behind the others of its class. The order of the classes stays. */
export function tickLastInClass({ ticker }: World, bindings: readonly Binding[]): void {
  for (const binding of bindings) {
    if (!binding.record) continue;
    ticker.remove(binding.record, binding);
    ticker.add(binding.record, binding, !binding.awaitsStart);
  }
}

export function tickClassesLast({ slots, ticker }: World, last: Iterable<ClassSlot>): void {
  for (const slot of last) if (slots.delete(slot.type)) slots.set(slot.type, slot);
  ticker.sortAgain();
}

/** Puts an entity's components in this order, which a hook that adds one of them has upset. Others go last. */
export function sortComponents({ bindings }: EntityRecord, order: readonly (Binding | undefined)[]): void {
  const rankOf = (binding: Binding): number => (order.includes(binding) ? order.indexOf(binding) : order.length);
  bindings.sort((a, b) => rankOf(a) - rankOf(b));
}

export function moveToEnd(world: World, record: EntityRecord): void {
  if (record.world !== world || record.life !== Life.Live) return;
  world.entityList.remove(record);
  world.entityList.add(record, record.id);
}

/**
 * Returns a function that puts all three orders back as they are now. An entity that has come since then takes the
 * place of the one that it stands in for, and goes last if there is none.
 */
export function rememberOrder(world: World): (standIns: ReadonlyMap<EntityRecord, EntityRecord>) => void {
  const records = [...world.liveRecords()] as EntityRecord[];
  const bindings = records.flatMap((record) => record.bindings);
  const ticks = inTickOrder(world, bindings);
  const matches = world.queries.all.map((query) => ({ query, targets: [...query.list.values()] }));
  return (standIns) => {
    const now = (record: EntityRecord): EntityRecord => standIns.get(record) ?? record;
    const known = new Set(records.map(now));
    const later = ([...world.liveRecords()] as EntityRecord[]).filter((record) => !known.has(record));
    for (const record of [...known, ...later]) moveToEnd(world, record);
    for (const { query, targets } of matches) {
      for (const record of [...targets.map((target) => now(recordOf(target) as EntityRecord)), ...later]) {
        if (record.world === world) query.moveToEnd(record);
      }
    }
    tickLast(world, ticks);
  };
}
