/**
 * Components, entities, queries and behaviour over time, with no need of Phaser.
 *
 * @module phaser-entities/core
 */
export { signal } from './behaviour/signal.js';
export { StateMachine } from './behaviour/state-machine.js';
export { timer } from './behaviour/timer.js';
export { wait } from './behaviour/wait.js';
export { Component } from './core/component/component.js';
export { type AddOptions, type Entities, EntityManager } from './core/entity-manager.js';
export { EntitiesError, type ErrorCode } from './core/support/errors.js';
export { GameObject } from './core/entity/game-object.js';
export type { Query } from './core/query/query.js';
export { Registry } from './core/component/registry.js';
export type { Routine, Scope, Signal, Timer } from './core/time/scope-api.js';
export { Positioned, type Trait, trait } from './core/component/trait.js';
export type { ComponentClass, Entity } from './core/types.js';
export { field } from './fields/field.js';

// Not for use by hand. A project that emits declarations must be able to name the types that it infers.
export type { Configured, Defined, Empty, EntityField, EntityOf, Exported, Extended, Has, Meta } from './core/types.js';
export type { MachineClass, States } from './behaviour/state-machine.js';
