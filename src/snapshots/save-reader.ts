// Checks and migrates a whole save, without changing the scene.
import type { ComponentType, EntityRecord, Feature, FeatureLoad, Step } from '../core/internal.js';
import { ConfiguredEntry, NameResolver, plan, TimerField } from '../core/internal.js';
import { at, fail, failure, show, warn } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields, hasOwn, isAlike, isObject } from '../core/support/values.js';
import { readJSON } from '../files/json.js';
import { read, readKeys } from '../files/value-reader.js';
import { checkDataKey } from '../objects/data.js';
import { checkSection, type SavedState } from '../objects/saved-state.js';
import { isSimple } from '../objects/table/property.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { Baselines, namedEntities } from './coverage.js';
import { Decoder } from './decoder.js';
import { FORMAT, pathOf } from './format.js';
import { checkBelonging, checkLinks, readLink, type Tie } from './kinship.js';
import { type Placement, readPlacement } from './placement.js';
import type { Progress } from './progress.js';
import { ProgressReader } from './progress-reader.js';

export interface ReadComponent {
  readonly name: string;
  readonly step: Step;
  readonly turn: number;
  readonly enabled: boolean;
  readonly props: Fields;
  readonly state: Fields;
  readonly progress: Progress;
}

export interface ReadComponents {
  /** All of an entity's components, with the props that they have before the saved ones. */
  readonly steps: readonly Step[];
  readonly components: readonly ReadComponent[];
}

export interface ReadEntity extends SavedState, ReadComponents {
  /** How errors name it. */
  readonly path: string;
  readonly prefab: Blueprint | undefined;
  /** The entity of the scene that has its name. Only a helper may lack both this and a prefab. */
  readonly inPlace: EntityRecord | undefined;
  readonly parts: readonly (number | null)[];
  readonly placement: Placement;
  readonly link: Tie<number> | undefined;
  readonly lostChildren: readonly string[];
  readonly isAsleep: boolean;
  readonly update: boolean | undefined;
  readonly data: Fields;
  readonly removedData: readonly string[];
  readonly removed: readonly string[];
  /** Reads the components for a helper that a hook has made during the load. */
  readFor(record: EntityRecord): ReadComponents;
}

export interface ReadSave {
  readonly isFormat1: boolean;
  readonly isSorted: boolean;
  readonly entities: readonly ReadEntity[];
  readonly featureLoads: readonly FeatureLoad[];
}

/** What an entity's list of saved components comes to, whatever their values. */
interface Layout {
  readonly nodes: readonly Fields[];
  readonly removed: readonly string[];
  /** The class of each node, or `undefined` for one that its prefab has dropped since. */
  readonly types: readonly (ComponentType | undefined)[];
  readonly steps: readonly Step[];
}

const ENTITY_KEYS = [
  ...['prefab', 'object', 'parent', 'inside', 'draw', 'under', 'attached', 'unlisted', 'body', 'odd'],
  ...['data', 'removedData', 'helper', 'parts', 'components', 'removed'],
  ...['link', 'lostChildren', 'asleep', 'update'],
];
const NO_COMPONENTS: ReadComponents = { steps: [], components: [] };
const NO_PROGRESS: Progress = {};
const COMPONENT_KEYS = ['name', 'turn', 'added', 'version', 'enabled', 'props', 'state', 'timers', 'machine'];

function readFile(input: unknown): Fields {
  const file = readJSON(input);
  if (typeof file.format === 'number' && file.format > FORMAT) {
    fail('newer-format', `It has format ${file.format}, and this release reads up to ${FORMAT}. Update the game.`);
  }
  return file;
}

/** A format that was turned into text is else hard to tell from the number. */
function oddFormatOf({ format }: Fields): string {
  return typeof format === 'string' ? ` Its "format" is the text ${show(format)}.` : '';
}

function hasEntities({ format, entities }: Fields): boolean {
  return (format === FORMAT || format === 1) && Array.isArray(entities);
}

