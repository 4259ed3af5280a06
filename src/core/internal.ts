// All that other folders may use of the core, beside `types.ts` and `support/`. They read a record's life and origin,
// and change them only through these functions.
export type { Component } from './component/component.js';
export { type ComponentType, findType, withDependencies } from './component/component-type.js';
export { instantiate } from './component/instances.js';
export { type ComponentRegistry, type Registry, sharedRegistry } from './component/registry.js';
export { type Trait, trait } from './component/trait.js';
export { type AddOptions, type Entities, EntityManager, worldOf } from './entity-manager.js';
export { addComponents, bindSteps, checkOpen } from './entity/add.js';
export { ConfiguredEntry, plan, readEntry, type Step } from './entity/bind-plan.js';
export { type Binding, findBinding } from './entity/binding.js';
export { extend, sceneWorlds } from './entity/game-object.js';
export { recordOf } from './entity/members.js';
export { Disposal, type EntityRecord, Life } from './entity/record.js';
export { endEntity, settle } from './entity/transaction.js';
export { LiveQuery, type Query } from './query/query.js';
export type { TweenMaker } from './time/scope.js';
export type { World } from './world.js';
