import fc from 'fast-check';
import { Component, EntityManager } from '../../src/core';
import { LiveQuery } from '../../src/core/query/query';
import { component } from '../support/components';
import { survivors } from '../support/garbage';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const tags = (count) => times(count, (i) => Component.define(`Tag${i}`));
/** Past some number of queries, the manager finds a new one's matches in another way. */
const crowd = (entities) => tags(100).forEach((Tag) => entities.query(Tag));

afterEach(() => jest.restoreAllMocks());

function haystack(count, needles) {
  const entities = new EntityManager();
  const Common = Component.define('Common');
  const classes = tags(needles);
  const all = times(count, (n) => entities.add({ n }, [Common]));
  classes.forEach((Tag, i) => all[count - 1 - i].addComponent(Tag));
  return { entities, Common, classes, all };
}

test('the memory of a query follows its matches, and not the number of entities', async () => {
  const { entities, classes, all } = haystack(20_000, 500);
  const used = async () => (await survivors([]), process.memoryUsage().arrayBuffers + process.memoryUsage().heapUsed);
  const before = await used();
  const queries = classes.map((Tag) => entities.query(Tag));
  expect(((await used()) - before) / 500).toBeLessThan(10_000);
  expect(queries.map((query) => [...query])).toEqual(times(500, (i) => [all[19_999 - i]]));
});

test('ten times the queries among ten times the entities test about ten times as many pairs', () => {
  const [few, many] = [1, 10].map((scale) => {
    const { entities, Common, classes } = haystack(1000 * scale, 100 * scale);
    const refresh = jest.spyOn(LiveQuery.prototype, 'refresh');
    let count = 0;
    for (const Tag of classes) {
      expect(entities.query(Common, Tag).size).toBe(1);
      count += refresh.mock.calls.length;
      refresh.mockClear();
    }
    return count;
  });
  expect(many / few).toBeLessThan(12);
});

test('a query that is made late, among many, has the matches of a plain search in the order added', () => {
  const move = fc.tuple(fc.constantFrom('add', 'give', 'take', 'remove', 'name', 'ask'), fc.nat(), fc.nat(), fc.nat());
  fc.assert(
    fc.property(fc.array(move, { minLength: 80, maxLength: 200 }), (moves) => {
      const entities = new EntityManager();
      const [A, B, C] = tags(3);
      const classes = [A.define('Sub'), B, C];
      const keys = [A, ...classes, 'Tag0', 'Tag1', 'Alias'];
      const asked = new Map();
      const search = ([one, two, not]) =>
        [...entities].filter((e) => e.checkComponent(one) && e.checkComponent(two) && !e.checkComponent(not));
      crowd(entities);
      moves.forEach(([kind, i, j, k], n) => {
        const entity = entities.getByRuntimeId(1 + (i % entities.size));
        if (kind === 'add') entities.add({ n }, [classes[j % 3], classes[k % 3]]);
        else if (kind === 'give') entity?.addComponent(classes[j % 3]);
        else if (kind === 'take') entity?.removeComponent(classes[j % 3]);
        else if (kind === 'remove') entities.remove(entity);
        else if (kind === 'name' && !entities.registry.exists('Alias')) entities.registry.add(classes[j % 3], 'Alias');
        const refs = [i, j, k].map((index) => keys[index % keys.length]);
        const query = kind === 'ask' && entities.query(refs[0], refs[1]).without(refs[2]);
        if (query && !asked.has(query)) expect([...query]).toEqual(search(refs));
        if (query) asked.set(query, refs);
      });
      for (const [query, refs] of asked) expect([...query].sort((a, b) => a.n - b.n)).toEqual(search(refs));
    }),
    { seed: 9 },
  );
});

test('a query that is made while a component leaves does not take its entity for the next with that place', () => {
  const entities = new EntityManager();
  const Leaves = component('Leaves', { onUnbind: () => crowd(entities) });
  const first = entities.add({}, [Leaves]);
  first.removeComponent(Leaves);
  entities.remove(first);
  const second = entities.add({}, [Leaves]);
  new EntityManager().add(first, [Leaves]);
  expect([...entities.query(Leaves, Leaves)]).toHaveLength(1);
  expect(entities.query(Leaves, Leaves).first).toBe(second);
});

test('a query of few entities keeps its order and members as it grows and shrinks among many', () => {
  const { entities, classes, all } = haystack(5000, 1);
  const [Tag] = classes;
  const query = entities.query(Tag);
  const members = all.filter(({ n }) => n % 9 === 4).reverse();
  members.forEach((entity, i) => {
    entity.addComponent(Tag);
    if (i % 3 === 0) members[i / 3].removeComponent(Tag);
  });
  const kept = members.filter((entity) => entity.checkComponent(Tag));
  expect([...query]).toEqual(kept);
  expect(all.filter((entity) => query.has(entity)).reverse()).toEqual(kept);
});

test('listeners hear of a class in the order in which their queries were made, by base class or by name', () => {
  const entities = new EntityManager();
  const Base = Component.define('Base');
  const Sub = Base.define('Sub');
  const heard = [];
  ['Base', Sub, 'Sub', Base].forEach((ref, i) => entities.query(ref).onAdd(() => heard.push(i)));
  entities.add({}, [Sub]);
  expect(heard).toEqual([0, 1, 2, 3]);
});
