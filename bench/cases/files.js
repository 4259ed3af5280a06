import { prefab, readTiledObjects, scaled, startScene, threeComponents, times } from '../support.js';

function reading(count) {
  const properties = [{ name: 'C0.speed', type: 'float', value: 2 }];
  const objects = times(count, (i) => ({
    id: i + 1,
    type: 'foe',
    gid: 1 + (i % 9),
    x: i,
    y: i,
    width: 16,
    height: 16,
    properties,
  }));
  const text = JSON.stringify({
    tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16 }],
    layers: [{ type: 'objectgroup', name: 'foes', objects }],
  });
  let read;
  return { run: () => (read = readTiledObjects(text)), checksum: () => read.length / count };
}

/** Phaser leaves some of the work of adding and destroying until the end of the frame, and the start of the next. */
function turnFrame(scene) {
  scene.events.emit('postupdate', 0, 16);
  scene.events.emit('preupdate', 0, 16);
}

async function saving(step, count, create, config) {
  const scene = await startScene(config);
  const { entities } = scene;
  entities.prefabs.add(prefab('foe', { create, components: threeComponents() }));
  times(count, (i) => entities.spawn('foe', i, i));
  turnFrame(scene);
  let text = JSON.stringify(entities.snapshot());
  const save = () => (text = JSON.stringify(entities.snapshot()));
  const restore = () => (entities.restore(text), turnFrame(scene));
  return {
    run: step === 'save' ? save : restore,
    checksum: () => (JSON.parse(text).entities.length * entities.size) / count ** 2,
  };
}

/** What a restore asks of Phaser, done by hand: as many new sprites, and the old ones destroyed one by one. */
async function replacing(count) {
  const scene = await startScene();
  let old = times(count, () => sprite(scene));
  turnFrame(scene);
  return {
    run() {
      const made = times(count, () => sprite(scene));
      for (const one of old) one.destroy();
      old = made;
      turnFrame(scene);
    },
    checksum: () => scene.children.length / count,
  };
}

const sprite = (scene) => scene.add.sprite(0, 0, 'box');
const arcadeSprite = (scene) => scene.physics.add.sprite(0, 0, 'box');
const ARCADE = { physics: { default: 'arcade' } };

function growth(step, setUp, goal) {
  return {
    title: `Growth of ${step} (10 is linear, 100 quadratic)`,
    rounds: 11,
    contenders: { '1,000': () => setUp(scaled(1000)), '10,000': () => setUp(scaled(10_000)) },
    compare: [['10,000', '1,000', goal]],
  };
}

/** Has the release do the larger job too. */
function againstRelease({ contenders, compare, ...rest }, goal) {
  const name = '10,000, as released';
  return {
    ...rest,
    contenders: { ...contenders, [name]: contenders['10,000'] },
    released: [name],
    compare: [...compare, ['10,000', name, goal]],
  };
}

export default [
  growth('reading a map', reading),
  growth('saving sprites', (count) => saving('save', count, sprite)),
  growth('restoring plain objects', (count) => saving('restore', count, () => ({ x: 0, y: 0 }))),
  againstRelease(
    growth('restoring sprites', (count) => saving('restore', count, sprite), 13),
    1 / 3,
  ),
  againstRelease(
    growth('restoring sprites with Arcade bodies', (count) => saving('restore', count, arcadeSprite, ARCADE)),
  ),
  growth("replacing sprites with Phaser's own calls", replacing),
];
