// test/package/tutorial.test.ts compiles and runs the steps.
import path from 'node:path';
import { applyChange, filesIn, FINISHED, STARTER, tutorialSteps } from '../support/tutorial';
import { textOf } from '../support/samples';

const steps = tutorialSteps();

test("the first page shows the starter's own files", () => {
  expect(steps[0].files).toEqual(filesIn(path.join(STARTER, 'src')));
});

test("the last step is the demo's game, which the demo starts by itself", () => {
  const game = Object.entries(steps.at(-1).files).filter(([name]) => !/^main\.|\.test\./.test(name));
  expect(Object.fromEntries(game)).toEqual(filesIn(FINISHED));
});

test('the game has no clean-up code', () => {
  const cleanUp = /\.(destroy|off|remove\w*Listener\w*)\(|onUnbind|scope\.add|shutdown/;
  expect(Object.values(steps.at(-1).files).filter((text) => cleanUp.test(text))).toEqual([]);
});

test('each step has a picture, is listed on the first page, and leads to the next', () => {
  steps.forEach(({ page, text }, i) => {
    expect(text).toMatch(/^!\[.+\]\(\w+\.png\)$/m);
    if (i > 0) for (const before of [steps[0], steps[i - 1]]) expect(before.text).toContain(`](${page})`);
  });
});

test('the ending counts the coins that the maps hold', () => {
  const objects = ['meadow', 'cave']
    .flatMap((map) => JSON.parse(textOf(`starter/public/assets/${map}.tmj`)).layers)
    .flatMap((layer) => layer.objects ?? []);
  expect(steps.at(-1).files['ending.ts']).toContain(`of ${objects.filter(({ type }) => type === 'coin').length}\``);
});

test('a change that fits no place, or two, is refused', () => {
  expect(applyChange('a\nb\nc\n', '-a\n+x\n // ...\n c\n+d\n')).toBe('x\nb\nc\nd\n');
  expect(() => applyChange('a\nb\n', ' c\n+d\n')).toThrow('fits 0 places');
  expect(() => applyChange('a\nb\na\n', ' a\n+d\n')).toThrow('fits 2 places');
});
