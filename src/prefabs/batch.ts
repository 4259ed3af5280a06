import { bindSteps, type EntityRecord, openEntity, prepare, type Step } from '../core/internal.js';
import { expectArgument, place } from '../core/support/errors.js';
import { withBody } from '../objects/body.js';
import { Blueprint } from './prefab.js';
import { scrap, type Spawner } from './spawner.js';

/** One entity of a batch. */
export interface Order {
  /** The prefab to make it from, or an entity that is there already. */
  readonly source: Blueprint | EntityRecord;
  /** How errors name it. */
  readonly path?: string;
}

type Action<O> = (order: O, record: EntityRecord) => unknown;

interface Options {
  readonly isFromSave?: boolean;
  /** Undoes whatever else the caller has done, before the batch destroys its objects. */
  readonly undo?: () => void;
}

/**
 * Entities that are made together, all or none: by `spawn`, from a map or from a save. The constructor makes the
 * objects, and the caller then places and binds them. Each step is done for all before the next begins, since
 * they may refer to each other. If a step fails, the objects that the batch made are destroyed.
 */
export class Batch<O extends Order> {
  /** There is one for each order. */
  readonly records: EntityRecord[] = [];
  private isCommitted: boolean = false;

  constructor(
    private readonly spawner: Spawner,
    private readonly orders: readonly O[],
    private readonly options: Options = {},
  ) {
    this.each(({ source }) =>
      this.records.push(source instanceof Blueprint ? spawner.make(source, options.isFromSave) : source),
    );
  }

  /** Has `change` move or resize each object, and brings its body along. `finish` runs before the next one's turn. */
  place(change: Action<O>, finish?: Action<O>): this {
    return this.each((order, record) => {
      withBody(record.target, () => change(order, record));
      finish?.(order, record);
    });
  }

  /** Binds components that are made already. */
  bind(stepsOf: (order: O, record: EntityRecord) => readonly Step[]): this {
    return this.each((order, record) => {
      openEntity(record);
      bindSteps(record, stepsOf(order, record), this.spawner.world);
    });
  }

  /** Binds the components of each one's prefab, and its further `entries`. */
  bindPrefabs(this: Batch<O & { source: Blueprint; entries: readonly unknown[] }>): object[] {
    this.bind(({ source, entries }, record) =>
      prepare(record, [...source.copyEntries(), ...entries], this.spawner.world),
    );
    return this.records.map(({ target }) => target);
  }

  each(step: Action<O>): this {
    const { orders, records } = this;
    let i = 0;
    try {
      for (; i < orders.length; i++) step(orders[i], records[i]);
    } catch (error) {
      this.rollBack();
      const { path } = orders[i];
      throw path === undefined ? error : place(path, error);
    }
    return this;
  }

  /** Runs a step that is for the batch as a whole. */
  once(step: () => void): this {
    try {
      step();
    } catch (error) {
      this.rollBack();
      throw error;
    }
    return this;
  }

  /** From now on a failure leaves the objects as they are, for a caller that has replaced others with them. */
  commit(): void {
    this.isCommitted = true;
  }

  private rollBack(): void {
    if (this.isCommitted) return;
    this.options.undo?.();
    this.records.forEach((record, i) => record !== this.orders[i].source && scrap(record));
  }
}

export function spawn(
  spawner: Spawner,
  ref: unknown,
  x?: number,
  y?: number,
  entries: readonly unknown[] = [],
): object {
  const source = spawner.prefabs.require(ref);
  for (const value of [x, y])
    expectArgument(value === undefined || Number.isFinite(value), 'spawn needs numbers for x and y', value);
  expectArgument(Array.isArray(entries), 'spawn needs its components in a list, as in [Health]', entries);
  const move = (_: Order, { target }: EntityRecord): void => {
    if (x !== undefined) target.x = x;
    if (y !== undefined) target.y = y;
  };
  return new Batch(spawner, [{ source, entries }]).place(move).bindPrefabs()[0];
}
