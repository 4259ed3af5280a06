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

async function saving(step, count, create) {
  const scene = await startScene();
  const { entities } = scene;
  entities.prefabs.add(prefab('foe', { create, components: threeComponents() }));
  times(count, (i) => entities.spawn('foe', i, i));
  let text = JSON.stringify(entities.snapshot());
  return {
    before: () => scene.events.emit('preupdate', 0, 16),
    run: step === 'save' ? () => (text = JSON.stringify(entities.snapshot())) : () => entities.restore(text),
    checksum: () => (JSON.parse(text).entities.length * entities.size) / count ** 2,
  };
}

/** Phaser's share of a restore: as many new sprites, and the old ones destroyed. */
async function replacing(count) {
  const scene = await startScene();
  let old = times(count, () => sprite(scene));
  return {
    before: () => scene.events.emit('preupdate', 0, 16),
    run() {
      const made = times(count, () => sprite(scene));
      for (const one of old) one.destroy();
      old = made;
    },
    checksum: () => scene.children.length / count,
  };
}

const sprite = (scene) => scene.add.sprite(0, 0, 'box');
const steps = {
  'reading a map': reading,
  'saving sprites': (count) => saving('save', count, sprite),
  'restoring plain objects': (count) => saving('restore', count, () => ({ x: 0, y: 0 })),
  'restoring sprites': (count) => saving('restore', count, sprite),
  "Phaser's share of restoring sprites": replacing,
};

export default Object.entries(steps).map(([step, setUp]) => ({
  title: `Growth of ${step} (10 is linear, 100 quadratic)`,
  rounds: 11,
  contenders: { '1,000': () => setUp(scaled(1000)), '10,000': () => setUp(scaled(10_000)) },
  compare: [['10,000', '1,000']],
}));
