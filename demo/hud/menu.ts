import { type Routine, wait } from 'phaser-entities';
import { Pilot } from '../arena/components/pilot';
import { Score } from '../arena/components/score';
import { Waves } from '../arena/components/waves';
import { Died } from '../arena/signals';
import { element } from '../page';
import { Watcher } from './watcher';

const SAVE_KEY = 'phaser-entities-demo';
const BUTTONS = ['play', 'restart', 'save', 'load'];

/** The title, pause and game-over screens, with saving and loading. */
export class Menu extends Watcher.define('Menu', { props: { showsTitle: false } }) {
  private readonly card = element('menu', HTMLElement);
  private isOver = false;

  private get hasHero(): boolean {
    return this.arena.entities.find(Pilot) !== undefined;
  }

  override onBind(): void {
    const actions = {
      pause: this.togglePause,
      play: this.resume,
      restart: this.restart,
      save: this.save,
      load: this.load,
    };
    for (const [id, action] of Object.entries(actions))
      this.scope.listen(element(id, HTMLButtonElement), 'click', action);
    this.scope.listen(window, 'keydown', ({ code, repeat, ctrlKey, metaKey }: KeyboardEvent) => {
      if (repeat || ctrlKey || metaKey) return;
      if (code === 'KeyP' || code === 'Escape') this.togglePause();
      else if (code === 'KeyR') this.restart();
    });
    this.scope.run(this.watchForGameOver());
    // The inspector's rewind can bring the hero back.
    this.scope.watch(
      () => this.isOver && this.hasHero,
      (isBack) => isBack && this.resume(),
    );
    if (this.showsTitle) this.open('Arena', 'Hold out against the waves, and grab what they drop.', ['play', 'load']);
    else this.card.hidden = true;
  }

  private *watchForGameOver(): Routine {
    const { entities } = this.arena;
    for (;;) {
      yield* wait.signal(Died, entities.query(Pilot));
      yield* wait.ms(900);
      if (this.hasHero) continue;
      this.isOver = true;
      const result = `${entities.find(Score)?.points} points, in wave ${entities.find(Waves)?.wave}.`;
      this.open('Game over', result, ['restart', 'load']);
    }
  }

  private open(heading: string, message: string, buttons: string[]): void {
    this.arena.sys.pause();
    element('heading', HTMLElement).textContent = heading;
    this.say(message);
    this.card.hidden = false;
    for (const id of BUTTONS) {
      const button = element(id, HTMLButtonElement);
      button.hidden = !buttons.includes(id);
      button.classList.toggle('primary', id === buttons[0]);
    }
    element('play', HTMLElement).textContent = buttons.includes('save') ? 'Resume' : 'Play';
    element(buttons[0], HTMLElement).focus();
  }

  private say(message: string): void {
    element('message', HTMLElement).textContent = message;
  }

  private togglePause(): void {
    if (!this.hasHero) return;
    if (this.card.hidden) this.open('Paused', 'A saved game outlasts this page.', BUTTONS);
    else this.resume();
  }

  private resume(): void {
    this.isOver = false;
    this.card.hidden = true;
    this.arena.sys.resume();
  }

  private restart(): void {
    this.arena.scene.restart({ menu: false });
  }

  private save(): void {
    this.attempt(() => {
      localStorage.setItem(SAVE_KEY, JSON.stringify(this.arena.entities.snapshot()));
      this.say('Saved.');
    });
  }

  private load(): void {
    this.attempt(() => {
      const saved = localStorage.getItem(SAVE_KEY);
      if (saved === null) return this.say('There is no saved game yet. Pause to save one.');
      this.arena.entities.restore(saved);
      this.resume();
    });
  }

  /** Storage may be full or off, and a save may be damaged. */
  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.say(String(error));
    }
  }
}
