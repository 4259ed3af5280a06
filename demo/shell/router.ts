import { inspectGame } from './inspector';
import { hideLoading, showFailure, showLoading } from './loading';

/** A page that has loaded. One that is ready only after the visitor has left gets `hide` first. */
export interface Page {
  /** The game that the inspector shows on this page. */
  readonly game: Phaser.Game;
  show(): void;
  hide(): void;
}

/**
 * Shows the page that the address names, or the first one, with its `<section data-page>` and its link.
 * A page's function is called at the first visit. If it fails, the visitor is told, and can have it called again.
 */
export function startRouter(openers: Record<string, () => Promise<Page>>): void {
  const names = Object.keys(openers);
  const wanted = (): string => names.find((name) => location.hash === `#${name}`) ?? names[0];
  const pages = new Map<string, Page>();
  const opening = new Set<string>();
  let shown: Page | undefined;

  async function open(name: string): Promise<void> {
    opening.add(name);
    try {
      const page = await openers[name]();
      pages.set(name, page);
      if (name === wanted()) route();
      else page.hide();
    } catch (error) {
      console.warn(`The page "${name}" did not load.`, error);
      if (name === wanted()) showFailure(route);
    } finally {
      opening.delete(name);
    }
  }

  function route(): void {
    const name = wanted();
    const page = pages.get(name);
    if (page !== shown) shown?.hide();
    shown = page;
    document.body.dataset.page = name;
    for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a'))
      link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
    for (const section of document.querySelectorAll<HTMLElement>('section[data-page]'))
      section.hidden = section.dataset.page !== name;
    if (page) {
      hideLoading();
      page.show();
      inspectGame(page.game);
    } else {
      showLoading();
      if (!opening.has(name)) void open(name);
    }
  }

  addEventListener('hashchange', route);
  route();
}
