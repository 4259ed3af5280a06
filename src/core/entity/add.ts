import type { Component } from '../component/component.js';
import { findType } from '../component/component-type.js';
import { assignProps, instantiate } from '../component/instances.js';
import { sharedRegistry } from '../component/registry.js';
import { expectArgument, fail } from '../support/errors.js';
import { type Fields, isObject } from '../support/values.js';
import type { World } from '../world.js';
import { bind, unbind } from './bind.js';
import { checkNoBase, ConfiguredEntry, makeComponents, plan, readEntry, type Step } from './bind-plan.js';
import type { Binding } from './binding.js';
import { type EntityRecord, Life } from './record.js';
import { settle } from './transaction.js';

export function checkOpen(record: EntityRecord): void {
  if (record.life === Life.Live && !record.isUndoing) return;
  if (record.life === Life.Live || record.life === Life.Ending) {
    fail('ending-entity', `Nothing can be added to ${record.label} while it is being taken apart.`);
  }
  const what =
    record.life === Life.Idle ? 'was put away in its pool. Spawn another' : 'is destroyed. Make a new object';
  fail('destroyed-target', `Nothing can be added to ${record.label}: it ${what}.`);
}

/** The steps for a list, with their components made. */
function prepare(record: EntityRecord, entries: readonly unknown[], world: World | undefined): Step[] {
  const lone = entries.length === 1 ? prepareLone(record, entries[0], undefined) : undefined;
  return lone ?? makeComponents(plan(entries, world?.registry ?? sharedRegistry, record));
}

/** One new class with no dependencies is the commonest call, and needs no planner. */
function prepareLone(record: EntityRecord, entry: unknown, props: unknown): Step[] | undefined {
  const type = findType(entry);
  if (!type || type.depends.length > 0 || record.plan || record.find(type)) return undefined;
  return [{ type, props: undefined, binding: instantiate(type, type.checkProps(props)), needs: undefined }];
}

/** Adds a list of components, and registers the entity with `world` if it has none. All or nothing. */
export function addComponents(record: EntityRecord, entries: readonly unknown[], world: World | undefined): void {
  checkOpen(record);
  bindSteps(record, prepare(record, entries, world), world);
}

export function addComponent(
  record: EntityRecord,
  entry: unknown,
  props: unknown,
  world: World | undefined,
): Component {
  checkOpen(record);
  let steps = prepareLone(record, entry, props);
  let step = steps?.[0];
  if (!steps) {
    const read = readEntry(entry);
    expectArgument(props === undefined || isObject(props), 'The props of addComponent must be an object', props);
    steps = prepare(record, [read, new ConfiguredEntry(read.key, props as Fields | undefined)], world);
    step = steps.find((candidate) => candidate.type.answers(read.key));
  }
  bindSteps(record, steps, world);
  return ((step as Step).binding as Binding).component;
}

/** Binds steps whose components are made. If any fails, all that the call did to the entity is undone. */
export function bindSteps(record: EntityRecord, steps: readonly Step[], world: World | undefined): void {
  const { plan: outerPlan, world: formerWorld } = record;
  const formerCount = record.bindings.length;
  let formerProps: [Component, Fields][] | undefined;
  // The methods that an ended entity kept are not for its next life.
  if (formerCount === 0) record.exports = undefined;
  record.depth++;
  record.plan = outerPlan ? [...outerPlan, ...steps] : steps;
  try {
    if (world && !formerWorld) world.join(record);
    for (let i = 0; i < steps.length; i++) {
      const { binding, props } = steps[i];
      if (props) (formerProps ??= []).push(replaceProps((binding as Binding).component, props));
    }
    for (let i = 0; i < steps.length; i++) bindStep(record, steps[i]);
    // Most entities keep the components that they began with, so the room for more is given back.
    if (formerCount === 0 && steps.length > 1) record.bindings = record.bindings.slice();
  } catch (error) {
    undo(record, formerCount, formerWorld);
    for (const [component, props] of formerProps ?? []) Object.assign(component, props);
    throw error;
  } finally {
    record.plan = outerPlan;
    settle(record);
  }
}

function bindStep(record: EntityRecord, step: Step): void {
  // A hook of an earlier step may have added it meanwhile.
  const present = record.findStaying(step.type);
  if (present) {
    step.binding = present;
    // Of a removal that waits for a hook to return and a later add, the add wins.
    const doomed = record.backlog?.removals;
    if (doomed?.includes(present)) doomed.splice(doomed.indexOf(present), 1);
    return;
  }
  const binding = step.binding as Binding;
  if (binding.record) fail('component-in-use', `This ${step.type.label} is on ${binding.record.label} already.`);
  checkNoBase(record, step.type);
  if (step.needs?.length) binding.needs = step.needs;
  bind(record, binding);
}

function replaceProps(component: Component, props: Fields): [Component, Fields] {
  const former: Fields = {};
  for (const key in props) former[key] = (component as unknown as Fields)[key];
  assignProps(component, props);
  return [component, former];
}

function undo(record: EntityRecord, formerCount: number, formerWorld: World | undefined): void {
  const { bindings } = record;
  record.isUndoing = true;
  while (bindings.length > formerCount) unbind(record, bindings[bindings.length - 1]);
  record.isUndoing = false;
  if (!formerWorld) record.world?.expel(record);
}
