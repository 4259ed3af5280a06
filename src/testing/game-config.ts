import { Phaser } from '../phaser.js';
import { EntitiesPlugin } from '../plugin/entities-plugin.js';

type GameConfig = Phaser.Types.Core.GameConfig;
type PluginEntry = Phaser.Types.Core.PluginObjectItem;

const PLUGIN: PluginEntry = { key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' };

const isOurs = ({ key, plugin }: PluginEntry): boolean =>
  key === PLUGIN.key || plugin === EntitiesPlugin || plugin?.prototype instanceof EntitiesPlugin;

/** Phaser takes a list in place of the object as the default plugins of every scene. */
function pluginsWithOurs(given: GameConfig['plugins'] = {}): Phaser.Types.Core.PluginObject {
  const plugins = (Array.isArray(given) ? { default: given } : given) as Phaser.Types.Core.PluginObject;
  const scene = plugins.scene ?? [];
  return { ...plugins, scene: scene.some(isOurs) ? scene : [...scene, PLUGIN] };
}

/** The property of a scene at which a game of this config has the plugin. */
export function mappingIn({ plugins }: GameConfig): string {
  return pluginsWithOurs(plugins).scene?.find(isOurs)?.mapping ?? 'entities';
}

/** A game's config with the plugin, and without what needs a browser. */
export function headlessConfig(config: GameConfig): GameConfig {
  const { type = Phaser.HEADLESS, scene = [] } = config;
  return {
    banner: false,
    physics: { default: 'arcade' },
    seed: ['phaser-entities'],
    ...config,
    type: type === Phaser.HEADLESS ? type : Phaser.CANVAS,
    scene: Array.isArray(scene) && scene.length === 0 ? { key: 'main' } : scene,
    plugins: pluginsWithOurs(config.plugins),
    audio: { noAudio: true },
    autoFocus: false,
    // Phaser's other way goes through object URLs, which jsdom lacks.
    loader: { ...config.loader, imageLoadType: 'HTMLImageElement' },
  };
}
