import { expectArgument, fail, show } from '../core/support/errors.js';
import { isObjectLike } from '../core/support/values.js';
import { isFromSecondCopy } from '../objects/second-copy.js';
import { Phaser } from '../phaser.js';
import { pluginsWithOurs } from './plugins.js';

type GameConfig = Phaser.Types.Core.GameConfig;

/** Phaser passes over a key that it does not know, and the test would get an empty scene. */
const MISSPELT = { scenes: 'scene', texture: 'textures' };

function checkConfig(config: GameConfig): void {
  for (const [wrong, right] of Object.entries(MISSPELT))
    if (wrong in config) fail('unknown-key', `testScene's config has no key "${wrong}". Did you mean "${right}"?`);
  for (const one of 'scene' in config ? ([config.scene].flat() as unknown[]) : []) {
    expectArgument(isObjectLike(one), '"scene" must be a scene, its class, or a list of those', one);
    // Phaser would take such a scene for a plain object, and ignore its key and its settings.
    if (isFromSecondCopy(typeof one === 'function' ? one : one.constructor))
      fail('invalid-argument', `testScene cannot run ${show(one)}.`);
  }
}

/** A game's config with the plugin, and without what needs a browser. */
export function headlessConfig(config: GameConfig): GameConfig {
  checkConfig(config);
  const { type = Phaser.HEADLESS, scene = [], physics = { default: 'arcade' } } = config;
  return {
    banner: false,
    seed: ['phaser-entities'],
    ...config,
    physics: { default: ['arcade', 'matter'].find((engine) => engine in physics), ...physics },
    type: type === Phaser.HEADLESS ? type : Phaser.CANVAS,
    scene: Array.isArray(scene) && scene.length === 0 ? { key: 'main' } : scene,
    plugins: pluginsWithOurs(config),
    audio: { noAudio: true },
    autoFocus: false,
    // Phaser's other way goes through a Blob, whose size the stand-in for images cannot read.
    loader: { ...config.loader, imageLoadType: 'HTMLImageElement' },
  };
}
