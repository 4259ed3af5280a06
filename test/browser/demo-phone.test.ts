import { PHASERS, screenshot, useChromium } from '../support/browser';
import { expectCard, frames, PHONE, play } from './demo-page';
import { buildDemo } from './demo-site';

const open = useChromium();

/** Runs in the page. It keeps the browser's own events from Phaser, and sends `window.order` in their place. */
function controlEvents() {
  window.send = (name) =>
    name === 'resize' ? dispatchEvent(new Event('resize')) : screen.orientation.dispatchEvent(new Event('change'));
  const replace = (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    if (innerWidth === window.nextWidth) window.order.splice(0).forEach(window.send);
  };
  addEventListener('resize', replace);
  screen.orientation.addEventListener('change', replace);
}

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));

  // Each row has the events that come before the page has its new size, and those that come after.
  test.each([
    [[], ['orientation', 'resize']],
    [[], ['resize', 'orientation']],
    [['orientation'], ['resize']],
    [['resize'], ['orientation']],
  ])('the canvas fills a phone that turns with the events %j, then %j', async (before, after) => {
    const { page } = await open(site, { ...PHONE, address: 'style.css' });
    await page.addInitScript(controlEvents);
    await page.goto(new URL('.', page.url()).href);
    await expectCard(page, 'Arena');
    for (const [width, height] of [
      [640, 360],
      [360, 640],
    ]) {
      await page.evaluate((names) => names.forEach(window.send), before);
      await frames(page, 2);
      await page.evaluate((next) => void Object.assign(window, next), { order: after, nextWidth: width });
      await page.setViewportSize({ width, height });
      await page.waitForFunction(() => window.order.length === 0);
      await frames(page, 4);
      expect(await page.locator('canvas').boundingBox()).toEqual({ x: 0, y: 44, width, height: height - 44 });
    }
  });

  test('a second finger pauses and opens the inspector while the first steers', async () => {
    const { page } = await open(site, PHONE);
    await play(page);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const first = { id: 1, x: 100, y: 250 };
    async function tap(selector) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      const second = { id: 2, x: x + width / 2, y: y + height / 2 };
      await touch('touchStart', first, second);
      await touch('touchEnd', second);
      await frames(page, 2);
    }
    await touch('touchStart', first);
    await tap('#pause');
    expect([await page.isVisible('#menu'), await page.textContent('#heading')]).toEqual([true, 'Paused']);
    await tap('#play');
    expect(await page.evaluate(() => [arena.sys.isActive(), arena.input.activePointer.isDown])).toEqual([true, true]);
    await tap('#inspect');
    await page.waitForSelector('.tp-rotv');

    // One finger alone presses once, and a finger on the inspector does not steer.
    await touch('touchEnd');
    await touch('touchStart', { id: 3, x: 30, y: 620 });
    await frames(page, 2);
    expect(await page.evaluate(() => arena.input.activePointer.isDown)).toBe(false);
    await touch('touchCancel');
    await page.tap('#pause');
    await expectCard(page, 'Paused');
  });

  test.each([
    [360, 640],
    [640, 360],
  ])('at %d by %d the inspector, open or folded, covers no control', async (width, height) => {
    const { page } = await open(site, { ...PHONE, viewport: { width, height } });
    const isInReach = (selector) =>
      page.locator(selector).evaluate((control) => {
        control.scrollIntoView({ block: 'nearest' });
        const { left, right, y, height } = control.getBoundingClientRect();
        return [left + 6, right - 6].every((x) => control.contains(document.elementFromPoint(x, y + height / 2)));
      });
    expect(await page.locator('nav').evaluate((nav) => nav.scrollWidth)).toBe(width);
    await page.tap('#inspect');
    await page.waitForSelector('.tp-rotv');
    const pages = {
      Arena: ['#play', '#load'],
      Basics: ['#has-Poison', '#pick-spitter'],
      Swarm: ['#count', '#collide'],
    };
    for (const state of ['open', 'folded']) {
      for (const [link, controls] of Object.entries(pages)) {
        await page.tap(`nav >> text=${link}`);
        await page.waitForSelector(controls[0]);
        for (const control of controls)
          expect([state, control, await isInReach(control)]).toEqual([state, control, true]);
      }
      await screenshot(page, `swarm-${width}-inspector-${state}-${version}`);
      await page.tap('.tp-rotv_b');
    }
  });
});
