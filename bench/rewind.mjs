// node bench/rewind.mjs [--phaser-4]
// Prints what the inspector's rewind costs in the demo's arena. It builds the demo, so it is no part of `npm run bench`.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { argv } from 'node:process';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../scripts/chromium.js';
import { serve } from '../scripts/serve.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = path.join(root, 'build/bench/demo');
const phaser = argv.includes('--phaser-4') ? 'phaser-4' : 'phaser';
/** These give the page a fine clock. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** Runs in the page. A hero who cannot die fires from wave 5 on, in frames that are not drawn. */
function measure([rewind, slider]) {
  const FRAME = 1000 / 60;
  const { game } = window;
  const { entities, input } = game.scene.getScene('arena');
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  const mean = (values) => values.reduce((total, value) => total + value) / values.length;
  let [now, began, spent] = [Date.now(), 0, 0];
  Date.now = () => Math.round(now);
  game.loop.stop();
  document.getElementById('play').click();
  Object.assign(entities.find('Waves'), { wave: 4 }).go('announce', { again: true });

  // Rewind does its work in one listener, which these two enclose.
  game.events.on('poststep', () => (began = performance.now()));
  rewind.click();
  game.events.on('poststep', () => (spent = performance.now() - began));
  const play = (seconds) =>
    Array.from({ length: 60 * seconds }, () => {
      entities.find('Pilot').entity.heal(9);
      input.keyboard.addKey('SPACE').isDown = true;
      const start = performance.now();
      game.headlessStep((now += FRAME), FRAME);
      return { rest: performance.now() - start - spent, spent, size: entities.size };
    });
  play(10);
  const frames = play(60);
  const costs = frames.map((frame) => frame.spent);
  // Every sixth frame has a snapshot at most.
  const dearest = [...costs].sort((a, b) => b - a).slice(0, costs.length / 6);
  const loads = Array.from({ length: 29 }, (_, i) => {
    const start = performance.now();
    slider.value = String(-1 - i);
    slider.dispatchEvent(new Event('change'));
    return performance.now() - start;
  });
  // Back in the present and no longer paused, the panel says how much it keeps.
  slider.value = '0';
  slider.dispatchEvent(new Event('change'));
  document.querySelector('#inspector [type=checkbox]').click();
  play(1 / 60);
  return {
    'entities, mean': mean(frames.map((frame) => frame.size)),
    'rewind, mean ms a frame': mean(costs),
    'the rest of the frame without drawing, mean ms': mean(frames.map((frame) => frame.rest)),
    'the dearest sixth of the frames, median ms of rewind': median(dearest),
    'going back, with a refresh of the panel, median ms': median(loads),
  };
}

execFileSync('npm', ['run', 'build:demo', '--', '--env', `phaser=${phaser}`, '--output-path', folder], { cwd: root });
const server = await serve((name) => {
  const file = path.join(folder, name);
  return existsSync(file) ? readFileSync(file) : undefined;
}, ISOLATED);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.waitForSelector('#play:visible');
  await page.click('#inspect');
  const inputOf = (label) => page.locator(`#inspector div:has(> div:text-is("${label}")) input`).elementHandle();
  const figures = await page.evaluate(measure, [await inputOf('rewind'), await inputOf('seconds')]);
  const kept = await page.getByRole('note', { name: 'rewind' }).filter({ hasText: 'MB' }).textContent();
  console.log(`Chromium ${browser.version()}, ${phaser}, ${os.cpus().length} x ${os.cpus()[0].model}`);
  for (const [name, value] of Object.entries(figures)) console.log(`  ${name.padEnd(56)}${value.toPrecision(3)}`);
  console.log(`  ${kept}`);
} finally {
  await browser.close();
  server.close();
}
