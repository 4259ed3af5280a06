// A save as this release writes it. Once released, every later one must pass this test with `format-2.json` unchanged.
import { readFileSync } from 'node:fs';
import { Component, prefab } from '../../src';
import { startGame } from '../support/game';
import { survivesMutation } from '../support/mutation';

const SAVE = readFileSync(`${__dirname}/format-2.json`, 'utf8');

const Shield = Component.define('Shield');
const Memory = Component.define('Memory', { state: { notes: null } });
class Knight extends Component.define('Knight') {
  onBind(entity) {
    entity.addComponent(Shield);
    this.scope.add((this.bar = this.scene.add.rectangle(0, 0, 9, 2)));
    this.scope.add(
      (this.squire = this.entities.add(this.scene.add.zone(0, 0, 1, 1).setDepth(2).setName('squire'), [Memory])),
    );
  }
}

async function startScene() {
  const game = await startGame();
  const { scene, entities } = game;
  entities.prefabs.add(
    prefab('knight', {
      create: () => scene.physics.add.sprite(0, 0, 'box', 0).setData({ key: 1 }),
      components: [Knight],
    }),
    prefab('sign', { create: () => scene.add.text(0, 0, '') }),
    prefab('star', { create: () => scene.add.star() }),
    prefab('cart', { create: () => Object.assign(scene.add.container(), { sign: entities.spawn('sign') }) }),
  );
  const layer = scene.add.layer().setName('sky').setDepth(1);
  scene.children.addAt(scene.make.image({ key: 'box' }, false), 0);
  const flag = entities.add(scene.add.image(0, 0, 'box'), [], { save: false });
  return { ...game, layer, flag };
}

test('a format 2 save opens whole', async () => {
  const { scene, entities, layer, flag } = await startScene();
  entities.restore(SAVE);
  const [knight, squire, sign, cart, star] = [...entities].filter((one) => one !== flag);
  const { anims, body } = knight;
  const { bar, squire: held } = knight.getComponent(Knight);

  expect([
    knight.name,
    knight.isCropped,
    knight.alphaTopRight,
    knight.data.getAll(),
    knight.checkComponent(Shield),
  ]).toEqual([7, true, 0.5, { gold: 2 }, false]);
  expect([
    anims.getName(),
    anims.forward,
    anims.repeat,
    anims.currentFrame.index,
    anims.nextAnim,
    anims.isPaused,
  ]).toEqual(['walk', false, 2, 3, 'spin', true]);
  expect([body.bounce.x, body.radius, body.checkCollision.up, body.velocity.x]).toEqual([0.5, 6, false, 30]);
  const { notes } = squire.getComponent(Memory);
  expect([held === squire, notes.self === notes, notes.master === knight]).toEqual([true, true, true]);
  expect([cart.sign === sign, sign.parentContainer === cart, cart.displayList === layer]).toEqual([true, true, true]);
  expect([sign.text, sign.style.fontFamily, sign.padding.left, star.points, star.displayList]).toEqual([
    'Hi',
    'serif',
    4,
    7,
    null,
  ]);
  scene.children.depthSort();
  expect([bar, knight, flag, layer].map((object) => scene.children.getIndex(object))).toEqual([1, 2, 3, 4]);
});

test('mutated saves restore, or leave the scene as it was and give an EntitiesError', async () => {
  const { entities } = await startScene();
  survivesMutation(JSON.parse(SAVE), (text) => {
    const before = entities.snapshot();
    try {
      entities.restore(text);
    } catch (error) {
      expect(entities.snapshot()).toEqual(before);
      throw error;
    }
  });
});
