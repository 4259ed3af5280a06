import path from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';
import { fileIn, PHASERS, ROOT, screenshot, siteWith, useChromium } from '../support/browser';

const open = useChromium();
const pageOf = (...scripts) =>
  `<body style="margin:0">${scripts.map((name) => `<script src="${name}.js"></script>`).join('')}`;

describe.each(Object.keys(PHASERS))('on Phaser %s', (version) => {
  const openWith = (files) => open(siteWith(PHASERS[version], files));

  test('load.scenePlugin installs it from a URL, across restarts and in two games at once', async () => {
    const { page } = await openWith({ 'index.html': pageOf('phaser') });
    const games = await page.evaluate(() => {
      let Counter;
      const play = () =>
        new Promise((resolve) => {
          const runs = [];
          const scene = {
            preload() {
              this.load.scenePlugin('PhaserEntities', 'entities.js', 'PhaserEntities', 'entities');
            },
            create() {
              Counter ??= class extends PhaserEntities.Component.define('Counter', { state: { ticks: 0 } }) {
                update() {
                  this.ticks++;
                }
              };
              const counter = this.entities.add(this.add.sprite(0, 0), [Counter]).getComponent(Counter);
              const listeners = this.events
                .eventNames()
                .reduce((total, name) => total + this.events.listenerCount(name), 0);
              const count = () => {
                if (++frames < 3) return;
                this.events.off('postupdate', count);
                runs.push([counter.ticks, this.entities.size, listeners, this.entities instanceof PhaserEntities]);
                if (runs.length < 5) this.scene.restart();
                else resolve(runs);
              };
              let frames = 0;
              this.events.on('postupdate', count);
            },
          };
          new Phaser.Game({ width: 50, height: 50, audio: { noAudio: true }, scene });
        });
      return Promise.all([play(), play()]);
    });
    for (const runs of games) expect(runs.slice(1)).toEqual(Array(4).fill([3, 1, runs[1][2], true]));
    expect(games[0][0].slice(0, 2)).toEqual([3, 1]);
  });

  test("errors name Phaser's classes, though its minified build does not", async () => {
    const { page } = await openWith({ 'index.html': pageOf('phaser', 'entities') });
    const messages = await page.evaluate(async () => {
      const plugins = { scene: [{ key: 'E', plugin: PhaserEntities, mapping: 'entities' }] };
      const scene = await new Promise((resolve) => {
        new Phaser.Game({
          audio: { noAudio: true },
          plugins,
          scene: {
            create() {
              resolve(this);
            },
          },
        });
      });
      const needs = (on) => () => scene.entities.add({}, [PhaserEntities.Component.define('Anim', { on })]);
      const mistakes = [
        needs(Phaser.GameObjects.Sprite),
        needs(Phaser.Physics.Arcade.Sprite),
        needs(Phaser.Events.EventEmitter),
        needs(class Ship extends Phaser.GameObjects.Sprite {}),
        () => scene.entities.add({}, [scene.add.text(0, 0, '')]),
        () => scene.entities.add({}, [Phaser.GameObjects.Image]),
      ];
      return Promise.all(
        mistakes.map((mistake) =>
          Promise.resolve()
            .then(mistake)
            .catch(({ message }) => message),
        ),
      );
    });
    const parts = [
      'is a Sprite,',
      'is a Arcade.Sprite,',
      'is a EventEmitter,',
      'is a Ship,',
      'instance of Text.',
      'function Image.',
    ];
    expect(messages).toEqual(parts.map((part) => expect.stringContaining(part)));
  });

  const MARKED = [
    [0, 0],
    [4, 1],
    [2, 3],
  ];
  function levelOf(orientation) {
    const [tilewidth, tileheight] = orientation === 'isometric' ? [64, 32] : [48, 48];
    const data = Array.from({ length: 25 }, (_, i) => (MARKED.some(([x, y]) => i === y * 5 + x) ? 2 : 1));
    const objects = MARKED.map(([x, y], i) => ({
      id: i + 1,
      template: '../parts/flag.tx',
      x: (x + 0.25) * tileheight,
      y: (y + 0.25) * tileheight,
    }));
    const shape = (left, fill) =>
      orientation === 'isometric'
        ? `<path d="M${left + 32} 1l30 15-30 15-30-15z" fill="${fill}"/>`
        : `<rect x="${left + 1}" y="1" width="46" height="46" fill="${fill}"/>`;
    const tileset = {
      firstgid: 1,
      name: 'tiles',
      image: 'tiles.svg',
      tilewidth,
      tileheight,
      imagewidth: 2 * tilewidth,
      imageheight: tileheight,
      margin: 0,
      spacing: 0,
    };
    const layer = { x: 0, y: 0, visible: true, opacity: 1 };
    const layers = [
      { ...layer, type: 'tilelayer', name: 'ground', width: 5, height: 5, data },
      { ...layer, type: 'objectgroup', name: 'objects', objects },
    ];
    return {
      'index.html': pageOf('phaser', 'entities'),
      'maps/level.json': JSON.stringify({
        orientation,
        width: 5,
        height: 5,
        tilewidth,
        tileheight,
        tilesets: [tileset],
        layers,
      }),
      'parts/flag.tx': `<template><object type="flag" width="${tileheight / 2}" height="${tileheight / 2}"/></template>`,
      'tiles.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="${2 * tilewidth}" height="${tileheight}">${shape(0, '#456')}${shape(tilewidth, '#f00')}</svg>`,
    };
  }

  /** Runs in the page. Gives the loader's progress, and the colour under each spawned ring. */
  function showLevel() {
    return new Promise((resolve) => {
      const progress = [];
      const scene = {
        preload() {
          this.load.on('progress', (value) => progress.push(value)).on('filecomplete', (key) => progress.push(key));
          this.load
            .image('tiles', 'tiles.svg')
            .tilemapTiledJSON('map', 'maps/level.json')
            .tiledObjects('level', 'maps/level.json');
        },
        create() {
          const map = this.make.tilemap({ key: 'map' });
          map.createLayer('ground', map.addTilesetImage('tiles'));
          this.cameras.main.setScroll(-150, -20);
          this.entities.prefabs.add(
            PhaserEntities.prefab('flag', { create: () => this.add.circle(0, 0, 8).setStrokeStyle(2, 0xffffff) }),
          );
          try {
            const flags = this.entities.spawnTiledObjects('level').entities;
            const colourAt = (x, y) => this.game.context.getImageData(x + 150, y + 20, 1, 1).data.join();
            this.game.events.once('postrender', () =>
              resolve({
                progress,
                colours: flags.flatMap(({ x, y }) => [
                  colourAt(x, y),
                  colourAt(x - 11, y + 6),
                  colourAt(x + 11, y - 7),
                ]),
              }),
            );
          } catch (error) {
            resolve({ refusal: error.message });
          }
        },
      };
      new Phaser.Game({
        type: Phaser.CANVAS,
        width: 420,
        height: 280,
        audio: { noAudio: true },
        scene,
        plugins: { scene: [{ key: 'E', plugin: PhaserEntities, mapping: 'entities' }] },
      });
    });
  }

  test.each(['orthogonal', 'isometric'])(
    'an %s map with an XML template loads over HTTP, and its objects stand on their tiles',
    async (orientation) => {
      const { page } = await openWith(levelOf(orientation));
      const { progress, colours } = await page.evaluate(showLevel);
      await page.setViewportSize({ width: 420, height: 280 });
      await screenshot(page, `tiled-${orientation}-${version}`);
      expect(colours).toEqual(Array(9).fill('255,0,0,255'));
      expect(progress).toEqual(expect.arrayContaining([0, 1, 'level', 'level/../parts/flag.tx']));
    },
  );

  test('a 404 for a template gives a clear error, and does not hang the loader', async () => {
    const { page, errors } = await openWith({ ...levelOf('orthogonal'), 'parts/flag.tx': undefined });
    const { refusal } = await page.evaluate(showLevel);
    expect(refusal).toMatch(/^level \/ objects \/ #1: .*flag.tx could not be loaded \(HTTP 404\)/);
    expect(errors.splice(0).filter((text) => !text.startsWith('Failed to load resource'))).toEqual([refusal]);
  });
});

test("a minified game whose JSON names Health spawns it, and loads an unminified build's save", async () => {
  const folder = path.join(ROOT, 'build/named-game');
  const pages = [];
  for (const mode of ['none', 'production']) {
    await promisify(webpack)({
      mode,
      entry: path.join(__dirname, 'named-game.mjs'),
      output: { path: folder },
      externals: { phaser: 'var Phaser' },
    });
    const { page } = await open(
      siteWith('phaser', { 'index.html': pageOf('phaser', 'main'), 'main.js': fileIn(folder, 'main.js') }),
    );
    await page.waitForFunction(() => window.entities);
    pages.push(page);
  }
  const save = await pages[0].evaluate(
    () => (window.entities.spawn('foe').damage(2), JSON.stringify(window.entities.snapshot())),
  );
  const loaded = await pages[1].evaluate((text) => {
    window.entities.restore(text);
    window.entities.spawn('foe');
    return [...window.entities].map((foe) => [
      foe.getComponent('Health').hp,
      foe.getComponent('Health').constructor.name === 'Health',
    ]);
  }, save);
  expect(loaded).toEqual([
    [5, false],
    [7, false],
  ]);
});

test('the minifier keeps the copies of the tick loop apart', () => {
  const copiesIn = (file) => String(fileIn(ROOT, file)).split('.entity.active').length - 1;
  expect(copiesIn('src/core/time/loops.ts')).toBeGreaterThan(60);
  expect(copiesIn('dist/phaser-entities.min.js')).toBe(copiesIn('src/core/time/loops.ts'));
});
