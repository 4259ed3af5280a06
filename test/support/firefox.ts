import { launchFirefox } from '../../scripts/firefox';
import { serve } from '../../scripts/serve';
import { collectErrors } from './browser';

/** Gives the tests of a file `open(find, address)`, for a Puppeteer page, and fails each that leaves a console error. */
export function useFirefox() {
  let browser;
  const opened = [];
  beforeAll(async () => (browser = await launchFirefox()));
  afterAll(() => browser?.close());
  afterEach(async () => {
    const pages = opened.splice(0);
    for (const { context, server } of pages) await context.close().then(server.close);
    expect(pages.flatMap(({ errors }) => errors)).toEqual([]);
  });

  return async function open(find, address = '') {
    const errors = [];
    // Firefox does not report a missing file as a console error, as Chromium does.
    const server = await serve(
      (name) => find(name) ?? void (name === 'favicon.ico' || errors.push(`${name} is missing`)),
    );
    const context = await browser.createBrowserContext();
    opened.push({ context, server, errors });
    const page = await context.newPage();
    page.setDefaultTimeout(90_000);
    collectErrors(page, errors);
    await page.setViewport({ width: 1024, height: 768 });
    await page.goto(server.url + address);
    return { page, errors };
  };
}
