import type { BladeApi, ButtonApi, Pane } from 'tweakpane';
import { formatTime } from './formats.js';
import { type History, SPAN_MS } from './history.js';
import { isTypingIn } from './keyboard.js';
import { Note } from './note.js';
import type { Rewind } from './rewind.js';
import type { SceneView } from './scene-view.js';

/** What the controls ask of the panel. */
export interface RewindActions {
  seek(back: number): void;
  playOn(): void;
  refresh(): void;
}

function statusOf({ view, position, span, size, saveProblem, loadProblem }: History): string {
  if (loadProblem !== undefined) return `That moment could not be loaded: ${loadProblem}`;
  if (saveProblem !== undefined) return `"${view.key}" cannot be saved: ${saveProblem}`;
  if (position === undefined) return `${formatTime(span)} of "${view.key}" kept, in ${(size / 1e6).toFixed(1)} MB.`;
  return `${formatTime(position)} back, of ${formatTime(span)} kept.`;
}

/** The switch and the slider of rewind, for the scene that the panel shows. */
export class RewindControls {
  private readonly slider: BladeApi & { refresh(): void };
  private readonly playOn: ButtonApi;
  private readonly note: Note;
  /** The slider's value, in seconds from the present. It does not snap to snapshots, or arrow keys could not leave one. */
  private seconds: number = 0;
  private isRefreshing: boolean = false;

  constructor(
    pane: Pane,
    private readonly rewind: Rewind,
    actions: RewindActions,
  ) {
    pane.addBinding(rewind, 'isOn', { label: 'rewind' }).on('change', () => actions.refresh());
    const set = (seconds: number): void => {
      if (!this.isRefreshing) actions.seek(-1000 * (this.seconds = seconds));
    };
    const access = Object.defineProperty({ value: 0 }, 'value', { get: () => this.seconds, set });
    const format = (seconds: number): string => seconds.toFixed(1);
    const params = { label: 'seconds', min: -SPAN_MS / 1000, max: 0, keyScale: 0.1, format };
    this.slider = pane.addBinding(access, 'value', params);
    // The track needs more room than a usual control has.
    this.slider.element.style.setProperty('--bld-vw', '75%');
    this.note = new Note(pane, 'rewind');
    this.playOn = pane.addButton({ title: 'Play on from here' }).on('click', () => actions.playOn());
  }

  show(view: SceneView | undefined): void {
    const { slider, rewind } = this;
    const history = rewind.historyOf(view);
    const back = -1000 * this.seconds;
    this.seconds = -(history?.isAt(back) ? Math.min(back, history.span) : (history?.position ?? 0)) / 1000 || 0;
    slider.hidden = this.playOn.hidden = !rewind.isOn;
    slider.disabled = !history?.count;
    this.playOn.disabled = history?.position === undefined;
    this.note.show(history ? statusOf(history) : '', (history?.loadProblem ?? history?.saveProblem) !== undefined);
    if (isTypingIn(slider.element)) return;
    this.isRefreshing = true;
    slider.refresh();
    this.isRefreshing = false;
  }
}
