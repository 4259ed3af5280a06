// Tells the core's types about Phaser, and Phaser's about the plugin.
import type { EntitiesPlugin } from './entities-plugin.js';

type TweenConfig = Phaser.Types.Tweens.TweenBuilderConfig;

type XHRSettings = Partial<Phaser.Types.Loader.XHRSettingsObject>;

interface ComponentFileConfig {
  /** The component's name. */
  key: string;
}

interface TiledFileConfig {
  key: string;
  /** The map's address, or its JSON. By default it is the key with the extension. */
  url?: string | object;
  /** The default is `json`. */
  extension?: string;
  /** These also serve the templates and tilesets that are on the map's host. */
  xhrSettings?: XHRSettings;
}

declare module '../core/types.js' {
  interface Environment {
    scene: Phaser.Scene;
    entities: EntitiesPlugin;
    spawn: EntitiesPlugin['spawn'];
    animation: string | Phaser.Animations.Animation | Phaser.Types.Animations.PlayAnimationConfig;
    tween: Phaser.Tweens.Tween;
    // Phaser 3.90's config type is an intersection with an index signature, which `Omit` would flatten.
    tweenConfig: Partial<TweenConfig> & Record<string, unknown>;
  }
}

declare global {
  namespace Phaser {
    interface Scene {
      /** The scene's entities, where `EntitiesPlugin` is installed with `mapping: 'entities'`. */
      entities: EntitiesPlugin;
    }

    namespace Loader {
      interface LoaderPlugin {
        /** Loads components and their dependencies through the registry's loaders, as part of the progress. */
        components(...names: (string | ComponentFileConfig | readonly (string | ComponentFileConfig)[])[]): this;
        /** Loads a Tiled JSON map with its templates and external tilesets, for `spawnTiledObjects`. */
        tiledObjects(
          key: string | TiledFileConfig | readonly (string | TiledFileConfig)[],
          url?: string | object,
          xhrSettings?: XHRSettings,
        ): this;
      }
    }
  }
}
