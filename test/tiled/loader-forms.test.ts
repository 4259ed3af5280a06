import * as Phaser from 'phaser';
import { Registry } from '../../src';
import { component } from '../support/components';
import { startGame } from '../support/game';
import { refusal, takeReport, warnings } from '../support/reports';
import { FILES, mapOf, WITH_FILES } from './maps';
import { inFolder, startSite } from './site';

const MAP = JSON.stringify(WITH_FILES);
const CLASSES = ['Gem', '', 'Crate'];
const TOKEN = { headers: { 'X-Token': 'secret' } };

let site, other;
beforeEach(async () => {
  site = await startSite(inFolder('maps/', { ...FILES, 'a.json': MAP, 'a.tmj': MAP }));
  other = await startSite(inFolder('shared/', FILES));
});
afterEach(() => [site, other].forEach((one) => one.close()));

async function load(queue, scene = {}) {
  let creates = 0;
  const started = await startGame({
    loader: { baseURL: site.url, maxRetries: 0 },
    scene: {
      preload() {
        queue(this.load, this);
      },
      create: () => creates++,
      ...scene,
    },
  });
  await started.until(() => creates);
  expect(creates).toBe(1);
  return { ...started, classes: (key) => started.entities.spawnTiledObjects(key).skipped.map((one) => one.class) };
}

const entry = { type: 'tiledObjects', key: 'a', url: 'maps/a.tmj' };
function pack(load, section) {
  site.files['pack.json'] = JSON.stringify({ section });
  load.pack('pack', 'pack.json');
}

