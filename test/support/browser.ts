import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { launchChromium } from '../../scripts/chromium';
import { serve } from '../../scripts/serve';

export const ROOT = path.join(__dirname, '../..');
export const PHASERS = { '3.60': 'phaser-3.60', '3.90': 'phaser', '4': 'phaser-4' };

export const fileIn = (folder, name) =>
  existsSync(path.join(folder, name)) ? readFileSync(path.join(folder, name)) : undefined;

/** A site with Phaser at /phaser.js, the script-tag build at /entities.js, and these files. */
export function siteWith(phaser, files) {
  const builtIn = {
    'phaser.js': `node_modules/${phaser}/dist/phaser.min.js`,
    'entities.js': 'dist/phaser-entities.min.js',
  };
  return (name) => files[name] ?? (builtIn[name] && fileIn(ROOT, builtIn[name]));
}

/** Adds what the page throws, its console errors and the library's warnings to `errors`. */
export function collectErrors(page, errors) {
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) =>
      (message.type() === 'error' || message.text().startsWith('phaser-entities')) && errors.push(message.text()),
  );
}

/** Gives the tests of a file `open(find, options)`, and fails each that leaves a console error. */
export function useChromium() {
  let browser;
  const opened = [];
  beforeAll(async () => (browser = await launchChromium(['--js-flags=--expose-gc', '--enable-precise-memory-info'])));
  afterAll(() => browser?.close());
  afterEach(async () => {
    const pages = opened.splice(0);
    for (const { page, server } of pages) await page.context().close().then(server.close);
    expect(pages.flatMap(({ errors }) => errors)).toEqual([]);
  });

  return async function open(find, { address = '', ...options } = {}) {
    const server = await serve(find);
    const page = await (await browser.newContext({ viewport: { width: 800, height: 600 }, ...options })).newPage();
    const errors = [];
    page.setDefaultTimeout(90_000);
    collectErrors(page, errors);
    opened.push({ page, server, errors });
    await page.goto(server.url + address);
    return { page, errors, server };
  };
}

/** Screenshots go to build/screenshots, for a person to look at. */
export function screenshot(page, name) {
  mkdirSync(path.join(ROOT, 'build/screenshots'), { recursive: true });
  return page.screenshot({ path: path.join(ROOT, `build/screenshots/${name}.png`) });
}
