// Turns a phone, with its events in a chosen order.

/** Runs in the page. It keeps the browser's own events from Phaser, and sends `window.order` in their place. */
function controlEvents() {
  window.send = (name) =>
    name === 'resize' ? dispatchEvent(new Event('resize')) : screen.orientation.dispatchEvent(new Event('change'));
  const replace = (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    if (innerWidth === window.nextWidth) window.order.splice(0).forEach(window.send);
  };
  addEventListener('resize', replace);
  screen.orientation.addEventListener('change', replace);
}

/** Each row has the events that come before the page has its new size, and those that come after. */
export const EVENT_ORDERS = [
  [[], ['orientation', 'resize']],
  [[], ['resize', 'orientation']],
  [['orientation'], ['resize']],
  [['resize'], ['orientation']],
];

/** Goes to an address whose page can be turned. */
export async function visitByPhone(page, url) {
  await page.addInitScript(controlEvents);
  await page.goto(url);
}

export async function turnPhone(page, size, before, after) {
  const frames = (count) =>
    page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  await page.evaluate((names) => names.forEach(window.send), before);
  await frames(2);
  await page.evaluate((next) => void Object.assign(window, next), { order: after, nextWidth: size.width });
  await page.setViewportSize(size);
  await page.waitForFunction(() => window.order.length === 0);
  await frames(4);
}
