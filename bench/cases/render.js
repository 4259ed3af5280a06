import { Component, randomInts, scaled, startScene, times, written } from '../support.js';

async function setUp(way, isDictionary) {
  const scene = await startScene();
  const { gl } = scene.game.renderer;
  // Drawing in software would take far longer than all the JavaScript that is being measured.
  let vertices = 0;
  Object.assign(gl, {
    bufferSubData() {},
    bufferData() {},
    clear() {},
    drawArrays: (mode, first, count) => (vertices += count),
  });
  const classes = times(12, (k) =>
    written(`class extends Component.define('C${k}', { exports: ['a${k}', 'b${k}'] }) { a${k}() {} b${k}() {} }`, {
      Component,
    }),
  );
  const keysOf = (change) => Reflect.ownKeys(change(scene.make.sprite({ key: 'box' }, false))).length;
  const added =
    way === 'fields' && keysOf((sprite) => scene.entities.add(sprite, classes)) - keysOf((sprite) => sprite);
  const random = randomInts();
  for (let i = 0; i < scaled(10_000); i++) {
    const sprite = scene.add.sprite(random(800), random(600), 'box');
    if (isDictionary) {
      Object.assign(sprite, { first: 1, second: 2 });
      delete sprite.first;
    }
    const cls = classes[random(12)];
    if (way === 'entities') scene.entities.add(sprite, [cls]);
    else if (way === 'fields') times(added, (k) => (sprite[`field${k}`] = k));
  }
  return { run: () => scene.game.step(0, 16), checksum: () => vertices };
}

export default [false, true].map((isDictionary) => ({
  title: `Phaser's WebGL frame: 10,000 sprites${isDictionary ? ' in dictionary mode' : ''}, 12 sets of exports`,
  repeats: 6,
  contenders: {
    untouched: () => setUp('untouched', isDictionary),
    'phaser-entities': () => setUp('entities', isDictionary),
    // This tells the cost of a larger hash table from any cost of the library's own.
    ...(isDictionary && { 'as many plain fields': () => setUp('fields', true) }),
  },
  compare: [
    ['phaser-entities', 'untouched', 1.4],
    ...(isDictionary ? [['phaser-entities', 'as many plain fields']] : []),
  ],
}));
