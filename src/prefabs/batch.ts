import { Disposal, endEntity, type EntityRecord, recordOf, type ScopeItem } from '../core/internal.js';
import { expectArgument, place } from '../core/support/errors.js';
import { withBody } from '../objects/body.js';
import { bindPrefab } from './child-spawns.js';
import type { Blueprint } from './prefab.js';
import { scrap, type Spawner } from './spawner.js';

/** One entity of a batch. */
export interface Order {
  readonly source: Blueprint;
  /** The components that it gets beside its prefab's. */
  readonly entries: readonly unknown[];
  /** How errors name it. */
  readonly path?: string;
  /** Whether to keep it out of saves, whatever its prefab says. */
  readonly isUnsaved?: boolean;
}

type Action<O> = (order: O, record: EntityRecord) => unknown;

/**
 * Entities that are spawned together, all or none. The constructor makes the objects, and the caller then places and
 * binds them. Each step is done for all before the next begins, since they may refer to each other. If a step fails,
 * the objects are destroyed.
 */
export class Batch<O extends Order> {
  /** There is one for each order. */
  readonly records: EntityRecord[] = [];

  /** `undo` takes back whatever else the caller has done, before the batch destroys its objects. */
  constructor(
    private readonly spawner: Spawner,
    private readonly orders: readonly O[],
    private readonly undo?: () => void,
  ) {
    this.each(({ source, isUnsaved }) => {
      const record = spawner.make(source, isUnsaved);
      if (isUnsaved) record.save = false;
      this.records.push(record);
    });
  }

  /** Has `change` move or resize each object, and brings its body along. */
  place(change: Action<O>): this {
    return this.each((order, record) => withBody(record.target, () => change(order, record)));
  }

  /** Binds the components of each one's prefab, and its further `entries`, and spawns its children. */
  bindPrefabs(): object[] {
    const { spawner } = this;
    this.each(({ source, entries, isUnsaved }, record) => bindPrefab(spawner, record, source, entries, isUnsaved));
    return this.records.map(({ target }) => target);
  }

  each(step: Action<O>): this {
    const { orders, records } = this;
    let i = 0;
    try {
      for (; i < orders.length; i++) step(orders[i], records[i]);
    } catch (error) {
      this.undo?.();
      records.forEach(scrap);
      const { path } = orders[i];
      throw path === undefined ? error : place(path, error);
    }
    return this;
  }
}

export function spawn(
  spawner: Spawner,
  ref: unknown,
  x?: number,
  y?: number,
  entries: readonly unknown[] = [],
  isUnsaved: boolean = false,
): object {
  const source = spawner.prefabs.require(ref);
  for (const value of [x, y])
    expectArgument(value === undefined || Number.isFinite(value), 'spawn needs numbers for x and y', value);
  expectArgument(Array.isArray(entries), 'spawn needs its components in a list, as in [Health]', entries);
  const move = (_: Order, { target }: EntityRecord): void => {
    if (x !== undefined) target.x = x;
    if (y !== undefined) target.y = y;
  };
  const make = (): object => new Batch(spawner, [{ source, entries, isUnsaved }]).place(move).bindPrefabs()[0];
  const { entry, starter, binder } = spawner.world;
  return entry && starter && !binder && source.save && !isUnsaved ? entry.spawnOnce(source.key, make) : make();
}

/** Does the work of `scope.spawn`. An id belongs to one life, so a pooled object's next life is left alone. */
export function spawnForScope(spawner: Spawner, ref: unknown, x?: number, y?: number, entries?: unknown[]): ScopeItem {
  const entity = spawn(spawner, ref, x, y, entries, true);
  const record = recordOf(entity) as EntityRecord;
  const { id } = record;
  const isOver = (): boolean => spawner.world.entityList.byId(id) !== record || record.disposal !== Disposal.None;
  return { cleanup: entity, isSpawn: true, isOver, end: () => isOver() || endEntity(record, Disposal.Discard) };
}
