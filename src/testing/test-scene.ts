import { expectArgument, fail } from '../core/support/errors.js';
import { isPlain } from '../core/support/values.js';
import type { EntitiesPlugin } from '../plugin/entities-plugin.js';
import { throwCaught } from './error-trap.js';
import { headlessConfig } from './game-config.js';
import { beforeEachTest } from './lifetime.js';
import { mappingIn } from './plugins.js';
import { requireRunner } from './runner.js';
import { keepSharedNames } from './shared-names.js';
import { TestGame } from './test-game.js';
import { checkTextures } from './textures.js';
import type { TestScene, TestSceneConfig } from './types.js';

const FRAME = 1000 / 60;

beforeEachTest(keepSharedNames);

const isWhole = (value: number): boolean => Number.isInteger(value) && value >= 0;

/**
 * Boots a real headless game with the plugin, and resolves once its first scene has run `create`. No frame runs until
 * `step` is called, and the game is destroyed when the test ends.
 *
 * @example
 * const { scene, entities, step } = await testScene({ textures: { hero: { width: 16, height: 16, frames: 4 } } });
 * const hero = entities.add(scene.physics.add.sprite(0, 0, 'hero'), [Mover]);
 * step(60);
 */
export async function testScene<S extends Phaser.Scene = Phaser.Scene>(
  config: TestSceneConfig<S> = {},
): Promise<TestScene<S>> {
  expectArgument(isPlain(config as unknown), 'testScene needs a config, such as { scene: Level }', config);
  const { textures = {}, data, waitForLoad = true, ...rest } = config;
  checkTextures(textures);
  expectArgument(data === undefined || typeof data === 'object', '"data" must be an object', data);
  const gameConfig = headlessConfig(rest as Phaser.Types.Core.GameConfig);

  const running = new TestGame(gameConfig, textures, data);
  const { game } = running;
  await running.booted;
  throwCaught();
  if (waitForLoad) await running.finishLoading();
  const scene = running.firstScene as S;

  const step = (frames: number = 1, delta: number = FRAME): void => {
    expectArgument(isWhole(frames), 'step needs a whole number of frames', frames);
    expectArgument(Number.isFinite(delta) && delta >= 0, "A frame's delta must be 0 or more milliseconds", delta);
    throwCaught();
    for (let frame = 0; frame < frames; frame++) running.runFrame(delta);
  };

  return {
    game,
    scene,
    step,
    get entities(): EntitiesPlugin {
      const mend =
        "A scene that has its own list of plugins must name the plugin's key there, such as 'EntitiesPlugin'.";
      const plugin = Reflect.get(scene, mappingIn(gameConfig)) as EntitiesPlugin | undefined;
      return plugin ?? fail('no-scene', `The scene has no entities. ${mend}`);
    },
    restart(restartData) {
      scene.sys.scenePlugin.restart(restartData);
      step();
    },
    async until(test, maxFrames = 2000) {
      expectArgument(typeof test === 'function', 'until needs a function', test);
      expectArgument(isWhole(maxFrames), 'until needs a whole number of frames', maxFrames);
      for (let frames = 0; !(await test()); frames++) {
        if (frames === maxFrames) fail('limit-exceeded', `After ${maxFrames} frames this still did not hold: ${test}`);
        await requireRunner().pause();
        step();
      }
    },
  };
}
