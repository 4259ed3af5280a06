/**
 * Changes the components, signals and prefabs of a running game. The plugins for Vite and webpack do this on each save.
 *
 * @module phaser-entities/hot
 */
export { hotFile } from './hot-file.js';
export { swap } from './swap.js';
