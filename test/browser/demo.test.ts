import { PHASERS, screenshot, useChromium } from '../support/browser';
import { buildDemo } from './demo-site';

const open = useChromium();

/** Runs in the page. It only reads; all play is by real input. */
function look() {
  const { entities } = window.game.scene.getScene('arena');
  const hero = entities.find('Pilot')?.entity;
  return {
    x: hero?.x,
    hp: hero?.getComponent('Health').hp,
    isRapid: hero?.checkComponent('RapidFire'),
    points: entities.find('Score').points,
    wave: entities.find('Waves').wave,
    shots: entities.query('Bullet').size,
  };
}
const until = (page, condition) => page.waitForFunction(`(${condition})((${look})())`);

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));

  test('a player moves, takes a pickup, kills, saves, reloads, loads, dies and restarts', async () => {
    const { page } = await open(site, { viewport: { width: 640, height: 480 } });
    await page.click('#play');
    const start = await page.evaluate(look);
    await page.keyboard.down('d');
    await until(page, ({ isRapid }) => isRapid);
    await page.keyboard.up('d');

    await page.mouse.move(100, 300);
    await page.mouse.down();
    await until(page, ({ shots }) => shots > 0);
    await page.mouse.up();
    await page.keyboard.down('Space');
    await until(page, ({ points }) => points > 0);
    await page.keyboard.up('Space');
    await screenshot(page, `arena-${version}`);

    await page.keyboard.press('p');
    await page.click('#save');
    expect(await page.textContent('#message')).toBe('Saved.');
    const saved = await page.evaluate(look);
    expect(saved.x).toBeGreaterThan(start.x + 50);

    await page.reload();
    await page.waitForSelector('#load:visible');
    expect(await page.evaluate(look)).toMatchObject({ points: 0, x: start.x });
    // Read in the same task as the click, before another frame has run.
    await page.evaluate(`addEventListener('click', () => (window.loaded = (${look})()))`);
    await page.click('#load');
    expect(await page.evaluate(() => window.loaded)).toEqual(saved);

    await page.waitForSelector('h1:text("Game over"):visible', { timeout: 200_000 });
    await page.click('#restart');
    await until(page, ({ hp, points }) => hp === 6 && points === 0);
    await page.waitForSelector('#menu', { state: 'hidden' });
  }, 400_000);

  test('a save in the middle of a dash and a wave goes on from there', async () => {
    const { page } = await open(site, { viewport: { width: 900, height: 640 } });
    await page.click('#play');
    const [played, loaded] = await page.evaluate(() => {
      const { game } = window;
      const { entities } = game.scene.getScene('arena');
      let now = Date.now();
      Date.now = () => Math.round(now);
      game.loop.stop();
      const step = () => (entities.find('Pilot').entity.heal(9), game.headlessStep((now += 1000 / 60), 1000 / 60));
      const play = () =>
        Array.from({ length: 150 }, () => {
          const [waves, dash] = [entities.find('Waves'), entities.find('Dash')];
          const seen = [waves.current, waves.wave, waves.queue.length, dash.current, Math.round(dash.timeInState)];
          step();
          return seen;
        });
      step();
      entities.spawn('dasher', 200, 200);
      while (!entities.find('Dash').is('dash') || entities.find('Dash').timeInState < 200) step();
      const save = JSON.stringify(entities.snapshot());
      const first = play();
      entities.restore(save);
      const second = play();

      const hero = entities.find('Pilot').entity;
      entities.spawn('boss', hero.x + 250, hero.y - 100);
      while (!entities.find('Nova').is('charge') || entities.find('Nova').timeInState < 300) step();
      hero.addComponent('Shield');
      entities.find('Waves').go('announce');
      game.step((now += 1000 / 60), 1000 / 60);
      game.scene.pause('arena');
      game.loop.start(game.step.bind(game));
      return [first, second];
    });
    await screenshot(page, `boss-${version}`);
    expect(loaded).toEqual(played);
    expect([played[0].slice(0, 4), played.at(-1)[2] < played[0][2]]).toEqual([['send', 1, 5, 'dash'], true]);
  });

  test('on a phone it fits, and a finger moves the hero', async () => {
    const { page } = await open(site, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    await page.tap('#play');
    expect(await page.locator('canvas').boundingBox()).toEqual({ x: 0, y: 44, width: 360, height: 596 });
    const touch = await page.context().newCDPSession(page);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 100, y: 500 }] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 160, y: 500 }] });
    await until(page, ({ isRapid, shots }) => isRapid && shots > 0);
    await screenshot(page, `phone-${version}`);
  });

  test('Swarm says what it shows, follows its slider, and ends when it is left', async () => {
    const { page } = await open(site, { address: '#swarm' });
    const count = (key, size) =>
      page.waitForFunction(`window.game?.scene.getScene('${key}')?.entities.size === ${size}`);
    await page.getByText('Every dot is an entity').waitFor();
    await count('swarm', 2001);
    await page.locator('#count').fill('500');
    await page.getByText(/^500 entities\s[\d.]+ ms a frame/).waitFor();
    await page.click('nav >> text=Basics');
    await count('swarm', 0);
  });

  test("Swarm times rules beside Phaser's colliders", async () => {
    const { page } = await open(site, { address: '#swarm' });
    // Phaser 4 draws slowly in software, so it gets the phone's size.
    await page.setViewportSize({ width: version === '4' ? 360 : 1100, height: 640 });
    await page.waitForSelector('output:text-matches("^2,000 entities")');
    await page.check('#collide');
    await page.waitForSelector('#rulesWithoutTree-time:text-matches("ms")', { timeout: 90_000 });
    const rows = await page.locator('#contest output').allTextContents();
    const contacts = rows.map((row) => Number(/^\d+\.\d ms · (\d+) contacts$/.exec(row)[1]));
    // The motes move between turns, so the counts are only alike.
    expect(Math.min(...contacts)).toBeGreaterThan(0.6 * Math.max(...contacts));
    await screenshot(page, `swarm-${version}`);
    await page.uncheck('#collide');
    await page.waitForSelector('#contest', { state: 'hidden' });
    expect(await page.evaluate(() => window.game.scene.getScene('swarm').physics.world.bodies.size)).toBe(0);
  });

  test('ten simulated minutes of play leave heap, listeners, timers and tweens flat', async () => {
    const { page } = await open(site);
    await page.click('#play');
    await page.keyboard.down('Space');
    const minutes = await page.evaluate(() => {
      const { game } = window;
      const scene = game.scene.getScene('arena');
      const { entities } = scene;
      let now = Date.now();
      Date.now = () => Math.round(now);
      game.loop.stop();
      const play = (seconds) => {
        for (let frame = 0; frame < 60 * seconds; frame++) {
          const hero = entities.find('Pilot').entity;
          hero.heal(9);
          for (const pickup of entities.query('Pickup')) pickup.body.reset(hero.x, hero.y);
          game.headlessStep((now += 1000 / 60), 1000 / 60);
        }
      };
      const listeners = (emitter) =>
        emitter.eventNames().reduce((total, name) => total + emitter.listenerCount(name), 0);
      window.ended = [];
      entities.query('Foe').onRemove((_, foe) => window.ended.push(new WeakRef(foe)));
      const minutes = Array.from({ length: 10 }, () => {
        // The same waves each minute, the boss's among them, since larger ones fill the pools further.
        entities.find('Waves').wave = 4;
        play(60);
        // Measured in a lull.
        entities.find('Waves').enabled = false;
        while (entities.find('Foe')) entities.find('Foe').entity.damage(99);
        play(15);
        window.gc();
        const emitters = [
          game.events,
          game.scale,
          scene.events,
          scene.input,
          scene.physics.world,
          entities.find('Pilot').entity,
        ];
        const timers = entities.find('Pilot').scope.after(1e9, () => {});
        const waiting = [...entities.find('Pilot').scope.ties].at(-1).clock.heap.length - 1;
        timers();
        entities.find('Waves').enabled = true;
        return {
          heap: performance.memory.usedJSHeapSize,
          flat: [
            emitters.map(listeners),
            waiting + scene.time._active.length,
            scene.tweens.tweens.length,
            entities.size,
          ],
        };
      });
      return minutes;
    });
    console.log(`Heap by minute, in MB: ${minutes.map(({ heap }) => (heap / 1e6).toFixed(2)).join(' ')}`);
    const [ended, kept] = await page.evaluate(
      () => (window.gc(), [window.ended.length, window.ended.filter((foe) => foe.deref()).length]),
    );
    // Only the few in the pools may stay, for the sake of their exported methods.
    expect([ended > 400, kept < 100]).toEqual([true, true]);
    expect(minutes.map(({ flat }) => flat)).toEqual(Array(10).fill(minutes[0].flat));
    // By the fifth minute the pools are full and the code is compiled.
    expect(minutes[9].heap - minutes[4].heap).toBeLessThan(1_000_000);
  }, 400_000);
});
