import { prefab, scaled, startScene, sum, threeComponents, times } from '../support.js';

const COUNT = scaled(10_000);

/** Pairs of images. A frame is what a scene emits between its `update` and its drawing. */
async function following(setUp) {
  const scene = await startScene();
  const pairs = times(COUNT, (i) => ({
    parent: scene.add
      .image(i % 800, i % 600, 'box')
      .setAngle(i)
      .setFlipX(i % 2 === 1),
    child: scene.add.image(0, 0, 'box'),
    link: { x: 18, y: -4, angle: 30, scale: 0.5 },
  }));
  setUp(scene, pairs);
  return {
    before: () => pairs.forEach(({ parent }) => parent.x++),
    run() {
      scene.events.emit('postupdate', 0, 16.5);
      scene.children.depthSort();
      scene.events.emit('prerender');
    },
    checksum: () =>
      Math.round(
        sum(pairs, ({ child }) => child.x + 3 * child.y + child.scaleX + Math.cos(child.rotation) + child.flipX),
      ),
  };
}

function attached(follow) {
  return following(({ entities }, pairs) => {
    for (const { parent, child, link } of pairs)
      entities.attach(entities.add(child), entities.add(parent), { ...link, follow });
  });
}

function moveByHand(scene, pairs) {
  scene.events.on('postupdate', () => {
    for (let i = 0; i < pairs.length; i++) {
      const { parent, child, link } = pairs[i];
      child.x = parent.x + link.x;
      child.y = parent.y + link.y;
      child.visible = parent.visible;
      if (child.depth < parent.depth) child.depth = parent.depth;
    }
  });
}

function turnByHand(scene, pairs) {
  scene.events.on('postupdate', () => {
    for (let i = 0; i < pairs.length; i++) {
      const { parent, child, link } = pairs[i];
      const { rotation, scaleX, scaleY, flipX } = parent;
      const side = flipX ? -1 : 1;
      const cos = Math.cos(rotation);
      const sin = Math.sin(rotation);
      child.x = parent.x + cos * link.x * scaleX * side - sin * link.y * scaleY;
      child.y = parent.y + sin * link.x * scaleX * side + cos * link.y * scaleY;
      child.rotation = rotation + (side * link.angle * Math.PI) / 180;
      child.setScale(scaleX * link.scale, scaleY * link.scale);
      child.flipX = flipX;
      child.visible = parent.visible;
      if (child.depth < parent.depth) child.depth = parent.depth;
    }
  });
}

async function sleeping(isAsleep) {
  const scene = await startScene();
  const classes = threeComponents();
  const add = () => scene.entities.add(scene.add.sprite(0, 0, 'box'), classes);
  // Ten rooms, each with one that stays awake.
  const sprites = times(10, () => (add(), times(COUNT / 10, add))).flat();
  const run = () => scene.sys.step(0, 16.5);
  run();
  if (isAsleep) scene.entities.sleep(sprites);
  const ageOf = (sprite) => sprite.getComponent(classes[0]).age;
  const age = sum(sprites, ageOf);
  return { run, checksum: () => sum(sprites, ageOf) > age !== isAsleep };
}

/** One parent whose prefab has `count` children. */
async function growing(step, count, create) {
  const { entities } = await startScene();
  const Child = prefab('child', { create, components: threeComponents() });
  const children = Object.fromEntries(times(scaled(count), (i) => [`child ${i}`, Child.at(i, 1)]));
  const Parent = prefab('parent', { create, children });
  entities.prefabs.add(Parent);
  let parent = entities.spawn(Parent);
  const save = entities.snapshot();
  const steps = {
    spawn: () => entities.spawn(Parent),
    remove: () => entities.remove(parent),
    save: () => entities.snapshot(),
    load: () => entities.restore(save),
  };
  return {
    before() {
      if (step === 'spawn') entities.clear();
      else if (entities.size === 0) parent = entities.spawn(Parent);
      gc();
    },
    run: steps[step],
    checksum: () => entities.size === (step === 'remove' ? 0 : scaled(count) + 1),
  };
}

/** Phaser's own share of removing images. */
async function destroying(count) {
  const scene = await startScene();
  let images;
  return {
    before: () => ((images = times(scaled(count), () => scene.add.image(0, 0, 'box'))), gc()),
    run: () => images.reverse().forEach((image) => image.destroy()),
    checksum: () => scene.children.length === 0,
  };
}

const KINDS = { 'plain objects': () => ({ x: 0, y: 0 }), images: (scene) => scene.add.image(0, 0, 'box') };

export default [
  ...[
    ['position', moveByHand],
    ['all', turnByHand],
  ].map(([follow, byHand]) => ({
    title: `Children: a frame of 10,000 that follow '${follow}'`,
    repeats: 25,
    contenders: { 'by hand': () => following(byHand), 'phaser-entities': () => attached(follow) },
    compare: [['phaser-entities', 'by hand', 2]],
  })),
  {
    title: 'Sleep: a step of a scene of 10,000 sprites with three components',
    repeats: 25,
    contenders: { awake: () => sleeping(false), asleep: () => sleeping(true) },
    compare: [['asleep', 'awake', 0.05]],
  },
  ...Object.entries(KINDS).flatMap(([kind, create]) =>
    ['spawn', 'remove', 'save', 'load'].map((step) => ({
      title: `Growth of ${step} with the children of one parent, as ${kind} (10 is linear, 100 quadratic)`,
      rounds: 9,
      contenders: { '1,000': () => growing(step, 1000, create), '10,000': () => growing(step, 10_000, create) },
      compare: [['10,000', '1,000']],
    })),
  ),
  {
    title: 'Growth of destroying as many images as those children, in Phaser alone',
    rounds: 9,
    contenders: { '1,000': () => destroying(1000), '10,000': () => destroying(10_000) },
    compare: [['10,000', '1,000']],
  },
];
