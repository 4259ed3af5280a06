import { Registry } from '../../src';
import { component } from '../support/components';
import { destroyGames, startGame } from '../support/game';
import { FILES, mapOf, WITH_FILES } from './maps';
import { startSite } from './site';

const mapWith = (type) => JSON.stringify(mapOf([{ type }]));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let site, created;
beforeEach(async () => {
  site = await startSite({ ...FILES, 'a.json': JSON.stringify(WITH_FILES), 'plain.json': mapWith('Door') });
  created = [];
});
afterEach(() => site.close());

function start(queue) {
  return startGame({
    loader: { baseURL: site.url },
    scene: {
      preload() {
        this.entities.registry.addLoader((name) => pause(5).then(() => component(name)));
        queue(this.load, this);
      },
      create() {
        const classes = this.entities.spawnTiledObjects('a').skipped.map((object) => object.class);
        created.push([...classes, ...this.entities.registry.names()]);
      },
    },
  });
}

const queueAll = (load) => load.tiledObjects('a').components('Nova');
const WHOLE = ['Gem', '', 'Crate', 'Nova'];

function answerAll() {
  site.isHolding = false;
  for (const answer of site.held.splice(0)) answer();
}

// The map takes six requests: itself, three templates and two tilesets.
describe.each([0, 1, 2, 3, 4, 5])('a restart after %i answers', (count) => {
  test.each(['before', 'after'])('loads the map, with the old answers coming %s the new', async (when) => {
    site.isHolding = true;
    const { restart, until, step } = await start(queueAll);
    for (let i = 0; i < count; i++) await until(() => site.held.length).then(() => site.held.shift()());
    await until(() => site.held.length);
    await pause(20);
    const old = site.held.splice(0);
    restart();
    if (when === 'before') old.splice(0).forEach((answer) => answer());
    await pause(20);
    answerAll();
    await until(() => created.length);
    old.forEach((answer) => answer());
    await pause(20).then(() => step());
    expect(created).toEqual([WHOLE]);
  });
});

describe.each([
  ['scene.restart()', (scene) => scene.scene.restart()],
  ['a stop and start at once', (scene) => scene.game.scene.stop('main').start('main')],
])('%s in a listener of the loader', (_, restart) => {
  const moments = ['addfile', 'progress', 'load', 'filecomplete'].flatMap((event) => [2, 4, 6].map((n) => [event, n]));
  test.each(moments)('at %s number %i loads the map', async (event, nth) => {
    let [seen, runs] = [0, 0];
    const { until } = await start((load, scene) => {
      queueAll(load);
      if (runs++ === 0) load.on(event, () => ++seen === (event === 'addfile' ? nth - 1 : nth) && restart(scene));
    });
    await until(() => runs === 2 && created.length);
    expect(created.at(-1)).toEqual(WHOLE);
  });
});

test("restarts in a row end in one create, with Phaser's own files beside the map", async () => {
  const { restart, until } = await start((load) => queueAll(load).tilemapTiledJSON('a'));
  for (let i = 0; i < 8; i++) restart();
  await until(() => created.length);
  expect(created).toEqual([WHOLE]);
});

test('an answer for the run before neither fails nor replaces the map of this run', async () => {
  Object.assign(site, { isHolding: true }).files['old.json'] = mapWith('Old');
  const urls = ['gone.json', 'old.json', 'plain.json'];
  const { entities, restart, until } = await start((load) => load.tiledObjects('a', urls.shift()));
  await until(() => site.held.length === 1).then(restart);
  await until(() => site.held.length === 2);
  site.isHolding = false;
  restart();
  await until(() => created.length);
  answerAll();
  await pause(50);
  expect([created, entities.spawnTiledObjects('a').skipped[0].class]).toEqual([[['Door']], 'Door']);
});

test('a map that arrives after its scene has stopped is cached, as with Phaser', async () => {
  site.isHolding = true;
  const { game, until } = await start((load) => load.tiledObjects('a', 'plain.json'));
  await until(() => site.held.length);
  game.scene.stop('main');
  answerAll();
  await until(() => game.cache.custom.tiledObjects.exists('a'));
  game.scene.start('main');
  expect([created, site.requests.length]).toEqual([[['Door']], 1]);
});

test.each([
  ['the scene is removed', (game) => game.scene.remove('main')],
  ['the game is destroyed', destroyGames],
])('nothing more is fetched or reported once %s', async (_, end) => {
  site.isHolding = true;
  const { game, until } = await start(queueAll);
  await until(() => site.held.length);
  end(game);
  answerAll();
  await pause(50);
  expect([created, site.paths(), Registry.names()]).toEqual([[], ['a.json'], []]);
});
