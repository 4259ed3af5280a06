import { Component, EntityManager } from '../../src/core';
import { Armored, component, Dead, Health, Poison } from '../support/components';
import { boom, refusal, takeReport } from '../support/reports';

let entities, log;
beforeEach(() => {
  entities = new EntityManager();
  log = [];
});
const numbers = (list) => [...list].map(({ n }) => n);
const make = (count, components) => Array.from({ length: count }, (_, n) => entities.add({ n }, components));

test('is cached and live, in the order of coming to match', () => {
  const living = entities.query(Health).without(Dead);
  expect(entities.query(Health).without(Dead)).toBe(living);
  const [a, b, c] = make(3);
  for (const entity of [c, a, b]) entity.addComponent(entity === a ? Armored : Health);
  c.addComponent(Dead);
  expect([numbers(living), living.first, living.has(c), living.has(null)]).toEqual([[0, 1], a, false, false]);
  c.removeComponent(Dead);
  b.getComponent(Health).enabled = b.active = false;
  expect([numbers(living), numbers(entities.query()), entities.find('Health')]).toEqual([
    [0, 1, 2],
    [0, 1, 2],
    a.getComponent(Armored),
  ]);
  expect(living.has(new EntityManager().add({}, [Health]))).toBe(false);
});

test.each([0, 1, 2, 3, 4, 5])('each passes the entity and its %i components', (count) => {
  const classes = Array.from({ length: count }, (_, i) => Component.define(`C${i}`));
  const entity = entities.add({}, [...classes].reverse());
  entities.query(...classes).each((...row) => log.push(row));
  expect(log).toHaveLength(1);
  expect(log[0].map((item, i) => item === (i ? entity.getComponent(classes[i - 1]) : entity))).toEqual(
    Array(count + 1).fill(true),
  );
});

test('by name it finds a class that gets the name later', () => {
  class Spin extends Component {}
  const spinning = entities.query('Spin');
  entities.add({}, [Spin]);
  expect(spinning.size).toBe(0);
  entities.registry.add(Spin, 'Spin');
  expect(spinning.size).toBe(1);
  refusal(() => entities.query(Date), 'invalid-component');
});

describe.each([
  ['each', (query, visit) => query.each(visit)],
  [
    'for-of',
    (query, visit) => {
      for (const entity of query) visit(entity);
    },
  ],
])('%s', (_, loop) => {
  test('skips none and visits no removed or new one', () => {
    const all = make(5, [Health]);
    loop(entities.query(Health), (entity) => {
      log.push(entity.n);
      entities.remove(entity);
      entities.remove(all[2]);
      entities.add({ n: 9 }, [Health]);
    });
    expect(log).toEqual([0, 1, 3, 4]);
  });

  test('keeps its place through much churn and a nested loop', () => {
    const all = make(200, [Health]);
    const query = entities.query(Health);
    loop(query, (entity) => {
      log.push(entity.n);
      if (entity.n !== 3) return;
      for (const other of all) if (other.n % 50) entities.remove(other);
      make(300, [Health]).forEach((other) => entities.remove(other));
      query.each(() => {});
    });
    expect(log).toEqual([0, 1, 2, 3, 50, 100, 150]);
  });
});

test('onAdd waits for the whole call, and onRemove can read the components', () => {
  const query = entities.query(Health);
  const stop = query.onAdd((entity, health) => log.push(['add', health.hp, entity.checkComponent(Poison)]));
  query.onRemove((entity, health) => log.push(['remove', health.isBound, entity.getComponent(Health) === health]));
  entities.remove(entities.add({}, [Health, Poison]));
  stop();
  entities.add({}, [Health]).removeComponent(Health);
  expect(log).toEqual([
    ['add', 100, true],
    ['remove', true, true],
    ['remove', true, true],
  ]);
});

test('a removal from a listener waits for all listeners, and one that throws stops no other', () => {
  const query = entities.query(Health);
  query.onAdd((entity) => entities.remove(entity) && boom());
  query.onAdd((entity) => log.push(entities.has(entity)));
  query.onRemove(() => log.push('remove'));
  entities.add({}, [Health]);
  takeReport('callback-failed', 'onAdd', 'query(Health)');
  expect([log, entities.size]).toEqual([[true, 'remove'], 0]);
});

test("a parent's teardown that destroys its child leaves neither in any query", () => {
  const child = entities.add({}, [Health]);
  const parent = entities.add({}, [Health, component('Parent', { onUnbind: () => entities.remove(child) })]);
  const queries = [entities.query(), entities.query(Health), entities.query().without(Health)];
  entities.remove(parent);
  expect(queries.map(({ size }) => size)).toEqual([0, 0, 0]);
});

test('listeners by name miss nothing when some class gains a name', () => {
  const rename = () => entities.registry.add(class extends Component {}, `Spin${log.length}`);
  entities.query('Health').onAdd(() => log.push('add'));
  entities.query('Health').onRemove(() => log.push('remove'));
  const entity = entities.add({});
  for (const change of [
    () => entity.addComponent(Health),
    () => entity.removeComponent(Health),
    () => entity.addComponent(Health),
    () => entities.remove(entity),
  ]) {
    rename();
    change();
  }
  expect(log).toEqual(['add', 'remove', 'add', 'remove']);
});

test('a component that onRemove adds again is a new one, and onAdd gets that', () => {
  const entity = entities.add({}, [Health]);
  entities.query(Health).onRemove(() => entity.addComponent(Health, { max: 5 }));
  entities.query(Health).onAdd((_, health) => log.push(health.hp));
  entity.removeComponent(Health);
  expect([log, entities.getComponents(entity).length, entity.damage(1).getComponent(Health).hp]).toEqual([[5], 1, 4]);
});

test('an add from a listener calls off its own waiting removal', () => {
  entities.query(Dead).onAdd((entity) => entity.removeComponent(Health) && entity.addComponent(Health, { max: 5 }));
  expect(entities.add({}, [Health, Dead]).getComponent(Health).max).toBe(5);
});

test('a listener by name hears of the first add after a registry has given the name', () => {
  const Walk = Component.define('Walk');
  const [older, newer] = [entities.add({ n: 1 }, [Walk]), entities.add({ n: 2 })];
  const heard = [];
  const movers = entities.query('Mover');
  movers.onAdd((entity) => heard.push(entity));
  entities.registry.add(Walk, 'Mover');
  newer.addComponent(Walk);
  expect([heard, [...movers]]).toEqual([[newer], [older, newer]]);
});
