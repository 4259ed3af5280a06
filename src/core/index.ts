/**
 * Components, entities and queries, with no need of Phaser.
 *
 * @module phaser-entities/core
 */
export { Component } from './component.js';
export { type AddOptions, type Entities, EntityManager } from './entity-manager.js';
export { EntitiesError, type ErrorCode } from './errors.js';
export { GameObject } from './game-object.js';
export type { Query } from './query.js';
export { Registry } from './registry.js';
export type { Scope } from './scope.js';
export { Positioned, type Trait, trait } from './trait.js';
export type { ComponentClass, Entity } from './types.js';

// Not for use by hand. A project that emits declarations must be able to name the types that it infers.
export type { Configured, Defined, Empty, Exported, Extended, Has, Meta } from './types.js';
