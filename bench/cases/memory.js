import { Component, scaled, startScene, sum, threeComponents, times } from '../support.js';

const COUNT = scaled(10_000);
const heap = () => performance.memory.usedJSHeapSize;
const settledHeap = () => (gc(), gc(), heap());

async function steadyFrame(allocates) {
  const scene = await startScene();
  const classes = threeComponents();
  times(COUNT, () => scene.entities.add(scene.add.sprite(0, 0, 'box'), classes));
  const query = scene.entities.query(classes[0], classes[1]);
  const kept = [];
  const visit = allocates ? (entity, a) => (kept[0] = { a }) : (entity, a, b) => (a.speed = b.speed);
  const frame = () => {
    for (const event of ['preupdate', 'update', 'postupdate']) scene.events.emit(event, 0, 16);
    query.each(visit);
  };
  return {
    before: () => times(30, frame),
    run() {
      const before = settledHeap();
      times(5, frame);
      return Math.max(0, heap() - before) / 5 / COUNT;
    },
    checksum: () => sum(query, (entity) => entity.getComponent(classes[2]).age),
  };
}

async function footprint(isFractional) {
  const scene = await startScene();
  const classes = threeComponents().map((cls) => cls.with({ speed: isFractional ? 1.5 : 1 }));
  const sprites = times(COUNT, () => scene.make.sprite({ key: 'box' }, false));
  let bytes;
  return {
    // Measured once: a second round would find the manager's arrays grown already.
    run() {
      if (bytes) return bytes;
      const before = settledHeap();
      for (const sprite of sprites) scene.entities.add(sprite, classes);
      scene.events.emit('update', 0, isFractional ? 16.5 : 16);
      return (bytes = (settledHeap() - before) / COUNT);
    },
    checksum: () => scene.entities.size,
  };
}

async function adding(unusedClasses) {
  const scene = await startScene();
  const define = (name, exports) =>
    Object.assign(
      class extends Component.define(name, { exports }) {}.prototype,
      ...exports.map((key) => ({ [key]() {} })),
    ).constructor;
  const unused = times(unusedClasses, (k) => define(`Unused${k}`, [`first${k}`, `second${k}`]));
  const classes = times(3, (k) => define(`C${k}`, [`used${k}`]));
  let sprites = [];
  return {
    unused,
    before() {
      scene.entities.clear();
      sprites = times(scaled(3000), () => scene.add.image(0, 0, 'box'));
    },
    run: () => sprites.forEach((sprite) => scene.entities.add(sprite, classes)),
    checksum: () => scene.entities.size,
  };
}

export default [
  {
    title: 'Allocation in a steady frame of ticks and query.each',
    rounds: 11,
    unit: 'bytes per entity',
    contenders: {
      'phaser-entities': () => steadyFrame(false),
      'control: an object per entity': () => steadyFrame(true),
    },
    // The smallest object is 12 bytes, so less than 1 is the frame's own fixed cost.
    goals: { 'phaser-entities': 1 },
  },
  {
    title: 'Memory beyond the Sprite, with three two-number components',
    rounds: 11,
    unit: 'bytes',
    contenders: { 'whole numbers': () => footprint(false), fractions: () => footprint(true) },
    goals: { 'whole numbers': 700, fractions: 700 },
  },
  {
    title: 'Unused definitions: add three components to 3,000 images',
    contenders: { 'no others': () => adding(0), '500 classes, 1,000 names': () => adding(500) },
    compare: [['500 classes, 1,000 names', 'no others', 3]],
  },
];
