import { type Routine, wait } from 'phaser-entities';
import { Pilot } from '../arena/components/pilot';
import { Score } from '../arena/components/score';
import { Waves } from '../arena/components/waves';
import { Died } from '../arena/signals';
import { element } from '../page';
import { loadGame, saveGame } from './saved-game';
import { Watcher } from './watcher';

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
      if (repeat || ctrlKey || metaKey || this.scene.sys.isSleeping()) return;
      if (code === 'KeyP' || code === 'Escape') this.togglePause();
      else if (code === 'KeyR') this.restart();
    });
    // The HUD sleeps while another page is shown, and the game waits behind the card when it wakes.
    this.scope.listen(this.scene.events, 'sleep', () => this.card.hidden && this.interrupt());
    this.scope.listen(this.scene.events, 'wake', this.hold);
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
    for (;;) {
      yield* wait.signal(Died, this.arena.entities.query(Pilot));
      yield* wait.ms(900);
      if (!this.hasHero && !this.isOver) this.interrupt();
    }
  }

  /** Opens the pause screen, or the game-over screen if the hero is gone. */
  private interrupt(): void {
    if (this.hasHero) return this.open('Paused', 'Save to keep this game for another day.', BUTTONS);
    const { entities } = this.arena;
    this.isOver = true;
    const result = `${entities.find(Score)?.points} points, in wave ${entities.find(Waves)?.wave}.`;
    this.open('Game over', result, ['restart', 'load']);
  }

  private open(heading: string, message: string, buttons: string[]): void {
    element('heading', HTMLElement).textContent = heading;
    this.say(message);
    this.card.hidden = false;
    for (const id of BUTTONS) {
      const button = element(id, HTMLButtonElement);
      button.hidden = !buttons.includes(id);
      button.classList.toggle('primary', id === buttons[0]);
    }
    element('play', HTMLElement).textContent = buttons.includes('save') ? 'Resume' : 'Play';
    for (const id of ['pickups', 'controls']) element(id, HTMLElement).hidden = this.isOver;
    this.hold();
  }

  /** Keeps the arena still behind the card, and gives the keys to the card's first button. */
  private hold(): void {
    if (this.arena.sys.isActive()) this.arena.sys.pause();
    this.card.querySelector<HTMLElement>('.primary')?.focus();
  }

  private say(message: string): void {
    element('message', HTMLElement).textContent = message;
  }

  private togglePause(): void {
    if (!this.hasHero) return;
    if (this.card.hidden) this.interrupt();
    else this.resume();
  }

  private resume(): void {
    this.isOver = false;
    this.card.hidden = true;
    if (this.arena.sys.isPaused()) this.arena.sys.resume();
  }

  private restart(): void {
    this.arena.scene.restart({ menu: false });
  }

  private save(): void {
    this.say(saveGame(this.arena) ?? 'Saved.');
  }

  private load(): void {
    const problem = loadGame(this.arena);
    if (problem) this.say(problem);
    else this.resume();
  }
}
