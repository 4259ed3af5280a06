import { fail, show } from '../core/support/errors.js';
import { isFromSecondCopy } from '../objects/second-copy.js';
import { Phaser } from '../phaser.js';
import { pluginsWithOurs } from './plugins.js';

type GameConfig = Phaser.Types.Core.GameConfig;

/** A game's config with the plugin, and without what needs a browser. */
export function headlessConfig(config: GameConfig): GameConfig {
  const { type = Phaser.HEADLESS, scene = [] } = config;
  // Phaser would take such a scene for a plain object, and ignore its key and its settings.
  for (const one of [scene].flat() as unknown[]) {
    if (isFromSecondCopy(typeof one === 'function' ? one : one?.constructor))
      fail('invalid-argument', `testScene cannot run ${show(one)}.`);
  }
  return {
    banner: false,
    physics: { default: 'arcade' },
    seed: ['phaser-entities'],
    ...config,
    type: type === Phaser.HEADLESS ? type : Phaser.CANVAS,
    scene: Array.isArray(scene) && scene.length === 0 ? { key: 'main' } : scene,
    plugins: pluginsWithOurs(config),
    audio: { noAudio: true },
    autoFocus: false,
    // Phaser's other way goes through a Blob, whose size the stand-in for images cannot read.
    loader: { ...config.loader, imageLoadType: 'HTMLImageElement' },
  };
}
