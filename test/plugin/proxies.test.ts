import { effect, markRaw, reactive, ref, toRaw } from '@vue/reactivity';
import { EntityManager, GameObject, prefab } from '../../src';
import { component, Dead, Health, logging } from '../support/components';
import { startGame } from '../support/game';
import { refusal } from '../support/reports';

const wrappers = new WeakMap();
function deep(value) {
  if (typeof value !== 'object' || value === null || value instanceof Map || value instanceof Set) return value;
  if (!wrappers.has(value)) {
    const proxy = new Proxy(value, { get: (...args) => deep(Reflect.get(...args)) });
    wrappers.set(value, proxy).set(proxy, proxy);
  }
  return wrappers.get(value);
}
const vue = (value) => ref(value).value;

let scene, entities, step, log;
beforeEach(async () => {
  ({ scene, entities, step } = await startGame());
  log = [];
});
const sprite = () => scene.add.sprite(0, 0, 'box', 0);

describe.each([
  ["Vue's ref", vue],
  ['a hand-written deep Proxy', deep],
  ['a shallow Proxy', (value) => new Proxy(value, {})],
])('through %s', (_, wrap) => {
  test('a sprite has its components and their methods, and its destroy ends it', () => {
    const hero = entities.add(sprite(), [Health, logging('A', log, ['onUnbind'])]);
    const seen = wrap(hero);
    expect([seen === hero, seen.getComponent(Health) === hero.getComponent(Health)]).toEqual([false, true]);
    seen.damage(1);
    seen.addComponent(Dead);
    expect([hero.getComponent(Health).hp, entities.query(Dead).first === hero]).toEqual([99, true]);
    expect([entities.has(seen), entities.query(Dead).has(seen), entities.getId(seen)]).toEqual([true, true, 1]);
    seen.destroy();
    expect([log, entities.size, hero.scene, scene.children.length]).toEqual([['A.onUnbind'], 0, undefined, 0]);
  });

  test('a scene adds, spawns, pools, saves and removes', () => {
    const Foe = prefab('foe', { create: sprite, components: [Health], pool: 1 });
    const seen = wrap(scene).entities;
    entities.prefabs.add(Foe);
    const foe = seen.spawn(Foe, 1, 2).damage(3);
    seen.timeScale = 2;
    expect([seen.size, [...seen][0] === foe, entities.timeScale]).toEqual([1, true, 2]);
    const save = seen.snapshot();
    expect(seen.remove(wrap(foe))).toBe(true);
    step();
    seen.restore(save);
    expect([seen.query(Health).first === foe, foe.x, seen.find(Health).hp]).toEqual([true, 1, 97]);
    expect(wrap(new EntityManager()).add({}, [Health]).isDead()).toBe(false);
  });

  test('a component is disabled, enabled and removed', () => {
    const hero = entities.add(sprite(), [logging('A', log, ['update', 'onDisable'])]);
    const seen = wrap(hero.getComponent('A'));
    seen.enabled = false;
    step();
    seen.enabled = true;
    step();
    expect([hero.removeComponent(seen), seen.isBound, log]).toEqual([
      true,
      false,
      ['A.onDisable', 'A.update', 'A.onDisable'],
    ]);
  });

  test('a sprite that is first added through it is one entity either way', () => {
    const hero = sprite();
    entities.add(wrap(hero), [Health]);
    entities.add(hero, [Dead]);
    expect([entities.size, entities.query(Health, Dead).size]).toEqual([1, 1]);
    hero.destroy();
    expect([entities.size, hero.scene, scene.children.length]).toEqual([0, undefined, 0]);
  });
});

test("a scene's own queries, prefabs, scopes and rules work when Vue holds it", () => {
  const Foe = prefab('foe', { create: () => scene.physics.add.image(0, 0, 'box'), components: [Health], pool: 1 });
  const hero = entities.add(scene.physics.add.image(0, 0, 'box'), [Dead]);
  const kept = {
    hero,
    Foe,
    foes: entities.query(Health),
    weak: [Health.with({ max: 2 })],
    tag: hero.getComponent(Dead),
  };
  const seen = vue(Object.assign(scene, kept));
  const foe = seen.entities.spawn(seen.Foe, 0, 0, seen.weak);
  seen.entities.overlap(seen.hero, seen.foes, (a, b) => log.push(a === hero && b === foe));
  seen.tag.scope.after(40, () => log.push('timer'));
  step(5);
  expect([seen.foes.has(foe), foe.getComponent(Health).hp, log]).toEqual([true, 2, [true, 'timer']]);
});

test('an object made by a scene that Vue holds joins that scene, and a save points at an entity that Vue holds', () => {
  const Aims = component('Aims', {}, { state: { at: null } });
  const hero = GameObject.extend(toRaw(vue(scene).add.image(0, 0, 'box'))).setName('hero');
  const foe = entities.add(sprite().setName('foe'), [Aims]);
  foe.getComponent(Aims).at = vue(hero);
  entities.restore(entities.snapshot());
  expect([entities.has(hero), foe.getComponent(Aims).at === hero]).toEqual([true, true]);
});

test.each([
  ['an object that is no entity', (floor) => vue(floor)],
  ['an entity that was first added through Vue', (floor) => entities.add(vue(floor))],
  ['a group', (floor) => vue(scene.add.group([floor]))],
])('a rule takes %s from Vue', (_, sideOf) => {
  const floor = scene.physics.add.staticImage(0, 90, 'box');
  const hero = entities.add(scene.physics.add.image(0, 0, 'box'), [Dead]).setVelocityY(400);
  entities.collide(Dead, sideOf(floor), (_, other) => log.push(other === floor));
  step(40);
  expect([log, hero.body.bottom]).toEqual([[true], floor.body.top]);
});

test('an object that is first added as a Proxy is handed out as that, so Vue sees what components do to it', () => {
  const purse = reactive({ gold: 0 });
  effect(() => log.push(purse.gold));
  entities.add(purse, [Dead]).getComponent(Dead).entity.gold++;
  expect([log, entities.query(Dead).first === purse]).toEqual([[0, 1], true]);
});

test('an object literal cannot be reached through a Proxy, and the error gives the mend', () => {
  refusal(() => vue(entities.add({}, [Health])).getComponent(Health), 'invalid-target', 'markRaw');
  expect(vue(markRaw(entities.add({}, [Health]))).getComponent(Health).hp).toBe(100);
});

test('neither a copy nor an heir is taken for a Proxy', () => {
  const hero = entities.add(sprite(), [Health]);
  expect(entities.has(Object.create(hero))).toBe(false);
  expect(entities.remove(Object.create(Object.getPrototypeOf(hero), Object.getOwnPropertyDescriptors(hero)))).toBe(
    false,
  );
  refusal(() => hero.removeComponent(Object.assign(new Health(), hero.getComponent(Health))), 'invalid-component');
  refusal(() => hero.removeComponent({ ...hero.getComponent(Health) }), 'invalid-component');
});
