// The five cases of noctjs/ecs-benchmark, on plain objects. Each component is one number.
import { Component, EntityManager, PEERS, scaled, sum, times, written } from '../support.js';

/**
 * Each takes component names, and returns:
 * - `create(names, value)`, for the set-up
 * - `system(names, body)`, a loop over a query, where `body` gets how to spell each component's value
 * - `spawner(A, B)`, `destroyer(B)`, `adder(A, B)` and `remover(B)`, for the last two cases
 */
const libraries = {
  'phaser-entities'(names) {
    const manager = new EntityManager();
    const classes = Object.fromEntries(
      names.map((name) => [name, class extends Component.define(name, { props: { value: 1 } }) {}]),
    );
    const each = (own, code, values) =>
      written(`() => query.each((entity, ${own.map((_, i) => `c${i}`)}) => { ${code} })`, {
        query: manager.query(...own.map((name) => classes[name])),
        manager,
        ...values,
      });
    return {
      create: (own, value) =>
        manager.add(
          {},
          own.map((name, i) => classes[name].with({ value: value + i })),
        ),
      system: (own, body, values) => each(own, body(...own.map((_, i) => `c${i}.value`)), values),
      spawner: (A, B) => each([A], 'manager.add({}, [B])', { B: classes[B] }),
      destroyer: (B) => each([B], 'manager.remove(entity)'),
      adder: (A, B) => each([A], 'entity.addComponent(B)', { B: classes[B] }),
      remover: (B) => each([B], 'entity.removeComponent(B)', { B: classes[B] }),
    };
  },

  miniplex() {
    const world = new peers.miniplex.World();
    const each = (own, code, values) =>
      written(`() => { for (const entity of query) { ${code} } }`, { query: world.with(...own), world, ...values });
    return {
      create: (own, value) => world.add(written(`{ ${own.map((name, i) => `${name}: { value: ${value + i} }`)} }`)),
      system: (own, body, values) => each(own, body(...own.map((name) => `entity.${name}.value`)), values),
      spawner: (A, B) => each([A], `world.add({ ${B}: { value: 1 } })`),
      destroyer: (B) => each([B], 'world.remove(entity)'),
      adder: (A, B) => each([A], `world.addComponent(entity, '${B}', { value: 1 })`),
      remover: (B) => each([B], `world.removeComponent(entity, '${B}')`),
    };
  },

  bitECS(names) {
    const { addComponent, addEntity, createWorld, query, removeComponent, removeEntity } = peers.bitecs;
    const world = createWorld();
    const stores = Object.fromEntries(names.map((name) => [name, { value: new Int32Array(10_000) }]));
    const inScope = { addComponent, addEntity, query, removeComponent, removeEntity, world, ...stores };
    const each = (own, code, values) =>
      written(`() => { for (const id of query(world, [${own}])) { ${code} } }`, { ...inScope, ...values });
    return {
      create(own, value) {
        const id = addEntity(world);
        own.forEach((name, i) => (addComponent(world, id, stores[name]), (stores[name].value[id] = value + i)));
      },
      system: (own, body, values) => each(own, body(...own.map((name) => `${name}.value[id]`)), values),
      spawner: (A, B) =>
        each([A], `const made = addEntity(world); addComponent(world, made, ${B}); ${B}.value[made] = 1;`),
      destroyer: (B) => each([B], 'removeEntity(world, id)'),
      adder: (A, B) => each([A], `addComponent(world, id, ${B}); ${B}.value[id] = 1;`),
      remover: (B) => each([B], `removeComponent(world, id, ${B})`),
    };
  },

  koota(names) {
    const { createQuery, createWorld, trait } = peers.koota;
    const world = createWorld();
    const traits = Object.fromEntries(names.map((name) => [name, trait({ value: 1 })]));
    const over = (own, code, values) =>
      written(`() => world.query(query).${code}`, {
        query: createQuery(...own.map((name) => traits[name])),
        world,
        ...traits,
        ...values,
      });
    const each = (own, code) => over(own, `forEach((entity) => { ${code} })`);
    return {
      create: (own, value) => world.spawn(...own.map((name, i) => traits[name]({ value: value + i }))),
      system: (own, body, values) =>
        over(
          own,
          `useStores(([${own.map((_, i) => `s${i}`)}], list) => { for (let i = 0; i < list.length; i++) { const id = list[i].id(); ${body(...own.map((_, i) => `s${i}.value[id]`))} } })`,
          values,
        ),
      spawner: (A, B) => each([A], `world.spawn(${B})`),
      destroyer: (B) => each([B], 'entity.destroy()'),
      adder: (A, B) => each([A], `entity.add(${B})`),
      remover: (B) => each([B], `entity.remove(${B})`),
    };
  },
};

const double = (value) => `${value} = (${value} * 2) % 1009;`;
const swap = (a, b) => `const kept = ${a}; ${a} = ${b}; ${b} = kept;`;
const FIVE = [...'ABCDE'];
const KINDS = times(26, (k) => `K${k}`);

/** Each has its components, its entities as `[components, count]`, and the steps of one operation. */
const worlds = {
  packed_5: [FIVE, [[FIVE, 1000]], (ecs) => FIVE.map((name) => ecs.system([name], double))],
  simple_iter: [
    FIVE,
    ['AB', 'ABC', 'ABCD', 'ABCE'].map((own) => [[...own], 1000]),
    (ecs) => ['AB', 'CD', 'CE'].map((pair) => ecs.system([...pair], swap)),
  ],
  frag_iter: [
    [...KINDS, 'Data'],
    KINDS.map((kind) => [[kind, 'Data'], 100]),
    (ecs) => [ecs.system(['Data'], double), ecs.system(['K25'], double)],
  ],
  entity_cycle: [['A', 'B'], [[['A'], 1000]], (ecs) => [ecs.spawner('A', 'B'), ecs.destroyer('B')]],
  add_remove: [['A', 'B'], [[['A'], 1000]], (ecs) => [ecs.adder('A', 'B'), ecs.remover('B')]],
};

function setUp(library, [names, population, makeSteps]) {
  const ecs = library(names);
  for (const [own, count] of population) times(scaled(count), (i) => ecs.create(own, 1 + (i % 50)));
  const steps = makeSteps(ecs);
  const total = () => {
    const counter = { total: 0 };
    names.forEach((name, i) => ecs.system([name], (value) => `counter.total += ${value} * ${i + 1};`, { counter })());
    return counter.total;
  };
  return { run: () => steps.forEach((step) => step()), checksum: () => sum(steps, (step) => (step(), total())) };
}

export default Object.entries(worlds).map(([title, world], index) => ({
  title: `ecs-benchmark: ${title}`,
  repeats: index < 3 ? 600 : 20,
  contenders: Object.fromEntries(
    Object.entries(libraries).map(([name, library]) => [name, () => setUp(library, world)]),
  ),
  compare: [['phaser-entities', PEERS, index < 3 ? 1.5 : 1]],
}));
