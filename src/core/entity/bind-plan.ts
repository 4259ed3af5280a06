import { type ComponentType, type Key, withDependencies } from '../component/component-type.js';
import { type ConfiguredEntry, readEntry } from '../component/entry.js';
import { assignProps, checkInstance, instantiate } from '../component/instances.js';
import { NameResolver } from '../component/name-resolver.js';
import type { ComponentRegistry } from '../component/registry.js';
import { at, fail } from '../support/errors.js';
import type { Fields } from '../support/values.js';
import { type Binding, Stage } from './binding.js';
import type { EntityRecord } from './record.js';

/** One component of a call. */
export interface Step {
  type: ComponentType;
  /** Props that are yet to be assigned. */
  props: Fields | undefined;
  /** The component, where it exists already or has been made. */
  binding: Binding | undefined;
  /** The dependencies with names resolved, once they are part of the plan. */
  needs: ComponentType[] | undefined;
}

function refuseSubclass(type: ComponentType, base: ComponentType): never {
  return fail(
    'base-attached',
    `${type.label} cannot join its base class ${base.label} on one entity. Remove ${base.label} first.`,
  );
}

/** Works out what one list means for one entity, without changing anything. */
class Planner {
  private readonly steps: Step[] = [];
  private listed: ComponentType[] | undefined = undefined;

  constructor(
    private readonly entries: readonly ConfiguredEntry[],
    private readonly registry: ComponentRegistry,
    private readonly record: EntityRecord | undefined,
  ) {}

  run(): Step[] {
    const { steps } = this;
    for (const entry of this.entries) this.take(entry);
    for (let step: Step | undefined; (step = steps.find((candidate) => !candidate.needs));) this.addNeeds(step);
    for (const step of steps) step.type.checkProps(step.props);
    return this.inBindOrder();
  }

  private take({ key, props, instance }: ConfiguredEntry): void {
    if (instance?.record && instance.record !== this.record) {
      fail(
        'component-in-use',
        `This ${instance.type.label} is on ${instance.record.label}. Add its class, or a new instance.`,
      );
    }
    const step = this.stepFor(this.resolve(key));
    if (props) assignProps((step.props ??= Object.create(null) as Fields), props);
    if (instance?.type === step.type && !instance.record) step.binding ??= checkInstance(instance);
  }

  private addNeeds(step: Step): void {
    const { type, binding } = step;
    step.needs = [];
    if (binding?.record) return;
    const needs = type.depends.map((key) =>
      typeof key === 'string' ? at(`${type.label} depends on "${key}"`, () => this.resolve(key)) : key,
    );
    step.needs = needs;
    for (const need of needs) this.stepFor(need);
  }

  private stepFor(type: ComponentType): Step {
    const { steps, record } = this;
    const known = steps.find((step) => step.type.answers(type));
    if (known) return known;

    // A hook may ask for a component that the call around it is yet to bind. It gets that one, with its props.
    const binding =
      record?.findStaying(type) ??
      record?.plan?.find((step) => !step.binding?.record && step.type.answers(type))?.binding;
    const base = binding ? undefined : steps.find((step) => type.answers(step.type));
    if (base) {
      if (base.binding) refuseSubclass(type, base.type);
      return Object.assign(base, { type, needs: undefined });
    }
    if (!binding && record) checkNoBase(record, type);
    const step = { type: binding?.type ?? type, props: undefined, binding, needs: undefined };
    steps.push(step);
    return step;
  }

  private resolve(key: Key): ComponentType {
    if (typeof key !== 'string') return key;
    const { record, registry } = this;
    const keys = this.entries.map((entry) => entry.key);
    this.listed ??= withDependencies([...(record?.plan ?? []).map((step) => step.type), ...keys]);
    const near = [...this.listed, ...withDependencies(this.steps.map((step) => step.type))];
    const names = new NameResolver(registry, near, { beside: keys });
    // A name asks for any component that answers to it, so the step is for the class that gave the name.
    return (record?.findStaying(key)?.type ?? names.findUnregistered(key))?.named(key) ?? names.require(key);
  }

  private inBindOrder(): Step[] {
    const { steps } = this;
    if (steps.length < 2) return steps;
    const seen = new Set<Step>();
    const ordered: Step[] = [];
    const visit = (step: Step): void => {
      if (seen.has(step)) return;
      seen.add(step);
      for (const need of step.needs ?? []) visit(this.stepFor(need));
      ordered.push(step);
    };
    steps.forEach(visit);
    return ordered;
  }
}

export function checkNoBase(record: EntityRecord, type: ComponentType): void {
  const { bindings } = record;
  for (let i = 0; i < bindings.length; i++) {
    if (type.answers(bindings[i].type) && bindings[i].stage !== Stage.Leaving) refuseSubclass(type, bindings[i].type);
  }
}

/** The components that a list comes to, dependencies included, each once and in bind order. */
export function plan(entries: readonly unknown[], registry: ComponentRegistry, record?: EntityRecord): Step[] {
  return new Planner(Array.from(entries, readEntry), registry, record).run();
}

/** Makes the components that do not exist yet. A constructor that throws then does so before any hook has run. */
export function makeComponents(steps: Step[]): Step[] {
  for (const step of steps) {
    if (step.binding) continue;
    step.binding = instantiate(step.type, step.props);
    step.props = undefined;
  }
  return steps;
}
