import { readdirSync } from 'node:fs';
import { PHASERS, screenshot, useChromium } from '../support/browser';
import { expectCard, play, SMALL } from './demo-page';
import { buildDemo, demoFolder } from './demo-site';

const open = useChromium();
const PAGE = '<!doctype html><title>Sign in to this network</title>';

describe.each(['3.90', '4'])('on Phaser %s', (version) => {
  let site;
  beforeAll(() => void (site = buildDemo(PHASERS[version])));
  const chunkWith = (text) =>
    readdirSync(demoFolder(PHASERS[version])).find((name) => /^\d+\.js$/.test(name) && site(name).includes(text));

  test.each([
    ['main.js', 'missing'],
    ['main.js', 'another page'],
    ['style.css', 'missing'],
    ['styles/platformer.css', 'missing'],
    ['styles/arena.css', 'another page'],
    ['art/shield.svg', 'missing'],
    ['art/hero.svg', 'another page'],
    ['levels/tiles.png', 'missing'],
    ['levels/arena.tmj', 'missing'],
    ['levels/arena.tmj', 'another page'],
    ['levels/gate.tx', 'missing'],
    ['foes.json', 'missing'],
    ['foes.json', 'another page'],
    ['Nova', 'missing'],
  ])('if %s is %s, the page says so, and can try again', async (file, fault) => {
    let broken = file === 'Nova' ? chunkWith('"Nova"') : file;
    const answer = fault === 'missing' ? undefined : PAGE;
    const { page, errors } = await open((name) => (name === broken ? answer : site(name)), SMALL);
    await page.getByRole('alert').getByText('This page did not load').waitFor();
    await page.waitForLoadState('networkidle');
    expect([await page.isVisible('#progress'), await page.isVisible('#play')]).toEqual([false, false]);
    errors.length = 0;
    broken = undefined;
    await page.click('#retry');
    await play(page);
    const has = () => [
      entities.query('Gate').size > 0,
      entities.spawn('boss').checkComponent('Nova'),
      hero.texture.key,
    ];
    expect(await page.evaluate(has)).toEqual([true, true, 'hero']);
    await page.locator('#pickups img').evaluateAll((images) => Promise.all(images.map((image) => image.decode())));
  });

  test('a failure of one page leaves the others working', async () => {
    const { page, errors } = await open((name) => (name === 'foes.json' ? undefined : site(name)), SMALL);
    await page.waitForSelector('#retry');
    await screenshot(page, `failure-${version}`);
    errors.length = 0;
    await page.click('nav >> text=Basics');
    await page.check('#has-Health');
    expect(await page.isVisible('#loading')).toBe(false);
  });

  test('an inspector that fails to download says so, and trying again keeps the game', async () => {
    let broken = chunkWith('Step one frame');
    const { page, errors } = await open((name) => (name === broken ? undefined : site(name)), SMALL);
    await play(page);
    await page.click('#inspect');
    await page.getByText('The inspector could not be downloaded.').waitFor();
    expect(errors.splice(0)).toEqual([expect.stringContaining('404')]);
    broken = undefined;
    await page.click('#inspector-retry');
    await page.waitForSelector('.tp-rotv');
    expect([await page.isVisible('#inspector-failure'), await page.evaluate(() => hero.active)]).toEqual([false, true]);
  });

  test('from a sub-folder on a slow connection, a bar shows before main.js and grows with the files', async () => {
    const { page } = await open((name) => (name.startsWith('demo/') ? site(name.slice(5)) : undefined), {
      ...SMALL,
      address: 'demo/style.css',
    });
    const hold = async (name) => {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route(`**/${name}`, (route) => released.then(() => route.continue()));
      return release;
    };
    const [main, art, foes] = [await hold('main.js'), await hold('ring.svg'), await hold('foes.json')];
    const passes = async (least) =>
      (await page.waitForFunction((value) => progress.value > value && progress.value, least)).jsonValue();
    await page.goto(new URL('index.html', page.url()).href, { waitUntil: 'commit' });
    await page.getByRole('progressbar', { name: 'Loading' }).waitFor();
    main();
    expect(await passes(0.7)).toBeLessThan(0.8);
    art();
    expect(await passes(0.85)).toBeLessThan(1);

    // The arena finishes loading behind another page, and waits there.
    await page.click('nav >> text=Basics');
    await page.waitForSelector('#workbench');
    foes();
    await page.waitForFunction(() => game.scene.isSleeping('arena') && game.scene.isSleeping('hud'));
    await page.click('nav >> text=Arena');
    await expectCard(page, 'Arena');
    expect([await page.isVisible('#loading'), await page.evaluate(() => game.scene.isPaused('arena'))]).toEqual([
      false,
      true,
    ]);
  });
});
