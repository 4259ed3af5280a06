import type { Binding, ComponentType, EntityRecord, Feature, Step, World } from '../core/internal.js';
import { Disposal, inTickOrder, NameResolver } from '../core/internal.js';
import { at, fail } from '../core/support/errors.js';
import { type Fields, isPlain } from '../core/support/values.js';
import { checkLimits, MAX_DEPTH } from '../files/json.js';
import { checkDataKey, getData } from '../objects/data.js';
import { saveBody, saveObject } from '../objects/saved-state.js';
import type { Spawner } from '../prefabs/spawner.js';
import { Baselines, isCovered, namedEntities } from './coverage.js';
import { Encoder } from './encoder.js';
import { FORMAT, pathOf, type SavedComponent, type SavedEntity, type Snapshot } from './format.js';
import { type Placement, placementsOf } from './placement.js';

/** Whether a prop still is what the prefab or the default gave it. */
function isSame(a: unknown, b: unknown, depth: number = 0): boolean {
  if (Object.is(a, b)) return true;
  const areAlike = (Array.isArray(a) && Array.isArray(b)) || (isPlain(a) && isPlain(b));
  if (!areAlike || depth > MAX_DEPTH) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => key in b && isSame((a as Fields)[key], (b as Fields)[key], depth + 1))
  );
}

/** Leaves out the keys that have no value. */
function compact<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

function checkUncovered(record: EntityRecord): void {
  const stateful = record.save && record.bindings.find(({ type }) => Object.keys(type.spec.state).length > 0);
  if (!stateful) return;
  const mend = 'Give it a name, spawn it from a prefab, or add it with { save: false }.';
  fail(
    'unsaveable',
    `${record.label} has the state of ${stateful.type.label}, but no save could find it again. ${mend}`,
  );
}

/** One snapshot in the making. */
class Capture {
  private readonly world: World;
  private readonly baselines: Baselines;
  private readonly entities = new Map<EntityRecord, number>();
  private readonly components = new Map<Binding, [number, string]>();
  private readonly turns = new Map<Binding, number>();

  constructor(
    private readonly spawner: Spawner,
    private readonly features: readonly Feature[],
  ) {
    this.world = spawner.world;
    this.baselines = new Baselines(this.world);
  }

  run(): Snapshot {
    const { world, entities, components } = this;
    namedEntities(world);
    for (const record of world.liveRecords()) {
      if (!isCovered(record)) checkUncovered(record);
      else if (record.disposal === Disposal.None) entities.set(record, entities.size);
    }
    this.eachEntity((record, index) => this.nameComponents(record, index));
    inTickOrder(world, components.keys()).forEach((binding, turn) => this.turns.set(binding, turn));

    const placements = placementsOf(this.spawner.scene, entities);
    let encoder = new Encoder({ entities, components });
    let saved = this.eachEntity((record, index) => this.saveEntity(record, placements[index], encoder));
    if (encoder.repeated.size > 0) {
      encoder = new Encoder({ entities, components }, encoder.repeated);
      saved = this.eachEntity((record, index) => this.saveEntity(record, placements[index], encoder));
    }
    const shared = encoder.shared.length > 0 ? encoder.shared : undefined;
    const extras = this.features.map((feature) => feature.save?.(entities));
    const snapshot: Snapshot = compact(Object.assign({ format: FORMAT, entities: saved, shared }, ...extras));
    checkLimits(snapshot);
    return snapshot;
  }

  private eachEntity<T>(action: (record: EntityRecord, index: number) => T): T[] {
    return Array.from(this.entities, ([record, index]) =>
      at(pathOf(index, record.target.name, record.prefab?.key), () => action(record, index)),
    );
  }

  /** Finds, for each component, a name that `restore` would find it by. */
  private nameComponents(record: EntityRecord, index: number): void {
    const { prefab, bindings } = record;
    if (prefab && this.spawner.prefabs.get(prefab.key) !== (prefab as unknown)) {
      fail(
        'unsaveable',
        `The prefab "${prefab.key}" is not registered, so restore could not find it. Call Prefabs.add with it.`,
      );
    }
    const listed = this.baselines.of(record).map(({ type }) => type);
    const { registry } = this.world;
    const beside = bindings.flatMap(({ type }) =>
      listed.includes(type) ? [] : type.names.filter((name) => registry.get(name) === type.cls),
    );
    const names = new NameResolver(registry, listed, { beside });
    const taken: string[] = [];
    for (const binding of bindings) {
      const { type } = binding;
      const name = names.nameOf(type);
      if (name === undefined || taken.includes(name)) {
        const mend =
          name === undefined && type.name
            ? `Registry.add(${type.name})`
            : "Registry.add(cls, 'Name') with a name of its own";
        fail('unsaveable', `Restore could not find the component ${type.label} by name. Call ${mend}.`);
      }
      taken.push(name);
      this.components.set(binding, [index, name]);
    }
  }

  private saveEntity(record: EntityRecord, placement: Placement, encoder: Encoder): SavedEntity {
    const { target } = record;
    const baseline = this.baselines.of(record);
    const removed = baseline
      .filter(({ type }) => !record.find(type))
      .map(({ type }) => type.name ?? refuseRemoved(type));
    const data = getData(target);
    Object.keys(data).forEach(checkDataKey);
    return compact({
      prefab: record.prefab?.key,
      object: encoder.fields(saveObject(target)) ?? {},
      ...placement,
      body: encoder.fields(saveBody(target)),
      data: at('data', () => encoder.fields(Object.entries(data))),
      components: record.bindings.map((binding) => {
        const step =
          baseline.find(({ type }) => type === binding.type) ??
          baseline.find(({ type }) => record.find(type) === binding);
        return at(binding.type.label, () => this.saveComponent(binding, step, encoder));
      }),
      removed: removed.length > 0 ? removed : undefined,
    });
  }

  private saveComponent(binding: Binding, step: Step | undefined, encoder: Encoder): SavedComponent {
    const { spec } = binding.type;
    const values = (defaults: Fields): [string, unknown][] =>
      Object.keys(defaults).map((key) => [key, (binding.component as unknown as Fields)[key]]);
    const given = { ...spec.props, ...step?.props };
    // An entity made with `add` has no prefab to differ from, and keeps the props that cannot be saved.
    const props = values(spec.props).filter(([key, value]) =>
      binding.record?.prefab ? !isSame(value, given[key]) : encoder.canSave(value),
    );
    return compact({
      name: (this.components.get(binding) as [number, string])[1],
      turn: this.turns.get(binding) as number,
      added: step?.type === binding.type ? undefined : true,
      version: spec.version || undefined,
      enabled: binding.enabled ? undefined : false,
      props: encoder.fields(props),
      state: encoder.fields(values(spec.state)),
    });
  }
}

function refuseRemoved(type: ComponentType): never {
  return fail(
    'unsaveable',
    `A save cannot say that ${type.label} was removed, as it has no name. Call Registry.add(cls, 'Name').`,
  );
}

export function capture(spawner: Spawner, features: readonly Feature[]): Snapshot {
  return at('snapshot', () => new Capture(spawner, features).run());
}