export function readSave(input: unknown, spawner: Spawner, features: readonly Feature[]): ReadSave {
  const file = readFile(input);
  if (file.kind === 'entity')
    fail('invalid-file', 'This is one entity from snapshotEntity(), and no save of a scene. Give it to restoreEntity.');
  if (!hasEntities(file)) {
    fail(
      'invalid-file',
      `This is no save from snapshot(): it needs a "format" of 1 or 2 and a list of "entities".${oddFormatOf(file)} Check that it is the right file.`,
    );
  }
  const entities = new SaveReader(spawner, file, namedEntities(spawner.world), true).readAll();
  const isSorted = read('boolean', file.sorted, '"sorted"', false);
  const featureLoads = features.flatMap((feature) => feature.load?.(file) ?? []);
  return { isFormat1: file.format === 1, isSorted, entities, featureLoads };
}

/** Without `resumes`, the timers and the machines are left out. */
export function readEntitySave(input: unknown, spawner: Spawner, resumes: boolean): { save: ReadSave; root: number } {
  const file = readFile(input);
  if (hasEntities(file) && file.kind === undefined && file.root === undefined)
    fail('invalid-file', 'This is a save of a whole scene from snapshot(), and not one entity. Give it to restore.');
  if (!hasEntities(file) || file.format === 1 || file.kind !== 'entity') {
    fail(
      'invalid-file',
      `This is no data from snapshotEntity(): it needs a "format" of 2, a "kind" of "entity" and a list of "entities".${oddFormatOf(file)} Check that it is the right file.`,
    );
  }
  const root = read('number', file.root, '"root"');
  const entities = new SaveReader(spawner, file, undefined, resumes).readAll();
  if (!entities[root]) fail('invalid-file', `The save is damaged: its "root" is ${root}, which is no entity's index.`);
  checkBelonging(entities, root);
  return { save: { isFormat1: false, isSorted: false, entities, featureLoads: [] }, root };
}

class SaveReader {
  private readonly baselines: Baselines;
  private readonly items: readonly unknown[];
  private readonly decoder: Decoder;
  private readonly isFormat1: boolean;
  private readonly prefabs: ReadonlyMap<string, Blueprint>;
  /** The entities of one prefab mostly have the same components, so the latest plan for each is used again. */
  private readonly layouts = new Map<Blueprint, Layout>();
  private readonly taken = new Set<string>();
  private readonly warnings = new Set<string>();

  /** `named` are the entities that can be restored in place. Without them, each entity needs a prefab. */
  constructor(
    private readonly spawner: Spawner,
    file: Fields,
    private readonly named: ReadonlyMap<string, EntityRecord> | undefined,
    private readonly resumes: boolean,
  ) {
    this.baselines = new Baselines(spawner.world);
    this.items = file.entities as unknown[];
    this.decoder = new Decoder(read('list', file.shared, '"shared"', []), this.items.length);
    this.isFormat1 = file.format === 1;
    this.prefabs = spawner.prefabs.withChildren();
  }

  readAll(): ReadEntity[] {
    const entities = Array.from(this.items, (item, index) => {
      const { prefab, object } = isObject(item) ? item : ({} as Fields);
      const path = pathOf(index, isObject(object) ? object.name : undefined, prefab);
      return at(path, () => this.readEntity(item, path));
    });
    checkLinks(entities);
    return entities;
  }

