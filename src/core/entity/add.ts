import type { Component } from '../component/component.js';
import { findType } from '../component/component-type.js';
import { ConfiguredEntry, readEntry } from '../component/entry.js';
import { assignProps, instantiate } from '../component/instances.js';
import { sharedRegistry } from '../component/registry.js';
import { expectArgument, fail } from '../support/errors.js';
import { type Fields, isObject } from '../support/values.js';
import type { World } from '../world.js';
import { bind, unbind } from './bind.js';
import { checkNoBase, makeComponents, plan, type Step } from './bind-plan.js';
import type { Binding } from './binding.js';
import type { EntityRecord, Origin } from './record.js';
import { dropSleep, hold, openEntity, setOrigin, settle } from './transaction.js';

/** The origin of an added entity. Those made in a row from the same list share one, which saves memory. */
export function originOf(list: readonly unknown[], world: World): Origin {
  const last = world.entityList.last?.origin;
  const isSame = last?.entries.length === list.length && last.entries.every((entry, i) => entry === list[i]);
  return isSame && !last.prefab ? last : { entries: [...list] };
}

/** The steps for a list, with their components made. */
export function prepare(record: EntityRecord, entries: readonly unknown[], world: World | undefined): Step[] {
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
  openEntity(record);
  bindSteps(record, prepare(record, entries, world), world);
}

export function addComponent(
  record: EntityRecord,
  entry: unknown,
  props: unknown,
  world: World | undefined,
): Component {
  openEntity(record);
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
  const home = formerWorld ?? world;
  const outerBinder = home?.binder;
  hold(record);
  record.plan = outerPlan ? [...outerPlan, ...steps] : steps;
  try {
    if (world && !formerWorld) world.join(record);
    for (let i = 0; i < steps.length; i++) {
      const { binding, props } = steps[i];
      if (props) (formerProps ??= []).push(replaceProps((binding as Binding).component, props));
    }
    if (home) home.binder = record;
    for (let i = 0; i < steps.length; i++) bindStep(record, steps[i]);
    if (outerBinder && formerWorld) for (const { type } of steps) (record.addedByHooks ??= new Set()).add(type);
    // A hook may have given it a body.
    if (record.isAsleep) home?.host.refreshSleep?.(record);
    // Most entities keep the components that they began with, so the room for more is given back.
    if (formerCount === 0 && steps.length > 1) record.bindings = record.bindings.slice();
  } catch (error) {
    undoAdd(record, formerCount, formerWorld);
    for (const [component, props] of formerProps ?? []) Object.assign(component, props);
    throw error;
  } finally {
    if (home) home.binder = outerBinder;
    record.plan = outerPlan;
    settle(record);
  }
}

function bindStep(record: EntityRecord, step: Step): void {
  // A hook of an earlier step may have added it meanwhile.
  const present = record.findStaying(step.type);
  if (present) {
    step.binding = present;
    // An add cancels a removal that is still waiting.
    record.backlog?.removals.delete(present);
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

/** Takes a held entity back to its first `formerCount` components and its former world, unheard by listeners. */
export function undoAdd(record: EntityRecord, formerCount: number, formerWorld: World | undefined): void {
  const { bindings } = record;
  record.isUndoing = true;
  while (bindings.length > formerCount) unbind(record, bindings[bindings.length - 1]);
  record.isUndoing = false;
  if (formerWorld) return;
  record.family?.undo();
  dropSleep(record, record.world);
  record.world?.undoJoin(record);
  // A hook's own call of `add` may have set it.
  if (!record.prefab) setOrigin(record, undefined);
}
