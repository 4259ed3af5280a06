import { readFileSync } from 'node:fs';
import path from 'node:path';
import { PHASERS, ROOT, screenshot, useChromium } from '../support/browser';
import { frames, PHONE } from './demo-page';
import { buildDemo } from './demo-site';

const open = useChromium();

const fileOf = (name) => readFileSync(path.join(ROOT, `demo/basics/components/${name}.ts`), 'utf8');
const codeOf = (name) => fileOf(name).slice(fileOf(name).indexOf('/**')).trim();

/** Runs in the page. It gives what the entity has, and what the panel says that it has. */
function look(name) {
  const { children, entities } = window.game.scene.getScene('basics');
  const sprite = children.getByName(name);
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    components: entities
      .getComponents(sprite)
      .map((component) => component.getName())
      .sort(),
    switches: all('[role=switch]:checked')
      .map(({ id }) => id.slice(4))
      .sort(),
    methods: all('#methods button').map(({ textContent }) => textContent),
    call: document.getElementById('call').textContent,
  };
}

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site, page;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));
  async function start(options) {
    ({ page } = await open(site, { address: '#basics', ...options }));
    await page.waitForSelector('#workbench');
    await page.evaluate(() => void (window.scene = window.game.scene.getScene('basics')));
    await frames(page, 3);
  }
  const METHODS = ['sprite.damage()', 'sprite.heal()'];
  const expectSprite = async (name, components, methods, call) =>
    expect(await page.evaluate(look, name)).toEqual({ components, switches: components, methods, call });

  test.each([
    ['mouse', { viewport: { width: 1000, height: 700 } }, (selector) => page.click(selector)],
    ['keyboard', { viewport: { width: 700, height: 500 } }, (selector) => page.press(selector, 'Space')],
    ['touch', PHONE, (selector) => page.tap(selector)],
    ['touch-landscape', { ...PHONE, viewport: { width: 844, height: 390 } }, (selector) => page.tap(selector)],
  ])('by %s, a dependency arrives, its methods work, and it cannot go while needed', async (way, options, press) => {
    await start(options);
    const objects = () =>
      page.evaluate(() => [scene.children.length, scene.tweens.getTweens().filter((one) => one.isActive()).length]);
    const atFirst = await objects();
    await expectSprite('grunt', ['Spin'], [], 'const sprite = grunt;');
    await press('#pick-dasher');
    await expectSprite('dasher', [], [], 'const sprite = dasher;');

    await press('#has-Poison');
    await expectSprite('dasher', ['Health', 'Poison'], METHODS, 'sprite.addComponent(Poison);');
    expect(await page.textContent('#outcome')).toMatch(/^Poison depends on Health.*damage\(\) and heal\(\)/);
    expect(await page.textContent('#source')).toBe(codeOf('poison'));

    await press('#has-Health');
    await expectSprite('dasher', ['Health', 'Poison'], METHODS, 'sprite.removeComponent(Health);');
    expect(await page.textContent('#outcome')).toMatch(/Poison needs Health.*Remove Poison first/);
    await screenshot(page, `basics-${way}-${version}`);

    await press('#has-Poison');
    await press('#methods [value=heal]');
    await press('#methods [value=damage]');
    await expectSprite('dasher', ['Health'], METHODS, 'sprite.damage();');
    expect(await page.evaluate(() => scene.entities.find('Health').hp)).toBe(9);
    await press('#has-Health');
    await expectSprite('dasher', [], [], 'sprite.removeComponent(Health);');
    await press('#has-Halo');
    await press('#has-Halo');
    expect(await objects()).toEqual(atFirst);
  });

  test('a click on the canvas picks, the panel follows changes from outside, and the code is the source', async () => {
    await start();
    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    await page.mouse.click(x + width * 0.81, y + height * 0.53);
    await frames(page, 2);
    await expectSprite('spitter', ['Halo'], [], 'const sprite = spitter;');
    await page.evaluate(() => scene.children.getByName('spitter').removeComponent('Halo'));
    await frames(page, 2);
    await expectSprite('spitter', [], [], 'const sprite = spitter;');
    for (const name of ['Spin', 'Halo', 'Health', 'Poison']) {
      await page.check(`#read-${name}`);
      expect(await page.textContent('#source')).toBe(codeOf(name.toLowerCase()));
    }

    await page.click('nav >> text=Arena');
    await page.waitForSelector('#play');
    await page.click('nav >> text=Basics');
    await page.click('#has-Halo');
    await expectSprite('grunt', ['Halo', 'Spin'], [], 'sprite.addComponent(Halo);');
  });
});