  private readEntity(item: unknown, path: string): ReadEntity {
    const { decoder } = this;
    const saved = readKeys(read('object', item, 'It'), ENTITY_KEYS);
    const odd = readNames(saved.odd, '"odd"');
    const fields = decoder.fields(read('object', saved.object, '"object"'), '"object"');
    const isOdd = (key: string, value: unknown): boolean =>
      this.isFormat1 ? mayBeOddInFormat1(fields, key, value) : odd.includes(key);
    const object = checkSection(fields, 'object', isOdd);
    const body = checkSection(decoder.fields(saved.body, '"body"'), 'body', isOdd);
    const data = decoder.fields(saved.data, '"data"');
    Object.keys(data).forEach(checkDataKey);

    const key = saved.prefab === undefined && this.named ? undefined : read('string', saved.prefab, '"prefab"');
    const prefab = key === undefined ? key : (this.prefabs.get(key) ?? this.spawner.prefabs.require(key));
    const isHelper = !prefab && read('boolean', saved.helper, '"helper"', false);
    const inPlace = prefab
      ? undefined
      : this.findNamed(read('string', object.name, 'The name of an entity without a prefab'), isHelper);
    const removed = readNames(saved.removed, '"removed"');
    const { steps, components } =
      (prefab ?? inPlace) ? this.readComponents(saved, removed, prefab, inPlace) : NO_COMPONENTS;
    return {
      path,
      prefab,
      inPlace,
      object,
      body,
      data,
      removed,
      steps,
      components,
      readFor: (record) => this.readComponents(saved, removed, undefined, record),
      placement: readPlacement(saved, this.isFormat1),
      link: readLink(saved.link, this.items.length),
      lostChildren: readNames(saved.lostChildren, '"lostChildren"'),
      isAsleep: read('boolean', saved.asleep, '"asleep"', false),
      update: saved.update === undefined ? undefined : read('boolean', saved.update, '"update"'),
      parts: read('list', saved.parts, '"parts"', []).map((part) =>
        part === null ? part : read('number', part, 'A part'),
      ),
      removedData: readNames(saved.removedData, '"removedData"'),
    };
  }

  private readComponents(
    saved: Fields,
    removed: readonly string[],
    prefab: Blueprint | undefined,
    record: EntityRecord | undefined,
  ): ReadComponents {
    const nodes = read('list', saved.components, '"components"').map((node) =>
      readKeys(read('object', node, 'A component'), COMPONENT_KEYS),
    );
    let layout = prefab && this.layouts.get(prefab);
    if (!layout || !fitsLayout(layout, nodes, removed)) {
      const baseline = record ? this.baselines.of(record) : this.baselines.ofPrefab(prefab as Blueprint);
      layout = this.layOut(nodes, removed, baseline, record);
      if (prefab) this.layouts.set(prefab, layout);
    }
    const steps = prefab ? layout.steps.map((step) => ({ ...step, props: deepCopy(step.props) })) : layout.steps;
    const components: ReadComponent[] = [];
    layout.types.forEach((saved, i) => {
      const step = saved && (steps.find(({ type }) => type === saved) ?? steps.find(({ type }) => type.answers(saved)));
      if (step) components.push(at(nodes[i].name as string, () => this.readComponent(nodes[i], step)));
    });
    return { steps, components };
  }

  private layOut(
    nodes: readonly Fields[],
    removed: readonly string[],
    baseline: readonly Step[],
    record: EntityRecord | undefined,
  ): Layout {
    const kept = baseline.filter(({ type }) => !removed.some((name) => type.names.includes(name)));
    const types = this.findTypes(nodes, kept, record);
    // The saved ones come first for their order, and the others for their props.
    const entries = [
      ...types.flatMap((type) => type?.cls ?? []),
      ...kept.map(({ type, props }) => new ConfiguredEntry(type, props)),
      ...(record ? presentProps(record, types) : []),
    ];
    return { nodes, removed, types, steps: plan(entries, this.spawner.world.registry) };
  }

  private findNamed(name: string, mayComeLater: boolean): EntityRecord | undefined {
    if (this.taken.has(name)) fail('duplicate-name', `The save is damaged: it has two entities named "${name}".`);
    this.taken.add(name);
    const named = this.named as ReadonlyMap<string, EntityRecord>;
    if (mayComeLater) return named.get(name);
    const mend = (): string => suggest(name, [...named.keys()], 'Add it before restore, or restart the scene first.');
    return (
      named.get(name) ??
      fail('missing-entity', `The scene has no entity named ${show(name)} to restore in place. ${mend()}`)
    );
  }

