/**
 * Describes a game's prefabs and components to other tools: to Tiled, and to editors of JSON.
 *
 * @module phaser-entities/schema
 */
export { prefabSchema } from './prefab-schema.js';
export { tiledTypes } from './tiled-types.js';

// A project that emits declarations must be able to name the types that it infers.
export type { TiledType } from './tiled-type-list.js';
