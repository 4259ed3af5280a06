// The Inspector button. The inspector and Tweakpane are fetched only when asked for.
import { element } from '../page';

const toggle = element('inspect', HTMLButtonElement);
const failure = element('inspector-failure', HTMLElement);
let game: Phaser.Game | undefined;
let panel: { destroy(): void } | undefined;

const isWanted = (): boolean => toggle.ariaPressed === 'true';

async function update(): Promise<void> {
  panel?.destroy();
  panel = undefined;
  failure.hidden = true;
  if (!isWanted()) return;
  toggle.ariaBusy = 'true';
  const code = await import('phaser-entities/inspector').catch((error: unknown) =>
    console.warn('The inspector did not load.', error),
  );
  toggle.ariaBusy = null;
  // The button may have been pressed again during the download.
  if (!isWanted() || panel) return;
  failure.hidden = code !== undefined;
  if (code && game) panel = code.inspect(game, { container: element('inspector', HTMLElement) });
}

/** Tells the button which game to show. An open inspector moves to it. */
export function inspectGame(next: Phaser.Game): void {
  if (next === game) return;
  game = next;
  toggle.disabled = false;
  void update();
}

toggle.onclick = (): void => {
  toggle.ariaPressed = String(!isWanted());
  void update();
};
element('inspector-retry', HTMLButtonElement).onclick = update;
