const scale = Number(new URLSearchParams(location.search).get('scale'));

export const { Component, EntityManager, prefab, readTiledObjects } = PhaserEntities;
export const PEERS = ['miniplex', 'bitECS', 'koota'];

export const scaled = (count) => Math.ceil(count * scale);
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const sum = (items, value) => [...items].reduce((total, item) => total + value(item), 0);

/** The same numbers below `limit` in every page. */
export function randomInts() {
  let state = 12345;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

/** For each of `count` entities, three different classes of `classes`, at random: a pattern would flatter some. */
export function drawClasses(count, classes) {
  const random = randomInts();
  return times(count, () => {
    const drawn = new Set();
    while (drawn.size < 3) drawn.add(random(classes));
    return [...drawn];
  });
}

let copies = 0;

/**
 * Compiles `code` anew, with `values` in scope. An engine tunes each function in the source by itself, so sixty
 * classes from one factory would not behave like sixty that somebody wrote.
 */
export function written(code, values = {}) {
  return new Function(...Object.keys(values), `return ${code} // ${copies++}`)(...Object.values(values));
}

/** A game whose loop is stopped, with a 16 x 16 texture `box`. */
export function startScene(config = {}) {
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      banner: false,
      audio: { noAudio: true },
      plugins: { scene: [{ key: 'EntitiesPlugin', plugin: PhaserEntities, mapping: 'entities' }] },
      scene: {
        key: 'main',
        create() {
          this.textures.createCanvas('box', 16, 16);
          setTimeout(() => resolve((this.game.loop.stop(), this)));
        },
      },
      ...config,
    });
  });
}

/** Three small components, as most entities have. */
export function threeComponents() {
  return times(3, (k) =>
    written(
      `class extends Component.define('C${k}', { props: { speed: 1 }, state: { age: 0 } }) { update(time, delta) { this.age += delta; } }`,
      { Component },
    ),
  );
}
