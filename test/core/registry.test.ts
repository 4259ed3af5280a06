import { Component, EntityManager, Registry } from '../../src/core';
import { component, Dead, Health, Poison } from '../support/components';
import { boom, expectError, refusal } from '../support/reports';

let entities, registry;
beforeEach(() => ({ registry } = entities = new EntityManager()));
afterEach(() => Registry.names().forEach((name) => Registry.remove(name)));
const rejection = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

test('add, look up and remove', () => {
  Registry.add(Health);
  Registry.add(Health);
  Registry.add(Health, 'HP');
  expect([Registry.exists('HP'), Registry.get('Health'), Registry.names()]).toEqual([true, Health, ['Health', 'HP']]);
  const entity = entities.add({}, ['HP']);
  Registry.remove('HP');
  expect(entity.getComponent(Health).isBound).toBe(true);
  refusal(() => Registry.remove('HP'), 'unknown-component');
  refusal(() => Registry.add(Poison, 'Health'), 'name-taken', 'Health');
  refusal(() => Registry.add(Date), 'invalid-component');
  refusal(() => Registry.add(class Spin extends Component {}), 'invalid-argument', "add(cls, 'Name')");
});

test("a manager's own is looked in first", () => {
  const Other = component('Health');
  Registry.add(Health);
  Registry.add(Dead);
  registry.add(Other);
  expect([registry.get('Health'), registry.get('Dead'), Registry.get('Health')]).toEqual([Other, Dead, Health]);
  expect(registry.names()).toEqual(['Health', 'Dead']);
  refusal(() => registry.remove('Dead'), 'unknown-component', 'shared');
});

test('newObject makes an unbound instance', () => {
  registry.addLoader((name) => (name === 'Health' ? Health : undefined));
  expect(registry.newObject('Health', { max: 3 })).toMatchObject({ max: 3, isBound: false });
  refusal(() => registry.newObject('Health', { mx: 3 }), 'unknown-prop');
  refusal(() => registry.newObject('Mana'), 'unknown-component', 'Registry.add');
});

test.each([[Health], [{ default: Health }], [{ Health, Poison }], [{ minified: Health, default: Poison }]])(
  'a synchronous loader serves an add at once',
  (module) => {
    const loader = jest.fn(() => module);
    registry.addLoader(loader);
    const entity = entities.add({});
    expect([entity.getComponent('Health'), registry.exists('Health'), entities.query('Health').size]).toEqual([
      undefined,
      false,
      0,
    ]);
    expect(loader).not.toHaveBeenCalled();
    expect(entity.addComponent('Health')).toBeInstanceOf(Health);
    entities.add({}, ['Health']);
    expect(loader).toHaveBeenCalledTimes(1);
  },
);

test('a loader can be removed', () => {
  Registry.addLoader(() => Health)();
  refusal(() => entities.add({}, ['Health']), 'unknown-component');
});

test('a load error is not swallowed', async () => {
  registry.addLoader((name) =>
    name === 'Now' ? boom() : name === 'Later' ? Promise.reject(new Error('boom')) : { other: 1 },
  );
  expect(refusal(() => entities.add({}, ['Now']), 'load-failed', 'Now').cause.message).toBe('boom');
  expect(expectError(await rejection(registry.load('Later')), 'load-failed', 'Later').cause.message).toBe('boom');
  refusal(() => entities.add({}, ['Empty']), 'load-failed', 'holds no such component');
});

test('a promise serves after load, with dependencies, each once', async () => {
  const classes = {
    Egg: component('Egg', {}, { depends: ['Hen', Poison] }),
    Hen: component('Hen', {}, { depends: ['Egg'] }),
  };
  const loader = jest.fn(async (name) => ({ default: classes[name] }));
  const stop = Registry.addLoader(loader);
  refusal(() => entities.add({}, ['Egg']), 'not-loaded', "load('Egg')", 'this.load.components');
  await Promise.all([registry.load('Egg'), Registry.load('Egg', 'Hen')]);
  stop();
  expect(loader.mock.calls).toEqual([['Egg'], ['Hen']]);
  expect(entities.getComponents(entities.add({}, ['Egg']))).toHaveLength(4);
});

test('a failed load can be tried again', async () => {
  registry.addLoader(
    jest.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValueOnce(undefined).mockResolvedValue(Health),
  );
  expectError(await rejection(registry.load('Health')), 'load-failed', 'offline');
  expectError(await rejection(registry.load('Health')), 'unknown-component');
  await registry.load('Health');
  expect(registry.get('Health')).toBe(Health);
});

test('two loads at once ask a synchronous shared loader once', async () => {
  const loader = jest.fn(() => Health);
  const stop = Registry.addLoader(loader);
  await Promise.all([registry.load('Health'), registry.load('Health')]);
  stop();
  expect(loader).toHaveBeenCalledTimes(1);
});
