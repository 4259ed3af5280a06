import type { ComponentType, EntityRecord, Step, World } from '../core/internal.js';
import { ConfiguredEntry, NameResolver, plan, TimerField } from '../core/internal.js';
import { at, fail, failure, show, warn } from '../core/support/errors.js';
import { deepCopy, type Fields, hasOwn, isAlike, isObject } from '../core/support/values.js';
import { read, readKeys } from '../files/value-reader.js';
import type { Blueprint } from '../prefabs/prefab.js';
import { Baselines } from './coverage.js';
import type { Decoder } from './decoder.js';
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

/** What an entity's list of saved components comes to, whatever their values. */
interface Layout {
  readonly nodes: readonly Fields[];
  readonly removed: readonly string[];
  /** The class of each node, or `undefined` for one that its prefab has dropped since. */
  readonly types: readonly (ComponentType | undefined)[];
  readonly steps: readonly Step[];
}

const NO_PROGRESS: Progress = {};
const COMPONENT_KEYS = ['name', 'turn', 'added', 'version', 'enabled', 'props', 'state', 'timers', 'machine'];

/** Finds the classes of one save's components, and checks and migrates their values. */
export class ComponentReader {
  private readonly baselines: Baselines;
  /** The entities of one prefab mostly have the same components, so the latest plan for each is used again. */
  private readonly layouts = new Map<Blueprint, Layout>();
  private readonly warnings = new Set<string>();

  /** Without `resumes`, the timers and the machines are left out. */
  constructor(
    private readonly world: World,
    private readonly decoder: Decoder,
    private readonly resumes: boolean,
  ) {
    this.baselines = new Baselines(world);
  }

  read(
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
    return { nodes, removed, types, steps: plan(entries, this.world.registry) };
  }

  private findTypes(
    nodes: readonly Fields[],
    baseline: readonly Step[],
    record: EntityRecord | undefined,
  ): (ComponentType | undefined)[] {
    const { registry } = this.world;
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

/** An entity restored in place gets new components, which take over the props of the old. */
function presentProps(record: EntityRecord, types: readonly (ComponentType | undefined)[]): ConfiguredEntry[] {
  return record.bindings
    .filter(({ type }) => types.includes(type))
    .map(({ type, component }) => {
      const props = Object.keys(type.spec.props).map((key) => [key, Reflect.get(component, key)]);
      return new ConfiguredEntry(type, Object.fromEntries(props));
    });
}

/** Has a class's `migrate` bring the fields of an older version up to date. */
export function migrate({ spec }: ComponentType, saved: Fields, version: number): Fields {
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
