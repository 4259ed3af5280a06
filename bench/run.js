// npm run bench [-- words in a title] [--tiny] [--phaser-4]
// A case may list some of its contenders in `released`. Their pages load the released build in place of this one.
const { readdirSync, readFileSync } = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { gzipSync } = require('node:zlib');
const { launchChromium } = require('../scripts/chromium.js');
const { serve } = require('../scripts/serve.js');
const { buildRelease, bundle, RELEASE } = require('./bundle.js');

const root = path.join(__dirname, '..');
const isTiny = process.argv.includes('--tiny');
const phaser = process.argv.includes('--phaser-4') ? 'phaser-4' : 'phaser';
const filters = process.argv.slice(2).filter((word) => !word.startsWith('--'));

const pageWith = (library) =>
  [`node_modules/${phaser}/dist/phaser.min.js`, library, 'build/bench/peers.js']
    .map((file) => `<script src="/${file}"></script>`)
    .concat('<script type="module" src="/bench/page.js"></script>')
    .join('');
const PAGES = new Map([['index.html', pageWith('dist/phaser-entities.min.js')]]);
/** These give the page a fine clock. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.round(share * (values.length - 1))];
const digits = (value) => String(Number(value.toPrecision(3)));
const verdict = (value, goal) =>
  goal === undefined ? '' : `goal ${digits(goal)}: ${value <= goal ? 'met' : 'MISSED'}`;
const row = (...cells) => console.log(`  ${cells[0].padEnd(52)}${cells[1].padEnd(26)}${cells[2] ?? ''}`.trimEnd());

async function openPage(browser, url) {
  // A context of its own gets a process of its own, so no contender shapes another's compiled code.
  const page = await (await browser.newContext()).newPage();
  page.on('pageerror', (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  await page.goto(`${url}?scale=${isTiny ? 0.02 : 1}`);
  return page;
}

async function runCase(
  browser,
  url,
  { title, names: all, released = [], compare, unit = 'ms', goals = {}, rounds = 41 },
) {
  const skipped = PAGES.has('released.html') ? [] : released;
  const names = all.filter((name) => !skipped.includes(name));
  const pages = [];
  for (const name of names) {
    pages.push(await openPage(browser, released.includes(name) ? `${url}released.html` : url));
    await pages.at(-1).evaluate((which) => window.bench.prepare(...which), [title, name]);
  }
  const [warmUp, counted] = isTiny ? [0, 2] : [Math.ceil(rounds / 4), rounds];
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = -warmUp; round < counted; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const i = (turn + round + warmUp) % names.length;
      const sample = await pages[i].evaluate(() => window.bench.round());
      if (round >= 0) samples[names[i]].push(sample);
    }
  }
  const checksums = await Promise.all(pages.map((page) => page.evaluate(() => window.bench.checksum())));
  await Promise.all(pages.map((page) => page.context().close()));
  if (!checksums.every(Boolean) || new Set(checksums).size > 1) {
    throw new Error(`${title}: ${names.join(', ')} did different work: ${checksums.join(', ')}`);
  }

  console.log(`\n${title} [${counted} rounds]`);
  for (const name of names) {
    const median = quantile(samples[name], 0.5);
    row(name, `${digits(median)} ${unit}`, verdict(median, goals[name]));
  }
  for (const name of skipped) row(name, 'skipped', `git's history here lacks the release, ${RELEASE}`);
  for (const [name, others, goal] of compare ?? []) {
    const rivals = [others].flat().filter((other) => names.includes(other));
    const [best] = rivals.sort((a, b) => quantile(samples[a], 0.5) - quantile(samples[b], 0.5));
    if (!best || !names.includes(name)) continue;
    const ratios = samples[name].map((sample, round) => sample / samples[best][round]);
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share));
    row(
      `${name} / ${best}${Array.isArray(others) ? ' (best peer)' : ''}`,
      `${digits(median)} (${digits(low)} to ${digits(high)})`,
      verdict(median, goal),
    );
  }
}

/** A file of cases may use what the release lacks as soon as it loads, so those that do not ask for it are left empty. */
async function releasedPage(page, library) {
  const imports = {};
  for (const name of readdirSync(path.join(__dirname, 'cases'))) {
    const file = `/bench/cases/${name}`;
    const isNeeded = await page.evaluate(
      async (url) => (await import(url)).default.some((item) => item.released),
      file,
    );
    if (!isNeeded) imports[file] = 'data:text/javascript,export default []';
  }
  return `<script type="importmap">${JSON.stringify({ imports })}</script>${pageWith(library)}`;
}

function reportSizes() {
  console.log('\nSize, minified and gzipped');
  for (const [name, file, goal] of [
    ['Component and EntityManager, from the main entry', 'build/bench/coreOnly.js', 19],
    ['the plugin, with all of the main entry', 'build/bench/plugin.js', 52],
    ['the script-tag file', 'dist/phaser-entities.min.js', 52],
  ]) {
    const kB = gzipSync(readFileSync(path.join(root, file)), { level: 9 }).length / 1000;
    row(name, `${digits(kB)} kB`, verdict(kB, goal));
  }
}

async function main() {
  await bundle();
  const server = await serve(
    (file) => PAGES.get(file) ?? (/^[\w/.-]+\.js$/.test(file) ? readFileSync(path.join(root, file)) : undefined),
    ISOLATED,
  );
  let browser;
  try {
    browser = await launchChromium(['--js-flags=--expose-gc', '--enable-precise-memory-info']);
    console.log(
      `Chromium ${browser.version()}, Phaser ${require(`../node_modules/${phaser}/package.json`).version}, ${os.cpus().length} x ${os.cpus()[0].model}`,
    );
    console.log(
      `Medians of interleaved rounds; ratios are per round, with their quartiles.${isTiny ? ' At this size they mean nothing.' : ''}`,
    );
    const isWanted = (title) =>
      filters.length === 0 || filters.some((word) => title.toLowerCase().includes(word.toLowerCase()));
    const page = await openPage(browser, server.url);
    const cases = await page.evaluate(() => window.bench.list());
    const wanted = cases.filter(({ title }) => isWanted(title));
    const release = wanted.some(({ released }) => released) && buildRelease();
    if (release) PAGES.set('released.html', await releasedPage(page, release));
    for (const item of wanted) await runCase(browser, server.url, item);
    if (isWanted('size')) reportSizes();
  } finally {
    await browser?.close();
    server.close();
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
