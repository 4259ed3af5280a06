import { Component, prefab, Prefabs } from '../../src';
import { Armored, component, Dead, Health, Poison } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal } from '../support/reports';

let scene, entities, step, restart, log;
beforeEach(async () => {
  ({ scene, entities, step, restart } = await startGame());
  log = [];
});
const create = (scene) => scene.physics.add.sprite(1, 2, 'box');

test('props merge key by key: default, prefab, variant, call', () => {
  const Stats = Component.define('Stats', { props: { a: 0, b: 0, c: 0, d: 0 } });
  const Base = prefab('base', { create, components: [Stats.with({ b: 1, c: 1, d: 1 })] });
  const entity = entities.spawn(Base.variant('big', { components: [Stats.with({ c: 2, d: 2 })] }), 0, 0, [
    Stats.with({ d: 3 }),
  ]);
  expect(entity.getComponent(Stats)).toMatchObject({ a: 0, b: 1, c: 2, d: 3 });
  expect([entities.getPrefab(entity), entities.getPrefab(entities.add({}))]).toEqual(['big', undefined]);
});

test("a variant's subclass takes the place of the base, with its props", () => {
  const Brute = prefab('grunt', { create, components: [Poison, Health.with({ max: 3 })] }).variant('brute', {
    components: [Armored],
  });
  expect(entities.getComponents(entities.spawn(Brute)).map((one) => [one.getName(), one.hp])).toEqual([
    ['Armored', 3],
    ['Poison', undefined],
  ]);
});

test("a prefab's props are copied for each spawn, and the call's are not", () => {
  const Bag = Component.define('Bag', { props: { own: [], given: [] } });
  const Mule = prefab('mule', { create, components: [Bag.with({ own: [{ n: 1 }] })] });
  const given = [];
  entities.spawn(Mule).getComponent(Bag).own[0].n = 2;
  const bag = entities.spawn(Mule, 0, 0, [Bag.with({ given })]).getComponent(Bag);
  expect([bag.own, bag.given === given]).toEqual([[{ n: 1 }], true]);
});

test.each(['sprite', 'staticSprite'])('a %s and its body are in position before any onBind', (kind) => {
  const A = component('A', {
    onBind: (target) => log.push(target.x, target.y, target.body.x, target.body.width, entities.getPrefab(target)),
  });
  const create = (scene) => scene.physics.add[kind](5, 5, 'box', 0).setBodySize(8, 8);
  entities.spawn(prefab('a', { create, components: [A] }), 100, 200);
  expect(log).toEqual([100, 200, 96, 8, 'a']);
  if (kind === 'staticSprite') expect(scene.physics.overlapRect(99, 199, 2, 2, false, true)).toHaveLength(1);
});

test('a spawn in the middle of a frame is not moved twice', () => {
  let spawned;
  entities.add(create(scene), [
    component('A', { update: () => (spawned ??= entities.spawn(prefab('a', { create }), 100, 200)) }),
  ]);
  step(2);
  expect([spawned.x, spawned.y, entities.spawn(prefab('b', { create })).y]).toEqual([100, 200, 2]);
});

test("keys are the scene's first, then shared, and the scene's go at shutdown", () => {
  const [shared, own] = [prefab('foe', { create }), prefab('foe', { create, components: [Dead] })];
  Prefabs.add(shared, shared);
  entities.prefabs.add(own);
  expect(entities.spawn('foe').checkComponent(Dead)).toBe(true);
  refusal(() => Prefabs.add(prefab('other', { create }), own), 'name-taken', 'foe');
  refusal(() => entities.spawn('fo'), 'unknown-prefab', 'Did you mean "foe"?');
  restart();
  expect([entities.prefabs.get('foe'), Prefabs.names()]).toEqual([shared, ['foe']]);
});

test.each([
  ['an unknown component', { create, components: ['Nope'] }, 'unknown-component'],
  [
    'an onBind that throws',
    { create, pool: 1, components: [Health, component('Bad', { onBind: boom })] },
    'hook-failed',
  ],
  ['a create that throws', { create: (scene) => boom(create(scene)) }, 'spawn-failed'],
  ['a create that returns nothing', { create: (scene) => void create(scene) }, 'spawn-failed'],
])('a spawn with %s leaves no object on the stage', (_, spec, code) => {
  refusal(() => entities.spawn(prefab('bad', spec), 0, 0), code);
  step();
  expect([scene.children.length, entities.size, scene.physics.world.bodies.size]).toEqual([0, 0, 0]);
});

test('bad arguments are refused', () => {
  refusal(() => prefab('a', {}), 'invalid-argument', '"create"');
  refusal(() => prefab('a', { create, pol: 1 }), 'unknown-key', '"pool"');
  refusal(() => prefab('a', { create, pool: -1 }), 'invalid-argument', '"pool"');
  refusal(() => prefab('a', { create, components: [new Health()] }), 'invalid-component', 'instance');
  refusal(() => entities.spawn(prefab('a', { create }), [Health]), 'invalid-argument', 'x and y');
  refusal(() => entities.prewarm(prefab('a', { create }), 5), 'invalid-argument', 'pool: 5');
  expect(scene.children.length).toBe(0);
});

test('two components find each other in start: by hand, prefab, pool or restore', () => {
  const [Left, Right] = [
    ['Left', 'Right'],
    ['Right', 'Left'],
  ].map(([name, other]) =>
    component(name, {
      start() {
        log.push(this.entity.getComponent(other).isBound);
      },
    }),
  );
  const Pair = prefab('pair', { create, components: [Left, Right], pool: 1 });
  Prefabs.add(Pair);
  entities.add({}, [Left, Right]);
  const first = entities.spawn(Pair);
  step();
  entities.remove(first);
  step();
  expect(entities.spawn(Pair)).toBe(first);
  step();
  entities.restore(entities.snapshot());
  step();
  expect(log).toEqual(Array(8).fill(true));
});
