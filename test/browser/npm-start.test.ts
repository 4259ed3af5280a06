// `npm start`, in a copy of the checkout whose files the tests can edit.
import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../scripts/chromium';
import { ROOT } from '../support/browser';
import { TEN_MINUTES } from '../support/projects';
import { panelOn } from './inspector-page';

const copy = mkdtempSync(path.join(tmpdir(), 'phaser-entities-'));
const complaints = [];
let server, browser, page;
let loads = 0;
const { button, frames, toggle, type } = panelOn(() => page);

async function edit(file, from, to) {
  const full = path.join(copy, 'demo/arena', file);
  const text = readFileSync(full, 'utf8');
  expect(text).toMatch(from);
  const swapped = page.waitForEvent('console', (message) => message.text().includes(`Swapped in demo/arena/${file}`));
  writeFileSync(full, text.replace(from, to));
  await swapped;
  await frames(2);
}

/** What a save holds of the game's progress, and the objects that are in no pool. */
const look = () =>
  page.evaluate(() => ({
    points: entities.find('Score').points,
    wave: [entities.find('Waves').wave, entities.find('Waves').current],
    objects: [scene, game.scene.getScene('hud')].map(({ children }) =>
      children
        .getAll('active', true)
        .map((one) => one.texture?.key ?? one.type)
        .sort(),
    ),
    bodies: Array.from(entities.query('Health'), (one) => [one.x, one.y, one.getComponent('Health').hp]),
  }));

beforeAll(async () => {
  for (const name of ['src', 'demo', 'package.json', 'tsconfig.json', 'webpack.config.js'])
    cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  for (const name of ['node_modules', 'dist']) symlinkSync(path.join(ROOT, name), path.join(copy, name));
  server = spawn('npm', ['start'], { cwd: copy, detached: true });
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (data) => (output += data));
  while (!/compiled/.test(output) && server.exitCode === null) await sleep(200);
  expect(output).toMatch(/http:\/\/localhost:\d+[^]*compiled successfully/);

  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 700, height: 640 } });
  page.setDefaultTimeout(90_000);
  page.on('load', () => loads++);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    const isOurWarning = message.type() === 'warning' && message.text().startsWith('phaser-entities');
    if (isOurWarning || message.type() === 'error') complaints.push(message.text());
  });
  await page.goto(/http:\/\/localhost:\d+/.exec(output)[0]);
  await page.click('#inspect');
  await page.click('#play');
  await page.evaluate(() => {
    window.scene = game.scene.getScene('arena');
    window.entities = scene.entities;
    entities.find('Pilot').entity.getComponent('Health').hp = 999;
  });
  await page.waitForFunction(() => entities.query('Foe').size > 0);
}, TEN_MINUTES);
afterEach(() => expect({ complaints, loads }).toEqual({ complaints: [], loads: 1 }));
afterAll(async () => {
  await browser?.close();
  if (server.exitCode === null) process.kill(-server.pid);
  rmSync(copy, { recursive: true, force: true });
});

test('a fight is rewound, its code is changed, and it goes on with the new code', async () => {
  const kill = () => page.evaluate(() => (entities.spawn('grunt', 200, 200).damage(99), entities.find('Score').points));
  await toggle('rewind');
  await page.getByRole('note', { name: 'rewind' }).filter({ hasText: 'kept' }).waitFor();
  expect(await kill()).toBe(10);
  await type('seconds', '-30');
  const earlier = await look();
  expect(earlier.points).toBe(0);

  await edit('components/score.ts', 'this.points += ', 'this.points += 3 * ');
  expect(await look()).toEqual(earlier);
  await button('Play on from here').click();
  expect(await kill()).toBe(30);
});

test(
  'every file of components, signals and prefabs in the arena can be swapped, and the game stays as it was',
  async () => {
    await page.evaluate(() => {
      for (const [i, key] of ['dasher', 'brute', 'boss', 'heart'].entries()) entities.spawn(key, 150 + 120 * i, 150);
      entities.find('Pilot').entity.addComponent('Shield').entity.addComponent('RapidFire');
    });
    await button('Step one frame').click();
    await page.waitForFunction(() => entities.find('Dash').current !== undefined);
    const before = await look();
    const components = readdirSync(path.join(copy, 'demo/arena/components')).map((name) => `components/${name}`);
    for (const file of [...components, 'signals.ts', 'prefabs.ts']) {
      await edit(file, /$/, 'void 0;\n');
      expect({ [file]: await look() }).toEqual({ [file]: before });
    }
  },
  TEN_MINUTES,
);
