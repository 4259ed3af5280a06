// A load plans the components of a prefab's entities once, where they agree.
import { Component, prefab, Registry } from '../../src';
import { startGame } from '../support/game';

class Route extends Component.define('Route', { props: { stops: [] } }) {}
class Armour extends Component.define('Armour') {}
class Burning extends Component.define('Burning') {}

async function setUp(count) {
  const { entities } = await startGame();
  Registry.add(Burning);
  const components = [Route.with({ stops: [1, 2] }), Armour];
  entities.prefabs.add(prefab('foe', { create: (scene) => scene.add.image(0, 0, 'box'), components }));
  const foes = Array.from({ length: count }, () => entities.spawn('foe'));
  const reload = () => (entities.restore(entities.snapshot()), [...entities.query(Route)]);
  return { foes, reload };
}

test('each gets its own copy of the props that the prefab gives', async () => {
  const { reload } = await setUp(3);
  reload()[0].getComponent(Route).stops.push(3);
  expect(reload().map((foe) => foe.getComponent(Route).stops)).toEqual([
    [1, 2, 3],
    [1, 2],
    [1, 2],
  ]);
});

test('each keeps the components that it had gained or lost', async () => {
  const { foes, reload } = await setUp(5);
  foes[1].removeComponent(Armour);
  foes[2].removeComponent(Armour);
  foes[2].addComponent(Burning);
  foes[4].addComponent(Burning);
  const kinds = reload().map((foe) => [Armour, Burning].map((cls) => Number(foe.checkComponent(cls))).join(''));
  expect(kinds).toEqual(['10', '00', '01', '10', '11']);
});
