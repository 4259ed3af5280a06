import { PHASERS, screenshot, useChromium } from '../support/browser';
import { buildGame, gameSite, panelOn } from './inspector-page';

const open = useChromium();
let page;
const { panel, control, input, toggle, row, type, expectShown, expectSelected, frames } = panelOn(() => page);
const start = async (version) =>
  void ({ page } = await open(gameSite(PHASERS[version]), { viewport: { width: 660, height: 720 } }));
const allHp = () =>
  page.evaluate(() => [...window.entities.query('Health')].map((one) => one.getComponent('Health').hp));

async function beginTyping(name, label = 'hp') {
  await row(name).click();
  await input(label).selectText();
  await page.keyboard.type('77');
}

beforeAll(buildGame);

// Nothing in these two groups depends on the version of Phaser.
describe('a field', () => {
  beforeEach(async () => {
    await start('3.90');
    await row('lamp').click();
  });
  const valueOf = (key) => page.evaluate((name) => window.lamp[name], key);
  const sliderOf = (label) => control(label).locator('.tp-sldv_t');

  test('that is a ranged number has a slider, which keeps to its ends and its steps', async () => {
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

  test('has a list of texts for oneOf, a picker for a colour, and the coordinates of points', async () => {
    await control('mode').locator('select').selectOption({ label: '<img src=x>' });
    expect([await valueOf('mode'), await panel().locator('img').count()]).toEqual(['<img src=x>', 0]);
    await type('tint', '#0080ff');
    expect(await valueOf('tint')).toBe(0x0080ff);
    await expectShown('note', '#fff');
    await expectShown('path', '2 points\n0, 0\n40, 12.5');
    await control('tint').locator('button').click();
    await control('tint').locator('canvas').click();
    expect([0x0080ff, 0xffcc00]).not.toContain(await valueOf('tint'));
    await screenshot(page, 'inspector-fields');
  });

  test('that is a reference leads to its entity, until that ends', async () => {
    await control('door').getByRole('button', { name: '#1 door object' }).click();
    await expectSelected('#1 door');
    await row('lamp').click();
    await page.evaluate(() => window.entities.remove(window.door));
    await control('door').getByRole('button', { name: 'null', disabled: true }).waitFor();
    await page.evaluate(() => void (window.lamp.door = window.bob.setName('<img src=x>')));
    await control('door').getByRole('button', { name: '<img src=x>' }).click();
    await expectSelected('#4 <img src=x> foe');
    expect(await panel().locator('img').count()).toBe(0);
  });

  test('that code has set outside its kind is shown as it is, and left alone', async () => {
    await page.evaluate(() => void (window.lamp.power = 0.25));
    await expectShown('power', '0.25');
    await page.evaluate(() => void Object.assign(window.lamp, { power: 7, mode: 'off', tint: -1 }));
    await sliderOf('power').waitFor({ state: 'detached' });
    await expectShown('mode', 'off');
    await expectShown('power', '7');
    expect(await Promise.all(['power', 'mode', 'tint'].map(valueOf))).toEqual([7, 'off', -1]);
  });
});

describe('a value that is being typed', () => {
  beforeEach(() => start('3.90'));

  test('goes to its own entity when another is picked, in the list or in the game', async () => {
    await beginTyping('ann');
    await row('bob').click();
    await expectSelected('bob');
    expect(await allHp()).toEqual([3, 77, 3, 3]);
    await beginTyping('door');
    await page.mouse.click(100, 50);
    await expectSelected('bob');
    expect(await allHp()).toEqual([77, 77, 3, 3]);
  });

  test.each([
    ['its entity dies', 'ann', 'entities.remove(ann)', [3, 3, 3]],
    ['its object begins another life', 'ann', "entities.remove(ann); entities.spawn('foe')", [3, 3, 3, 3]],
    ['its component is replaced', 'ann', 'ann.removeComponent(Health); ann.addComponent(Health)', [3, 3, 3, 3]],
    [
      'its component moves to another entity',
      'ann',
      'const moved = ann.getComponent(Health); ann.removeComponent(moved); entities.add({}, [moved])',
      [3, 3, 3, 3],
    ],
    ['a load replaces its entity', 'ann', 'entities.restore(entities.snapshot())', [3, 3, 3, 3]],
    ['a load restores its entity in place', 'door', 'entities.restore(entities.snapshot())', [3, 3, 3, 3]],
    ['the scene restarts', 'ann', "game.scene.start('yard')", [3, 3, 3, 3]],
  ])('is dropped when %s', async (_, name, action, wanted) => {
    // It is entered once before the panel can notice, and once after.
    for (const isAtOnce of [true, false]) {
      await beginTyping(name);
      await page.evaluate(`{
        window.field = document.activeElement;
        window.old = ${name}.getComponent(Health);
        ${action};
        if (${isAtOnce}) field.blur();
      }`);
      await page.waitForFunction(() => !window.field.isConnected);
      await page.keyboard.press('Enter');
      expect([await allHp(), await page.evaluate(() => window.old.hp)]).toEqual([wanted, 3]);
      if (isAtOnce) await page.reload();
    }
  });

  test('is not cut short when the controls around it must change', async () => {
    await beginTyping('knight');
    await page.evaluate(() => {
      const { entity } = window.entities.find('Guard');
      entity.getComponent('Health').scars.push(2);
      entity.removeComponent('Walk');
    });
    await control('steps').waitFor({ state: 'detached' });
    expect(await allHp()).toEqual([3, 3, 3, 3]);
    await page.keyboard.type('7\n');
    await expectShown('scars.1', '2');
    expect(await allHp()).toEqual([3, 3, 3, 777]);
  });
});

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  beforeEach(() => start(version));

  test('the game gets its keys back after a click in it, after Enter or Escape, and after a click on a control', async () => {
    await beginTyping('ann');
    await page.mouse.click(300, 90);
    await page.keyboard.press('1');
    await expectShown('hp', '77');
    await type('hp', '5');
    await page.keyboard.press('2');
    await input('hp').fill('8');
    await page.keyboard.press('Escape');
    await page.keyboard.press('3');
    await toggle('click picks');
    await page.keyboard.press('Space');
    await frames(2);
    expect([...new Set(await page.evaluate(() => window.keys))]).toEqual(['1', '2', '3', ' ']);
    expect([await allHp(), await input('click picks').isChecked()]).toEqual([[3, 5, 3, 3], false]);
  });

  test('a click on empty floor, or on what is not drawn, keeps the selection', async () => {
    await page.mouse.click(40, 50);
    await expectSelected('ann');
    await page.evaluate(() => {
      window.entities.sleep(window.bob);
      const hidden = window.entities.add(window.scene.add.rectangle(260, 50, 20, 20), []);
      window.scene.add.container(0, 0, [hidden]).setVisible(false);
    });
    for (const x of [300, 100, 260]) {
      await page.mouse.click(x, 50);
      expect(await panel().locator('.tp-fldv_t').first().textContent()).toBe('#3 ann foe');
    }
  });
});

