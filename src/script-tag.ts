// The entry of `dist/phaser-entities.min.js`.
import * as library from './index.js';

const page = globalThis as { PhaserEntities?: unknown };

// `load.scenePlugin` runs this file again on each restart, and the game's classes extend the first copy's.
if (typeof page.PhaserEntities !== 'function') page.PhaserEntities = Object.assign(library.EntitiesPlugin, library);
