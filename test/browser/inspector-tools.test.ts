import { readFileSync } from 'node:fs';
import { PHASERS, screenshot, useChromium } from '../support/browser';
import { buildGame, gameSite, panelOn } from './inspector-page';

const open = useChromium();
let page;
const { panel, control, input, button, toggle, row, type, expectShown, expectSelected, frames } = panelOn(() => page);
const note = (name, text) => panel().getByRole('note', { name }).filter({ hasText: text }).waitFor();
/** The clock stands still meanwhile, since a slow machine would get fewer snapshots. */
const play = (seconds) =>
  page.evaluate((count) => {
    performance.now = () => 0;
    for (let i = 0; i < count; i++) window.game.headlessStep(window.game.loop.now, 20);
    delete performance.now;
  }, seconds * 50);
const steps = () => page.evaluate(() => window.entities.find('Walk').steps);

beforeAll(buildGame);
beforeEach(async () => {
  ({ page } = await open(gameSite(PHASERS['3.90']), { viewport: { width: 660, height: 860 } }));
  await row('knight').click();
});

describe('rewind', () => {
  test('pauses when its slider is dragged, keeps the selection, and can go back to the present', async () => {
    await toggle('rewind');
    await play(20);
    await toggle('paused');
    const present = await steps();
    await toggle('paused');

    const { x, y, width } = await control('seconds').locator('.tp-sldv_t').boundingBox();
    await page.mouse.move(x + width * 0.9, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.5, y + 5, { steps: 4 });
    await note('rewind', /^1[45]\.\d s back/);
    const earlier = await steps();
    await expectShown('steps', String(earlier));
    await screenshot(page, 'inspector-rewind');
    await page.mouse.move(x + width + 5, y + 5);
    await page.mouse.up();
    await note('rewind', /^0\.0 s back/);
    expect([await input('paused').isChecked(), (await steps()) > earlier + 700, (await steps()) >= present]).toEqual([
      true,
      true,
      true,
    ]);
    await expectSelected('knight');
  });

  test('gives a value that was being typed to the present, and not to the past', async () => {
    await toggle('rewind');
    await play(2);
    await input('hp').selectText();
    await page.keyboard.type('77');
    await control('seconds')
      .locator('.tp-sldv_t')
      .click({ position: { x: 2, y: 5 } });
    await expectShown('hp', '3');
    await type('seconds', '0');
    await expectShown('hp', '77');
  });

  test('says why a scene cannot be saved, and why a load failed', async () => {
    await toggle('rewind');
    await play(2);
    await page.evaluate(() => void (window.stray = window.entities.add({}, [window.Health])));
    await play(1);
    await note('rewind', /"yard" cannot be saved.*Give it a name/);
    await screenshot(page, 'inspector-rewind-problem');
    await page.evaluate(() => [window.stray, window.door].forEach((entity) => window.entities.remove(entity)));
    await type('seconds', '-30');
    await note('rewind', /could not be loaded.*"door".*Spawn it from a prefab/);
    await expectShown('seconds', '0.0');
  });

  test('goes on while the panel is folded, and ends with the panel', async () => {
    const listeners = () =>
      page.evaluate(() => [
        window.game.events.listenerCount('poststep'),
        window.scene.events.listenerCount('postupdate'),
      ]);
    const before = await listeners();
    await toggle('rewind');
    await button('Entities').click();
    await play(31);
    await button('Entities (recording)').click();
    await note('rewind', /^(2\d|30)\.\d s of "yard" kept/);
    expect(await listeners()).toEqual(before.map((count) => count + 1));
    await type('seconds', '-5');
    const rewound = await steps();
    await page.evaluate(() => window.inspector.destroy());
    await frames(2);
    expect([await listeners(), (await steps()) > rewound]).toEqual([before, true]);
  });
});

test('says what a pause is holding up', async () => {
  await page.evaluate(() => void window.game.scene.pause('yard'));
  await note('pause', 'The game itself has paused "yard".');
  await toggle('paused');
  await page.evaluate(() => {
    window.game.scene.resume('yard').add('next', {});
    window.scene.scene.transition({ target: 'next', duration: 50 });
  });
  await note('pause', 'A scene transition');
  await toggle('paused');
  await page.waitForFunction(() => !window.game.scene.isActive('yard'));
  await expectSelected('Nothing selected');
});

test("downloads Tiled's types and the schema of prefab files, or says why not", async () => {
  async function download(title) {
    const [file] = await Promise.all([page.waitForEvent('download'), button(title).click()]);
    return [file.suggestedFilename(), JSON.parse(readFileSync(await file.path(), 'utf8'))];
  }
  await button('Files').click();
  await page.evaluate(() => {
    window.entities.registry.add(window.lamp.constructor);
    window.entities.prefabs.addJSON({ torch: { object: { type: 'image' }, components: { Lamp: { reach: 7 } } } });
  });
  const [[typesName, types], [schemaName, schema]] = [await download('Tiled types'), await download('Prefab schema')];
  expect([typesName, schemaName]).toEqual(['propertytypes.json', 'prefabs.schema.json']);
  expect(types.find(({ name }) => name === 'torch').members).toContainEqual(
    expect.objectContaining({ name: 'Lamp.reach', value: 7 }),
  );
  expect([schema.$schema, JSON.stringify(schema)]).toEqual([
    expect.stringContaining('json-schema.org'),
    expect.stringContaining('"reach"'),
  ]);
  await note('files', 'prefabs.schema.json for "yard"');
  await screenshot(page, 'inspector-files');

  await page.evaluate(() =>
    window.entities.prefabs.add(window.prefab('bad', { create: () => ({}), components: ['Nope'] })),
  );
  await button('Tiled types').click();
  await note('files', /could not be made.*Nope/);
});