  private findTypes(
    nodes: readonly Fields[],
    baseline: readonly Step[],
    record: EntityRecord | undefined,
  ): (ComponentType | undefined)[] {
    const { registry } = this.spawner.world;
    const names = nodes.map((node) => read('string', node.name, "A component's name"));
    const listed = baseline.map(({ type }) => type);
    const added = new NameResolver(registry, [], { beside: [...listed, ...names] });
    const original = new NameResolver(registry, [...listed, ...(record?.bindings ?? []).map(({ type }) => type)]);
    return names.map((name, i) => {
      if (names.indexOf(name) !== i) fail('duplicate-name', `The save is damaged: it has ${name} twice.`);
      if (read('boolean', nodes[i].added, '"added"', false)) return added.require(name);
      const type = original.findUnregistered(name);
      if (!type)
        this.warnOnce(
          `The save has the component ${show(name)} on an entity that no longer begins with it, so it is left out.`,
        );
      return type;
    });
  }

  private readComponent(node: Fields, step: Step): ReadComponent {
    const { spec, label } = step.type;
    const version = read('number', node.version, '"version"', 0);
    if (version > spec.version)
      fail('newer-format', `It was saved at version ${version}, and this game has ${spec.version}. Update the game.`);
    const reader = ProgressReader.isNeeded(node, step.type)
      ? new ProgressReader(node, step.type, (message) => this.warnOnce(message))
      : undefined;
    const { decoder } = this;
    let fields = decoder.fields(node.state, '"state"', decoder.fields(node.props, '"props"'));
    if (reader) fields = { ...fields, ...reader.fields };
    const needsMigrating = version < spec.version && spec.migrate !== undefined;
    if (needsMigrating) fields = { ...migrate(step.type, fields, version) };
    const progress = reader?.take(fields, needsMigrating) ?? NO_PROGRESS;

    const props: Fields = {};
    const state: Fields = {};
    for (const key of Object.keys(fields)) {
      if (hasOwn(spec.props, key)) props[key] = fields[key];
      else if (hasOwn(spec.state, key)) state[key] = fields[key];
      else
        this.warnOnce(
          `The save has ${label}.${key}, which the class does not, so it is left out. A migrate could carry it over.`,
        );
    }
    const [turn, enabled] = [read('number', node.turn, '"turn"', 0), read('boolean', node.enabled, '"enabled"', true)];
    return { name: node.name as string, step, turn, enabled, props, state, progress: this.resumes ? progress : {} };
  }

  private warnOnce(message: string): void {
    if (!this.warnings.has(message)) warn(message);
    this.warnings.add(message);
  }
}

function fitsLayout(layout: Layout, nodes: readonly Fields[], removed: readonly string[]): boolean {
  const fits = ({ name, added }: Fields, i: number): boolean => name === nodes[i].name && added === nodes[i].added;
  return layout.nodes.length === nodes.length && layout.nodes.every(fits) && isAlike(layout.removed, removed);
}

function readNames(list: unknown, what: string): string[] {
  return read('list', list, what, []).map((name) => read('string', name, `An item of ${what}`));
}

/** Format 1 holds whatever a setter was given, with no sign of it. Only a position that is no number is taken for damage. */
function mayBeOddInFormat1(object: Fields, key: string, value: unknown): boolean {
  const isPosition = (key === 'x' || key === 'y') && 'originX' in object;
  return value !== null && isSimple(value) && !(isPosition && Number.isNaN(Number(value)));
}

/** An entity restored in place gets new components, which take over the props of the old. */
function presentProps(record: EntityRecord, types: readonly (ComponentType | undefined)[]): ConfiguredEntry[] {
  return record.bindings
    .filter(({ type }) => types.includes(type))
    .map(({ type, component }) => {
      const props = Object.keys(type.spec.props).map((key) => [key, Reflect.get(component, key)]);
      return new ConfiguredEntry(type, Object.fromEntries(props));
    });
}

function migrate({ spec }: ComponentType, saved: Fields, version: number): Fields {
  let result: unknown;
  TimerField.isMigrating = true;
  try {
    result = spec.migrate?.(saved, version) ?? saved;
  } catch (error) {
    throw failure('migration-failed', `Its migrate from version ${version} threw`, error);
  } finally {
    TimerField.isMigrating = false;
  }
  if (isObject(result) && !(result instanceof Promise)) return result;
  return fail('migration-failed', `Its migrate must return the fields as an object, but returned ${show(result)}.`);
}
