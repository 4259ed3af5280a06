import type { Binding, ClassSlot, EntityRecord, Held } from '../core/internal.js';
import { Disposal, dropComponents, endEntity, Life, sortComponents } from '../core/internal.js';
import { at, EntitiesError, fail, failure, show, warn } from '../core/support/errors.js';
import { replaceData } from '../objects/data.js';
import { restoreState, wake } from '../objects/saved-state.js';
import type { Spawner } from '../prefabs/spawner.js';
import { LoadedEntities, savedBinding } from './loaded-entities.js';
import { LoadedKin } from './loaded-kin.js';
import { keyOfName, Newcomers } from './newcomers.js';
import { restoreOrder, restoreParents } from './placement.js';
import { applyProgress, assignSaved, relabelSpawns, renumber } from './progress.js';
import { reenter } from './reentry.js';
import type { ReadEntity, ReadSave } from './save-reader.js';

/** Binds the entities of a save that has been checked, and gives them what it holds. It serves both kinds of restore. */
export class Loading {
  readonly loaded: LoadedEntities;
  readonly newcomers: Newcomers;
  private readonly kin: LoadedKin;
  /** The calls that listeners to `data` are owed. They wait until the components that they may read are there. */
  private readonly owed: (() => void)[] = [];
  /** The machines whose state's method threw when it was run again. They stay disabled. */
  private failed: ReadonlySet<Binding> | undefined = undefined;
  /** The classes that those methods were the first to bind. They tick after the saved ones, as they did before. */
  protected lateClasses: readonly ClassSlot[] = [];

  constructor(
    protected readonly spawner: Spawner,
    protected readonly save: ReadSave,
  ) {
    this.loaded = new LoadedEntities(spawner, save.entities);
    this.newcomers = new Newcomers(spawner.world);
    this.kin = new LoadedKin(spawner, this.loaded, save.isFormat1);
  }

  /** The entities that the load has found or made so far. */
  get records(): EntityRecord[] {
    return this.loaded.records.flatMap((record) => record ?? []);
  }

  bindOrUndo(held: Held): void {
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
    const { spawner, loaded, kin } = this;
    kin.relink();
    kin.wakeAll();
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
    kin.relink();
    kin.wakeAll();
    kin.spawnMissing(this.newcomers);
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
    kin.restoreSleep();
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
    this.kin.relink();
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
    let fresh: Set<string> | undefined;
    const keeps = (key: string): boolean => {
      if (!fresh) {
        fresh = new Set(isFormat1 ? [] : firstDataKeys);
        for (const removed of entity.removedData) fresh.delete(removed);
      }
      return fresh.has(key);
    };
    replaceData(target, entity.data, this.owed, keeps);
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

  protected restoreParents(): number[] {
    const { records, entities } = this.loaded;
    return restoreParents(
      this.spawner.scene,
      records,
      entities.map(({ placement }) => placement),
    );
  }

  restoreDrawOrder(): void {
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
