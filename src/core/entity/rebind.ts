import type { World } from '../world.js';
import { undoAdd } from './add.js';
import type { Binding } from './binding.js';
import { type Export, inheritExports } from './exports.js';
import { inTickOrder, moveToEnd, tickLast } from './order.js';
import { Disposal, type EntityRecord, Life, type Links } from './record.js';
import { cancelEnd, endEntity, hold, revive, setOrigin, settle } from './transaction.js';

/** The caller's part of a `rebind`. */
export interface Rebinding {
  /** Whether an entity was made just now, and so has no old components to unbind. */
  isNew?(record: EntityRecord): boolean;
  /** Ends whatever else must go. It runs before the old components are unbound, and again for what they spawned. */
  makeRoom?(): void;
  /** Binds the new components. No query listener hears of them until it returns. */
  bind(held: Held): void;
  /** Runs once the listeners have heard, and before the tick order is set. */
  finish?(): void;
  /** The new components, to tick last and in this order. By default, each ticks where the old one of its class did. */
  readonly tickOrder?: () => readonly Binding[];
}

/** The entities of a `rebind`, while their new components are bound. */
export class Held {
  /** Each entity as it was when it was first held. */
  private readonly before = new Map<EntityRecord, { count: number; world: World | undefined }>();
  private readonly exports = new Map<EntityRecord, readonly Export[] | undefined>();

  constructor(private readonly world: World) {}

  /** Returns a function that holds the entity and puts it last in the world, as it is now but for its components. */
  remember(record: EntityRecord): () => void {
    const { world } = this;
    const { ownUpdates } = world.ticker;
    const { origin, save } = record;
    const id = record.world && record.id;
    const hasOwnUpdate = record.world && ownUpdates.has(record);
    this.exports.set(record, record.exports);
    return () => {
      this.hold(record);
      if (record.life === Life.SetAside) record.reprieve?.pardon();
      if (record.life === Life.Ended) revive(record);
      if (record.life !== Life.Live) return;
      if (record.world) return moveToEnd(world, record);
      world.join(record, id);
      if (origin) setOrigin(record, origin);
      if (hasOwnUpdate !== undefined) ownUpdates.set(record, hasOwnUpdate);
      record.save = save;
    };
  }

  hold(record: EntityRecord): void {
    this.before.set(record, { count: record.bindings.length, world: record.world });
    hold(record);
  }

  /** Unbinds an entity that a hook has made meanwhile, and holds it like the rest. */
  adopt(record: EntityRecord): void {
    const rejoin = this.remember(record);
    endEntity(record, Disposal.Rejoin);
    rejoin();
  }

  /** Undoes all that was done to an entity, or to each, since it was held. No listener hears of any of it. */
  undo(only?: EntityRecord): void {
    const records = only ? [only] : [...this.before.keys()].reverse();
    for (const record of records) {
      const { count = 0, world } = this.before.get(record) ?? {};
      record.backlog?.removals.clear();
      undoAdd(record, count, world);
    }
    records.forEach(cancelEnd);
  }

  putInOrder(records: readonly EntityRecord[]): void {
    for (const record of records) moveToEnd(this.world, record);
  }

  inheritExports(): void {
    for (const [record, exports] of this.exports) inheritExports(record, exports ?? []);
  }

  settle(): void {
    for (const record of this.before.keys()) settle(record);
  }
}

/** Runs `action` with the status `restoring`. A link to an entity that ends meanwhile holds if that entity comes back. */
export function whileRestoring(world: World, action: () => void): void {
  if (world.parted) return action();
  const parted = (world.parted = new Map<number, Links>());
  try {
    action();
  } finally {
    for (const links of parted.values()) links.close();
    world.parted = undefined;
  }
}

/**
 * Gives entities new components, and puts them last in the world in the order given. Each keeps its id, its origin,
 * its options and the exported methods that the game may hold.
 */
export function rebind(world: World, records: readonly EntityRecord[], rebinding: Rebinding): void {
  const tickOrder = rebinding.tickOrder ?? rememberTickOrder(world);
  const held = new Held(world);
  const rejoins = records.map((record) => held.remember(record));
  rebinding.makeRoom?.();
  for (const record of records) if (record.world && !rebinding.isNew?.(record)) endEntity(record, Disposal.Rejoin);
  rebinding.makeRoom?.();

  try {
    for (const rejoin of rejoins) rejoin();
    rebinding.bind(held);
    held.inheritExports();
  } finally {
    held.settle();
  }
  rebinding.finish?.();
  tickLast(world, tickOrder());
}

/** Returns a function that lists the components that will have taken the places of today's. */
function rememberTickOrder(world: World): () => Binding[] {
  const all = [...world.liveRecords()].flatMap((record) => record.bindings);
  const places = inTickOrder(world, all).map(({ record, type }) => ({ record, type }));
  return () => places.flatMap(({ record, type }) => record?.bindings.find((binding) => binding.type === type) ?? []);
}
