import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';
import { fileIn, PHASERS, ROOT, screenshot, siteWith, useChromium } from '../support/browser';
import { buildDemo, demoFolder } from './demo-site';

const open = useChromium();

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site, page;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));

  async function inspect(key) {
    ({ page } = await open(site, { address: `#${key}`, viewport: { width: 900, height: 800 } }));
    await page.waitForFunction(`(window.scene = window.game?.scene.getScene('${key}'))?.entities.size > 0`);
    await page.click('#inspect');
    await page.waitForSelector('[aria-label=entities] button');
  }
  const control = (label) => page.locator(`#inspector div:has(> div:text-is("${label}"))`);
  const row = (text, list = 'entities') => page.locator(`[aria-label=${list}] button`, { hasText: text }).first();
  const turnsBy = () =>
    page.evaluate(async () => {
      const sprite = window.scene.entities.getByRuntimeId(1);
      const { angle } = sprite;
      for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
      return Math.abs(sprite.angle - angle);
    });
  // The panel makes its controls anew when a list changes length, so each look finds the input again.
  const expectShown = (label, text) =>
    page.waitForFunction(
      ([name, wanted]) =>
        [...document.querySelectorAll('#inspector div')]
          .find((cell) => cell.children.length === 0 && cell.textContent === name)
          ?.parentElement.querySelector('input').value === wanted,
      [label, text],
    );
  const type = (label, text) =>
    control(label)
      .locator('input')
      .first()
      .fill(text)
      .then(() => page.keyboard.press('Enter'));

  test('picks by click, outlines, and edits a prop, state and enabled', async () => {
    await inspect('basics');
    const [x, y] = await page.evaluate(() => {
      const sprite = window.scene.entities.getByRuntimeId(1);
      window.scene.cameras.main.setZoom(1.5).centerOn(sprite.x + 40, sprite.y);
      return [450 - 60, 44 + 756 / 2];
    });
    await page.mouse.click(x, y);
    const box = await page.locator('.phaser-entities-outline').boundingBox();
    expect([box.x + box.width / 2, box.y + box.height / 2]).toEqual([expect.closeTo(x, -0.5), expect.closeTo(y, -0.5)]);

    await type('degreesPerSecond', '0');
    expect(await turnsBy()).toBe(0);
    await type('degreesPerSecond', '90');
    expect(await turnsBy()).toBeGreaterThan(0);
    await type('hp', '7.5');
    expect(await page.evaluate(() => window.scene.entities.find('Health').hp)).toBe(7.5);
    await screenshot(page, `inspector-${version}`);
    await control('enabled').last().locator('label').click();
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
    await control('paused').locator('label').click();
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

  describe('with fields', () => {
    const folder = path.join(ROOT, 'build/fields-game');
    beforeAll(() =>
      promisify(webpack)({
        mode: 'none',
        entry: path.join(__dirname, 'fields-game.mjs'),
        output: { path: folder },
        externals: { phaser: 'var Phaser' },
      }),
    );
    beforeEach(async () => {
      const files = {
        'index.html': '<div id="inspector"></div><script src="phaser.js"></script><script src="main.js"></script>',
        'main.js': fileIn(folder, 'main.js'),
      };
      ({ page } = await open(siteWith(PHASERS[version], files), { viewport: { width: 420, height: 720 } }));
      await row('lamp').click();
    });
    const valueOf = (key) => page.evaluate((name) => window.lamp[name], key);
    const sliderOf = (label) => control(label).locator('.tp-sldv_t');

    test('a ranged number has a slider, which keeps to its ends and its steps', async () => {
      const { width } = await sliderOf('power').boundingBox();
      await sliderOf('power').click({ position: { x: width * 0.72, y: 5 } });
      expect(await valueOf('power')).toBe(0.7);
      await expectShown('power', '0.7');
      await page.keyboard.press('ArrowRight');
      expect(await valueOf('power')).toBe(0.8);
      await type('power', '5');
      await type('reach', '-5');
      expect([await valueOf('power'), await valueOf('reach'), await sliderOf('reach').count()]).toEqual([1, 0, 0]);
    });

    test('oneOf has a list of texts, a colour has a picker, and a reference shows its entity', async () => {
      await control('mode').locator('select').selectOption({ label: '<img src=x>' });
      expect([await valueOf('mode'), await page.locator('#inspector img').count()]).toEqual(['<img src=x>', 0]);
      await type('tint', '#0080ff');
      expect(await valueOf('tint')).toBe(0x0080ff);
      await expectShown('note', '#fff');
      await expectShown('path', '2 points');
      await expectShown('door', 'entity #1 "door"');
      await control('tint').locator('button').click();
      await control('tint').locator('canvas').click();
      expect([0x0080ff, 0xffcc00]).not.toContain(await valueOf('tint'));
      await screenshot(page, `inspector-fields-${version}`);
      await page.evaluate(() => window.lamp.entities.remove(window.lamp.door));
      await expectShown('door', 'null');
    });

    test('a value that code has set is shown as it is, and left alone', async () => {
      await page.evaluate(() => void (window.lamp.power = 0.25));
      await expectShown('power', '0.25');
      await page.evaluate(() => void Object.assign(window.lamp, { power: 7, mode: 'off', tint: -1 }));
      await sliderOf('power').waitFor({ state: 'detached' });
      await expectShown('mode', 'off');
      expect(Number(await control('power').locator('input').inputValue())).toBe(7);
      expect(await Promise.all(['power', 'mode', 'tint'].map(valueOf))).toEqual([7, 'off', -1]);
    });
  });

  test('pauses and steps one frame', async () => {
    await inspect('basics');
    await page.evaluate(() => window.scene.events.on('update', () => window.frameCount++));
    await control('paused').locator('label').click();
    await page.evaluate(() => (window.frameCount = 0));
    await turnsBy();
    await page.click('text=Step one frame');
    await turnsBy();
    expect(await page.evaluate(() => window.frameCount)).toBe(1);
    await control('paused').locator('label').click();
    await page.waitForFunction(() => window.frameCount > 3);
  });

  test('filters, shows names as text, and survives a restart', async () => {
    await inspect('basics');
    const name = '<img src=x onerror="window.isHacked=1">';
    await page.evaluate((text) => window.scene.entities.getByRuntimeId(2).setName(text), name);
    // The R in it must not restart the scene.
    await control('filter').locator('input').pressSequentially('ONERROR');
    await row(/^1 entity/).waitFor();
    await row('onerror').click();
    expect([
      await page.locator('#inspector img').count(),
      await page.locator('#inspector').getByText(name).count(),
    ]).toEqual([0, 2]);
    await type('filter', 'clickable');
    await row('3 entities').waitFor();
    await page.evaluate(() => void window.scene.scene.restart());
    await row('#4').waitFor();
    await page.waitForSelector('text=Nothing selected');
  });

  test('with 10,000 entities its list stays short, and it shows times and pools', async () => {
    await inspect('swarm');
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
