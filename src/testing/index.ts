/**
 * A real headless game for Vitest and Jest. List `phaser-entities/testing/setup` among the runner's set-up files.
 *
 * @module phaser-entities/testing
 */
import './lifetime.js';
import '../plugin/typings.js';

export { testScene } from './test-scene.js';
export type { TestScene, TestSceneConfig, TestTexture } from './types.js';
