import { Disposal, endEntity, type EntityRecord, type Feature, rebind } from '../core/internal.js';
import { tickLastInClass, whileRestoring } from '../core/internal.js';
import { at, expectArgument, fail } from '../core/support/errors.js';
import { checkOptions } from '../core/support/spelling.js';
import { scrap, type Spawner } from '../prefabs/spawner.js';
import { aroundSnapshot, asLoad } from './around.js';
import { Loading } from './loading.js';
import { readEntitySave, type ReadSave } from './save-reader.js';

/** The options of `restoreEntity`. */
export interface RestoreEntityOptions {
  /** Where it appears. By default, where it was. Its children move with it. */
  x?: number;
  /** As `x`. */
  y?: number;
  /** With `false`, state machines begin in their first state, and timers are as `onBind` leaves them. */
  resume?: boolean;
}

/** Makes the entities of a snapshot of one entity, or throws and leaves the scene as it was. */
export function restoreEntity(
  spawner: Spawner,
  features: readonly Feature[],
  input: unknown,
  options: RestoreEntityOptions = {},
): object {
  checkOptions('restoreEntity', options, ['x', 'y', 'resume']);
  const { x, y, resume = true } = options;
  for (const value of [x, y])
    expectArgument(value === undefined || Number.isFinite(value), 'restoreEntity needs numbers for x and y', value);
  expectArgument(typeof resume === 'boolean', 'restoreEntity needs true or false for resume', resume);
  if (spawner.isLoading)
    fail('invalid-argument', 'restoreEntity cannot run during another restore. Call it once that has returned.');

  return at('entity snapshot', () => {
    const { save, root } = readEntitySave(input, spawner, resume);
    shift(save, root, 'x', x);
    shift(save, root, 'y', y);
    let records: EntityRecord[] = [];
    whileRestoring(spawner.world, () => {
      records = aroundSnapshot(features, [], true, () => asLoad(spawner, () => load(spawner, save)));
    });
    return records[root].target;
  });
}

/** What lies in a saved Container moves with that. */
function shift({ entities }: ReadSave, root: number, axis: 'x' | 'y', to: number | undefined): void {
  if (to === undefined) return;
  const from = Number(entities[root].object[axis] ?? 0);
  for (const { object, placement } of entities) {
    if (placement.parent === undefined) object[axis] = to + (Number(object[axis] ?? 0) - from);
  }
}

function load(spawner: Spawner, save: ReadSave): EntityRecord[] {
  const loading = new Loading(spawner, save);
  const { loaded, newcomers } = loading;
  try {
    loaded.makeAll();
    rebind(spawner.world, loading.records, {
      isNew: () => true,
      bind(held) {
        loading.bindOrUndo(held);
        // These are the parts that had ended, and what hooks have spawned of which the snapshot has the last word.
        const restored = new Set(loaded.records);
        const isStale = (one: EntityRecord): boolean => !restored.has(one) && !loaded.gained.has(one);
        for (const one of newcomers.all)
          if (one.prefab && one.world && one.save && isStale(one)) endEntity(one, Disposal.Discard);
      },
      tickOrder: () => [],
    });
  } catch (error) {
    const made = [...loading.records, ...newcomers.all];
    const scenery = made.flatMap((record) => spawner.parts.sceneryOf(record));
    made.forEach(scrap);
    for (const object of scenery) object.destroy();
    throw error;
  }
  // The order of the classes is the scene's, which a newcomer must not change.
  tickLastInClass(spawner.world, loaded.inSavedTickOrder());
  loading.restoreDrawOrder();
  return loading.records;
}
