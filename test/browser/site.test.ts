// The site of `npm run docs`. It is built for a folder of a host, where a link that ignores the base would be dead.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileIn, ROOT, screenshot, useChromium } from '../support/browser';
import { run, TEN_MINUTES } from '../support/projects';
import { textOf } from '../support/samples';

const FOLDER = 'some/folder/';
const SITE = path.join(ROOT, 'build/site');
const openPage = useChromium();
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => name.replaceAll(path.sep, '/'));

const fileNamed = (address) => address.slice(FOLDER.length).replace(/(^|\/)$/, '$1index.html');
const find = (address) => (address.startsWith(FOLDER) ? fileIn(SITE, fileNamed(address)) : undefined);

const elsewhere = [];
async function open(address, options = {}) {
  const { page, server } = await openPage(find, {
    viewport: { width: 1280, height: 800 },
    address: `${FOLDER}icon.svg`,
    ...options,
  });
  await page.route(
    (url) => !url.href.startsWith(server.url),
    (route) => (elsewhere.push(route.request().url()), route.abort()),
  );
  await page.goto(server.url + FOLDER + address);
  // Links are plain ones until Vue has taken over the page.
  await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
  return page;
}

/** Runs in the page. It gives the ids of a document, and all that the document links to or loads. */
function read(html) {
  const all = (selector) => Array.from(new DOMParser().parseFromString(html, 'text/html').querySelectorAll(selector));
  return {
    ids: all('[id]').map(({ id }) => id),
    links: all('[href], [src]').map((one) => [one.localName, one.getAttribute('href') ?? one.getAttribute('src')]),
  };
}

beforeAll(() => void run(ROOT, 'npm', 'run', 'docs', '--', '--base', `/${FOLDER}`), TEN_MINUTES);
afterEach(() => expect(elsewhere.splice(0)).toEqual([]));

test('links lead from the home page to the tutorial, the manual, the API reference and the demo', async () => {
  const page = await open('');
  const follow = async (within, name, title) => {
    await page.locator(within).getByRole('link', { name, exact: true }).first().click();
    await page.getByRole('heading', { level: 1, name: title }).waitFor();
  };
  expect(await page.textContent('h1')).toContain('phaser-entities');
  await screenshot(page, 'site-home');
  await follow('main', 'Start the tutorial', /^# (.+)/.exec(textOf('docs/tutorial/index.md'))[1]);
  await follow('.VPSidebar', 'Signals', 'Signals');
  await screenshot(page, 'site-manual');
  await follow('.VPNavBar', 'API', 'API reference');
  await follow('main', 'phaser-entities/core', 'phaser-entities/core');
  await follow('main', 'Component', 'Class: Component');

  await page.locator('.VPNavBar').getByRole('link', { name: 'Demo' }).click();
  await page.waitForFunction(() => window.game?.isRunning);
  await page.waitForSelector('nav a[href="#arena"]');
  expect(new URL(page.url()).pathname).toBe(`/${FOLDER}demo/`);
});

test("the home page's button loads the demo", async () => {
  const page = await open('');
  await page.getByRole('link', { name: 'Play the demo' }).click();
  await page.waitForFunction(() => window.game?.isRunning);
  expect(await page.locator('canvas:visible').count()).toBeGreaterThan(0);
});

test('a search puts the manual first, and leads to the page', async () => {
  const page = await open('');
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('searchbox').fill('routines');
  await page.locator('.VPLocalSearchBox .result').first().waitFor();
  await screenshot(page, 'site-search');
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/docs\/routines\.html/);
  expect(await page.textContent('main')).toContain('yield');
});

test('every link, picture and anchor leads somewhere, and nothing is loaded from another host', async () => {
  const page = await open('');
  const pages = new Map();
  // The demo's anchors are routes, which its own tests follow.
  for (const name of filesIn(SITE, '.html').filter((one) => !one.startsWith('demo/')))
    pages.set(name, await page.evaluate(read, readFileSync(path.join(SITE, name), 'utf8')));

  const { origin } = new URL(page.url());
  function isSound(from, [tag, link]) {
    const url = new URL(link, `${origin}/${FOLDER}${from}`);
    if (url.origin !== origin) return tag === 'a' || url.protocol === 'data:';
    const [address, id] = [url.pathname, url.hash].map((part) => decodeURIComponent(part.slice(1)));
    return find(address) !== undefined && (!id || pages.get(fileNamed(address))?.ids.includes(id));
  }
  const wrong = ['none.html', '#none', '/docs/signals.html', 'docs/signals.html#none', 'https://example.com/a.png'];
  expect(wrong.filter((link) => isSound('index.html', ['img', link]))).toEqual([]);

  expect(pages.size).toBeGreaterThan(filesIn(path.join(ROOT, 'docs'), '.md').length);
  const dead = [...pages].flatMap(([name, { links }]) =>
    links.filter((link) => !isSound(name, link)).map(([, link]) => `${name}: ${link}`),
  );
  expect(dead).toEqual([]);
});

test('the sidebar has every page of the manual', async () => {
  const page = await open('docs/installing.html');
  const links = await page.locator('.VPSidebar a').evaluateAll((all) => all.map((link) => link.pathname.slice(1)));
  expect(links.map(fileNamed).sort()).toEqual(
    filesIn(path.join(ROOT, 'docs'), '.md')
      .map((name) => `docs/${name.replace(/md$/, 'html')}`)
      .sort(),
  );
});

test('a page that has no place in the sidebar is refused', () => {
  const docs = mkdtempSync(path.join(tmpdir(), 'phaser-entities-'));
  cpSync(path.join(ROOT, 'docs'), docs, { recursive: true });
  writeFileSync(path.join(docs, 'stray.md'), '# Stray\n');
  const script = `import { manualSidebar } from './site/.vitepress/sidebar.mjs'; manualSidebar(process.argv[1]);`;
  expect(() => run(ROOT, process.execPath, '--input-type=module', '-e', script, docs)).toThrow(
    /a place in .*: stray\./,
  );
  rmSync(docs, { recursive: true });
});

test('no page of the manual is wider than a phone', async () => {
  const page = await open('', { viewport: { width: 390, height: 844 }, colorScheme: 'dark' });
  await screenshot(page, 'site-home-phone');
  const home = page.url();
  const tooWide = [];
  for (const name of ['index.html', ...filesIn(SITE, '.html').filter((one) => one.startsWith('docs/'))]) {
    await page.goto(home + name);
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) tooWide.push(name);
  }
  expect(tooWide).toEqual([]);
}, 300_000);
