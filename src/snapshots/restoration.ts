import type { Binding, ClassSlot, EntityRecord, Held } from '../core/internal.js';
import {
  cancelEnd,
  Disposal,
  dropComponents,
  endAll,
  endEntity,
  Life,
  rebind,
  sortComponents,
  tickClassesLast,
} from '../core/internal.js';
import { at, EntitiesError, fail, failure, show, warn } from '../core/support/errors.js';
import { replaceData } from '../objects/data.js';
import { restoreState, wake } from '../objects/saved-state.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { LoadedEntities, savedBinding } from './loaded-entities.js';
import { keyOfName, Newcomers } from './newcomers.js';
import { restoreOrder, restoreParents } from './placement.js';
import { applyProgress, assignSaved, relabelSpawns, renumber } from './progress.js';
import { reenter } from './reentry.js';
import type { ReadEntity, ReadSave } from './save-reader.js';
import type { SceneBackup } from './scene-backup.js';

/** One load, from a save that has been checked. All that can fail comes before the backup is committed. */
export class Restoration {
  private readonly loaded: LoadedEntities;
  private newcomers!: Newcomers;
  /** The calls that listeners to `data` are owed. They wait until the components that they may read are there. */
  private readonly owed: (() => void)[] = [];
  /** The machines whose state's method threw when it was run again. They stay disabled. */
  private failed: ReadonlySet<Binding> | undefined = undefined;
  /** The classes that those methods were the first to bind. They tick after the saved ones, as they did before. */
  private lateClasses: readonly ClassSlot[] = [];

  constructor(
    private readonly spawner: Spawner,
    private readonly save: ReadSave,
    private readonly backup: SceneBackup,
  ) {
    this.loaded = new LoadedEntities(spawner, save.entities);
  }

  /** The entities that the load has found or made so far. */
  get records(): EntityRecord[] {
    return this.loaded.records.flatMap((record) => record ?? []);
  }

