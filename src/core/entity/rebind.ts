import type { World } from '../world.js';
import type { Binding } from './binding.js';
import { inheritExports } from './exports.js';
import { Disposal, type EntityRecord, Life } from './record.js';
import { endEntity, hold, revive, setOrigin, settle } from './transaction.js';

/** The caller's part of a `rebind`. */
export interface Rebinding {
  /** Whether an entity was made just now, and so has no old components to unbind. */
  isNew?(record: EntityRecord): boolean;
  /** Ends whatever else must go. It runs before the old components are unbound, and again for what they spawned. */
  makeRoom?(): void;
  /** Binds the new components. No query listener hears of them until it returns. */
  bind(): void;
  /** Runs once the listeners have heard, and before the tick order is set. */
  finish?(): void;
  /** The new components, to tick last and in this order. By default, each ticks where the old one of its class did. */
  readonly tickOrder?: () => readonly Binding[];
}

/**
 * Gives entities new components, and puts them last in the world in the order given. Each keeps its id, its origin,
 * its options and the exported methods that the game may hold.
 */
export function rebind(world: World, records: readonly EntityRecord[], rebinding: Rebinding): void {
  const tickOrder = rebinding.tickOrder ?? rememberTickOrder(world);
  const exports = records.map((record) => record.exports);
  const rejoins = records.map((record) => rememberEntity(world, record));
  rebinding.makeRoom?.();
  for (const record of records) if (record.world && !rebinding.isNew?.(record)) endEntity(record, Disposal.Keep);
  rebinding.makeRoom?.();

  records.forEach(hold);
  try {
    for (const rejoin of rejoins) rejoin();
    rebinding.bind();
    records.forEach((record, i) => inheritExports(record, exports[i] ?? []));
  } finally {
    records.forEach(settle);
  }
  rebinding.finish?.();
  tickLast(world, tickOrder());
}

/** Sorts components by when their class was first bound, and then by when they were. Ticks follow that. */
export function inTickOrder(world: World, bindings: Iterable<Binding>): Binding[] {
  const ranks = new Map([...world.slots.keys()].map((type, rank) => [type, rank]));
  const rankOf = ({ type }: Binding): number => ranks.get(type) as number;
  return [...bindings].sort((a, b) => rankOf(a) - rankOf(b) || a.turn - b.turn);
}

/** Returns a function that puts the entity last in the world, as it is now but for its components. */
function rememberEntity(world: World, record: EntityRecord): () => void {
  const { entityList, ticker } = world;
  const { origin, save } = record;
  const id = record.world && record.id;
  const hasOwnUpdate = record.world && ticker.ownUpdates.has(record);
  return () => {
    if (record.life === Life.Ended) revive(record);
    if (record.life !== Life.Live) return;
    if (record.world) {
      entityList.remove(record);
      return entityList.add(record, record.id);
    }
    world.join(record, id);
    if (origin) setOrigin(record, origin);
    if (hasOwnUpdate !== undefined) ticker.ownUpdates.set(record, hasOwnUpdate);
    record.save = save;
  };
}

/** Returns a function that lists the components that will have taken the places of today's. */
function rememberTickOrder(world: World): () => Binding[] {
  const all = [...world.liveRecords()].flatMap((record) => record.bindings);
  const places = inTickOrder(world, all).map(({ record, type }) => ({ record, type }));
  return () => places.flatMap(({ record, type }) => record?.bindings.find((binding) => binding.type === type) ?? []);
}

/** Moves components to the end of the tick order, as if they and their classes were first bound in this order. */
function tickLast({ slots, ticker }: World, bindings: readonly Binding[]): void {
  for (const slot of new Set(bindings.map(({ slot }) => slot))) {
    if (slot && slots.delete(slot.type)) slots.set(slot.type, slot);
  }
  ticker.sortAgain();
  for (const binding of bindings) {
    if (!binding.record) continue;
    ticker.remove(binding.record, binding);
    ticker.add(binding.record, binding);
  }
}
