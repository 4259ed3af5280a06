import { prefab } from '../../src';
import { swap } from '../../src/hot';
import { startStage } from '../support/behaviour';
import { define } from './versions';

const make = (key, components, more = {}, texture = 'box') =>
  prefab(key, { create: (scene) => scene.physics.add.sprite(0, 0, texture), components, ...more });
const stats = () => define('Stats', { props: { max: 1, speed: 1 }, state: { hp: 0 } });

test('a swapped prefab serves later spawns by either version and by key, and empties its pool', async () => {
  const { entities, step } = await startStage();
  const [Old, Next] = [make('foe', [], { pool: 5 }), make('foe', [], { pool: 5 }, 'other')];
  entities.prefabs.add(Old);
  const [idle, live] = [entities.spawn(Old), entities.spawn(Old)];
  entities.remove(idle);
  swap(Old, Next);
  entities.prefabs.add(Old, Next);
  entities.remove(live);
  step();
  expect([idle.scene, live.scene]).toEqual([undefined, undefined]);
  const spawns = [Old, Next, 'foe', Next.variant('big')].map((one) => entities.spawn(one));
  expect(spawns.map(({ texture }) => texture.key)).toEqual(Array(4).fill('other'));
  entities.remove(spawns[0]);
  step();
  expect(entities.spawn(Next)).toBe(spawns[0]);
});

test('its edited props reach live entities that had not changed them, those of variants too', async () => {
  const { entities, save } = await startStage();
  const Stats = stats();
  const Old = make('foe', [Stats.with({ max: 3, speed: 2 })]);
  const Fast = Old.variant('fast', { components: [Stats.with({ speed: 9 })] });
  entities.prefabs.add(Old, Fast);
  entities.prefabs.addJSON({ big: { extends: 'foe', components: { Stats: { max: 50 } } } });
  const lives = [Old, Old, Fast, 'big'].map((one) => entities.spawn(one, 30, 40).getComponent(Stats));
  Object.assign(lives[1], { max: 4, hp: 2 });
  swap(Old, make('foe', [Stats.with({ max: 6 })], {}, 'other'));
  const seen = () =>
    Array.from(entities.query(Stats), (one) => one.getComponent(Stats)).map((one) => [
      one.max,
      one.speed,
      one.hp,
      one.entity.x,
    ]);
  const wanted = [
    [6, 1, 0, 30],
    [4, 1, 2, 30],
    [6, 9, 0, 30],
    [50, 1, 0, 30],
  ];
  expect(seen()).toEqual(wanted);
  entities.restore(save());
  expect(seen()).toEqual(wanted);
  expect(entities.spawn('big').texture.key).toBe('other');
});

test('live entities gain and lose its components, and those whose props are the same are left alone', async () => {
  const { entities, log, save } = await startStage();
  const [Stats, Lost, Removed] = [stats(), define('Lost'), define('Removed')];
  const Calm = define('Calm', {}, { onUnbind: () => log.push('unbind') });
  class Tough extends Lost.define('Tough') {}
  const Old = make('foe', [Calm, Lost, Removed]);
  entities.prefabs.add(Old);
  const foe = entities.spawn(Old);
  foe.removeComponent(Removed);
  swap(Old, make('foe', [Calm, Removed, Stats.with({ max: 4 }), Tough]));
  const names = (entity) => entities.getComponents(entity).map((one) => one.getName());
  expect([names(foe), foe.getComponent(Stats).max, log]).toEqual([['Calm', 'Stats', 'Tough'], 4, []]);
  entities.restore(save());
  expect(Array.from(entities, names)).toEqual([['Calm', 'Stats', 'Tough']]);
});

test('live entities gain, lose and move its children', async () => {
  const { entities, step } = await startStage();
  const Part = make('part', []);
  const Old = make('knight', [], { children: { sword: Part.at(10, 0), shield: Part.at(-5, 0), hat: Part } });
  const knight = entities.spawn(Old, 100, 0);
  const [sword, shield] = entities.getChildren(knight);
  entities.getLink(shield).x = -7;
  swap(Old, make('knight', [], { children: { sword: Part.at(20, 0), shield: Part.at(-9, 0), bar: Part.at(1, 0) } }));
  step();
  const children = entities.getChildren(knight);
  expect(children.map(({ name, x }) => `${name} ${x}`)).toEqual(['sword 120', 'shield 93', 'bar 101']);
  expect([children[0] === sword, entities.size]).toEqual([true, 4]);
  swap(Part, make('part', [], {}, 'other'));
  expect(entities.getChildren(entities.spawn(Old))[0].texture.key).toBe('other');
});