  run(): void {
    const { spawner, loaded, save } = this;
    const { world } = spawner;
    const older = [...world.liveRecords()].filter(isCovered);
    this.newcomers = new Newcomers(world);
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
      tickOrder: () =>
        loaded.entities
          .flatMap(({ components }) => components)
          .sort((a, b) => a.turn - b.turn)
          .map(savedBinding),
    });
    tickClassesLast(world, this.lateClasses);
    // Again, since listeners may have made or destroyed scenery.
    this.restoreDrawOrder();
    for (const finish of save.finishers) finish(loaded.records as EntityRecord[]);
  }

  private bindOrUndo(held: Held): void {
    const { spawner } = this;
    try {
      spawner.refusesSpawns = true;
      this.bindAll(held);
      spawner.refusesSpawns = false;
    } catch (error) {
      spawner.refusesSpawns = false;
      spawner.isLoading = true;
      held.undo();
      throw error;
    }
  }

  private bindAll(held: Held): void {
    const { spawner, loaded } = this;
    this.each((entity, record) => {
      if (!loaded.made.has(record)) record.addedByHooks = undefined;
      this.restoreObject(entity, record);
    });
    this.restoreParents();
    loaded.entities.forEach((entity, index) => {
      spawner.refusesSpawns = false;
      if (!entity.prefab) this.findHelper(index, held);
      spawner.refusesSpawns = true;
      at(entity.path, () => spawner.bind(loaded.records[index] as EntityRecord, loaded.entities[index].steps));
    });
    spawner.refusesSpawns = false;
    this.each(undoHookAdds);
    spawner.refusesSpawns = true;
    if (loaded.hasReplaced) {
      loaded.linkAgain();
      held.putInOrder(loaded.records as EntityRecord[]);
    }
    for (const index of this.restoreParents()) {
      const { path, placement } = loaded.entities[index];
      const way = placement.inside?.map(([label]) => show(label)).join(' / ');
      warn(`In the save, ${path} is inside ${way}, which the scene lacks. Make it before restore.`);
    }
    // The state comes after every `onBind`, since one may change another component, another entity or the object.
    const progress = loaded.entities.flatMap(({ components }) => components.map((saved) => saved.progress));
    renumber(progress, () => spawner.world.timers.takeTurn());
    relabelSpawns(progress, (index) => loaded.records[index]?.id);
    this.applyAll();
    this.reenterStates();
    spawner.isLoading = false;
    if (this.tellListeners()) this.applyAll();
    this.tellListeners();
  }

  private reenterStates(): void {
    const { spawner } = this;
    const { slots } = spawner.world;
    const classCount = slots.size;
    spawner.refusesSpawns = false;
    this.failed = reenter(spawner.world, this.records);
    spawner.refusesSpawns = true;
    this.lateClasses = [...slots.values()].slice(classCount);
    if (this.failed) this.applyAll();
  }

  /** If a hook made this named entity, then its maker has been bound by now, and may have made it again. */
  private findHelper(index: number, held: Held): void {
    const { entities, records } = this.loaded;
    const { path, object } = entities[index];
    const [former, record] = [records[index], this.newcomers.take(keyOfName(object.name))];
    if (!record) {
      const mend = 'Make it in every onBind, or add it with { save: false }.';
      if (!former)
        at(path, () => fail('missing-entity', `No hook made the entity named ${show(object.name)} again. ${mend}`));
      return;
    }
    this.loaded.replace(index, record);
    if (former) {
      held.undo(former);
      endEntity(former, Disposal.Discard);
    }
    held.adopt(record);
    at(path, () => this.restoreObject(entities[index], record));
  }

  private applyAll(): void {
    this.each((entity, record) => {
      this.restoreObject(entity, record);
      for (const saved of entity.components) {
        const binding = savedBinding(saved);
        assignSaved(binding, saved.props);
        assignSaved(binding, saved.state);
        binding.component.enabled = saved.enabled && !this.failed?.has(binding);
        applyProgress(binding, saved.progress);
      }
    });
  }

  private restoreObject(entity: ReadEntity, { target, life, firstDataKeys = [] }: EntityRecord): void {
    const { isFormat1 } = this.save;
    if (life !== Life.Live) {
      fail(
        'missing-entity',
        'It was destroyed along with an entity that the save replaces. Add it with { save: false }.',
      );
    }
    try {
      if (isFormat1 && entity.inPlace) wake(target);
      restoreState(target, entity, this.spawner.samples.of(entity.prefab), isFormat1);
    } catch (error) {
      throw error instanceof EntitiesError ? error : failure('invalid-file', 'Its object refused a saved value', error);
    }
    // A key that the entity begins with, and that the save neither has nor lists as removed, is new to the game.
    const first = new Set(isFormat1 ? [] : firstDataKeys);
    replaceData(target, entity.data, this.owed, (key) => first.has(key) && !entity.removedData.has(key));
  }

  private tellListeners(): boolean {
    const calls = this.owed.splice(0);
    try {
      for (const call of calls) call();
    } catch (error) {
      throw error instanceof EntitiesError ? error : failure('callback-failed', 'A listener to data threw', error);
    }
    return calls.length > 0;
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

  private restoreParents(): number[] {
    const { records, entities } = this.loaded;
    return restoreParents(
      this.spawner.scene,
      records,
      entities.map(({ placement }) => placement),
    );
  }

  private restoreDrawOrder(): void {
    const { records, entities } = this.loaded;
    const placements = entities.map(({ placement }) => placement);
    restoreOrder(this.spawner, records as EntityRecord[], placements, this.save.isSorted);
  }

  private each(step: (entity: ReadEntity, record: EntityRecord) => void): void {
    const { entities, records } = this.loaded;
    records.forEach((record, i) => record && at(entities[i].path, () => step(entities[i], record)));
  }
}

/** A hook may have added a component out of its turn, or one that the game had removed before the save. */
function undoHookAdds({ removed, steps }: ReadEntity, record: EntityRecord): void {
  sortComponents(
    record,
    steps.map(({ binding }) => binding),
  );
  if (removed.length === 0) return;
  dropComponents(record, (binding) => {
    const { name, label } = binding.type;
    return removed.includes(name ?? label) && !steps.some((step) => step.binding === binding);
  });
}
