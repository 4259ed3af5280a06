// All that other folders may use of the core, beside `types.ts` and `support/`. They read a record's life and origin,
// and change them only through these functions.
export { Component, isMember, specOf } from './component/component.js';
export { allTypes, type ComponentType, findType, toKey, typeOf, withDependencies } from './component/component-type.js';
export { ConfiguredEntry, readEntry } from './component/entry.js';
export { FieldDeclaration, type FieldKind } from './component/field-kind.js';
export { checkInstance, constructionFailure, instantiate, setFields } from './component/instances.js';
export { NameResolver } from './component/name-resolver.js';
export { type ComponentRegistry, type Registry, sharedRegistry } from './component/registry.js';
export { type Trait, trait } from './component/trait.js';
export { type Entities, EntityManager, worldOf } from './entity-manager.js';
export { bindSteps, prepare } from './entity/add.js';
export { checkRequirements, runBindHooks, runUnbindHooks } from './entity/bind.js';
export { plan, type Step } from './entity/bind-plan.js';
export { BINDING, type Binding, bindingOf, findBinding, GIVEN_BITS, Stage } from './entity/binding.js';
export { exportMethod } from './entity/exports.js';
export * from './entity/family.js';
export { extend } from './entity/game-object.js';
export { overrideMethod, recordOf } from './entity/members.js';
export {
  inTickOrder,
  rememberOrder,
  sortComponents,
  tickClassesLast,
  tickLast,
  tickLastInClass,
} from './entity/order.js';
export { Held, rebind, whileRestoring } from './entity/rebind.js';
export { Disposal, type EntityRecord, Life, type Links, type Origin } from './entity/record.js';
export { beginRun, dropComponents, endAll, endRun, keepComponents } from './entity/remove.js';
export { Reprieve } from './entity/reprieve.js';
export { setAsleep, withOwned } from './entity/sleep.js';
export {
  beginWork,
  cancelEnd,
  cutWorkShort,
  endEntity,
  endWork,
  hold,
  isAnyAtWork,
  makeIdle,
  openEntity,
  revive,
  setOrigin,
  settle,
} from './entity/transaction.js';
export type { Feature, FeatureLoad } from './feature.js';
export { LiveQuery, type Query } from './query/query.js';
export { Alarm } from './time/alarm.js';
export { type Emitter, type ListenerTarget, subscriberTo } from './time/events.js';
export * from './time/progress.js';
export { LiveScope } from './time/scope.js';
export * from './time/scope-item.js';
export type * from './time/scope-api.js';
export * from './time/task.js';
export { MOST_OVERDUE, ROUNDING, SHORTEST_PERIOD, tidy, type Timers } from './time/timers.js';
export { allWorlds, type ClassSlot, findWorld, setWorld, World } from './world.js';
