import { Component, drawClasses, EntityManager, PEERS, scaled, sum, times } from '../support.js';

/** Of 13 classes, the last comes and goes. Four of the 20 queries mention it. */
const TOGGLED = 12;
const QUERIES = [[TOGGLED], ...times(3, (k) => [TOGGLED, k]), ...times(16, (k) => [k % 12, (k + 1 + (k >= 12)) % 12])];

/** Each takes the entities' classes and the queries, and returns `add`, `remove` and `matches`. */
const contenders = {
  'phaser-entities'(drawn, shapes) {
    const manager = new EntityManager();
    const classes = times(13, (k) => class extends Component.define(`C${k}`, { props: { value: 1 } }) {});
    const queries = shapes.map((shape) => manager.query(...shape.map((k) => classes[k])));
    const entities = drawn.map((own) =>
      manager.add(
        {},
        own.map((k) => classes[k]),
      ),
    );
    const Toggled = classes[TOGGLED];
    return {
      add() {
        for (const entity of entities) entity.addComponent(Toggled);
      },
      remove() {
        for (const entity of entities) entity.removeComponent(Toggled);
      },
      matches: () => sum(queries, (query) => query.size),
    };
  },

  miniplex(drawn, shapes) {
    const world = new peers.miniplex.World();
    const queries = shapes.map((shape) => world.with(...shape.map((k) => `c${k}`)).connect());
    const entities = drawn.map((own) => world.add(Object.fromEntries(own.map((k) => [`c${k}`, { value: 1 }]))));
    return {
      add() {
        for (const entity of entities) world.addComponent(entity, 'c12', { value: 1 });
      },
      remove() {
        for (const entity of entities) world.removeComponent(entity, 'c12');
      },
      matches: () => sum(queries, (query) => query.size),
    };
  },

  bitECS(drawn, shapes) {
    const { addComponent, addEntity, createWorld, query, removeComponent } = peers.bitecs;
    const world = createWorld();
    const stores = times(13, () => ({ value: new Float64Array(2000) }));
    const queries = shapes.map((shape) => shape.map((k) => stores[k]));
    const ids = drawn.map((own) => {
      const id = addEntity(world);
      for (const k of own) addComponent(world, id, stores[k]);
      return id;
    });
    const Toggled = stores[TOGGLED];
    return {
      add() {
        for (const id of ids) {
          addComponent(world, id, Toggled);
          Toggled.value[id] = 1;
        }
      },
      remove() {
        for (const id of ids) removeComponent(world, id, Toggled);
      },
      matches: () => sum(queries, (terms) => query(world, terms).length),
    };
  },

  koota(drawn, shapes) {
    const { createQuery, createWorld, trait } = peers.koota;
    const world = createWorld();
    const traits = times(13, () => trait({ value: 1 }));
    const queries = shapes.map((shape) => createQuery(...shape.map((k) => traits[k])));
    const entities = drawn.map((own) => world.spawn(...own.map((k) => traits[k])));
    const Toggled = traits[TOGGLED];
    return {
      add() {
        for (const entity of entities) entity.add(Toggled);
      },
      remove() {
        for (const entity of entities) entity.remove(Toggled);
      },
      matches: () => sum(queries, (query) => world.query(query).length),
    };
  },
};

function setUp(make, queryCount) {
  const { add, remove, matches } = make(drawClasses(scaled(1000), 12), QUERIES.slice(0, queryCount));
  let total = matches();
  // Reading the queries makes the libraries that put their work off do it.
  const run = () => {
    add();
    total += matches();
    remove();
    total += matches();
  };
  return { run, checksum: () => total };
}

export default [1, 20].map((queryCount) => ({
  title: `Add and remove a component on 1,000 entities, ${queryCount} live ${queryCount > 1 ? 'queries' : 'query'}`,
  repeats: 20,
  contenders: Object.fromEntries(
    Object.entries(contenders).map(([name, make]) => [name, () => setUp(make, queryCount)]),
  ),
  compare: [
    ['phaser-entities', 'miniplex', 0.33],
    ['phaser-entities', PEERS, 1],
  ],
}));
