// Players keep their saves. Every release must pass this test with this file and `format-1.json` unchanged.
import { readFileSync } from 'node:fs';
import * as Phaser from 'phaser';
import { Component, prefab } from '../../src';
import { startGame } from '../support/game';
import { survivesMutation } from '../support/mutation';

const SAVE = readFileSync(`${__dirname}/format-1.json`, 'utf8');

class Life extends Component.define('Life', { props: { max: 10 }, state: { hp: 0 } }) {
  onBind() {
    this.hp = this.max;
  }
}
const Mind = Component.define('Mind', { props: { leader: null, onThought: null }, state: { notes: null } });
const Purse = Component.define('Purse', {
  version: 2,
  state: { cents: 0 },
  migrate: ({ coins }, from) => ({ cents: coins * 100 + from }),
});
const Shell = Component.define('Shell');

async function startScene() {
  const game = await startGame();
  const { scene, entities } = game;
  entities.registry.add(Purse);
  entities.prefabs.add(
    prefab('grunt', {
      create: () => scene.physics.add.sprite(0, 0, 'box', 0),
      components: [Life.with({ max: 3 }), Mind, Shell],
    }),
    prefab('sign', { create: () => scene.add.text(0, 0, '') }),
    prefab('disc', { create: () => scene.add.circle(0, 0, 1) }),
    prefab('gate', { create: () => scene.physics.add.existing(scene.add.zone(0, 0, 1, 1), true) }),
    prefab('cart', { create: () => scene.add.container() }),
    prefab('belt', { create: () => scene.add.tileSprite(0, 0, 8, 8, 'box', 0) }),
  );
  const floor = scene.add.image(0, 0, 'box');
  const hero = entities.add(scene.physics.add.image(0, 0, 'box', 0).setName('hero'), [
    Life,
    Mind.with({ onThought: startScene }),
  ]);
  return { ...game, hero, floor };
}

test('a format 1 save opens whole', async () => {
  const { scene, entities, hero, floor } = await startScene();
  entities.restore(SAVE);
  const [grunt, second, sign, disc, gate, belt, cart] = entities;

  expect([entities.size, second === hero, entities.getPrefab(grunt)]).toEqual([7, true, 'grunt']);
  expect(grunt).toMatchObject({
    name: 'gus',
    state: 'angry',
    x: 10,
    y: 20,
    rotation: 0.5,
    scaleX: 2,
    scaleY: 3,
    originX: 0,
    originY: 1,
    depth: 4,
    alpha: 0.5,
  });
  expect(grunt).toMatchObject({
    flipX: true,
    flipY: true,
    blendMode: 1,
    scrollFactorX: 0.5,
    scrollFactorY: 0.25,
    tintTopLeft: 1,
    tintTopRight: 2,
    tintBottomLeft: 3,
    tintBottomRight: 4,
  });
  expect([grunt.texture.key, grunt.frame.name, grunt.anims.getName(), grunt.anims.isPlaying]).toEqual([
    'other',
    2,
    'spin',
    true,
  ]);
  expect([grunt.body.velocity.x, grunt.body.velocity.y, grunt.body.angularVelocity, grunt.getData('loot')]).toEqual([
    30,
    -40,
    5,
    ['gem'],
  ]);
  expect(entities.getComponents(grunt).map((one) => [one.getName(), one.enabled])).toEqual([
    ['Life', true],
    ['Mind', false],
    ['Purse', true],
  ]);
  expect([grunt.getComponent(Life).max, grunt.getComponent(Life).hp, grunt.getComponent(Purse).cents]).toEqual([
    7, 2, 501,
  ]);

  const { leader, notes } = grunt.getComponent(Mind);
  expect([leader === hero, notes.fears === hero.getComponent(Life), notes.seen.get(hero), notes.lost]).toEqual([
    true,
    true,
    'today',
    null,
  ]);
  expect(notes.numbers).toEqual([NaN, Infinity, -Infinity, -0, undefined]);
  expect([notes.tags, notes.home, notes.prices]).toEqual([new Set(['a']), new Phaser.Math.Vector2(1, 2), { $5: true }]);
  expect([notes.ring.self === notes.ring, hero.getComponent(Mind).notes === notes.ring]).toEqual([true, true]);

  expect([
    hero.x,
    hero.active,
    hero.visible,
    hero.body.enable,
    hero.getComponent(Life).hp,
    hero.getComponent(Mind).onThought,
  ]).toEqual([-5, false, false, false, 9, startScene]);
  expect([sign.text, sign.style.color, sign.style.fontSize, sign.parentContainer === cart]).toEqual([
    'Keep out',
    '#ff0000',
    '20px',
    true,
  ]);
  expect([hero, floor, grunt, disc, gate, belt, cart].map((object) => scene.children.getIndex(object))).toEqual([
    0, 1, 2, 3, 4, 5, 6,
  ]);
  expect(disc).toMatchObject({
    radius: 6,
    isFilled: true,
    fillColor: 0xff00,
    fillAlpha: 0.5,
    isStroked: true,
    strokeColor: 0xff,
    strokeAlpha: 0.25,
    lineWidth: 2,
  });
  expect([gate.width, gate.height, gate.body.x, gate.body.width]).toEqual([30, 40, 85, 30]);
  expect([belt.tilePositionX, belt.tilePositionY, (belt.displayFrame ?? belt.frame).name]).toEqual([3, 4, 3]);
  expect(entities.snapshot().unstepped).toBe(5);
});

test('mutated saves restore, or leave the scene as it was and give an EntitiesError', async () => {
  const { entities } = await startScene();
  survivesMutation(JSON.parse(SAVE), (text) => {
    const before = [...entities];
    try {
      entities.restore(text);
    } catch (error) {
      expect([entities.size, before.every((entity) => entities.has(entity))]).toEqual([before.length, true]);
      throw error;
    }
    if (![...entities].some(({ name }) => name === 'hero')) entities.add({ name: 'hero' }, [Life, Mind]);
  });
});
