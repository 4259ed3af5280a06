/**
 * The Phaser plugin, with all of `phaser-entities/core`.
 *
 * @module phaser-entities
 */
import './plugin/typings.js';

export type { CollisionRule, ContactHandlers, ContactRule } from './collisions/types.js';
export * from './core.js';
export type { ChildLink } from './core/internal.js';
export { ArcadeBody } from './objects/arcade-body.js';
export { EntitiesPlugin } from './plugin/entities-plugin.js';
export { type Prefab, prefab } from './prefabs/prefab.js';
export { Prefabs } from './prefabs/prefab-table.js';
export type { EntitySnapshot, Snapshot } from './snapshots/format.js';
export { readTiledObjects } from './tiled/map-reader.js';
export type { TiledObject } from './tiled/types.js';
