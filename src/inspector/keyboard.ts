// Whether the panel or the game gets the keys.

const TEXT_INPUT = 'input[type=text]:not([readonly])';

export const isTypingIn = (element: HTMLElement): boolean => element.querySelector(`${TEXT_INPUT}:focus`) !== null;

/** Takes the focus from the panel, which enters what was being typed. */
export function releaseKeys(host: HTMLElement, selector: string = '*'): void {
  const focused = (host.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement;
  if (focused && host.contains(focused) && focused.matches(selector)) (focused as HTMLElement).blur();
}

/** Keeps typing from the game, and the game's keys from the controls. All its listeners are on `host`. */
export function shareKeys(host: HTMLElement): void {
  let isByPointer = false;
  let valueAtFocus = '';
  host.addEventListener('focusin', ({ target }) => (valueAtFocus = (target as HTMLInputElement).value));
  host.addEventListener('pointerdown', () => (isByPointer = true));
  host.addEventListener('keydown', (event) => {
    isByPointer = false;
    if (!(event.target as Element).matches(TEXT_INPUT)) return;
    // Phaser listens on the window, and would take what is typed here for play.
    event.stopPropagation();
    if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    if (event.key === 'Escape') {
      (event.target as HTMLInputElement).value = valueAtFocus;
      event.target?.dispatchEvent(new Event('input'));
    }
    releaseKeys(host);
  });
  // A control that kept the focus would take the next Space or arrow too. Someone who came by Tab wants that.
  host.addEventListener('click', () => isByPointer && releaseKeys(host, 'button, [type=checkbox]'));
  host.addEventListener('change', () => isByPointer && releaseKeys(host, 'select'));
}
