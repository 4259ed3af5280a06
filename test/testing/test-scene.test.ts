import * as Phaser from 'phaser';
import { EntitiesPlugin } from '../../src';
import { testScene } from '../../src/testing';
import { component, Health } from '../support/components';
import { expectError, refusal } from '../support/reports';

const rejection = (promise) => promise.then(undefined, (error) => error);

test('with no config there is a running scene with the plugin and Arcade physics, and no frame runs by itself', async () => {
  const { game, scene, entities } = await testScene();
  const update = jest.fn();
  entities.add(scene.physics.add.image(0, 0), [component('A', { update })]);
  game.loop.sleep();
  game.loop.wake();
  await new Promise((resolve) => setTimeout(resolve, 60));
  expect([scene.sys.isActive(), entities, update.mock.calls]).toEqual([true, scene.entities, []]);
});

test("a scene's own class gets its data, also at a restart", async () => {
  const seen = [];
  class Level extends Phaser.Scene {
    constructor() {
      super('level');
    }
    init(data) {
      seen.push(data.wave);
    }
    create() {
      this.entities.add({}, [Health]);
    }
  }
  const { scene, entities, restart } = await testScene({ scene: Level, data: { wave: 3 } });
  restart({ wave: 4 });
  expect([scene instanceof Level, seen, entities.size]).toEqual([true, [3, 4], 1]);
});

test('of several scenes the first is handed over, and all that run are stepped', async () => {
  const update = jest.fn();
  function create() {
    this.scene.launch('hud');
    this.sys.game.scene.bringToTop('level');
  }
  const { scene, step } = await testScene({
    scene: [{ key: 'level', create }, { key: 'hud', update }, { key: 'menu' }],
  });
  step(3);
  expect([scene.sys.settings.key, update.mock.calls.length, scene.scene.isActive('menu')]).toEqual(['level', 3, false]);
});

test("a game's own config works, with its physics, its plugins and its callbacks", async () => {
  class Other extends Phaser.Plugins.ScenePlugin {}
  const callbacks = { preBoot: jest.fn(), postBoot: jest.fn() };
  const { scene, entities, step } = await testScene({
    type: Phaser.WEBGL,
    parent: 'game',
    scale: { mode: Phaser.Scale.FIT, width: 320, height: 200 },
    physics: { default: 'matter', matter: { gravity: { x: 0, y: 1 } } },
    plugins: { scene: [{ key: 'Other', plugin: Other, mapping: 'other' }] },
    callbacks,
  });
  const ball = entities.add(scene.matter.add.image(0, 0));
  step(30);
  expect(ball.y).toBeGreaterThan(50);
  expect([scene.other instanceof Other, scene.scale.width]).toEqual([true, 320]);
  expect([callbacks.preBoot.mock.calls.length, callbacks.postBoot.mock.calls.length]).toEqual([1, 1]);
});

test('a config that lists the plugin gets it once, at its own mapping', async () => {
  const plugins = { scene: [{ key: 'Mine', plugin: EntitiesPlugin, mapping: 'things' }] };
  const { scene, entities } = await testScene({ plugins });
  expect([entities instanceof EntitiesPlugin, entities === scene.things, scene.entities]).toEqual([
    true,
    true,
    undefined,
  ]);
});

test('a scene that leaves the plugin out of its own list says so', async () => {
  const started = await testScene({ scene: { plugins: [] } });
  refusal(() => started.entities, 'no-scene', 'own list of plugins');
});

test('textures have their size and frames before preload, whose files of those keys are skipped', async () => {
  function preload() {
    this.load.image('wall', 'nowhere.png').spritesheet('hero', 'nowhere.png', { frameWidth: 1 });
  }
  const textures = {
    wall: { width: 30, height: 20 },
    hero: { width: 8, height: 12, frames: 3 },
    items: { width: 4, height: 4, frames: ['key', 'gem'] },
  };
  const { scene } = await testScene({ textures, scene: { preload } });
  const sizes = [['wall'], ['hero'], ['items', 'gem']].map((names) => scene.add.image(0, 0, ...names));
  expect(sizes.map(({ width, height }) => `${width}x${height}`)).toEqual(['30x20', '8x12', '4x4']);
  expect(scene.anims.generateFrameNumbers('hero').map(({ frame }) => frame)).toEqual([0, 1, 2]);
});

test('settings for an engine switch it on', async () => {
  const { scene } = await testScene({ physics: { arcade: { gravity: { x: 0, y: 9 } } } });
  expect(scene.physics.world.gravity.y).toBe(9);
});

test('text has a size, and a sound can be played', async () => {
  const { scene } = await testScene();
  scene.sound.play('jump');
  expect(scene.add.text(0, 0, 'four').width).toBe(32);
});

test('with the Canvas renderer, a Graphics can generate a texture', async () => {
  const { scene, step } = await testScene({ type: Phaser.CANVAS });
  scene.add.graphics().fillStyle(0xff0000).fillCircle(5, 5, 5).generateTexture('dot', 10, 10);
  step();
  expect(scene.add.image(0, 0, 'dot').width).toBe(10);
});

test("Phaser's random numbers are the same in each game", async () => {
  const draw = async () => (await testScene(), Phaser.Math.RND.integer());
  expect(await draw()).toBe(await draw());
});

test.each([
  [class extends Phaser.Scene {}, 'invalid-argument', '{ scene: Level }'],
  [null, 'invalid-argument', 'needs a config'],
  [{ textures: ['hero'] }, 'invalid-argument', 'sizes by key'],
  [{ textures: { hero: 16 } }, 'invalid-argument', 'textures / hero: '],
  [{ textures: { hero: { width: 16 } } }, 'invalid-argument', '"height"'],
  [{ textures: { hero: { width: 1, height: 1, frames: 0 } } }, 'invalid-argument', '"frames"'],
  [{ textures: { hero: { width: 1, height: 1, frame: 2 } } }, 'unknown-key', '"frames"'],
  [{ scenes: [] }, 'unknown-key', '"scene"'],
  [{ texture: {} }, 'unknown-key', '"textures"'],
  [{ scene: undefined }, 'invalid-argument', '"scene"'],
  [{ scene: ['level'] }, 'invalid-argument', '"level"'],
  [{ data: 3 }, 'invalid-argument', '"data"'],
])('a wrong config is refused (%#)', async (config, code, words) => {
  expectError(await rejection(testScene(config)), code, words);
});

test('wrong steps and waits are refused', async () => {
  const { step, until } = await testScene();
  for (const frames of [-1, 1.5, Infinity, '2']) refusal(() => step(frames), 'invalid-argument', 'number of frames');
  for (const delta of [-1, NaN]) refusal(() => step(1, delta), 'invalid-argument', 'delta');
  expectError(await rejection(until(true)), 'invalid-argument', 'a function');
  const hasWon = false;
  expectError(await rejection(until(() => hasWon, 3)), 'limit-exceeded', '3 frames', 'hasWon');
  expectError(await rejection(until(async () => hasWon, 3)), 'limit-exceeded');
});
