// The cover over a page that is loading or has failed to. index.html shows it from the first paint, and reports by
// itself what this code cannot: that main.js is missing, or that something threw while the cover was up.
import { element } from '../page';

const cover = element('loading', HTMLElement);
const bar = element('progress', HTMLProgressElement);
const retry = element('retry', HTMLButtonElement);

/** The bar has no value until files are being counted. */
export function showLoading(): void {
  cover.hidden = false;
  element('waiting', HTMLElement).hidden = false;
  element('failure', HTMLElement).hidden = true;
  bar.removeAttribute('value');
}

/** Returns a function that shows a loader's progress. Another loader may follow, so each fills most of what is left. */
export function trackProgress(): (share: number) => void {
  const from = bar.value;
  return (share) => (bar.value = Math.max(bar.value, from + 0.8 * (1 - from) * share));
}

export function showFailure(tryAgain: () => void): void {
  element('waiting', HTMLElement).hidden = true;
  element('failure', HTMLElement).hidden = false;
  retry.onclick = tryAgain;
  retry.focus();
}

export function hideLoading(): void {
  cover.hidden = true;
  // A picture of the page itself may have failed along with a game's files.
  for (const image of document.images) if (image.complete && !image.naturalWidth) image.setAttribute('src', image.src);
}
