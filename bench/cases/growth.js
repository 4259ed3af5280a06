import { Component, EntityManager, scaled, threeComponents, times } from '../support.js';

function setUp(step, count) {
  const manager = new EntityManager();
  const classes = threeComponents();
  manager.query(classes[0], classes[1]);
  let entities = [];
  let work = 0;
  const add = () => (entities = times(scaled(count), () => manager.add({}, classes)));
  const steps = {
    add,
    tick: () => times(20, () => manager.update(0, 16)),
    remove: () => entities.forEach((entity) => manager.remove(entity)),
    clear: () => manager.clear(),
  };
  return {
    before() {
      if (step === 'add') manager.clear();
      else if (manager.size === 0) add();
      gc();
    },
    run: () => (steps[step](), work++),
    checksum: () => work + manager.size / scaled(count),
  };
}

/** Makes a query of one match for every hundredth entity. */
function querying(count, measuresMemory) {
  const [Common, ...tags] = times(1 + scaled(count / 100), (k) => Component.define(`C${k}`));
  const heap = () => (gc(), gc(), performance.memory.usedJSHeapSize);
  let manager, queries;
  return {
    before() {
      manager = new EntityManager();
      const entities = times(scaled(count), () => manager.add({}, [Common]));
      tags.forEach((Tag, k) => entities.at(-1 - k).addComponent(Tag));
      queries = [];
      gc();
    },
    run() {
      const before = measuresMemory && heap();
      queries = tags.map((Tag) => manager.query(Tag));
      return measuresMemory && (heap() - before) / 1e6;
    },
    checksum: () => queries.every((query) => query.size === 1),
  };
}

export default [
  ...['add', 'tick', 'remove', 'clear'].map((step) => ({
    title: `Growth of ${step}, on plain objects (10 is linear, 100 quadratic)`,
    rounds: 11,
    contenders: { '10,000': () => setUp(step, 10_000), '100,000': () => setUp(step, 100_000) },
    compare: [['100,000', '10,000']],
  })),
  {
    title: 'Growth of making queries of one match each (10 is linear, 100 quadratic)',
    rounds: 11,
    contenders: { '100 among 10,000': () => querying(10_000), '1,000 among 100,000': () => querying(100_000) },
    compare: [['1,000 among 100,000', '100 among 10,000']],
  },
  {
    title: 'Memory of queries of one match each',
    rounds: 5,
    unit: 'MB',
    contenders: { '1,000 among 100,000': () => querying(100_000, true) },
  },
];
