import { Component, drawClasses, scaled, startScene, sum, times, written } from '../support.js';

/** What class `k` does in a frame, given how the contender spells its parts. The less it is, the more dispatch shows. */
const WORK = {
  'two additions': (k, sprite, speed, age) =>
    `${age} += delta; ${sprite}.${k % 2 ? 'x' : 'y'} += ${speed} * delta * ${k + 1};`,
  'a sine wave': (k, sprite, speed, age) =>
    `${age} += delta; ${sprite}.${k % 2 ? 'x' : 'y'} += Math.round(Math.sin(${age} * ${k + 1} / 500) * ${speed} * delta);`,
};

function runLoops(scene, lists, bodyOf) {
  const loops = lists.map((_, k) =>
    written(`(list, delta) => { for (let i = 0; i < list.length; i++) { const c = list[i]; ${bodyOf(k)} } }`),
  );
  scene.events.on('update', (time, delta) => loops.forEach((loop, k) => loop(lists[k], delta)));
}

/** Each takes the scene, the number of classes and their work, and returns `attach(sprite, k, speed)`. */
const contenders = {
  'hand-written loop'(scene, count, work) {
    const lists = times(count, () => []);
    const classes = times(count, () =>
      written('class { constructor(sprite, speed) { this.sprite = sprite; this.speed = speed; this.age = 0; } }'),
    );
    runLoops(scene, lists, (k) => work(k, 'c.sprite', 'c.speed', 'c.age'));
    return (sprite, k, speed) => {
      const part = new classes[k](sprite, speed);
      lists[k].push(part);
      return part;
    };
  },

  // The least that any `getComponent` needs.
  'hand loop, listed on the sprite'(scene, count, work) {
    const attach = contenders['hand-written loop'](scene, count, work);
    return (sprite, k, speed) => (sprite.parts ??= []).push(attach(sprite, k, speed));
  },

  'phaser-entities'(scene, count, work) {
    const classes = times(count, (k) =>
      written(
        `class extends Component.define('C${k}', { props: { speed: 0 }, state: { age: 0 } }) { update(time, delta) { ${work(k, 'this.entity', 'this.speed', 'this.age')} } }`,
        { Component },
      ),
    );
    return (sprite, k, speed) => scene.entities.add(sprite, [classes[k].with({ speed })]);
  },

  // The same objects in memory as above, so it tells the cost of dispatch from the cost of layout.
  'hand loop on our components'(scene, count, work) {
    const lists = times(count, () => []);
    const classes = times(count, (k) => Component.define(`C${k}`, { props: { speed: 0 }, state: { age: 0 } }));
    runLoops(scene, lists, (k) => work(k, 'c.entity', 'c.speed', 'c.age'));
    return (sprite, k, speed) => lists[k].push(scene.entities.add(sprite).addComponent(classes[k], { speed }));
  },

  'Editor idiom'(scene, count, work) {
    const classes = times(count, (k) =>
      written(`class {
        constructor(gameObject) { this.gameObject = gameObject; gameObject['__C${k}'] = this; this.speed = 0; this.age = 0; gameObject.scene.events.on('update', this.update, this); }
        update(time, delta) { ${work(k, 'this.gameObject', 'this.speed', 'this.age')} }
      }`),
    );
    return (sprite, k, speed) => (new classes[k](sprite).speed = speed);
  },

  miniplex(scene, count, work) {
    const world = new peers.miniplex.World();
    const entities = new Map();
    const systems = times(count, (k) =>
      written(`(delta) => { for (const { sprite, c${k}: c } of query) { ${work(k, 'sprite', 'c.speed', 'c.age')} } }`, {
        query: world.with('sprite', `c${k}`),
      }),
    );
    scene.events.on('update', (time, delta) => systems.forEach((system) => system(delta)));
    return (sprite, k, speed) => {
      if (!entities.has(sprite)) entities.set(sprite, world.add({ sprite }));
      world.addComponent(entities.get(sprite), `c${k}`, { speed, age: 0 });
    };
  },

  bitECS(scene, count, work) {
    const { addComponent, addEntity, createWorld, query } = peers.bitecs;
    const [world, sprites, ids] = [createWorld(), [], new Map()];
    const stores = times(count, () => ({ speed: new Float64Array(20_000), age: new Float64Array(20_000) }));
    const systems = stores.map((C, k) =>
      written(
        `(delta) => { for (const id of query(world, [C])) { ${work(k, 'sprites[id]', 'C.speed[id]', 'C.age[id]')} } }`,
        { query, world, C, sprites },
      ),
    );
    scene.events.on('update', (time, delta) => systems.forEach((system) => system(delta)));
    return (sprite, k, speed) => {
      if (!ids.has(sprite)) ids.set(sprite, addEntity(world));
      sprites[ids.get(sprite)] = sprite;
      addComponent(world, ids.get(sprite), stores[k]);
      stores[k].speed[ids.get(sprite)] = speed;
    };
  },

  koota(scene, count, work) {
    const { createQuery, createWorld, trait } = peers.koota;
    const [world, View, entities] = [createWorld(), trait(() => ({})), new Map()];
    const traits = times(count, () => trait({ speed: 0, age: 0 }));
    const systems = traits.map((C, k) =>
      written(
        `(delta) => world.query(query).useStores(([c, views], list) => { for (let i = 0; i < list.length; i++) { const id = list[i].id(); ${work(k, 'views[id]', 'c.speed[id]', 'c.age[id]')} } })`,
        { world, query: createQuery(C, View) },
      ),
    );
    scene.events.on('update', (time, delta) => systems.forEach((system) => system(delta)));
    return (sprite, k, speed) => {
      if (!entities.has(sprite)) entities.set(sprite, world.spawn(View(sprite)));
      entities.get(sprite).add(traits[k]({ speed }));
    };
  },
};

async function setUp(install, classes, work) {
  const scene = await startScene();
  // Phaser's own walk over the sprites is the same for all, and would only water the ratios down.
  scene.events.off('update', scene.sys.updateList.sceneUpdate);
  const attach = install(scene, classes, WORK[work]);
  const sprites = drawClasses(scaled(10_000), classes).map((drawn, i) => {
    const sprite = scene.add.sprite(0.5, 0.5, 'box');
    for (const k of drawn) attach(sprite, k, (i % 7) + 0.5);
    return sprite;
  });
  return { run: () => scene.events.emit('update', 0, 16.5), checksum: () => sum(sprites, ({ x, y }) => x + y) };
}

export default [
  [12, 'two additions'],
  [12, 'a sine wave'],
  [60, 'two additions'],
].map(([classes, work]) => ({
  title: `Tick: 10,000 sprites, 3 of ${classes} classes each, ${work} per tick`,
  repeats: 25,
  contenders: Object.fromEntries(
    Object.entries(contenders).map(([name, install]) => [name, () => setUp(install, classes, work)]),
  ),
  compare: [
    ['phaser-entities', 'hand-written loop', classes === 12 ? 1.2 : undefined],
    ['phaser-entities', 'hand loop, listed on the sprite'],
    ['phaser-entities', 'hand loop on our components'],
    ['phaser-entities', 'Editor idiom', classes === 12 ? 0.7 : undefined],
    ['phaser-entities', ['miniplex', 'bitECS', 'koota']],
  ],
}));
