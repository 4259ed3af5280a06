import { readFileSync } from 'node:fs';
import { testScene } from '../../src/testing';
import { expectError, warnings } from '../support/reports';

const DEMO = { baseURL: 'demo/public/' };

/** Starts a scene whose preload is `queue`. */
function load(queue, config = {}) {
  function preload() {
    queue(this.load, this);
  }
  return testScene({ loader: DEMO, scene: { preload }, ...config });
}
const sizeOf = (scene, key) => `${scene.textures.getFrame(key).width}x${scene.textures.getFrame(key).height}`;

test('JSON, text, bytes and a map with its template come from disk, before any frame', async () => {
  const { game, scene, entities } = await load((files) =>
    files
      .json('foes', 'foes.json?v=1')
      .text('gate', 'levels/gate.tx')
      .binary('bytes', 'levels/tiles.png')
      .tilemapTiledJSON('map', 'levels/arena.tmj')
      .spritesheet('tiles', 'levels/tiles.png', { frameWidth: 52 })
      .tiledObjects('arena', 'levels/arena.tmj'),
  );
  const onDisk = (name) => readFileSync(`demo/public/${name}`);
  expect(scene.cache.json.get('foes')).toEqual(JSON.parse(onDisk('foes.json')));
  expect(scene.cache.text.get('gate')).toBe(String(onDisk('levels/gate.tx')));
  expect(Buffer.from(scene.cache.binary.get('bytes'))).toEqual(onDisk('levels/tiles.png'));
  expect(scene.make.tilemap({ key: 'map' }).layers.length).toBeGreaterThan(0);
  expect(scene.textures.get('tiles').getFrameNames()).toHaveLength(6);
  expect(entities.spawnTiledObjects('arena').skipped.length).toBeGreaterThan(0);
  expect([scene.sys.isActive(), game.getFrame()]).toEqual([true, 0]);
});

test.each(['photo.jpg', 'still.gif', 'lossy.webp', 'lossless.webp', 'alpha.webp'])('%s has its size', async (name) => {
  const { scene } = await load((files) => files.image('it', `/test/testing/files/${name}`), { loader: {} });
  expect(sizeOf(scene, 'it')).toBe('5x3');
});

test('an SVG has its own size, or the one that it is loaded at', async () => {
  const { scene } = await load((files) =>
    files
      .svg('own', 'levels/tiles.svg')
      .image('plain', 'levels/tiles.svg')
      .svg('half', 'levels/tiles.svg', { scale: 0.5 }),
  );
  expect(['own', 'plain', 'half'].map((key) => sizeOf(scene, key))).toEqual(['312x52', '312x52', '156x26']);
});

test('an image of unknown size says so', async () => {
  const { scene } = await load((files) => files.image('it', 'foes.json'));
  expect([sizeOf(scene, 'it'), warnings.splice(0)]).toEqual([
    '32x32',
    [expect.stringMatching(/foes.json.*"textures"/)],
  ]);
});

test('more files than the loader takes at once all arrive, as do those that a file asks for', async () => {
  const { scene } = await load((files) => {
    for (let i = 0; i < 70; i++) files.json(`file${i}`, 'foes.json');
    files.once('filecomplete-json-file69', () => files.json('last', 'foes.json'));
  });
  expect(scene.cache.json.getKeys()).toHaveLength(71);
});

test('a missing file fails as in a browser, and a warning says where it was looked for', async () => {
  const failed = [];
  const { scene } = await load((files) =>
    files
      .on('loaderror', ({ key }) => failed.push(key))
      .json('a', 'a.json')
      .image('b', 'b.png'),
  );
  expect([failed.sort(), scene.sys.isActive()]).toEqual([['a', 'b'], true]);
  expect(warnings.splice(0).sort()).toEqual(
    ['a.json', 'b.png'].map((name) =>
      expect.stringMatching(`no file "demo/public/${name}" at .*public.* or .*baseURL`),
    ),
  );
});

test('until follows a boot scene into one that loads', async () => {
  const boot = {
    create() {
      this.scene.start('level');
    },
  };
  const level = {
    key: 'level',
    preload() {
      this.load.json('foes', 'foes.json');
    },
  };
  const { game, until } = await testScene({ loader: DEMO, scene: [boot, level] });
  await until(() => game.scene.isActive('level'));
  expect(game.cache.json.exists('foes')).toBe(true);
});

describe('a load that never ends', () => {
  function hang(files, scene) {
    scene.entities.registry.addLoader(() => new Promise(() => undefined));
    files.components('Slow');
  }

  test('is named', async () => {
    expectError(await load(hang).catch((error) => error), 'load-failed', 'component "Slow"', 'waitForLoad');
  });

  test('can be looked at with waitForLoad: false', async () => {
    const { scene } = await load(hang, { waitForLoad: false });
    expect([scene.load.isLoading(), scene.sys.isActive()]).toEqual([true, false]);
  });
});

test('a font does not hold the scene up', async () => {
  // Phaser 3.60 has no loader for fonts.
  const { scene } = await load((files) => files.font?.('title', 'levels/gate.tx'));
  expect(scene.sys.isActive()).toBe(true);
});
