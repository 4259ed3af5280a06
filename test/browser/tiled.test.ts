// A map spawned with `asDrawn`, beside Tiled's own rendering of it.
import path from 'node:path';
import { fileIn, PHASERS, screenshot, siteWith, useChromium } from '../support/browser';

const open = useChromium();
const PAGE = `<body style="margin:8px;font:16px sans-serif;display:grid;grid:auto auto/384px 384px;gap:8px">
<div id="title"></div><div>Tiled</div><div id="game"></div><img src="tiled.png" width="384" height="256" style="background:#223;object-fit:none;object-position:0 0">
<script src="phaser.js"></script><script src="entities.js"></script>`;
/** The map is placed away from the world's origin, so that parallax has something to get wrong. */
const OFFSET = { x: 500, y: 300 };

/** Gives the page a game as `scene`, and `difference()`: how many pixels differ from Tiled's, near the turned tile and elsewhere. */
async function startGame(offset) {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: 384,
      height: 256,
      parent: 'game',
      backgroundColor: '#222233',
      render: { antialias: false },
      audio: { noAudio: true },
      plugins: { scene: [{ key: 'E', plugin: PhaserEntities, mapping: 'entities' }] },
      scene: {
        preload() {
          this.load.image('blocks').image('tree').tiledObjects({ key: 'map', extension: 'tmj' });
        },
        create() {
          resolve(this);
        },
      },
    });
  });
  scene.cameras.main.setScroll(offset.x, offset.y);
  scene.entities.prefabs.addJSON({ prop: { object: { type: 'image' } } });
  document.querySelector('#title').textContent = `asDrawn on Phaser ${Phaser.VERSION}`;

  const pixelsOf = (image) => {
    const context = new OffscreenCanvas(384, 256).getContext('2d');
    context.fillStyle = '#223';
    context.fillRect(0, 0, 384, 256);
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, 384, 256).data;
  };
  const difference = async () => {
    const ours = pixelsOf(await new Promise((resolve) => scene.renderer.snapshot(resolve)));
    const tiled = pixelsOf(document.querySelector('img'));
    const counts = { turned: 0, elsewhere: 0 };
    for (let i = 0; i < 384 * 256; i++) {
      const differs = [0, 1, 2].some((channel) => Math.abs(ours[4 * i + channel] - tiled[4 * i + channel]) > 4);
      if (differs) counts[i % 384 > 288 && i < 384 * 61 ? 'turned' : 'elsewhere']++;
    }
    return counts;
  };
  Object.assign(window, { scene, difference });
}

test.each(Object.keys(PHASERS))(
  'on Phaser %s the map looks as in Tiled, also from a save in a new page',
  async (version) => {
    const site = siteWith(PHASERS[version], { 'index.html': PAGE });
    const find = (name) => site(name) ?? fileIn(path.join(__dirname, 'as-drawn'), name);
    const { page } = await open(find, { viewport: { width: 792, height: 304 } });
    const spawn = (asDrawn) =>
      page.evaluate(
        (options) => {
          scene.entities.clear();
          scene.entities.spawnTiledObjects('map', { ...options, prefab: () => 'prop' });
          return difference();
        },
        { asDrawn, offset: OFFSET },
      );
    await page.evaluate(startGame, OFFSET);
    expect((await spawn(false)).elsewhere).toBeGreaterThan(20_000);
    const spawned = await spawn(true);
    await screenshot(page, `tiled-as-drawn-${version}`);
    expect(spawned.elsewhere).toBe(0);
    // The two round a few of its 1,536 pixels differently, along the slanted edges.
    expect(spawned.turned).toBeLessThan(150);

    const saved = await page.evaluate(() => JSON.stringify(scene.entities.snapshot()));
    await page.reload();
    await page.evaluate(startGame, OFFSET);
    expect(await page.evaluate((saved) => (scene.entities.restore(saved), difference()), saved)).toEqual(spawned);
  },
);
