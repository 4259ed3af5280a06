// How one component gets onto an entity and off it. Callers hold the entity, so that removals by hooks wait.
import { classNames, EntitiesError, fail } from '../support/errors.js';
import type { Fields } from '../support/values.js';
import type { Requirement } from '../types.js';
import { type Binding, Stage } from './binding.js';
import { exportMethod, withdrawExports } from './exports.js';
import { type EntityRecord, Life } from './record.js';

/** A refusal from inside a hook already names its cause, and keeps its code. */
function hookFailure(binding: Binding, hook: string, error: unknown): EntitiesError {
  return error instanceof EntitiesError ? error : binding.failure(hook, error);
}

function checkTarget(record: EntityRecord, binding: Binding, requirement: Requirement): void {
  let holds: boolean;
  try {
    holds = record.target instanceof (requirement as ObjectConstructor);
  } catch (error) {
    throw binding.failure(`on (${requirement.name})`, error, record);
  }
  if (holds) return;
  const wanted = typeof requirement === 'function' ? `is a ${classNames.of(requirement)}` : `has ${requirement.name}`;
  const given = record.label + classNames.origin(record.target.constructor);
  fail(
    'wrong-target',
    `${binding.type.label} needs a target that ${wanted}, unlike ${given}. Add it to one that does.`,
  );
}

/** Puts a component on an entity, and runs no hook. */
export function attach(record: EntityRecord, binding: Binding): void {
  const { exports } = binding.type.spec;
  record.world?.queries.catchUpWithNames();
  binding.record = record;
  binding.stage = Stage.Binding;
  binding.slot = undefined;
  (binding.component as unknown as Fields).entity = record.target;
  // A push onto an empty array would reserve room for 17 items, and most entities have a few.
  if (record.bindings.length === 0) record.bindings = [binding];
  else record.bindings.push(binding);
  for (let i = 0; i < exports.length; i++) exportMethod(record, binding, exports[i]);
  record.world?.addBinding(record, binding);
}

/** If this throws, the caller must unbind what it finds on the record. */
export function bind(record: EntityRecord, binding: Binding): void {
  // The target is checked only now, since a dependency may be what gives it its body.
  checkRequirements(record, binding);
  binding.scope = undefined;
  attach(record, binding);
  runBindHooks(binding);
}

export function checkRequirements(record: EntityRecord, binding: Binding): void {
  const { on } = binding.type.spec;
  for (let i = 0; i < on.length; i++) checkTarget(record, binding, on[i]);
}

/** Calls `onBind`, and then `onEnable`. */
export function runBindHooks(binding: Binding): void {
  const { component } = binding;
  try {
    binding.watch('onBind', component.onBind?.(component.entity));
  } catch (error) {
    throw hookFailure(binding, 'onBind', error);
  }
  binding.stage = Stage.Bound;
  if (binding.enabled) tellEnabled(binding, true);
}

/** Calls `onEnable` or `onDisable`. */
export function tellEnabled(binding: Binding, enabled: boolean): void {
  const hook = enabled ? 'onEnable' : 'onDisable';
  binding.toldEnabled = enabled;
  try {
    binding.watch(hook, enabled ? binding.component.onEnable?.() : binding.component.onDisable?.());
  } catch (error) {
    binding.toldEnabled = false;
    throw hookFailure(binding, hook, error);
  }
}

function takeOutOfLists(record: EntityRecord, binding: Binding): void {
  const { world } = record;
  world?.queries.catchUpWithNames();
  binding.stage = Stage.Leaving;
  world?.ticker.remove(record, binding);
  if (record.life === Life.Live) world?.queries.refreshMatching(record, binding);
}

/** All leave before any hook runs, so that nothing that a hook adds comes to depend on one of them. */
export function unbindTogether(record: EntityRecord, bindings: readonly Binding[]): void {
  for (const binding of bindings) takeOutOfLists(record, binding);
  for (const binding of bindings) unbind(record, binding);
}

/** This never throws. A component whose `onBind` threw gets no `onUnbind`, but its scope ends. */
export function unbind(record: EntityRecord, binding: Binding): void {
  const wasBound = binding.stage !== Stage.Binding;
  if (binding.stage !== Stage.Leaving) takeOutOfLists(record, binding);
  if (!record.isUndoing) record.backlog?.announce(record);
  const isSpared = record.reprieve?.spares(binding);
  if (isSpared) binding.scope?.mute();
  else binding.machine?.end();
  runUnbindHooks(binding, wasBound);
  if (!isSpared) binding.scope?.end();

  const { bindings } = record;
  if (bindings[bindings.length - 1] === binding) bindings.pop();
  else bindings.splice(bindings.indexOf(binding), 1);
  if (record.life === Life.Live) {
    // An ended entity keeps its methods, so that `e.damage(9); e.isDead()` is safe.
    if (record.exports) withdrawExports(record, binding);
    record.world?.queries.refreshExcluding(record, binding);
  }
  binding.stage = Stage.Unbound;
  binding.record = undefined;
}

/** Calls `onDisable`, and then `onUnbind`. What they throw is reported. */
export function runUnbindHooks(binding: Binding, wasBound: boolean): void {
  const { component } = binding;
  if (binding.toldEnabled) {
    binding.toldEnabled = false;
    try {
      binding.watch('onDisable', component.onDisable?.());
    } catch (error) {
      binding.report('onDisable', error);
    }
  }
  try {
    if (wasBound) binding.watch('onUnbind', component.onUnbind?.());
  } catch (error) {
    binding.report('onUnbind', error);
  }
}