describe('load.tiledObjects', () => {
  test.each([
    ['a key and a URL', 'a', (load) => load.tiledObjects('a', 'maps/a.tmj')],
    ['a key alone', 'a', (load) => load.setPath('maps').tiledObjects('a')],
    ['a config', 'a', (load) => load.tiledObjects({ key: 'a', url: 'maps/a.tmj' })],
    ['an extension', 'a', (load) => load.setPath('maps').tiledObjects({ key: 'a', extension: 'tmj' })],
    ['a list of keys', 'a', (load) => load.setPath('maps').tiledObjects(['a'])],
    ['a list', 'b', (load) => load.setPath('maps').tiledObjects([{ key: 'a' }, { key: 'b', url: 'a.tmj' }])],
    ['the same key twice', 'a', (load) => load.setPath('maps').tiledObjects('a').tiledObjects('a')],
    ['JSON', 'a', (load) => load.setPath('maps').tiledObjects('a', WITH_FILES).setPath('elsewhere')],
    ['JSON in a config', 'a', (load) => load.setPath('maps').tiledObjects({ key: 'a', url: WITH_FILES })],
    ['a prefix', 'one.a', (load) => load.setPrefix('one.').setPath('maps').tiledObjects('a')],
    ['a whole URL', 'a', (load) => load.setBaseURL(other.url).setPath('x').tiledObjects('a', `${site.url}maps/a.tmj`)],
    ['another response type', 'a', (load) => load.tiledObjects('a', 'maps/a.tmj', { responseType: 'json' })],
    ['a pack file', 'a', (load) => pack(load, { files: [entry] })],
    [
      'the path, prefix and default type of a pack',
      'one.a',
      (load) => pack(load, { path: 'maps', prefix: 'one.', defaultType: 'tiledObjects', files: [{ key: 'a' }] }),
    ],
    [
      'a base URL that changes while the map is on its way',
      'a',
      (load) => load.tiledObjects('a', 'maps/a.tmj').once('load', () => load.setBaseURL(other.url)),
    ],
    [
      'one download at a time',
      'a',
      (load) => Object.assign(load, { maxParallelDownloads: 1 }).tiledObjects('a', 'maps/a.tmj'),
    ],
  ])('takes %s', async (_, key, queue) => {
    expect((await load(queue)).classes(key)).toEqual(CLASSES);
    expect(other.requests).toEqual([]);
  });

  test("takes the pack of a scene's config", async () => {
    expect((await load(() => {}, { pack: { files: [entry] } })).classes('a')).toEqual(CLASSES);
  });

  test('takes JSON that needs no other file, and asks the server for nothing', async () => {
    const { classes } = await load((load) => load.tiledObjects('a', mapOf([{ type: 'Door' }])));
    expect([classes('a'), site.requests]).toEqual([['Door'], []]);
  });

  // Phaser 3.60 takes no data URL for any file.
  (Phaser.VERSION === '3.60.0' ? test.skip : test)('takes a data URL, as a bundler makes of a small file', async () => {
    const url = `data:application/json;base64,${btoa(MAP)}`;
    expect((await load((load) => load.setPath('maps').tiledObjects('a', url))).classes('a')).toEqual(CLASSES);
  });

  test("looks where Phaser's own call looks for a pack with a base URL", async () => {
    const map = JSON.stringify(mapOf([{ type: 'Door' }]));
    [site.files['b.json'], other.files['b.json']] = [map, map];
    const files = ['tiledObjects', 'tilemapTiledJSON'].map((type) => ({ type, key: 'b' }));
    await load((load) => pack(load, { baseURL: other.url, files }));
    expect([site, other].map((one) => one.paths().filter((path) => path === 'b.json').length).sort()).toEqual([0, 2]);
  });

  test.each([
    ['an argument', (load) => load.tiledObjects('a', 'maps/a.tmj', TOKEN)],
    ['a key of the config', (load) => load.tiledObjects({ ...entry, xhrSettings: TOKEN })],
  ])('sends xhrSettings given as %s with the map and its side files', async (_, queue) => {
    await load(queue);
    expect(site.requests.map(({ token }) => token)).toEqual(Array(6).fill('secret'));
  });

  test('fetches a template from its URL, with its tileset, and gives that host no token', async () => {
    const objects = [{ template: `${other.url}shared/parts/gem.tx?v=a/b` }, { template: '/maps/crate.tj' }];
    site.files['deep/b.json'] = JSON.stringify(mapOf(objects));
    const { classes } = await load((load) => load.setPath('deep').tiledObjects({ key: 'b', xhrSettings: TOKEN }));
    expect([classes('b'), other.requests]).toEqual([
      ['Gem', 'Crate'],
      [{ path: 'shared/parts/gem.tx' }, { path: 'shared/sets/gems.tsx' }],
    ]);
  });

  test('loads two maps whose side files come to the same key', async () => {
    const using = (template) => mapOf([{ template }]);
    const { classes } = await load((load) => {
      load.setPath('maps').tiledObjects('m', using('parts/gem.tx'));
      load.setPath('maps/parts').tiledObjects('m/parts', using('gem.tx'));
    });
    expect([classes('m'), classes('m/parts')]).toEqual([['Gem'], ['Gem']]);
  });

  test.each(['maps/a.tmj', 'maps/crate.tj'])('reports a broken connection for %s', async (path) => {
    const quiet = jest.spyOn(console, 'error').mockImplementation(() => {});
    site.files[path] = null;
    await load((load) => load.tiledObjects(entry));
    quiet.mockRestore();
    takeReport('missing-file', path);
  });

  test('reports a request that times out', async () => {
    site.isHolding = true;
    await load((load) => load.tiledObjects('a', 'maps/a.tmj', { timeout: 30 }));
    takeReport('missing-file', 'maps/a.tmj');
  });

  (Phaser.VERSION.startsWith('4') ? test : test.skip)('reports a side file whose request is aborted', async () => {
    const controller = new AbortController();
    await load((load) =>
      load.tiledObjects('a', 'maps/a.tmj', { signal: controller.signal }).once('addfile', () => controller.abort()),
    );
    takeReport('missing-file', 'gem.tx');
  });

  test('reports JSON that is no map, and a bad entry of a pack, and goes on', async () => {
    const { classes } = await load((load) => {
      load.tiledObjects('b', { format: 2 });
      pack(load, { defaultType: 'tiledObjects', files: [{ url: 'maps/a.tmj' }, entry] });
    });
    takeReport('invalid-file', 'b: This is no Tiled map');
    takeReport('invalid-argument', 'pack: load.tiledObjects needs a key');
    expect(classes('a')).toEqual(CLASSES);
  });

  test.each([
    [[''], 'needs a key'],
    [[{ url: 'a.json' }], 'needs a key'],
    [[[{ key: 'a' }, 5]], 'such as { key, url }'],
    [['a', 5], "a URL or the map's JSON"],
    [['a', ['a.json']], "a URL or the map's JSON"],
    [[{ key: 'a', extension: 5 }], '"extension"'],
    [['a', 'a.json', 'text'], '"xhrSettings"'],
  ])('refuses %j, and queues nothing', async (args, part) => {
    const { scene } = await startGame();
    refusal(() => scene.load.tiledObjects(...args), 'invalid-argument', part);
    expect(scene.load.list.size).toBe(0);
  });
});

describe('load.components', () => {
  const loadNames = async (queue) => {
    const { entities } = await load((load, scene) => {
      scene.entities.registry.addLoader(async (name) => component(name));
      queue(load);
    });
    return entities.registry.names().sort();
  };

  test.each([
    ['names', (load) => load.components('A', 'B')],
    ['configs', (load) => load.components({ key: 'A' }).components({ key: 'B' })],
    ['a list of both', (load) => load.components([{ key: 'A' }, 'B'])],
    ['a prefix, which is no part of the name', (load) => load.setPrefix('one.').setPath('x').components(['A', 'B'])],
    ['a pack file', (load) => pack(load, { files: ['A', 'B'].map((key) => ({ type: 'components', key })) })],
  ])('takes %s', async (_, queue) => {
    expect([await loadNames(queue), Registry.names()]).toEqual([['A', 'B'], []]);
  });

  test('says that a URL is of no use, and reports a bad entry of a pack', async () => {
    const files = [{ name: 'B' }, { key: 'A', url: 'a.js' }];
    expect(await loadNames((load) => pack(load, { defaultType: 'components', files }))).toEqual(['A']);
    takeReport('invalid-argument', 'pack: load.components needs names');
    expect(warnings.splice(0)).toEqual([expect.stringContaining('ignores the "url" of "A"')]);
  });
});
