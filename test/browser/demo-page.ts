export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SMALL = { viewport: { width: 640, height: 480 } };

export const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise((resolve) => window.game.events.once('postrender', resolve));
  }, count);

export const expectCard = (page, heading) => page.waitForSelector(`#heading:text-is("${heading}"):visible`);

/** Starts a game in which no wave comes, and gives the page `arena`, `entities` and `hero`. */
export async function play(page) {
  await expectCard(page, 'Arena');
  await page.evaluate(() => {
    window.arena = window.game.scene.getScene('arena');
    window.entities = window.arena.entities;
    window.hero = window.entities.find('Pilot').entity;
    window.entities.find('Waves').enabled = false;
  });
  await page.click('#play');
  await frames(page, 2);
}
