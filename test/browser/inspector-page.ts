import path from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';
import { fileIn, ROOT, siteWith } from '../support/browser';

const folder = path.join(ROOT, 'build/inspector-game');

export const buildGame = () =>
  promisify(webpack)({
    mode: 'none',
    entry: path.join(__dirname, 'inspector-game.mjs'),
    output: { path: folder },
    externals: { phaser: 'var Phaser' },
  });

/** The site of `inspector-game.mjs`, on this package of Phaser. */
export const gameSite = (phaser) =>
  siteWith(phaser, {
    'index.html': `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
      <body style="margin:0"><div id="game"></div><script src="phaser.js"></script><script src="main.js"></script>`,
    'main.js': fileIn(folder, 'main.js'),
  });

/** The ways in which a person uses the panel on the page that `getPage` gives. */
export function panelOn(getPage) {
  const panel = () => getPage().locator('.tp-rotv');
  const control = (label) => panel().locator(`div:has(> div:text-is("${label}"))`);
  const input = (label) => control(label).locator('input').first();
  return {
    panel,
    control,
    input,
    button: (name) => panel().getByRole('button', { name, exact: true }),
    toggle: (label) => control(label).last().locator('label').click(),
    row: (text, list = 'entities') => panel().locator(`[aria-label=${list}] button`, { hasText: text }).first(),
    /** Waits until the entity of this label is the selected one. */
    expectSelected: (label) => panel().locator('.tp-fldv_t', { hasText: label }).first().waitFor(),
    async type(label, text) {
      await input(label).fill(text);
      await getPage().keyboard.press('Enter');
    },
    // The panel makes its controls anew when a list changes length, so each look finds the input again.
    expectShown: (label, text) =>
      getPage().waitForFunction(
        ([name, wanted]) =>
          [...document.querySelectorAll('.tp-lblv_l')]
            .find((cell) => cell.textContent === name)
            ?.parentElement.querySelector('input, textarea').value === wanted,
        [label, text],
      ),
    frames: (count) =>
      getPage().evaluate(async (left) => {
        while (left-- > 0) await new Promise((resolve) => window.game.events.once('postrender', resolve));
      }, count),
  };
}
