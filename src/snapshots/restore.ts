import {
  type Binding,
  bindSteps,
  Disposal,
  endEntity,
  type EntityRecord,
  instantiate,
  Life,
  settle,
} from '../core/internal.js';
import { at, type EntitiesError, fail } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { setData } from '../objects/data.js';
import { restoreObject } from '../objects/saved-state.js';
import { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { capture } from './capture.js';
import { isCovered } from './coverage.js';
import { link, type Reference } from './decoder.js';
import { leaveSavedParent, restoreDrawOrder, restoreParents } from './placement.js';
import { type ReadComponent, type ReadEntity, readSave, type ReadSave } from './save-reader.js';

/** Replaces what a snapshot covers. The scene changes only once the whole save has been checked and made. */
export function restore(spawner: Spawner, input: unknown): void {
  const { world } = spawner;
  if (spawner.isRestoring || [...world.liveRecords()].some((record) => record.depth > 0 && isCovered(record))) {
    fail(
      'invalid-argument',
      'restore cannot run inside a bind hook or query listener. Call it from a tick, timer or input handler.',
    );
  }
  at('save', () => {
    const save = readSave(input, spawner);
    const backup = tryBackup(spawner);
    const restoration = new Restoration(spawner, save);
    try {
      restoration.replaceScene();
    } catch (error) {
      // Only a hook can fail this late, and no check could have foreseen that.
      try {
        if (backup) new Restoration(spawner, backup).replaceScene();
      } catch (second) {
        world.report(second as EntitiesError);
      }
      throw error;
    }
  });
}

/** A scene that cannot be saved can still be replaced. */
function tryBackup(spawner: Spawner): ReadSave | undefined {
  try {
    return readSave(capture(spawner), spawner);
  } catch {
    return undefined;
  }
}

const bindingOf = ({ step }: ReadComponent): Binding => step.binding as Binding;

class Restoration {
  /** By entity. */
  private readonly records: EntityRecord[] = [];

  /** Makes all objects and components, and binds none. */
  constructor(
    private readonly spawner: Spawner,
    private readonly save: ReadSave,
  ) {
    spawner.isRestoring = true;
    try {
      this.each(({ source }) => this.records.push(source instanceof Blueprint ? spawner.make(source, true) : source));
      this.linkReferences(false);
      this.each(makeComponents);
      this.linkReferences(true);
    } catch (error) {
      for (const record of this.records) if (record.prefab) spawner.scrap(record);
      throw error;
    } finally {
      spawner.isRestoring = false;
    }
  }

  replaceScene(): void {
    const { spawner, records, save } = this;
    const { world } = spawner;
    const restored = new Set(records);
    const isStale = (record: EntityRecord): boolean => isCovered(record) && !restored.has(record);
    const exports = records.map((record) => record.exports);
    const rejoins = records.map((record) => this.rejoinerOf(record));
    const isStaleSpawn = (record: EntityRecord): boolean => record.prefab !== undefined && isStale(record);
    this.each(({ source, parent }, record) => source === record && leaveSavedParent(record, records[parent ?? -1]));
    world.endAll(Disposal.Discard, isStaleSpawn);
    this.each(({ source }, record) => source === record && record.world && endEntity(record, Disposal.Keep));
    // For what those spawned as they were unbound.
    world.endAll(Disposal.Discard, isStaleSpawn);
    const stale = new Set([...world.liveRecords()].filter(isStale));

    // Held, so that no query listener hears of an entity before all have their state.
    for (const record of records) record.depth++;
    spawner.isRestoring = true;
    try {
      this.bindAll(rejoins);
      records.forEach((record, i) => {
        record.exports = record.exports?.map(
          (newer) =>
            exports[i]
              ?.find(({ name, binding }) => name === newer.name && binding.type === newer.binding.type)
              ?.succeed(newer) ?? newer,
        );
      });
    } finally {
      records.forEach(settle);
      spawner.isRestoring = false;
    }
    // Last, since an entity made with `add` could not be made again if the restore failed.
    world.endAll(Disposal.Discard, (record) => stale.has(record) || isStaleSpawn(record));
    const ticking = save.entities.flatMap(({ components }) => components).sort((a, b) => a.turn - b.turn);
    world.ticker.reorder(ticking.map(bindingOf));
    world.ticker.unstepped = save.unstepped;
    restoreDrawOrder(spawner.scene, records, save.entities);
  }

  private bindAll(rejoins: readonly (() => void)[]): void {
    const { world } = this.spawner;
    for (const rejoin of rejoins) rejoin();
    this.each((entity, record) => {
      if (record.life !== Life.Live)
        fail(
          'missing-entity',
          'It was destroyed along with an entity that the save replaces. Add it with { save: false }.',
        );
      restoreTarget(entity, record);
    });
    restoreParents(this.records, this.save.entities);
    this.each(({ steps }, record) => bindSteps(record, steps, world));
    // After every `onBind`, since one may change another component, another entity or the object.
    this.each((entity, record) => {
      restoreTarget(entity, record);
      for (const component of entity.components) {
        Object.assign(bindingOf(component).component, component.props, component.state).enabled = component.enabled;
      }
    });
  }

  /** Joins in the saved order. One that is restored in place keeps its id, and the list and options of its `add`. */
  private rejoinerOf(record: EntityRecord): () => void {
    const { world } = this.spawner;
    const { id, firstEntries } = record;
    const hadUpdate = record.world && !record.prefab ? world.ticker.hasOwnUpdate(record) : undefined;
    return () => {
      if (record.life !== Life.Live) return;
      if (record.world) return world.entityList.moveToEnd(record);
      world.join(record);
      if (hadUpdate === undefined) return;
      world.entityList.keepId(record, id);
      world.ticker.setOwnUpdate(record, hadUpdate);
      record.firstEntries = firstEntries;
    };
  }

  /** Entities first, so that field initialisers see them in props; components once those exist. */
  private linkReferences(withComponents: boolean): void {
    const { entities } = this.save;
    const roots = entities.flatMap(({ data, components }) => [
      data,
      ...components.flatMap(({ props, state }) => [props, state]),
    ]);
    link(roots, (reference: Reference): unknown => {
      if (reference.component === undefined) return this.records[reference.entity].target;
      if (!withComponents) return reference;
      return (
        entities[reference.entity].components.find(({ name }) => name === reference.component)?.step.binding
          ?.component ?? null
      );
    });
    if (withComponents)
      for (const { components } of entities)
        for (const item of components) Object.assign(bindingOf(item).component, item.props);
  }

  private each(action: (entity: ReadEntity, record: EntityRecord) => unknown): void {
    this.save.entities.forEach((entity, i) => at(entity.path, () => action(entity, this.records[i])));
  }
}

function makeComponents({ source, steps, components }: ReadEntity, record: EntityRecord): void {
  for (const step of steps) {
    const saved = components.find((component) => component.step === step);
    const props: Fields = { ...step.props, ...saved?.props };
    // A prefab's `create` may have added it already, as the constructor of a Sprite's subclass does.
    const present = source === record ? undefined : record.findStaying(step.type);
    const binding = (step.binding = present ?? instantiate(step.type, props));
    step.props = present ? props : undefined;
    binding.restored = true;
    if (saved && !present) binding.enabled = saved.enabled;
  }
}

function restoreTarget({ object, body, data }: ReadEntity, { target }: EntityRecord): void {
  restoreObject(target, object, body);
  setData(target, data, true);
}