test('children are listed under their parent, and lead back to it', async () => {
  await start('3.90');
  await row('pommel').click();
  const lefts = [];
  for (const name of ['knight', 'blade', 'pommel'])
    lefts.push((await row(name).locator('span').first().boundingBox()).x);
  expect([lefts[0] < lefts[1], lefts[1] < lefts[2]]).toEqual([true, true]);
  await control('parent').getByRole('button', { name: 'blade' }).click();
  await control('parent').getByRole('button', { name: 'knight' }).click();
  await expectSelected('knight');
  expect(await control('parent').isVisible()).toBe(false);
  await screenshot(page, 'inspector-children');
});

test('a finger scrolls the list without selecting, and selects with a tap', async () => {
  ({ page } = await open(gameSite(PHASERS['3.90']), { hasTouch: true }));
  await row('lamp').tap();
  await expectSelected('lamp');
  const { x, y } = await row('knight').boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (const [type, up] of [
    ['touchStart', 0],
    ['touchMove', 30],
    ['touchMove', 60],
  ])
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: x + 50, y: y + 10 - up }] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.waitForFunction(() => document.querySelector('[aria-label=entities]').scrollTop > 0);
  expect(await panel().locator('.tp-fldv_t').first().textContent()).toBe('#2 lamp object');
});

test('the controls follow a hot swap, also while paused', async () => {
  await start('3.90');
  await toggle('paused');
  await beginTyping('ann');
  await page.evaluate(() =>
    window.swap(window.Health, window.Component.define('Health', { state: { hp: 3, armour: 4 } })),
  );
  await expectShown('armour', '4');
  await expectShown('hp', '3');
  await type('armour', '9');
  expect([await control('safe').count(), await page.evaluate(() => window.ann.getComponent('Health').armour)]).toEqual([
    0, 9,
  ]);
});

test('what start makes is there again after a hot swap during a pause', async () => {
  await start('3.90');
  await toggle('paused');
  await page.evaluate(() => {
    class Walk extends window.Component.define('Walk') {
      start() {
        this.scope.add(this.scene.add.text(0, 0, 'new').setName('label'));
      }
    }
    window.swap(window.entities.find('Walk').constructor, Walk);
  });
  await frames(2);
  expect(await page.evaluate(() => window.scene.children.getByName('label')?.text)).toBe('new');
});
