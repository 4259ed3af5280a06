import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PHASERS, ROOT, screenshot, useChromium } from '../support/browser';
import { buildDemo, demoFolder } from './demo-site';
import { panelOn } from './inspector-page';

const open = useChromium();

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site, page;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));

  async function inspect(key, options = { viewport: { width: 900, height: 640 } }) {
    ({ page } = await open(site, { address: `#${key}`, ...options }));
    await page.waitForFunction(`(window.scene = window.game?.scene.getScene('${key}'))?.entities.size > 0`);
    await page.click('#inspect');
    await page.waitForSelector('[aria-label=entities] button');
  }
  const { control, input, button, toggle, row, type, expectShown } = panelOn(() => page);
  const turnsBy = () =>
    page.evaluate(async () => {
      const sprite = window.scene.entities.getByRuntimeId(1);
      const { angle } = sprite;
      for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
      return Math.abs(sprite.angle - angle);
    });

  test('picks by click, outlines, and edits a prop, state and enabled', async () => {
    await inspect('basics');
    // The game makes room for the panel.
    await page.waitForFunction(() => window.game.canvas.width === 590);
    const [x, y] = await page.evaluate(() => {
      const sprite = window.scene.entities.getByRuntimeId(1);
      window.scene.cameras.main.setZoom(1.5).centerOn(sprite.x + 40, sprite.y);
      return [590 / 2 - 60, 44 + window.game.canvas.height / 2];
    });
    await page.mouse.click(x, y);
    const box = await page.locator('.phaser-entities-outline').boundingBox();
    expect([box.x + box.width / 2, box.y + box.height / 2]).toEqual([expect.closeTo(x, -0.5), expect.closeTo(y, -0.5)]);

    await type('degreesPerSecond', '0');
    expect(await turnsBy()).toBe(0);
    await type('degreesPerSecond', '90');
    expect(await turnsBy()).toBeGreaterThan(0);
    await page.check('#has-Health');
    await type('hp', '7.5');
    expect(await page.evaluate(() => window.scene.entities.find('Health').hp)).toBe(7.5);
    await screenshot(page, `inspector-${version}`);
    await control('enabled').first().locator('label').click();
    expect(await turnsBy()).toBe(0);
  });

  test("shows a machine's state and timers, and sends it to another state", async () => {
    await inspect('arena');
    await page.evaluate(
      () => (document.getElementById('play').click(), window.scene.entities.spawn('dasher', 200, 200)),
    );
    await row('director').click();
    const state = control('state').locator('select');
    await page.waitForFunction(() => window.scene.entities.find('Waves').is('send'));
    await toggle('paused');
    await state.selectOption({ label: 'fight' });
    expect(await page.evaluate(() => window.scene.entities.find('Waves').current)).toBe('fight');
    await expectShown('time in state', '0.0 s');
    await page.evaluate(() => window.scene.entities.find('Waves').go('announce'));
    await state.locator('option:checked', { hasText: 'announce' }).waitFor({ state: 'attached' });

    await row('dasher').click();
    await expectShown('safe', 'stopped');
    await page.evaluate(() => window.scene.entities.find('Dash').entity.getComponent('Health').safe.start(2500));
    await expectShown('safe', '2.5 s left');
    await control('time in state').scrollIntoViewIfNeeded();
    await screenshot(page, `inspector-machine-${version}`);
  });

  test('rewinds the arena from its game over, and plays on with the earlier score and foes', async () => {
    await inspect('arena');
    await page.waitForSelector('#play:visible');
    const look = () =>
      page.evaluate(() => {
        const { entities } = window.scene;
        const hud = window.game.scene.getScene('hud').children;
        return {
          points: entities.find('Score').points,
          foes: Array.from(entities.query('Foe'), (foe) => entities.getPrefab(foe)),
          hud: hud.list.filter(({ type }) => type === 'Text').map(({ text }) => text)[0],
          powers: hud.list.filter(({ type, visible }) => type === 'Image' && visible).length,
          isOver: !document.getElementById('menu').hidden,
        };
      });
    // All this play is one task on a clock that stands still, so that it is the same on a slow machine.
    await input('rewind').evaluate((rewind) => {
      const { game, scene } = window;
      const { entities } = scene;
      const play = (seconds) => Array.from({ length: 50 * seconds }, () => game.headlessStep(game.loop.now, 20));
      const foes = () => [...entities.query('Foe')];
      const hero = entities.find('Pilot').entity;
      entities.find('Waves').enabled = false;
      hero.getComponent('Health').hp = 6;
      hero.addComponent('Shield');
      for (const foe of foes()) entities.remove(foe);
      for (const [i, key] of ['grunt', 'dasher', 'brute', 'grunt'].entries()) {
        const foe = entities.spawn(key, hero.x - 260 + 150 * i, hero.y - 200);
        for (const component of entities.getComponents(foe)) component.enabled = component.getName() !== 'Chase';
        foe.getComponent('Foe').dropChance = 0;
      }
      foes()[3].damage(99);
      performance.now = () => 0;
      rewind.click();
      document.getElementById('play').click();
      play(4);
      for (const foe of foes()) foe.damage(99);
      hero.removeComponent('Shield');
      hero.damage(99);
      play(1.5);
      delete performance.now;
    });
    const over = await look();
    expect(over).toMatchObject({ hud: String(over.points), powers: 0, isOver: true });
    expect(over.points).toBeGreaterThan(40);

    await type('seconds', '-3');
    const earlier = { points: 10, foes: ['grunt', 'dasher', 'brute'], hud: '10', powers: 1, isOver: false };
    expect(await look()).toEqual(earlier);
    await row('hero').click();
    await screenshot(page, `inspector-rewind-${version}`);

    await page.evaluate(() => {
      window.frameCount = 0;
      window.scene.events.on('postupdate', () => ++window.frameCount === 5 && window.scene.scene.pause());
    });
    await button('Play on from here').click();
    await page.waitForFunction(() => window.frameCount >= 5);
    expect(await look()).toEqual(earlier);
    await expectShown('seconds', '0.0');
  });

  test('on a phone it leaves the menu in reach', async () => {
    await inspect('arena', { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    await page.tap('#play');
    await control('rewind').locator('label').tap();
    await page.waitForFunction(() => window.game.canvas.height < 320);
    const [game, panel] = await Promise.all(['#stage canvas', 'aside'].map((one) => page.locator(one).boundingBox()));
    expect([game.y + game.height <= panel.y + 1, panel.width]).toEqual([true, 360]);
    await screenshot(page, `inspector-phone-${version}`);
  });

  test('pauses and steps one frame', async () => {
    await inspect('basics');
    await page.evaluate(() => window.scene.events.on('update', () => window.frameCount++));
    await toggle('paused');
    await page.evaluate(() => (window.frameCount = 0));
    await turnsBy();
    await page.click('text=Step one frame');
    await turnsBy();
    expect(await page.evaluate(() => window.frameCount)).toBe(1);
    await toggle('paused');
    await page.waitForFunction(() => window.frameCount > 3);
  });

  test('filters, shows names as text, and survives a restart', async () => {
    await inspect('basics');
    const name = '<img src=x onerror="window.isHacked=1">';
    await page.evaluate((text) => window.scene.entities.getByRuntimeId(2).setName(text), name);
    await control('filter').locator('input').pressSequentially('ONERROR');
    await row(/^1 entity/).waitFor();
    await row('onerror').click();
    expect([
      await page.locator('#inspector img').count(),
      await page.locator('#inspector').getByText(name).count(),
    ]).toEqual([0, 2]);
    await type('filter', 'sprite');
    await row('3 entities').waitFor();
    await page.evaluate(() => void window.scene.scene.restart());
    await row('#5').waitFor();
    await page.waitForSelector('text=Nothing selected');
  });

  test('with 10,000 entities its list stays short, and it shows times and pools', async () => {
    await inspect('swarm');
    // Drawing them in software would take most of the time.
    await page.evaluate(() => void window.scene.sys.setVisible(false));
    await page.locator('#count').fill('10000');
    await type('filter', 'mote');
    await row('10000 entities').waitFor();
    expect(await page.locator('[aria-label=entities] button').count()).toBe(51);
    await page.click('text=Tick time');
    await row(/Orbit\d+\.\d+ ms/, 'timings').waitFor();
    await page.click('text=Pools');
    await row(/mote0\/20000 idle, 10000 new/, 'pools').waitFor();
    await page.evaluate(() => {
      const { entities, tweens } = window.scene;
      const motes = [...entities].slice(-3);
      tweens.add({ targets: motes, alpha: 0 });
      motes.forEach((mote) => entities.remove(mote));
    });
    await row(/3 not reuseda shared tween held it/, 'pools').waitFor();
    await screenshot(page, 'inspector-pools');
  });

  test('costs nothing while folded or destroyed', async () => {
    await inspect('basics');
    const work = () =>
      page.evaluate(async () => {
        const { game, scene } = window;
        let [clockReads, nameReads] = [0, 0];
        Object.defineProperty(scene.entities.getByRuntimeId(1), 'name', {
          configurable: true,
          get: () => (nameReads++, ''),
        });
        performance.now = () => clockReads++;
        scene.events.emit('update', 0, 0);
        delete performance.now;
        await new Promise((resolve) => setTimeout(resolve, 700));
        return [clockReads > 0, nameReads > 0, game.events.listenerCount('postrender')];
      });
    const [isTiming, isReading, listeners] = await work();
    expect([isTiming, isReading]).toEqual([true, true]);
    await page.click('#inspector button:has-text("Entities") >> nth=0');
    expect(await work()).toEqual([false, false, listeners - 1]);
    await page.click('#inspector button:has-text("Entities") >> nth=0');
    await page.click('#inspect');
    expect([await work(), await page.innerHTML('#inspector')]).toEqual([[false, false, listeners - 1], '']);
  });

  test('is in no bundle that does not import it', () => {
    const folder = demoFolder(PHASERS[version]);
    const scripts = [
      path.join(ROOT, 'dist/phaser-entities.min.js'),
      ...readdirSync(folder)
        .filter((name) => name.endsWith('.js'))
        .map((name) => path.join(folder, name)),
    ];
    const holders = scripts.filter((file) => /Step one frame|tp-rotv/.test(readFileSync(file, 'utf8')));
    expect(holders.map((file) => /^\d+\.js$/.test(path.basename(file)))).toEqual([true, true]);
  });
});
