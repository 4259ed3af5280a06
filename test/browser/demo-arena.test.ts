import { PHASERS, screenshot, useChromium } from '../support/browser';
import { expectCard, frames, play, SMALL } from './demo-page';
import { buildDemo } from './demo-site';
import { panelOn } from './inspector-page';

const open = useChromium();

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site, page;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));
  beforeEach(async () => void ({ page } = await open(site, SMALL)));
  const visit = async (link, control) => (await page.click(`nav >> text=${link}`), page.waitForSelector(control));

  test('the title card explains each pickup, with its icon', async () => {
    await expectCard(page, 'Arena');
    const icons = await page
      .locator('#pickups li:visible img')
      .evaluateAll((images) =>
        Promise.all(images.map((image) => image.decode().then(() => image.getAttribute('src')))),
      );
    const pickups = await page.evaluate(() => {
      const { entities } = window.game.scene.getScene('arena');
      return entities.prefabs
        .names()
        .map((key) => entities.spawn(key, 0, 0))
        .filter((one) => one.checkComponent('Pickup'))
        .map(({ texture }) => `art/${texture.key}.svg`);
    });
    expect([icons.length, icons.sort()]).toEqual([4, pickups.sort()]);
    await screenshot(page, `title-${version}`);
  });

  test('Space and Enter work a focused control once play has begun, also if a game captures them', async () => {
    await play(page);
    await page.evaluate(() => void arena.input.keyboard.addCapture('SPACE,ENTER,LEFT'));
    for (const key of ['Space', 'Enter']) {
      await page.keyboard.press('p');
      await expectCard(page, 'Paused');
      await page.press('#save', key);
      expect(await page.textContent('#message')).toBe('Saved.');
      await page.press('#play', key);
      expect(await page.isVisible('#menu')).toBe(false);
    }
    await page.press('#inspect', 'Space');
    await page.waitForSelector('.tp-rotv');
    await page.keyboard.press('Enter');
    await page.waitForSelector('.tp-rotv', { state: 'detached' });

    await page.press('nav >> text=Swarm', 'Enter');
    await page.waitForSelector('#count');
    await page.press('#count', 'ArrowLeft');
    await page.press('#collide', 'Space');
    expect([await page.inputValue('#count'), await page.isChecked('#collide')]).toEqual(['1500', true]);
  });

  test('Space fires after a click on Inspector, and does not press a button while it is held from play', async () => {
    await play(page);
    await page.click('#inspect');
    await page.evaluate(() => void entities.spawn('brute', 200, 200));
    await page.keyboard.down('Space');
    await page.waitForFunction(() => entities.query('Bullet').size > 0);
    await page.keyboard.press('p');
    await expectCard(page, 'Paused');
    // A second `down` is the key's repeat.
    await page.keyboard.down('Space');
    await page.keyboard.up('Space');
    expect([await page.isVisible('#menu'), await page.isVisible('.tp-rotv')]).toEqual([true, true]);
  });

  test('the title, a game and a game over are each kept across visits to other pages', async () => {
    await expectCard(page, 'Arena');
    await visit('Basics', '#workbench');
    await visit('Arena', '#play');
    await play(page);
    const look = () => page.evaluate(() => JSON.stringify(entities.snapshot()));
    await page.evaluate(() => {
      entities.spawn('brute', 200, 200);
      entities.find('Score').points = 70;
      addEventListener('hashchange', () => (window.left ??= JSON.stringify(entities.snapshot())));
    });
    await visit('Basics', '#workbench');
    // These are the arena's keys.
    for (const key of ['r', 'p']) await page.keyboard.press(key);
    await frames(page, 3);
    expect(await page.evaluate(() => game.scene.getScenes().map(({ scene }) => scene.key))).toEqual(['basics']);
    await page.goBack();
    await expectCard(page, 'Paused');
    await frames(page, 3);
    expect(await look()).toBe(await page.evaluate(() => window.left));
    await page.keyboard.press('Space');
    await page.waitForFunction(() => JSON.stringify(entities.snapshot()) !== window.left);

    // The visitor leaves between the death and its card.
    await page.evaluate(() => (entities.find('Pilot').entity.damage(99), (location.hash = 'basics')));
    await page.waitForSelector('#workbench');
    await visit('Arena', '#restart');
    expect(await page.textContent('#message')).toMatch(/^70 points/);

    // The visitor leaves before a restart has finished.
    await page.evaluate(() => (document.getElementById('restart').click(), (location.hash = 'basics')));
    await page.waitForFunction(() => entities.find('Pilot') && game.scene.isSleeping('hud'));
    await visit('Arena', '#play');
    await frames(page, 2);
    expect(await page.evaluate(() => [entities.find('Score').points, arena.sys.isPaused()])).toEqual([0, true]);
  });

  test('a damaged save, and storage that is full or blocked, get a plain message and spoil nothing', async () => {
    await play(page);
    await page.keyboard.press('p');
    const press = async (id) => (await page.click(id), page.textContent('#message'));
    const store = (text) => page.evaluate((one) => localStorage.setItem('phaser-entities-demo', one), text);
    const look = () => page.evaluate(() => JSON.stringify(entities.snapshot()));
    const good = await look();
    expect(await press('#load')).toMatch(/^There is no saved game/);
    const empty = JSON.stringify({ ...JSON.parse(good), entities: [] });
    for (const text of [
      '',
      'null',
      '{}',
      good.slice(0, 200),
      good.replace('"prefab":"rapid"', '"prefab":"rabid"'),
      empty,
    ]) {
      await store(text);
      expect(await press('#load')).toMatch(/^The saved game is damaged/);
    }
    await store(JSON.stringify({ ...JSON.parse(good), format: 99 }));
    expect(await press('#load')).toMatch(/^The saved game is from a newer version/);
    expect(await look()).toBe(good);

    await page.evaluate(() => {
      localStorage.clear();
      for (let size = 2 ** 23; size > 16; size /= 2) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    expect(await press('#save')).toMatch(/^The game was not saved, because this browser's storage is full/);
    await page.evaluate(() => {
      const get = () => {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      };
      Object.defineProperty(window, 'localStorage', { get });
    });
    for (const id of ['#save', '#load']) expect(await press(id)).toMatch(/^This browser does not let the page/);
  });

  test('in the inspector, a disabled Shield does not shield, and 0 hp ends the game', async () => {
    const { row, control, toggle, type } = panelOn(() => page);
    await play(page);
    await page.click('#inspect');
    await page.evaluate(() => void hero.addComponent('Shield', { lasts: 1e9 }));
    await row('hero').click();
    await control('lasts').waitFor();
    const hit = async () => (
      await frames(page, 2),
      page.evaluate(() => ({
        hp: hero.damage(1).getComponent('Health').hp,
        hasRing: entities.getChildren(hero)[0].visible,
        gauges: game.scene.getScene('hud').children.list.filter(({ type, visible }) => type === 'Image' && visible)
          .length,
      }))
    );
    expect(await hit()).toEqual({ hp: 6, hasRing: true, gauges: 1 });
    await toggle('enabled');
    expect(await hit()).toEqual({ hp: 5, hasRing: false, gauges: 0 });
    await toggle('enabled');
    expect(await hit()).toEqual({ hp: 5, hasRing: true, gauges: 1 });
    await type('hp', '0');
    await expectCard(page, 'Game over');
  });

  test('other components do nothing while disabled, and follow edits', async () => {
    await play(page);
    const seen = await page.evaluate(() => {
      game.loop.stop();
      const step = (count) => Array.from({ length: count }, () => game.headlessStep(game.loop.now, 20));
      /** What `read` gives with the component enabled, and then disabled. */
      const both = (entity, name, read) =>
        [true, false].map((enabled) => ((entity.addComponent(name).enabled = enabled), read()));
      const { reload } = hero.getComponent('Gun');
      const shoot = () => {
        for (const bullet of entities.query('Bullet')) entities.remove(bullet);
        reload.stop();
        hero.fire(0);
        return entities.find('Bullet');
      };
      const [grunt, brute, victim] = ['grunt', 'brute', 'grunt'].map((key, i) =>
        entities.spawn(key, 300, 200 + 150 * i),
      );
      const moves = (foe) => () => (step(50), foe.body.velocity.length() > 1);
      victim.getComponent('Health').hp = 0;
      victim.getComponent('Foe').dropChance = 0;
      hero.getComponent('Mover').radius = 20;
      return {
        RapidFire: both(hero, 'RapidFire', () => (shoot(), reload.remaining < 100)),
        FireShots: both(hero, 'FireShots', () => shoot().ignites),
        Gun: both(hero, 'Gun', () => shoot() !== undefined),
        Health: both(
          brute,
          'Health',
          () => brute.getComponent('Health').hp > brute.damage(1).getComponent('Health').hp,
        ),
        Chase: both(grunt, 'Chase', moves(grunt)),
        Mover: both(brute, 'Mover', moves(brute)),
        edits: [entities.find('Score').points, hero.body.width],
      };
    });
    const on = [true, false];
    expect(seen).toEqual({ RapidFire: on, FireShots: on, Gun: on, Health: on, Chase: on, Mover: on, edits: [10, 40] });
  });
});
