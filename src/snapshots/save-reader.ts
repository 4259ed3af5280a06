// Checks and migrates a whole save, without changing the scene.
import type { ComponentType, EntityRecord, Feature, Step } from '../core/internal.js';
import { ConfiguredEntry, NameResolver, plan } from '../core/internal.js';
import { at, fail, failure, show, warn } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields, hasOwn, isObject } from '../core/support/values.js';
import { readJSON } from '../files/json.js';
import { read, readKeys } from '../files/value-reader.js';
import { checkDataKey } from '../objects/data.js';
import { BODY_FIELDS, checkFields, OBJECT_FIELDS } from '../objects/saved-state.js';
import type { Order } from '../prefabs/batch.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { Baselines, namedEntities } from './coverage.js';
import { Decoder } from './decoder.js';
import { FORMAT, pathOf } from './format.js';
import type { Placement } from './placement.js';

export interface ReadComponent {
  readonly name: string;
  readonly step: Step;
  readonly turn: number;
  readonly enabled: boolean;
  readonly props: Fields;
  readonly state: Fields;
}

export interface ReadEntity extends Order, Placement {
  readonly object: Fields;
  readonly body: Fields;
  readonly data: Fields;
  /** All its components, with the props that they have before the saved ones. */
  readonly steps: Step[];
  readonly components: readonly ReadComponent[];
}

export interface ReadSave {
  readonly entities: readonly ReadEntity[];
  /** What each feature does once the entities are restored. */
  readonly finishers: readonly ((records: readonly EntityRecord[]) => void)[];
}

const ENTITY_KEYS = ['prefab', 'object', 'parent', 'draw', 'body', 'data', 'components', 'removed'];
const COMPONENT_KEYS = ['name', 'turn', 'added', 'version', 'enabled', 'props', 'state'];

export function readSave(input: unknown, spawner: Spawner, features: readonly Feature[]): ReadSave {
  const file = readJSON(input);
  if (typeof file.format === 'number' && file.format > FORMAT) {
    fail('newer-format', `It has format ${file.format}, and this release reads up to ${FORMAT}. Update the game.`);
  }
  if (file.format !== FORMAT || !Array.isArray(file.entities)) {
    fail(
      'invalid-file',
      'This is no save from snapshot(): it needs "format": 1 and a list of "entities". Check that it is the right file.',
    );
  }
  const decoder = new Decoder(read('list', file.shared, '"shared"', []), file.entities.length);
  const reader = new SaveReader(spawner, decoder);
  const entities = Array.from(file.entities, (item: unknown, index) => {
    const { prefab, object } = isObject(item) ? item : ({} as Fields);
    const path = pathOf(index, isObject(object) ? object.name : undefined, prefab);
    return at(path, () => reader.readEntity(item, path));
  });
  return { entities, finishers: features.flatMap((feature) => feature.load?.(file) ?? []) };
}

class SaveReader {
  private readonly baselines: Baselines;
  private readonly named: Map<string, EntityRecord>;
  private readonly taken = new Set<string>();
  private readonly warnings = new Set<string>();

  constructor(
    private readonly spawner: Spawner,
    private readonly decoder: Decoder,
  ) {
    this.baselines = new Baselines(spawner.world);
    this.named = namedEntities(spawner.world);
  }

  readEntity(item: unknown, path: string): ReadEntity {
    const { decoder } = this;
    const saved = readKeys(read('object', item, 'It'), ENTITY_KEYS);
    const fields = decoder.fields(read('object', saved.object, '"object"'), '"object"');
    const object = checkFields(fields, OBJECT_FIELDS, 'originX' in fields);
    const body = checkFields(decoder.fields(saved.body, '"body"'), BODY_FIELDS, true);
    const data = decoder.fields(saved.data, '"data"');
    Object.keys(data).forEach(checkDataKey);

    const blueprint =
      saved.prefab === undefined ? undefined : this.spawner.prefabs.require(read('string', saved.prefab, '"prefab"'));
    const record = blueprint
      ? undefined
      : this.findNamed(read('string', object.name, 'The name of an entity without a prefab'));
    const removed = read('list', saved.removed, '"removed"', []).map((name) => read('string', name, 'A removed name'));
    const baseline = (record ? this.baselines.of(record) : this.baselines.ofPrefab(blueprint as Blueprint)).filter(
      ({ type }) => !removed.some((name) => type.names.includes(name)),
    );

    const nodes = read('list', saved.components, '"components"').map((node) =>
      readKeys(read('object', node, 'A component'), COMPONENT_KEYS),
    );
    const types = this.findTypes(nodes, baseline, record);
    // The saved ones come first for their order, and the others for their props.
    const entries = [
      ...types.flatMap((type) => type?.cls ?? []),
      ...baseline.map(({ type, props }) => new ConfiguredEntry(type, record ? props : deepCopy(props))),
      ...(record ? presentProps(record, types) : []),
    ];
    const steps = plan(entries, this.spawner.world.registry);
    const components = nodes.flatMap((node, i) => {
      const step =
        steps.find(({ type }) => type === types[i]) ?? steps.find(({ type }) => types[i] && type.answers(types[i]));
      return step ? at(node.name as string, () => this.readComponent(node, step)) : [];
    });
    const source = blueprint ?? (record as EntityRecord);
    return { path, source, object, ...readPlacement(saved), body, data, steps, components };
  }

  private findNamed(name: string): EntityRecord {
    if (this.taken.has(name)) fail('duplicate-name', `The save is damaged: it has two entities named "${name}".`);
    this.taken.add(name);
    const mend = (): string =>
      suggest(name, [...this.named.keys()], 'Add it before restore, or restart the scene first.');
    return (
      this.named.get(name) ??
      fail('missing-entity', `The scene has no entity named ${show(name)} to restore in place. ${mend()}`)
    );
  }

  /** The class of each saved component, or `undefined` for one that its prefab has dropped since. */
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
    let fields = { ...this.decoder.fields(node.props, '"props"'), ...this.decoder.fields(node.state, '"state"') };
    if (version < spec.version && spec.migrate) fields = migrate(step.type, fields, version);

    const [props, state]: Fields[] = [{}, {}];
    for (const key of Object.keys(fields)) {
      if (hasOwn(spec.props, key)) props[key] = fields[key];
      else if (hasOwn(spec.state, key)) state[key] = fields[key];
      else
        this.warnOnce(
          `The save has ${label}.${key}, which the class does not, so it is left out. A migrate could carry it over.`,
        );
    }
    const [turn, enabled] = [read('number', node.turn, '"turn"', 0), read('boolean', node.enabled, '"enabled"', true)];
    return { name: node.name as string, step, turn, enabled, props, state };
  }

  private warnOnce(message: string): void {
    if (!this.warnings.has(message)) warn(message);
    this.warnings.add(message);
  }
}

function readPlacement({ parent, draw }: Fields): Placement {
  const [rank, scenery] = read('list', draw, '"draw"', []);
  return {
    parent: parent === undefined ? parent : read('number', parent, '"parent"'),
    draw: draw === undefined ? draw : [read('number', rank, '"draw"'), read('number', scenery, '"draw"')],
  };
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
  try {
    result = spec.migrate?.(saved, version) ?? saved;
  } catch (error) {
    throw failure('migration-failed', `Its migrate from version ${version} threw`, error);
  }
  if (isObject(result) && !(result instanceof Promise)) return result;
  return fail('migration-failed', `Its migrate must return the fields as an object, but returned ${show(result)}.`);
}
