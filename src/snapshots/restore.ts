import type { Binding, EntityRecord, Feature } from '../core/internal.js';
import { Disposal, endAll, instantiate, Life, rebind } from '../core/internal.js';
import { at, type EntitiesError, fail } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { setData } from '../objects/data.js';
import { restoreLook, restoreMotion } from '../objects/saved-state.js';
import { Batch } from '../prefabs/batch.js';
import type { Spawner } from '../prefabs/spawner.js';
import { capture } from './capture.js';
import { isCovered } from './coverage.js';
import { link, type Reference } from './decoder.js';
import { leaveSavedParent, restoreDrawOrder, restoreParents } from './placement.js';
import { type ReadComponent, type ReadEntity, readSave, type ReadSave } from './save-reader.js';

/** Replaces what a snapshot covers. The scene changes only once the whole save has been checked and made. */
export function restore(spawner: Spawner, features: readonly Feature[], input: unknown): void {
  const { world } = spawner;
  if (spawner.isRestoring || [...world.liveRecords()].some((record) => record.depth > 0 && isCovered(record))) {
    fail(
      'invalid-argument',
      'restore cannot run inside a bind hook or query listener. Call it from a tick, timer or input handler.',
    );
  }
  at('save', () => {
    const save = readSave(input, spawner, features);
    const backup = tryBackup(spawner, features);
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
function tryBackup(spawner: Spawner, features: readonly Feature[]): ReadSave | undefined {
  try {
    return readSave(capture(spawner, features), spawner, features);
  } catch {
    return undefined;
  }
}

const savedBinding = ({ step }: ReadComponent): Binding => step.binding as Binding;

class Restoration {
  private readonly batch: Batch<ReadEntity>;

  /** Makes all objects and components, and binds none. */
  constructor(
    private readonly spawner: Spawner,
    private readonly save: ReadSave,
  ) {
    spawner.isRestoring = true;
    try {
      this.batch = new Batch(spawner, save.entities, { isFromSave: true });
      this.batch
        .once(() => this.linkReferences(false))
        .each(makeComponents)
        .once(() => this.linkReferences(true));
    } finally {
      spawner.isRestoring = false;
    }
  }

  replaceScene(): void {
    const { spawner, batch, save } = this;
    const { world } = spawner;
    const { records } = batch;
    const restored = new Set(records);
    const isStale = (record: EntityRecord): boolean => isCovered(record) && !restored.has(record);
    const isStaleSpawn = (record: EntityRecord): boolean => record.prefab !== undefined && isStale(record);
    const components = save.entities.flatMap((entity) => entity.components).sort((a, b) => a.turn - b.turn);
    let stale = new Set<EntityRecord>();

    batch.commit();
    batch.each(({ source, parent }, record) => source === record && leaveSavedParent(record, records[parent ?? -1]));
    try {
      rebind(world, records, {
        isNew: (record) => record.prefab !== undefined,
        makeRoom: () => endAll(world, Disposal.Discard, isStaleSpawn),
        bind: () => {
          stale = new Set([...world.liveRecords()].filter(isStale));
          spawner.isRestoring = true;
          this.bindAll();
        },
        finish: () => {
          spawner.isRestoring = false;
          // Entities made with `add` go last, since they could not be made again if the restore failed.
          endAll(world, Disposal.Discard, (record) => stale.has(record) || isStaleSpawn(record));
        },
        tickOrder: () => components.map(savedBinding),
      });
    } finally {
      spawner.isRestoring = false;
    }
    restoreDrawOrder(spawner.scene, records, save.entities);
    for (const finish of save.finishers) finish(records);
  }

  private bindAll(): void {
    const { batch } = this;
    batch.place(({ object }, record) => restoreLook(liveTarget(record), object), restoreMotionAndData);
    restoreParents(batch.records, this.save.entities);
    batch.bind(({ steps }) => steps);
    // The state comes after every `onBind`, since one may change another component, another entity or the object.
    batch.place(({ object }, { target }) => restoreLook(target, object), restoreState);
  }

  /** Entities are linked first, so that field initialisers see them in props. Components follow once they exist. */
  private linkReferences(withComponents: boolean): void {
    const { entities } = this.save;
    const roots = entities.flatMap(({ data, components }) => [
      data,
      ...components.flatMap(({ props, state }) => [props, state]),
    ]);
    link(roots, (reference: Reference): unknown => {
      if (reference.component === undefined) return this.batch.records[reference.entity].target;
      if (!withComponents) return reference;
      const saved = entities[reference.entity].components.find(({ name }) => name === reference.component);
      return saved ? savedBinding(saved).component : null;
    });
    if (withComponents)
      for (const { components } of entities)
        for (const item of components) Object.assign(savedBinding(item).component, item.props);
  }
}

function makeComponents({ source, steps, components }: ReadEntity, record: EntityRecord): void {
  for (const step of steps) {
    const saved = components.find((component) => component.step === step);
    const props: Fields = { ...step.props, ...saved?.props };
    // A prefab's `create` may have added it already, as the constructor of a Sprite's subclass does.
    const present = source === record ? undefined : record.findStaying(step.type);
    step.binding = present ?? instantiate(step.type, props);
    step.props = present ? props : undefined;
    step.binding.markRestored(present ? undefined : saved?.enabled);
  }
}

function liveTarget({ life, target }: EntityRecord): Fields {
  const mend = 'Add it with { save: false }.';
  if (life === Life.Live) return target;
  return fail('missing-entity', `It was destroyed along with an entity that the save replaces. ${mend}`);
}

function restoreMotionAndData({ body, data }: ReadEntity, { target }: EntityRecord): void {
  restoreMotion(target, body);
  setData(target, data, true);
}

function restoreState(entity: ReadEntity, record: EntityRecord): void {
  restoreMotionAndData(entity, record);
  for (const saved of entity.components) {
    Object.assign(savedBinding(saved).component, saved.props, saved.state).enabled = saved.enabled;
  }
}
