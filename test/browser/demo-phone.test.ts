import { PHASERS, screenshot, useChromium } from '../support/browser';
import { EVENT_ORDERS, turnPhone, visitByPhone } from '../support/phone';
import { expectCard, frames, PHONE, play } from './demo-page';
import { buildDemo } from './demo-site';

const open = useChromium();

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));

  test.each(EVENT_ORDERS)('each game fits a phone that turns with the events %j, then %j', async (before, after) => {
    const { page, server } = await open(site, { ...PHONE, address: 'style.css' });
    await visitByPhone(page, server.url);
    await expectCard(page, 'Arena');
    for (const [width, height] of [
      [640, 360],
      [360, 640],
    ]) {
      await turnPhone(page, { width, height }, before, after);
      expect(await page.locator('canvas').boundingBox()).toEqual({ x: 0, y: 44, width, height: height - 44 });
    }

    await page.tap('[href="#platformer"]');
    await page.waitForFunction(() => window.platformer?.scene.isActive('hud'));
    const canvas = page.locator('#game canvas');
    await turnPhone(page, { width: 640, height: 360 }, before, after);
    expect((await canvas.boundingBox()).height).toBeCloseTo(360 - 44, 0);
    await turnPhone(page, { width: 360, height: 640 }, before, after);
    expect((await canvas.boundingBox()).width).toBeCloseTo(360, 0);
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
