import type { Binding, ComponentType, EntityRecord, Feature, Step, World } from '../core/internal.js';
import { Disposal, inTickOrder, Life, NameResolver } from '../core/internal.js';
import { at, expectArgument, fail, warn } from '../core/support/errors.js';
import { type Fields, hasOwn, isAlike } from '../core/support/values.js';
import { checkLimits } from '../files/json.js';
import { checkDataKey, getData } from '../objects/data.js';
import { saveSection } from '../objects/saved-state.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { aroundSnapshot } from './around.js';
import { Baselines, checkSaveable, coveredWith, isCovered, namedEntities, withOwners } from './coverage.js';
import { warnOfHazards } from './hazards.js';
import { Helpers } from './helpers.js';
import { Encoder } from './encoder.js';
import { type EntitySnapshot, FORMAT, pathOf, type SavedComponent, type SavedEntity, type Snapshot } from './format.js';
import { lostChildrenOf, saveLink, type Tie, tiesOf } from './kinship.js';
import { type Placement, placementsOf } from './placement.js';
import { isTimer, type Progress, progressOf, relabelSpawns, renumber, toFile } from './progress.js';

/** Leaves out the keys that have no value. */
function compact<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

const orNothing = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** One snapshot in the making. */
class Capture {
  private readonly world: World;
  private readonly baselines: Baselines;
  private readonly entities: ReadonlyMap<EntityRecord, number>;
  private readonly prefabs: ReadonlyMap<string, Blueprint>;
  private readonly ties: ReadonlyMap<EntityRecord, Tie<EntityRecord>>;
  private readonly components = new Map<Binding, [number, string]>();
  private readonly turns = new Map<Binding, number>();
  private readonly progress = new Map<Binding, Progress>();

  constructor(
    private readonly spawner: Spawner,
    private readonly features: readonly Feature[],
    private readonly records: readonly EntityRecord[],
    private readonly helpers: Helpers = new Helpers(spawner.world),
  ) {
    this.world = spawner.world;
    this.baselines = new Baselines(this.world);
    this.entities = new Map(records.map((record, index) => [record, index]));
    this.prefabs = spawner.prefabs.withChildren();
    this.ties = tiesOf(records);
  }

  ofScene(): Snapshot {
    const { placements, sorted } = placementsOf(this.spawner, this.entities, 'scene');
    const extras = this.features.map((feature) => feature.save?.(this.entities));
    return this.run(placements, (saved) => Object.assign({ format: FORMAT, ...saved, sorted }, ...extras));
  }

  /** Its place in this scene's lists would mean nothing in another, so only what lies inside a saved one has that. */
  ofEntity(record: EntityRecord): EntitySnapshot {
    const { placements } = placementsOf(this.spawner, this.entities, 'saved');
    const root = this.entities.get(record) as number;
    return this.run(placements, (saved) => ({ format: FORMAT, kind: 'entity', root, ...saved }));
  }

  private run<T extends object>(
    placements: readonly Placement[],
    wrap: (saved: Pick<Snapshot, 'entities' | 'shared'>) => T,
  ): T {
    const { world, entities, components } = this;
    this.eachEntity((record, index) => this.nameComponents(record, index));
    inTickOrder(world, components.keys()).forEach((binding, turn) => this.turns.set(binding, turn));
    this.noteProgress();

    let encoder = new Encoder({ entities, components });
    const saveAll = (): SavedEntity[] =>
      this.eachEntity((record, index) => this.saveEntity(record, placements[index], encoder));
    const saved = aroundSnapshot(this.features, this.records, false, () => {
      const first = saveAll();
      if (!encoder.needsSecondPass) return first;
      encoder = new Encoder({ entities, components }, encoder.repeated);
      return saveAll();
    });
    const snapshot = compact(wrap({ entities: saved, shared: orNothing(encoder.shared) }));
    checkLimits(snapshot);
    for (const binding of components.keys()) warnOfHazards(binding);
    return snapshot;
  }

  private eachEntity<T>(action: (record: EntityRecord, index: number) => T): T[] {
    return Array.from(this.entities, ([record, index]) =>
      at(pathOf(index, record.target.name, record.prefab?.key), () => action(record, index)),
    );
  }

  private noteProgress(): void {
    const { progress } = this;
    let turns = 0;
    this.eachEntity(({ bindings }) => {
      for (const binding of bindings)
        progress.set(
          binding,
          at(binding.type.label, () => progressOf(binding, true)),
        );
    });
    renumber([...progress.values()], () => ++turns);
    relabelSpawns([...progress.values()], (id) => this.entities.get(this.world.entityList.byId(id) as EntityRecord));
  }

