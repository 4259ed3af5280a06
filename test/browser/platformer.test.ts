// The tutorial's game in the demo, played by real input on a clock that the test moves.
import { PHASERS, screenshot, useChromium } from '../support/browser';
import { buildDemo } from './demo-site';
import { byFingers, byKeys, Knight, onPage, ROUTES } from './knight';

const open = useChromium();
const DESKTOP = { viewport: { width: 640, height: 410 } };
const PHONE = { ...DESKTOP, hasTouch: true, isMobile: true };
const SAVE = 'knight-save';

/** Files arrive in real time, while the game needs frames to take them in. */
async function whenLoaded(page) {
  while (!(await page.evaluate(() => window.platformer?.scene.isActive('hud')))) await page.clock.runFor(16);
}

async function begin(site, options, prepare = () => {}) {
  const { page, server } = await open(site, { ...options, address: 'style.css' });
  await prepare(page);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(`${server.url}#platformer`);
  await whenLoaded(page);
  const knight = new Knight(page, options.hasTouch ? await byFingers(page) : byKeys(page));
  await knight.wait(100);
  return { page, knight };
}

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));

  // Drawing a whole game in software takes a minute, so only one version is also played by touch.
  test.each([['keys', DESKTOP], ...(version === '3.90' ? [['touch', PHONE]] : [])])(
    'a player finishes both levels by %s, and reloads at each checkpoint',
    async (input, options) => {
      const { page, knight } = await begin(site, options);
      const fresh = knight.seen;
      const kept = ({ map, hero: { hp, coins, children }, coins: left, slimes, flags }) => ({
        ...{ map, hp, coins, children, left, flags },
        slimes: slimes.length,
      });
      async function reloadAt(flagX) {
        const before = knight.seen;
        expect(before).toMatchObject({ flags: [true], hero: { hp: 3 }, texts: expect.arrayContaining(['Game saved']) });
        await screenshot(page, `platformer-${version}-${input}-${before.map}`);
        await page.reload();
        await whenLoaded(page);
        expect(kept(await knight.wait())).toEqual(kept(before));
        expect(Math.abs(knight.seen.hero.x - flagX)).toBeLessThan(32);
        expect(knight.seen.texts).toContain(`${before.hero.coins}`);
      }

      await knight.follow(ROUTES.toMeadowFlag);
      expect(kept(knight.seen)).toMatchObject({ coins: 11, slimes: fresh.slimes.length - 1, children: ['sword'] });
      await reloadAt(1264);

      // This way leads through the spikes, so that there is a wound to carry.
      await knight.follow(ROUTES.toDoor);
      const { hp, coins } = knight.seen.hero;
      expect(hp).toBeLessThan(3);
      await knight.steer(1);
      await knight.until(({ map }) => map === 'cave');
      await knight.steer(0);
      await knight.until(({ hero }) => hero?.isStanding);
      expect(knight.seen.hero).toMatchObject({ hp, coins, children: ['sword'] });

      await knight.follow(ROUTES.toCaveFlag);
      await reloadAt(848);
      await knight.follow(ROUTES.toChest);
      await knight.steer(1);
      await knight.until(({ isWon }) => isWon);
      await knight.steer(0);
      expect(knight.seen.texts).toContain(`Coins: ${knight.seen.hero.coins} of 41`);
      await knight.wait();
      await screenshot(page, `platformer-${version}-${input}-won`);

      const again = await onPage(page, 448, 365);
      await (input === 'keys' ? page.keyboard.press('Enter') : page.touchscreen.tap(again.x, again.y));
      await knight.until(({ map, hero }) => map === 'meadow' && hero?.isStanding);
      expect(kept(knight.seen)).toEqual(kept(fresh));
    },
    900_000,
  );

  test('the game waits while another page is shown, and each page gets the keys', async () => {
    const { page, knight } = await begin(site, DESKTOP);
    await knight.runTo(7);
    await knight.steer(-1);
    const before = await knight.wait();
    await page.evaluate(() => (location.hash = '#arena'));
    while (!(await page.isVisible('#play'))) await page.clock.runFor(16);
    await knight.steer(0);
    await page.keyboard.press('Enter');
    await knight.wait();
    const shipX = () => page.evaluate(() => window.game.scene.getScene('arena').entities.find('Pilot').entity.x);
    const x = await shipX();
    await knight.steer(1);
    expect(await knight.wait(300)).toEqual(before);
    await knight.steer(0);
    expect(await shipX()).toBeGreaterThan(x + 20);

    await page.evaluate(() => (location.hash = '#platformer'));
    await page.waitForSelector('#game canvas');
    const { hero } = await knight.wait(300);
    expect([hero.coins, Math.abs(hero.x - before.hero.x) < 8]).toEqual([2, true]);
    await knight.runTo(3);
  });

  test.each([
    ['cut short', '{"map":"meadow","snap'],
    ['of another kind', '{"map":"meadow","snapshot":{"format":9}}'],
  ])('a save that is %s gives a plain message and a new game', async (_, text) => {
    const store = (page) => page.evaluate((entry) => localStorage.setItem(...entry), [SAVE, text]);
    const { knight } = await begin(site, DESKTOP, store);
    expect(knight.seen).toMatchObject({ map: 'meadow', hero: { hp: 3, coins: 0 } });
    expect(knight.seen.texts).toContain('The saved game could not be loaded');
  });

  test('a missing file gives a plain message, and the page can be tried again', async () => {
    let isMissing = true;
    const find = (name) => (name === 'assets/cave.tmj' && isMissing ? undefined : site(name));
    const { page, errors } = await open(find, { ...DESKTOP, address: '#platformer' });
    await page.waitForSelector('#failure:visible');
    expect(errors.splice(0)).toEqual([expect.stringContaining('404')]);
    isMissing = false;
    await page.click('#retry');
    await page.waitForFunction(() => window.platformer?.scene.isActive('hud'));
    expect([await page.locator('#game canvas').count(), await page.isVisible('#loading')]).toEqual([1, false]);
  });
});
