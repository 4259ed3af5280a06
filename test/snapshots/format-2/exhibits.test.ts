// Players keep their saves. Every release must pass these tests with no file of this folder edited.
import { ANIMATIONS } from './animations';
import { ARCADE, MATTER } from './bodies';
import { change, MAJOR, read, setUp, spawnedOf, valuesOf } from './exhibits';
import { placeOf, round, startGame } from './game';
import { OBJECTS } from './objects';
import { readSave } from './saves';

/** These are compared for every exhibit, with an object that only Phaser has touched. */
const BASICS = [
  ...'type name x y originX originY rotation blendMode text radius font fontSize isFilled closePath'.split(' '),
  ...'points innerRadius outerRadius smoothness style.color style.fontSize frame.name'.split(' '),
  ...'isStroked lineWidth style.align color.red color.green color.blue'.split(' '),
  ...'anims.accumulator anims.nextTick anims.repeat body.sleepCounter body.friction.x'.split(' '),
  ...'body.checkCollision.up body.checkCollision.down body.checkCollision.left body.checkCollision.right'.split(' '),
  ...'body.width body.height body.mass body.inertia body.area'.split(' '),
];

function basicsOf(object) {
  // A Text's size and texture come from the font, and a TileSprite of Phaser 3 has a texture of its own.
  const size = object.type === 'Text' ? [] : ['width', 'height', 'displayOriginX', 'displayOriginY'];
  return [...BASICS, ...size, ...(['Text', 'TileSprite'].includes(object.type) ? [] : ['texture.key'])];
}

async function load(file, exhibits, engine = 'arcade') {
  const game = await startGame(engine);
  const named = setUp(game, exhibits);
  Object.values(exhibits).forEach(
    (exhibit, i) => (change(named[i], exhibit).name = `plain ${Object.keys(exhibits)[i]}`),
  );
  game.entities.restore(readSave(file));
  return { ...game, named, spawned: (key) => spawnedOf(game.entities, key) };
}

describe.each([
  ['objects-phaser-3', OBJECTS, 3, 'arcade'],
  ['objects-phaser-4', OBJECTS, 4, 'arcade'],
  ['animations', ANIMATIONS, 3, 'arcade'],
  ['arcade', ARCADE, 3, 'arcade'],
  ['matter', MATTER, 3, 'matter'],
])('%s.json', (file, exhibits, savedOn, engine) => {
  test('each spawned object has its saved values', async () => {
    const { scene, spawned } = await load(file, exhibits, engine);
    for (const [key, exhibit] of Object.entries(exhibits)) {
      const twin = change(exhibit.create(scene), exhibit);
      const expected = { ...read(twin, basicsOf(twin)), ...valuesOf(exhibit, savedOn) };
      expect({ [key]: read(spawned(key), Object.keys(expected)) }).toEqual({ [key]: expected });
    }
  });

  test('they are drawn in their old order', async () => {
    const { scene, named, spawned } = await load(file, exhibits, engine);
    const order = [...named, ...Object.keys(exhibits).map(spawned)].sort((a, b) => a.depth - b.depth);
    scene.children.depthSort();
    expect(order.map((object) => scene.children.getIndex(object))).toEqual(order.map((_, i) => i));
  });

  test('a field that the save leaves out goes back to its usual value', async () => {
    const { scene, named } = await load(file, exhibits, engine);
    Object.entries(exhibits).forEach(([key, exhibit], i) => {
      const fresh = exhibit.create(scene).setName(`plain ${key}`);
      const paths = [...basicsOf(fresh), ...Object.keys(valuesOf(exhibit, savedOn))];
      expect({ [key]: read(named[i], paths) }).toEqual({ [key]: read(fresh, paths) });
    });
  });
});

test('gradients come back on the Phaser that has them', async () => {
  const { scene, spawned } = await load('objects-phaser-4', OBJECTS);
  const twin = change(OBJECTS.rectangle.create(scene), OBJECTS.rectangle);
  const { fillGradient, strokeGradient } = spawned('rectangle');
  expect([fillGradient, strokeGradient]).toEqual([twin.fillGradient, twin.strokeGradient]);
  expect([Boolean(fillGradient), Boolean(strokeGradient)]).toEqual([MAJOR > 3, MAJOR > 3]);
});

test('each animation goes on as one that was never saved', async () => {
  const { scene, spawned, play } = await load('animations', ANIMATIONS);
  const pairs = Object.entries(ANIMATIONS).map(([key, one]) => [key, spawned(key), change(one.create(scene), one)]);
  const paths = ['texture.key', 'frame.name', 'visible', 'anims.isPlaying', 'anims.currentAnim.key'];
  for (let ms = 0; ms < 1500; ms += 10) {
    for (const [key, loaded, twin] of pairs) {
      if (ms === 100) [loaded, twin].forEach(({ anims }) => anims.isPaused && anims.resume());
      expect([key, ms, read(loaded, paths)]).toEqual([key, ms, read(twin, paths)]);
    }
    play(10);
  }
  expect(['reversed', 'paused', 'stopsOnFrame'].map((key) => spawned(key).frame.name)).toEqual([3, 3, 2]);
});

test('an Arcade body moves on, and a static one is found where it was', async () => {
  const { scene, spawned, play } = await load('arcade', ARCADE);
  play(200);
  expect(placeOf(spawned('round'))).toEqual([20, 0]);
  expect(scene.physics.overlapRect(530, 300, 2, 2, false, true).map((body) => body === spawned('wall').body)).toEqual([
    true,
  ]);
});

test('a Matter body moves on, and a static one gets its old settings back when it is freed', async () => {
  const { spawned, play } = await load('matter', MATTER, 'matter');
  play(200);
  expect([spawned('tuned').x > 105, placeOf(spawned('frozen'))]).toEqual([true, [300, 50]]);
  const { body } = spawned('frozen').setStatic(false);
  const { restitution, friction, mass, inverseMass, density, inertia, inverseInertia } = body;
  const values = [restitution, friction, mass, inverseMass, density, inertia, inverseInertia];
  expect(values.map(round)).toEqual([0.25, 0.75, 8, 0.125, 0.0313, 1365.3333, 0.0007]);
});
