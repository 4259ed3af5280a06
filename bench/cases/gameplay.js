import { Component, prefab, randomInts, scaled, startScene, sum, threeComponents, times } from '../support.js';

const LIVE = scaled(10_000);
const TURNOVER = scaled(1000);

/** Each takes the scene, and returns `spawn(x)` and `remove(sprite)`. */
const spawners = {
  'Phaser alone': (scene) => ({ spawn: (x) => scene.add.sprite(x, 0, 'box'), remove: (sprite) => sprite.destroy() }),
  'phaser-entities'(scene) {
    const classes = threeComponents();
    return {
      spawn: (x) => scene.entities.add(scene.add.sprite(x, 0, 'box'), classes),
      remove: (sprite) => sprite.destroy(),
    };
  },
  'phaser-entities, pooled'(scene) {
    const Pooled = prefab('pooled', {
      create: () => scene.add.sprite(0, 0, 'box'),
      components: threeComponents(),
      pool: TURNOVER,
    });
    return { spawn: (x) => scene.entities.spawn(Pooled, x, 0), remove: (sprite) => scene.entities.remove(sprite) };
  },
  'Phaser Group pool'(scene) {
    const group = scene.add.group({ defaultKey: 'box' });
    return {
      spawn: (x) => group.get(x, 0).setActive(true).setVisible(true),
      remove: (sprite) => group.killAndHide(sprite),
    };
  },
};

async function turnover(make) {
  const scene = await startScene();
  const { spawn, remove } = make(scene);
  const random = randomInts();
  const live = times(LIVE, spawn);
  return {
    run() {
      scene.events.emit('preupdate', 0, 16);
      for (let i = 0; i < TURNOVER; i++) live.push(spawn(random(800)));
      for (let i = 0; i < TURNOVER; i++) {
        const index = random(live.length);
        remove(live[index]);
        live[index] = live.at(-1);
        live.pop();
      }
    },
    checksum: () => sum(scene.children.list, (sprite) => (sprite.active ? sprite.x : 0)),
  };
}

async function shutdown(make) {
  const scene = await startScene();
  const { spawn } = make(scene);
  let sprites;
  return {
    before() {
      scene.sys.start();
      sprites = times(LIVE, spawn);
      scene.events.emit('preupdate', 0, 16);
    },
    run: () => scene.sys.shutdown(),
    checksum: () => sum(sprites, (sprite) => (sprite.scene ? 0 : 1)),
  };
}

const frameOf = (scene) => () =>
  ['preupdate', 'update', 'postupdate'].forEach((event) => scene.events.emit(event, 0, 1000 / 60));

async function timers(wait) {
  const scene = await startScene();
  let fired = 0;
  // One is due soon, to show that they run.
  times(LIVE, (i) => wait(scene, i === 0 ? 1 : 1e9 + i, () => fired++));
  return { run: frameOf(scene), checksum: () => fired };
}

const Waiting = Component.define('Waiting');
const pick = (names, setUp) => Object.fromEntries(names.map((name) => [name, () => setUp(spawners[name])]));

export default [
  {
    title: 'Spawn and remove 1,000 of 10,000 sprites a frame',
    rounds: 11,
    repeats: 2,
    contenders: pick(Object.keys(spawners), turnover),
    compare: [
      ['phaser-entities', 'Phaser alone', 1.6],
      ['phaser-entities, pooled', 'Phaser alone', 0.2],
      ['Phaser Group pool', 'Phaser alone'],
    ],
  },
  {
    title: 'Shut down 10,000 sprites',
    rounds: 11,
    contenders: pick(['Phaser alone', 'phaser-entities'], shutdown),
    compare: [['phaser-entities', 'Phaser alone', 1.6]],
  },
  {
    title: 'A frame with 10,000 waiting timers',
    repeats: 500,
    contenders: {
      "Phaser's clock": () => timers((scene, ms, fn) => scene.time.delayedCall(ms, fn)),
      'phaser-entities': () =>
        timers((scene, ms, fn) => scene.entities.add({}, [Waiting]).getComponent(Waiting).scope.after(ms, fn)),
    },
    compare: [['phaser-entities', "Phaser's clock", 1]],
  },
];
