import { Phaser } from '../phaser.js';
import { EntitiesPlugin } from '../plugin/entities-plugin.js';
import { atEnd } from './lifetime.js';

type GameConfig = Phaser.Types.Core.GameConfig;
type PluginEntry = Phaser.Types.Core.PluginObjectItem;

const PLUGIN: PluginEntry = { key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' };

const isOurs = ({ key, plugin }: PluginEntry): boolean =>
  key === PLUGIN.key || plugin === EntitiesPlugin || plugin?.prototype instanceof EntitiesPlugin;

/** A config's plugins, with this library's. Phaser takes a list in place of the object as every scene's defaults. */
export function pluginsWithOurs({ plugins: given = {} }: GameConfig): Phaser.Types.Core.PluginObject {
  const plugins = (Array.isArray(given) ? { default: given } : given) as Phaser.Types.Core.PluginObject;
  const scene = plugins.scene ?? [];
  return { ...plugins, scene: scene.some(isOurs) ? scene : [...scene, PLUGIN] };
}

/** The property of a scene at which a game of this config has the plugin. */
export function mappingIn(config: GameConfig): string {
  return pluginsWithOurs(config).scene?.find(isOurs)?.mapping ?? 'entities';
}

/** Phaser's cache of scene plugins outlives a game, and would give the next one this game's class for the same key. */
export function keepPluginCache(config: GameConfig): void {
  const { PluginCache } = Phaser.Plugins;
  for (const { key } of pluginsWithOurs(config).scene ?? [])
    if (key && !PluginCache.hasCore(key)) atEnd(() => PluginCache.remove(key));
}

/** A headless game of Phaser 3.90 reads its config's global plugins before it can install them, and drops them. */
export function installGlobalPlugins(game: Phaser.Game, config: GameConfig): void {
  for (const { key, plugin, start, mapping, data } of pluginsWithOurs(config).global ?? [])
    if (key && plugin && !Phaser.Plugins.PluginCache.hasCustom(key))
      game.plugins.install(key, plugin, start, mapping, data);
}