  /** Finds, for each component, a name that `restore` would find it by. */
  private nameComponents(record: EntityRecord, index: number): void {
    const { prefab, bindings } = record;
    if (prefab && this.prefabs.get(prefab.key) !== prefab) {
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
    for (const type of record.addedByHooks ?? []) if (!record.find(type)) removed.push(type.name ?? type.label);
    const data = getData(target);
    Object.keys(data).forEach(checkDataKey);
    const sample = this.spawner.samples.of(record.prefab);
    const odd: string[] = [];
    const [object, body] = (['object', 'body'] as const).map((section) =>
      encoder.fields(saveSection(target, section, sample, (key) => odd.push(key))),
    );
    const parts = this.spawner.parts.of(record).map((part) => (part && this.entities.get(part)) ?? null);
    const tie = this.ties.get(record);
    return compact({
      prefab: record.prefab?.key,
      object: object ?? {},
      ...placement,
      body,
      odd: orNothing(odd),
      data: at('data', () => encoder.fields(Object.entries(data))),
      removedData: orNothing(record.firstDataKeys?.filter((key) => !hasOwn(data, key)) ?? []),
      helper: this.helpers.isMadeAgain(record) ? true : undefined,
      parts: orNothing(parts),
      link: tie && saveLink(tie, this.entities),
      lostChildren: orNothing(lostChildrenOf(record, this.entities)),
      asleep: record.isAsleep || undefined,
      update: record.prefab && record.update,
      components: record.bindings.map((binding) => {
        const step =
          baseline.find(({ type }) => type === binding.type) ??
          baseline.find(({ type }) => record.find(type) === binding);
        return at(binding.type.label, () => this.saveComponent(binding, step, encoder));
      }),
      removed: orNothing([...new Set(removed)]),
    });
  }

  private saveComponent(binding: Binding, step: Step | undefined, encoder: Encoder): SavedComponent {
    const { spec } = binding.type;
    const values = (defaults: Fields): [string, unknown][] =>
      Object.keys(defaults).map((key) => [key, (binding.component as unknown as Fields)[key]]);
    const given = { ...spec.props, ...step?.props };
    // An entity made with `add` has no prefab to differ from, and keeps the props that cannot be saved.
    const props = values(spec.props).filter(([key, value]) =>
      binding.record?.prefab ? !isAlike(value, given[key]) : encoder.canSave(value),
    );
    return compact({
      name: (this.components.get(binding) as [number, string])[1],
      turn: this.turns.get(binding) as number,
      added: step?.type === binding.type ? undefined : true,
      version: spec.version || undefined,
      enabled: binding.enabled ? undefined : false,
      props: encoder.fields(props),
      state: encoder.fields(values(spec.state).filter(([key]) => !isTimer(binding.type, key))),
      ...toFile(this.progress.get(binding) as Progress),
    });
  }
}

function refuseRemoved(type: ComponentType): never {
  return fail(
    'unsaveable',
    `A save cannot say that ${type.label} was removed, as it has no name. Call Registry.add(cls, 'Name').`,
  );
}

function checkMoment({ world, isLoading }: Spawner): void {
  if (!world.isWhole) {
    const mend = 'Save in a clean-up given to entities.scope.add, or before you call scene.start.';
    fail('unsaveable', `The scene has shut down, and its entities have ended. ${mend}`);
  }
  if (isLoading) {
    const mend = world.isReentering
      ? "In a state's method, save only if this.reentered is false."
      : "Save from start or a query's onAdd, or once restore has returned.";
    fail('unsaveable', `A restore is under way, so only a part of the scene is there. ${mend}`);
  }
}

/** `ignored` is what the game gave to `snapshot`. */
export function capture(spawner: Spawner, features: readonly Feature[], ignored: unknown): Snapshot {
  if (ignored !== undefined)
    warn(
      'snapshot takes no argument, so it is ignored. A snapshot holds the whole scene; for one entity, call snapshotEntity.',
    );
  return at('snapshot', () => {
    const { world } = spawner;
    const helpers = new Helpers(world);
    checkMoment(spawner);
    namedEntities(world);
    const records = [...world.liveRecords()].filter((record) => {
      checkSaveable(record);
      helpers.check(record);
      return isCovered(record) && withOwners(record).every(({ disposal }) => disposal === Disposal.None);
    });
    return new Capture(spawner, features, records, helpers).ofScene();
  });
}

export function captureEntity(spawner: Spawner, features: readonly Feature[], entity: unknown): EntitySnapshot {
  return at('snapshotEntity', () => {
    checkMoment(spawner);
    const record = spawner.world.recordOf(entity) as EntityRecord;
    expectArgument(record?.life === Life.Live, 'It needs a live entity of this scene', entity);
    return new Capture(spawner, features, coveredWith(record, spawner.parts)).ofEntity(record);
  });
}
