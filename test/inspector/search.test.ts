import { Component, prefab } from '../../src';
import { SceneView } from '../../src/inspector/scene-view';
import { startGame } from '../support/game';

const Health = Component.define('Health');
const Armoured = Health.define('Armoured');

async function setUp() {
  const { scene, entities } = await startGame();
  const list = (text, limit = 50) => {
    const { rows, count } = SceneView.of(scene).search(text, limit);
    return [count, ...rows.map(({ entity, depth }) => '>'.repeat(depth) + entity.label)];
  };
  return { scene, entities, list };
}

test('the filter finds all that the list shows', async () => {
  const { scene, entities, list } = await setUp();
  entities.add(scene.add.sprite(0, 0, 'box').setName('Red Door'), [Health]);
  entities.spawn(prefab('grunt', { create: () => scene.add.image(0, 0, 'box'), components: [Armoured] }));
  for (let i = 0; i < 8; i++) entities.add({}, []);
  const [door, grunt] = ['#1 Red Door Sprite', '#2 grunt'];
  expect(['#10', '#1', 'sprite', ' red  DOOR ', grunt, 'grunt armoured', 'image'].map((text) => list(text))).toEqual([
    [1, '#10 object'],
    [1, door],
    [1, door],
    [1, door],
    [1, grunt],
    [1, grunt],
    [1, grunt],
  ]);
  expect([list('health'), list('object', 1), list('grunt door')]).toEqual([[2, door, grunt], [8, '#3 object'], [0]]);
});

test('children come under their parent, whichever is older, unless the filter leaves the parent out', async () => {
  const { scene, entities, list } = await setUp();
  const [gem, tree, sword, knight] = ['gem', 'tree', 'sword', 'knight'].map((name) =>
    entities.add(scene.add.image(0, 0, 'box').setName(name), name === 'knight' ? [] : [Health]),
  );
  entities.attach(gem, sword);
  entities.attach(sword, knight);
  const [a, b, c, d] = [gem, tree, sword, knight].map((one) => `#${entities.getId(one)} ${one.name} Image`);
  expect(list('')).toEqual([4, b, d, `>${c}`, `>>${a}`]);
  expect(list('', 3)).toEqual([4, b, d, `>${c}`]);
  expect(list('health')).toEqual([3, b, c, `>${a}`]);
});
