// Each of these tests runs twice, so that the second run meets whatever the first has left.
import * as Phaser from 'phaser';
import { prefab, Prefabs, Registry } from '../../src';
import { testScene } from '../../src/testing';
import { component, Health, logging } from '../support/components';
import { refusal } from '../support/reports';

const Grunt = prefab('grunt', { create: () => ({ x: 0, y: 0 }), components: ['Health'] });
Registry.add(Health);
Prefabs.add(Grunt);
Registry.addLoader((name) => name === 'Lazy' && component(name));

test.each([1, 2])('names from the top of a module stay, and those of a test go (%d)', async () => {
  expect([Registry.names(), Prefabs.names(), Prefabs.get('grunt')]).toEqual([['Health'], ['grunt'], Grunt]);
  refusal(() => Registry.newObject('Extra'), 'unknown-component');
  Registry.add(component('Early'));
  const create = () => Prefabs.addJSON({ brute: { extends: 'grunt', components: { Early: {}, Lazy: {} } } });
  const { entities } = await testScene({ scene: { create } });
  expect(entities.spawn('brute').getComponent('Lazy').getName()).toBe('Lazy');

  Registry.addLoader(component);
  Registry.remove('Health');
  Prefabs.remove('grunt');
  Prefabs.add(prefab('grunt', { create: () => ({}) }));
});

test.each([1, 2])('a plugin key serves another class in the next test (%d)', async () => {
  class Local extends Phaser.Plugins.ScenePlugin {}
  class Global extends Phaser.Plugins.BasePlugin {}
  const { scene } = await testScene({
    plugins: {
      scene: [{ key: 'Local', plugin: Local, mapping: 'local' }],
      global: [{ key: 'Global', plugin: Global, mapping: 'global' }],
    },
  });
  expect([scene.local instanceof Local, scene.global instanceof Global]).toEqual([true, true]);
});

describe('a game of a test', () => {
  const log = [];
  let earlier;
  beforeEach(() => {
    if (!earlier) return;
    expect([log.splice(0), document.querySelector('canvas')]).toEqual([['A.onUnbind'], null]);
    refusal(earlier.step, 'destroyed-target', 'ended with the test');
  });

  test.each([1, 2])('is destroyed when that ends (%d)', async () => {
    earlier = await testScene();
    earlier.entities.add({}, [logging('A', log, ['onUnbind'])]);
    expect(document.querySelectorAll('canvas')).toHaveLength(1);
  });
});

test('a game that the test destroys itself can still be stepped', async () => {
  const { game, entities, step } = await testScene();
  entities.add({}, [Health]);
  game.destroy(true);
  step(3);
  expect(entities.size).toBe(0);
});

describe('a game of beforeAll', () => {
  let shared;
  beforeAll(async () => (shared = await testScene()));

  test.each([1, 2])('outlasts each test, and the games of those (%d)', async () => {
    (await testScene()).step(100);
    const tweened = { value: 0 };
    shared.scene.tweens.add({ targets: tweened, value: 1, duration: 1000 });
    shared.step(31);
    expect(tweened.value).toBeCloseTo(0.5, 1);
    shared.entities.add({}, [component('Broken', { update: () => null.x })]);
    refusal(shared.step, 'hook-failed', 'Broken');
  });
});
