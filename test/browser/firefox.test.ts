import ts from 'typescript';
import { PHASERS, screenshot, siteWith } from '../support/browser';
import { useFirefox } from '../support/firefox';
import { samplesOf } from '../support/samples';
import { buildDemo } from './demo-site';

const open = useFirefox();

/** The README's example, with its two imports taken from script tags. */
const EXAMPLE = `<!doctype html>
<meta charset="utf-8" />
<body>
  <script src="phaser.js"></script>
  <script src="entities.js"></script>
  <script type="module">
    const exports = {};
    const require = (name) => ({ phaser: window.Phaser, 'phaser-entities': PhaserEntities })[name];
    ${ts.transpile(samplesOf('README.md', 'ts')[0], { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS })}
  </script>
</body>`;

/** Runs in the page. */
function isMiddle(colour) {
  const [canvas, pen] = [document.querySelector('canvas'), new OffscreenCanvas(1, 1).getContext('2d')];
  if (canvas) pen.drawImage(canvas, -400, -300);
  return pen.getImageData(0, 0, 1, 1).data.join() === colour;
}

/** Runs in the page. A canvas that holds only a background, or a plain loading bar, has too few colours to count. */
function hasPicture() {
  return Array.from(document.querySelectorAll('canvas')).some((canvas) => {
    if (!canvas.checkVisibility({ visibilityProperty: true }) || canvas.width * canvas.height === 0) return false;
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    pen.drawImage(canvas, 0, 0);
    return new Set(new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 8;
  });
}

const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

test('a console error, an uncaught error and a missing file are all noticed', async () => {
  const html = '<script>console.error("logged"); throw new Error("thrown")</script><img src="none.png" />';
  const { page, errors } = await open((name) => (name === 'index.html' ? html : undefined));
  await frames(page, 2);
  expect(errors.splice(0).sort()).toEqual([expect.stringContaining('thrown'), 'logged', 'none.png is missing']);
});

describe.each(['3.90', '4'])('in Firefox, on Phaser %s', (version) => {
  let demo;
  beforeAll(() => void (demo = buildDemo(PHASERS[version])));

  test("the README's star shows, and then goes", async () => {
    const { page } = await open(siteWith(PHASERS[version], { 'index.html': EXAMPLE }));
    expect(await page.evaluate(() => Phaser.VERSION)).toMatch(new RegExp(`^${version}\\.`));
    await page.waitForFunction(isMiddle, {}, '255,204,0,255');
    await screenshot(page, `firefox-star-${version}`);
    await page.waitForFunction(isMiddle, {}, '0,0,0,255');
  });

  test('each page of the demo boots and draws', async () => {
    const { page: first } = await open(demo);
    const links = await first.$$eval('nav a[href^="#"]', (all) => all.map((link) => link.hash));
    expect(links).toEqual(expect.arrayContaining(['#arena', '#platformer', '#basics', '#swarm']));
    await first.close();

    // Each gets a tab of its own, so that no picture is left from the one before.
    for (const link of links) {
      const { page, errors } = await open(demo, link);
      await page.waitForFunction(hasPicture);
      await frames(page, 30);
      await screenshot(page, `firefox-${link.slice(1)}-${version}`);
      expect({ link, errors }).toEqual({ link, errors: [] });
      await page.close();
    }
  }, 400_000);

  test('the keyboard moves the ship in the arena, and fires', async () => {
    const { page } = await open(demo, '#arena');
    const entities = "game.scene.getScene('arena').entities";
    const x = `${entities}.find('Pilot').entity.x`;
    await page.waitForFunction(hasPicture);
    await page.locator('#play').click();
    await frames(page, 10);
    const start = await page.evaluate(x);
    expect(await page.evaluate(`${entities}.query('Bullet').size`)).toBe(0);

    await page.keyboard.down('d');
    await page.waitForFunction(`${x} > ${start + 50}`);
    await page.keyboard.up('d');
    await page.keyboard.down(' ');
    await page.waitForFunction(`${entities}.query('Bullet').size > 0`);
    await screenshot(page, `firefox-playing-${version}`);
  });
});
