import { prefab, Prefabs } from '../../src';
import { component, Dead, Health } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal } from '../support/reports';

let scene, entities;
beforeEach(async () => ({ scene, entities } = await startGame()));

describe.each([
  ['a plain object that was removed', () => ({ name: 'again' }), undefined],
  ['a plain object that was kept', () => ({ name: 'again' }), { destroy: false }],
  ['a sprite that was kept', () => scene.add.sprite(0, 0, 'box').setName('again'), { destroy: false }],
])('%s, and then added', (_, create, options) => {
  test.each([true, false])('is an added entity, and no longer a spawn with save: %s', (save) => {
    Prefabs.add(prefab('thing', { create, components: [Dead], save }));
    const thing = entities.spawn('thing');
    entities.remove(thing, options);
    entities.add(thing, [Health]).damage(1);
    const snapshot = entities.snapshot();
    const [saved] = snapshot.entities;
    expect([entities.getPrefab(thing), saved.prefab, saved.removed]).toEqual([undefined, undefined, undefined]);
    entities.restore(snapshot);
    expect([entities.size, entities.has(thing), thing.getComponent(Health).hp]).toEqual([1, true, 99]);
  });
});

test('a list that changes after add changes no save', () => {
  const list = [Health];
  entities.add({ name: 'a' }, list);
  list.push(Dead);
  entities.add({ name: 'b' }, list);
  list.length = 0;
  const saved = entities.snapshot().entities;
  expect(saved.map(({ removed, components }) => [removed, components.map(({ name, added }) => added ?? name)])).toEqual(
    [
      [undefined, ['Health']],
      [undefined, ['Health', 'Dead']],
    ],
  );
});

test("a failed add leaves no trace of a hook's own add", () => {
  const hero = { name: 'hero' };
  const Fails = component('Fails', { onBind: () => boom(entities.add(hero, [Dead])) });
  refusal(() => entities.add(hero, [Fails]), 'hook-failed');
  entities.add(hero, [Health]);
  const [{ removed, components }] = entities.snapshot().entities;
  expect([removed, components.map(({ name, added }) => added ?? name)]).toEqual([undefined, ['Health']]);
});
