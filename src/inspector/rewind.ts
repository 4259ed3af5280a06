import { Phaser } from '../phaser.js';
import { History, MAX_SIZE } from './history.js';
import { RepeatedWarnings } from './repeated-warnings.js';
import { SceneView } from './scene-view.js';
import type { Stepper } from './stepper.js';

/** A scene that is still loading has not made its entities yet. */
const isCreated = ({ scene }: SceneView): boolean => scene.sys.settings.status >= Phaser.Scenes.RUNNING;

/** Keeps a history of each running scene while it is on. While it is off it holds nothing, and listens to nothing. */
export class Rewind {
  private readonly recordings = new Map<SceneView, { history: History; stop: () => void }>();
  private warnings: RepeatedWarnings | undefined = undefined;

  constructor(
    private readonly game: Phaser.Game,
    private readonly stepper: Stepper,
  ) {}

  get isOn(): boolean {
    return this.warnings !== undefined;
  }

  set isOn(isOn: boolean) {
    if (isOn === this.isOn) return;
    this.warnings = isOn ? new RepeatedWarnings() : undefined;
    // Every scene has finished its frame by then, so bodies and their sprites agree.
    this.game.events[isOn ? 'on' : 'off']('poststep', this.record);
    if (!isOn) for (const { stop } of this.recordings.values()) stop();
  }

  historyOf(view: SceneView | undefined): History | undefined {
    return view && this.recordings.get(view)?.history;
  }

  /** Pauses the game, and puts one scene back by about `back` ms. */
  seek(view: SceneView, back: number): void {
    const history = this.historyOf(view);
    if (!history) return;
    this.stepper.paused = true;
    history.recordPresent();
    if (!this.warnings?.hideDuring(() => history.load(back))) return;
    // What reads the loaded state does so in `start` or in a watch, in this scene or in a HUD.
    view.runPostPhase();
    for (const other of SceneView.allOf(this.game)) {
      if (other !== view && other.scene.sys.isActive()) other.runPostPhase();
    }
  }

  private readonly record = (): void => {
    for (const view of SceneView.allOf(this.game)) {
      if (isCreated(view)) (this.historyOf(view) ?? this.begin(view)).recordIfDue();
    }
    this.keepToCap();
  };

  /** A new run may be another level, which the old snapshots would not fit, so a history ends with its run. */
  private begin(view: SceneView): History {
    const { events } = view.scene.sys;
    const history = new History(view);
    const advance = (_time: number, delta: number): void => history.advance(delta);
    const stop = (): void => {
      events.off('postupdate', advance).off('shutdown', stop).off('destroy', stop);
      this.recordings.delete(view);
    };
    events.on('postupdate', advance).on('shutdown', stop).on('destroy', stop);
    this.recordings.set(view, { history, stop });
    return history;
  }

  /** The largest history gives way, so that one big scene does not crowd out the others. */
  private keepToCap(): void {
    const histories = Array.from(this.recordings.values(), ({ history }) => history);
    while (histories.reduce((total, { size }) => total + size, 0) > MAX_SIZE) {
      const largest = histories.filter(({ canDrop }) => canDrop).sort((a, b) => b.size - a.size)[0];
      if (!largest) return;
      largest.dropOldest();
    }
  }
}
