import {
  cancelEnd,
  Disposal,
  endAll,
  endEntity,
  type EntityRecord,
  rebind,
  tickClassesLast,
} from '../core/internal.js';
import { show, warn } from '../core/support/errors.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { Loading } from './loading.js';
import { keyOfName } from './newcomers.js';
import type { ReadSave } from './save-reader.js';
import type { SceneBackup } from './scene-backup.js';

/** One load of a scene, from a save that has been checked. All that can fail comes before the backup is committed. */
export class Restoration extends Loading {
  constructor(
    spawner: Spawner,
    save: ReadSave,
    private readonly backup: SceneBackup,
  ) {
    super(spawner, save);
  }

  run(): void {
    const { spawner, loaded, save } = this;
    const { world } = spawner;
    const older = [...world.liveRecords()].filter(isCovered);
    // Format 1 does not say which entities a `create` spawned.
    spawner.refusesSpawns = save.isFormat1;
    loaded.makeAll();
    spawner.refusesSpawns = false;

    let restored = new Set(loaded.records);
    const isStale = (record: EntityRecord): boolean =>
      isCovered(record) && !restored.has(record) && !loaded.gained.has(record);
    const isStaleSpawn = (record: EntityRecord): boolean => record.prefab !== undefined && isStale(record);
    let stale = new Set<EntityRecord>();
    let pardoned: EntityRecord[] = [];
    rebind(world, this.records, {
      isNew: (record) => loaded.made.has(record),
      makeRoom: () => endAll(world, Disposal.Discard, isStaleSpawn),
      bind: (held) => {
        stale = new Set([...world.liveRecords()].filter(isStale));
        pardoned = older.filter(({ reprieve }) => reprieve?.wasPardoned);
        this.bindOrUndo(held);
        restored = new Set(loaded.records);
        this.commit();
      },
      finish: () => {
        // Entities made with `add` go last, so that a load that fails has not touched them.
        endAll(
          world,
          Disposal.Discard,
          (record) => (stale.has(record) && !restored.has(record)) || isStaleSpawn(record),
        );
        for (const record of pardoned) this.endIfMadeAgain(record);
      },
      tickOrder: () => loaded.inSavedTickOrder(),
    });
    tickClassesLast(world, this.lateClasses);
    // Again, since listeners may have made or destroyed scenery.
    this.restoreDrawOrder();
    for (const load of save.featureLoads) load.finish(loaded.records as EntityRecord[]);
  }

  /** What goes now may take a restored entity with it, as a Container does its children. The save has the last word. */
  private commit(): void {
    const staying = (this.loaded.records as EntityRecord[]).filter(({ disposal }) => disposal === Disposal.None);
    this.spawner.isLoading = true;
    this.backup.commit();
    if (staying.some(({ disposal }) => disposal !== Disposal.None)) {
      staying.forEach(cancelEnd);
      this.restoreParents();
    }
    this.restoreDrawOrder();
    this.spawner.isLoading = false;
  }

  /** A listener that destroys an entity in `onRemove` and makes another in `onAdd` comes too late to be loaded into. */
  private endIfMadeAgain(record: EntityRecord): void {
    const { name } = record.target;
    if (!record.world || !this.newcomers.take(keyOfName(name))) return;
    const mend = 'Make it in onBind, or add it with { save: false }.';
    warn(`A query listener made the entity ${show(name)} anew, so what the save had of it is left out. ${mend}`);
    endEntity(record, Disposal.Discard);
  }
}
