// The tutorial, followed from its pages in a copy of the starter.
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileIn, screenshot, useChromium } from '../support/browser';
import { startDevServer } from '../support/dev-server';
import { EVENT_ORDERS, turnPhone, visitByPhone } from '../support/phone';
import { run, TEN_MINUTES, useProjects, writeFiles } from '../support/projects';
import { STARTER, tutorialSteps } from '../support/tutorial';

const open = useChromium();
const { base, tarball } = useProjects();
const steps = tutorialSteps();

/** The component, prefab or scene that each step brings into the running game. The last step adds only a test. */
const BRINGS = {
  'index.md': 'Drift',
  '01-level.md': 'bird',
  '02-hero.md': 'Player',
  '03-coins.md': 'Coin',
  '04-hud.md': 'hud',
  '05-touch.md': 'Button',
  '06-health.md': 'Hazard',
  '07-enemy.md': 'Slime',
  '08-sword.md': 'Sword',
  '09-lift.md': 'Lift',
  '10-levels.md': 'Door',
  '11-treasure.md': 'ending',
  '12-checkpoint.md': 'Flag',
  '13-test.md': 'Flag',
};

/** Runs in the page: the keys of the scenes, and the prefabs and components of their entities. */
function contents() {
  return window.game.scene.scenes.flatMap(({ sys, entities }) => [
    sys.settings.key,
    ...Array.from(entities).flatMap((entity) => [
      entities.getPrefab(entity),
      ...entities.getComponents(entity).map((component) => component.getName()),
    ]),
  ]);
}

test('`npm ci` has left the packed library in the starter, under the name that it asks for', () => {
  const { dependencies } = JSON.parse(readFileSync(path.join(STARTER, 'package.json'), 'utf8'));
  expect(dependencies['phaser-entities']).toBe(`file:${path.basename(tarball)}`);
  expect(existsSync(path.join(STARTER, path.basename(tarball)))).toBe(true);
});

describe.each([
  ['4', []],
  ['3.90', ['phaser@3.90.0']],
])('on Phaser %s', (version, installs) => {
  const folder = path.join(base, `game-${version}`);
  let server;
  beforeAll(async () => {
    cpSync(STARTER, folder, { recursive: true, filter: (file) => !/^(node_modules|dist)$/.test(path.basename(file)) });
    copyFileSync(tarball, path.join(folder, path.basename(tarball)));
    run(folder, 'npm', 'install', '--prefer-offline', ...installs);
    server = await startDevServer(folder, 'npm', 'start', '--');
  }, TEN_MINUTES);
  afterAll(() => server?.close());

  /** Opens the game that `npm start` serves, and lets it run for some frames. */
  async function play(options) {
    const { page, errors } = await open(() => '', options);
    await visitByPhone(page, server.url);
    // As text, so that Jest's compiler leaves the import alone.
    await page.evaluate(
      `import(document.querySelector('[src*=main]').src).then(({ game }) => { window.game = game; })`,
    );
    await page.waitForFunction(() => window.game.scene.isActive('level'));
    const frame = await page.evaluate(() => window.game.loop.frame);
    await page.waitForFunction((first) => window.game.loop.frame > first + 10, frame);
    return { page, errors };
  }

  test("the starter's bird moves, takes an edit with no reload, and shows in the inspector", async () => {
    const { page, errors } = await play();
    const bird = () => window.game.scene.getScene('level').entities.find('Drift');
    const x = await page.evaluate(`(${bird})().entity.x`);
    await page.waitForFunction(`(${bird})().entity.x > ${x} + 20`);
    expect(await page.evaluate(() => window.game.scene.getScene('level').entities.size)).toBe(1);

    writeFiles(folder, { 'src/drift.ts': steps[0].files['drift.ts'].replace('speed: 60', 'speed: 300') });
    await page.waitForFunction(`(${bird})().speed === 300`);
    expect(errors.splice(0)).toEqual(['phaser-entities: Swapped in src/drift.ts.']);
    await page.getByRole('button', { name: 'Entities', exact: true }).click();
    await page.getByText('Drift').first().waitFor();
    expect(run(folder, 'npm', 'test', '--', '--no-color')).toMatch(/Tests +1 passed/);
  });

  test.each(EVENT_ORDERS)('the starter fits a phone that turns with the events %j, then %j', async (before, after) => {
    const { page } = await play({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
    await turnPhone(page, { width: 844, height: 390 }, before, after);
    expect((await page.locator('canvas').boundingBox()).height).toBeCloseTo(390, 0);
  });

  test.each(steps.map(({ page, files }) => [page, files]))('%s compiles and boots', async (name, files) => {
    writeFiles(path.join(folder, 'src'), files);
    expect(run(folder, 'npx', 'tsc')).toBe('');
    const { page } = await play({ viewport: { width: 896, height: 512 }, hasTouch: true });
    expect(await page.evaluate(contents)).toContain(BRINGS[name]);
    await screenshot(page, `tutorial-${version}-${path.parse(name).name}`);
  });

  test('the tests of the last step pass, and fail as it says', () => {
    expect(run(folder, 'npm', 'test', '--', '--no-color')).toMatch(/Tests +3 passed/);
    const coin = steps.at(-1).files['coin.ts'];
    writeFiles(folder, { 'src/coin.ts': coin.replace('value: 1', 'value: 2') });
    expect(() => run(folder, 'npm', 'test', '--', '--no-color')).toThrow(/Tests +1 failed \| 2 passed/);
    writeFiles(folder, { 'src/coin.ts': coin });
  });

  test('the built game runs from a folder of a server, without the inspector', async () => {
    run(folder, 'env', '-u', 'NODE_ENV', 'npm', 'run', 'build');
    const dist = path.join(folder, 'dist');
    const scripts = readdirSync(path.join(dist, 'assets')).filter((file) => file.endsWith('.js'));
    expect(scripts.map((file) => /tp-rotv/.test(fileIn(dist, `assets/${file}`)))).toEqual([false]);

    const find = (file) => (file.startsWith('games/') ? fileIn(dist, file.slice('games/'.length)) : undefined);
    const { page, server: site } = await open(find, { address: 'games/index.html' });
    await page.waitForLoadState('networkidle');
    expect(site.requests).toEqual(expect.arrayContaining(['games/assets/meadow.tmj', 'games/assets/knight.png']));
  });
});
