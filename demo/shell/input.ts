// Whether the page's controls or a game gets a key or a finger. Phaser listens on the window, so what is stopped at
// the document reaches no game.

const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];

function usesKey({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (code === 'Enter' || code === 'NumpadEnter') return target.matches('a, button, input, select');
  if (code === 'Space') return target.matches('button, input, select, [tabindex]');
  return ARROWS.includes(code) && target.matches('input:not([type=checkbox]), select, [tabindex]');
}

/** A focused control gets the keys that work it, even where a game has captured them. */
function shareKeys(): void {
  const taken = new Set<string>();
  document.addEventListener('keydown', (event) => {
    if (!event.repeat) taken.delete(event.code);
    if (!usesKey(event)) return;
    // A key that is still held from play must not press the button that a menu has just focused.
    if (event.repeat && !taken.has(event.code)) return event.preventDefault();
    taken.add(event.code);
    event.stopPropagation();
  });
  document.addEventListener('keyup', (event) => taken.delete(event.code) && event.stopPropagation());

  // After a click on the game or in the bar at the top, the next keys are meant for the game.
  const release = (): void => void (document.activeElement instanceof HTMLElement && document.activeElement.blur());
  document.addEventListener('pointerdown', ({ target }) => target instanceof HTMLCanvasElement && release());
  document.querySelector('nav')?.addEventListener('click', ({ detail }) => detail > 0 && release());
}

/** Browsers send no click for a tap while another finger is down, as one is that steers. */
function shareFingers(): void {
  const controlAt = (target: unknown): HTMLElement | null =>
    target instanceof Element ? target.closest('a, button, label') : null;
  const crowded = new Set<number>();
  document.addEventListener('touchstart', (event) => {
    for (const { identifier } of Array.from(event.changedTouches)) crowded.delete(identifier);
    if (event.touches.length > 1) for (const { identifier } of Array.from(event.touches)) crowded.add(identifier);
    // Phaser would steer by a finger that is on a control.
    if (controlAt(event.target) || (event.target instanceof Element && event.target.closest('aside')))
      event.stopPropagation();
  });
  document.addEventListener('touchend', (event) => {
    for (const { identifier, target, clientX, clientY } of Array.from(event.changedTouches)) {
      const control = crowded.delete(identifier) && controlAt(target);
      if (!control || control !== controlAt(document.elementFromPoint(clientX, clientY))) continue;
      if (event.cancelable) event.preventDefault();
      control.click();
    }
  });
}

export function shareInput(): void {
  shareKeys();
  shareFingers();
}
