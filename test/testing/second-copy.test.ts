import * as Phaser from 'phaser';
import { Component, EntitiesPlugin, prefab } from '../../src';
import { testScene } from '../../src/testing';
import { Health } from '../support/components';
import { refusal, warnings } from '../support/reports';

const WORDS = ['from a second copy of Phaser', 'must import the same Phaser', 'phaser-entities/testing/setup'];
let Second;
jest.isolateModules(() => (Second = jest.requireActual('phaser')));

describe('a game of another Phaser', () => {
  let game, scene;
  beforeEach(async () => {
    const plugins = { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] };
    const config = { type: Second.HEADLESS, banner: false, autoFocus: false, audio: { noAudio: true }, plugins };
    game = new Second.Game({ ...config, physics: { default: 'arcade' }, scene: [{ key: 'main' }, { key: 'other' }] });
    await new Promise((resolve) => game.events.once('ready', resolve));
    scene = game.scene.getScene('main');
  });
  afterEach(() => {
    game.destroy(true);
    game.headlessStep(0, 0);
    Second.Plugins.PluginCache.remove('EntitiesPlugin');
  });

  test('gets one warning, and each refusal of its objects names the cause and the mend', () => {
    expect(warnings.splice(0)).toEqual([expect.stringMatching(WORDS.join('.*'))]);
    const { entities } = scene;
    refusal(() => entities.overlap(Health, scene.add.sprite(0, 0)), 'invalid-argument', 'Sprite', ...WORDS);
    refusal(() => entities.collide(Health, scene.physics.add.group()), 'invalid-argument', 'Group', ...WORDS);

    const Aim = Component.define('Aim', { state: { at: null } });
    entities.prefabs.add(prefab('aim', { create: () => ({ x: 0, y: 0 }), components: [Aim] }));
    entities.spawn('aim').getComponent(Aim).at = new Second.Math.Vector2();
    refusal(() => entities.snapshot(), 'unsaveable', 'Vector2', ...WORDS);
  });
});

test("a component that asks for another Phaser's class says so", async () => {
  const { scene, entities } = await testScene();
  const Walker = Component.define('Walker', { on: Second.GameObjects.Sprite });
  refusal(() => entities.add(scene.add.sprite(0, 0), [Walker]), 'wrong-target', ...WORDS);
});

test("a component that is given another Phaser's object says so", async () => {
  const { scene, entities } = await testScene();
  const Walker = Component.define('Walker', { on: Phaser.GameObjects.Sprite });
  refusal(() => entities.add(new Second.GameObjects.Sprite(scene, 0, 0), [Walker]), 'wrong-target', ...WORDS);
});

test("testScene refuses a scene that extends another Phaser's class", async () => {
  class Level extends Second.Scene {}
  await expect(testScene({ scene: Level })).rejects.toThrow(new RegExp(WORDS.join('.*')));
});

test('no class of the one Phaser, nor a subclass, is taken for a second copy', async () => {
  const { entities } = await testScene();
  const namespaces = [Phaser.GameObjects, Phaser.Physics.Arcade, Phaser.Physics.Matter, Phaser.Tilemaps, Phaser.Math];
  const classes = [...namespaces, Phaser.Tweens, Phaser.Cameras.Scene2D, Phaser]
    .flatMap(Object.values)
    .filter((member) => typeof member === 'function' && member.prototype)
    .flatMap((cls) => [cls, class Sub extends cls {}]);
  const messages = classes.map((cls) => refusal(() => entities.overlap(Health, cls), 'invalid-argument').message);
  expect([classes.length > 100, messages.filter((message) => message.includes('second copy'))]).toEqual([true, []]);
});
