import { fail } from '../core/support/errors.js';
import { Phaser, pluginsOf } from '../phaser.js';
import { Clock } from './clock.js';
import { keepError, throwCaught, trapErrors } from './error-trap.js';
import { atEnd } from './lifetime.js';
import { installGlobalPlugins, keepPluginCache } from './plugins.js';
import { requireRunner } from './runner.js';
import { giveRoom } from './screen.js';
import { addTextures } from './textures.js';
import type { TestTexture } from './types.js';

/** The pauses come to a few seconds, so that the message arrives before a runner's own time limit. */
const MOST_PAUSES = 2500;

/** A headless game, from its boot to the end of its test. */
export class TestGame {
  readonly game: Phaser.Game;
  /** This settles once Phaser has started the first scenes, or failed to. */
  readonly booted: Promise<void>;
  /** The scene that Phaser started first, which may since have moved in the game's list. */
  firstScene: Phaser.Scene | undefined;
  private readonly clock: Clock;
  private isDestroyed: boolean = false;
  private isOver: boolean = false;

  constructor(config: Phaser.Types.Core.GameConfig, textures: Readonly<Record<string, TestTexture>>, data?: object) {
    trapErrors();
    keepPluginCache(config);
    this.clock = new Clock();
    let onBooted: () => void;
    this.booted = new Promise((resolve) => (onBooted = resolve));
    const preBoot = (game: Phaser.Game): void => {
      this.clock.takeOver(game);
      giveRoom(game);
      this.endWithTest(game);
      catchLateCreate(game.scene);
      game.events.once('boot', () => installGlobalPlugins(game, config));
      this.watchFirstStart(game.scene, data);
      // The game's own listener comes next, and starts the scenes.
      game.textures.once('ready', () => {
        onBooted();
        addTextures(game, textures);
      });
      config.callbacks?.preBoot?.(game);
    };
    this.game = new Phaser.Game({ ...config, callbacks: { ...config.callbacks, preBoot } });
  }

  /** Waits until no scene is loading, and runs no frame meanwhile. */
  async finishLoading(): Promise<void> {
    for (let pauses = 0; !this.isOver; pauses++) {
      const loaders = this.game.scene.scenes
        .filter(({ sys }) => sys.settings.status === Phaser.Scenes.LOADING)
        .flatMap((scene) => pluginsOf(scene).load ?? []);
      if (loaders.length === 0) return;
      if (pauses === MOST_PAUSES) refuseToWait(loaders);
      // A loader begins its further files only in its scene's update.
      for (const loader of loaders) loader.update();
      await requireRunner().pause();
      throwCaught();
    }
  }

  runFrame(delta: number): void {
    if (this.isOver) {
      const mend = 'Call testScene in each test or in beforeEach, and await until.';
      fail('destroyed-target', `This game ended with the test that made it. ${mend}`);
    }
    try {
      if (!this.isDestroyed) this.clock.runFrame(this.game, delta);
    } catch (error) {
      keepError(error);
    }
    throwCaught();
  }

  /** Phaser's config has no key for the first scene's data, so it is handed over as Phaser starts that scene. */
  private watchFirstStart(scenes: Phaser.Scenes.SceneManager, data: object | undefined): void {
    const { start } = scenes;
    scenes.start = (key, given) => {
      if (!scenes.isBooted) return start.call(scenes, key, given);
      Reflect.deleteProperty(scenes, 'start');
      this.firstScene = scenes.getScene(key);
      return start.call(scenes, key, data ?? given);
    };
  }

  private endWithTest(game: Phaser.Game): void {
    game.events.once('destroy', () => (this.isDestroyed = true));
    atEnd(() => {
      this.isOver = true;
      if (this.isDestroyed) return;
      try {
        game.destroy(true);
        game.headlessStep(0, 0);
      } catch (error) {
        game.canvas?.remove();
        Phaser.Plugins.PluginCache.destroyCustomPlugins();
        // Phaser may fail to destroy a game whose boot threw, and the test has had that error already.
        if (game.isRunning) throw error;
      }
    });
  }
}

/** A `create` that follows a load may run inside a promise, where what it throws would not reach the test. */
function catchLateCreate(scenes: Phaser.Scenes.SceneManager): void {
  for (const name of ['loadComplete', 'payloadComplete']) {
    const original = Reflect.get(scenes, name) as (loader: unknown) => void;
    Reflect.set(scenes, name, (loader: unknown): void => {
      try {
        original.call(scenes, loader);
      } catch (error) {
        keepError(error);
      }
    });
  }
}

function refuseToWait(loaders: readonly Phaser.Loader.LoaderPlugin[]): never {
  // These sets are Phaser's own in version 3, and native in version 4.
  const filesIn = (set: object): Phaser.Loader.File[] =>
    set instanceof Set ? [...set] : (set as Phaser.Structs.Set<Phaser.Loader.File>).entries;
  const files = loaders.flatMap(({ inflight, queue }) => [...filesIn(inflight), ...filesIn(queue)]);
  const names = files.map(({ type, key }) => `${type} "${key}"`).join(', ');
  const mend = 'Leave that out in tests, or pass waitForLoad: false and wait with until.';
  return fail('load-failed', `The scene's preload did not finish. It still waits for ${names}. ${mend}`);
}
