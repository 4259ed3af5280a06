import { type ListBladeApi, Pane } from 'tweakpane';
import { addDownloads } from './downloads.js';
import { EntityEditor } from './entity-editor.js';
import { releaseKeys, shareKeys } from './keyboard.js';
import { Note } from './note.js';
import { Rewind } from './rewind.js';
import { RewindControls } from './rewind-controls.js';
import { Rows } from './rows.js';
import { SceneView } from './scene-view.js';
import { Outline, pick, screenBox } from './screen.js';
import { Stepper } from './stepper.js';

const REFRESH_MS = 250;
/** The list stays this short however many entities there are; the filter finds the others. */
const MAX_ROWS = 50;
/** On an upright phone it leaves the lower part of the screen free. */
const FLOATING =
  'position:fixed;top:8px;right:8px;z-index:1000;width:min(300px,calc(100vw - 16px));max-height:min(100vh - 16px,110vw);overflow:auto';

export class Panel {
  private readonly host = document.createElement('div');
  private readonly pane: Pane;
  private readonly settings = { filter: '', picks: true };
  private readonly stepper: Stepper;
  private readonly paused: { refresh(): void };
  private readonly hint: Note;
  private readonly rewind: Rewind;
  private readonly rewindControls: RewindControls;
  private readonly outline = new Outline();
  private readonly scenes: ListBladeApi<string>;
  private readonly editor: EntityEditor;
  private readonly lists: Record<'entities' | 'timings' | 'pools', Rows>;
  private view: SceneView | undefined = undefined;
  /** An id and not an object, which a pool may give another life. */
  private selectedId: number | undefined = undefined;
  private timer: ReturnType<typeof setInterval> | undefined = undefined;
  private frames: number = 0;

  constructor(
    private readonly game: Phaser.Game,
    container: HTMLElement | undefined,
    expanded: boolean,
  ) {
    const { host, settings } = this;
    if (!container) host.style.cssText = FLOATING;
    (container ?? document.body).append(host);
    shareKeys(host);
    const stepper = (this.stepper = new Stepper(game));
    const pane = (this.pane = new Pane({ container: host, title: 'Entities', expanded }));

    this.paused = pane.addBinding(stepper, 'paused');
    pane.addButton({ title: 'Step one frame' }).on('click', () => (stepper.step(), this.refresh()));
    this.rewind = new Rewind(game, stepper);
    this.rewindControls = new RewindControls(pane, this.rewind, {
      seek: (back) => this.seek(back),
      playOn: () => ((stepper.paused = false), this.refresh()),
      refresh: () => this.refresh(),
    });
    this.hint = new Note(pane, 'pause');
    pane.addBlade({ view: 'separator' });
    pane.addBinding(settings, 'picks', { label: 'click picks' });
    this.scenes = pane.addBlade({ view: 'list', label: 'scene', options: [], value: '' }) as ListBladeApi<string>;
    this.scenes.on('change', ({ value }) => {
      const view = SceneView.allOf(game).find(({ key }) => key === value);
      if (view && view !== this.view) this.select(view, undefined);
    });
    pane.addBinding(settings, 'filter', { view: 'text' }).element.addEventListener('input', ({ target }) => {
      settings.filter = (target as HTMLInputElement).value;
    });
    const entities = new Rows(pane, 'entities');
    const tabs = pane.addTab({
      pages: [{ title: 'Selected' }, { title: 'Tick time' }, { title: 'Pools' }, { title: 'Files' }],
    });
    // With their usual padding, four titles do not fit.
    for (const button of Array.from(tabs.element.querySelectorAll('button'))) button.style.padding = '0';
    const [selected, timings, pools, files] = tabs.pages;
    this.editor = new EntityEditor(selected.addFolder({ title: '' }), (view, id) => this.select(view, id));
    addDownloads(files, () => this.view);
    this.lists = { entities, timings: new Rows(timings, 'timings'), pools: new Rows(pools, 'pools') };

    pane.on('fold', () => this.setOpen(pane.expanded));
    game.events.once('destroy', this.destroy);
    this.setOpen(expanded);
  }

  readonly destroy = (): void => {
    if (!this.host.parentNode) return;
    this.rewind.isOn = false;
    this.setOpen(false);
    this.game.events.off('destroy', this.destroy);
    this.pane.dispose();
    this.host.remove();
  };

  private setOpen(isOpen: boolean): void {
    clearInterval(this.timer);
    this.game.events.off('postrender', this.onFrame);
    removeEventListener('pointerdown', this.onPointer, true);
    this.pane.title = !isOpen && this.rewind.isOn ? 'Entities (recording)' : 'Entities';
    if (isOpen) {
      this.timer = setInterval(() => this.refresh(), REFRESH_MS);
      this.game.events.on('postrender', this.onFrame);
      addEventListener('pointerdown', this.onPointer, true);
      return this.refresh();
    }
    this.view?.takeTimings(false);
    this.outline.show(undefined);
    this.stepper.paused = false;
  }

  private select(view: SceneView, id: number | undefined): void {
    // What is being typed is entered while its own entity is still the selected one.
    releaseKeys(this.host, 'input');
    this.setView(view, id);
    this.refresh();
  }

  private setView(view: SceneView | undefined, id: number | undefined): void {
    if (view !== this.view) {
      this.view?.takeTimings(false);
      this.lists.entities.scrollToTop();
    }
    this.view = view;
    this.selectedId = id;
  }

  /** The selection follows its entity through the load. */
  private seek(back: number): void {
    const { view, selectedId } = this;
    const history = this.rewind.historyOf(view);
    if (!view || !history) return;
    const firstId = selectedId && history.firstIdOf(selectedId);
    this.rewind.seek(view, back);
    this.selectedId = firstId && history.presentIdOf(firstId);
    this.refresh();
  }

  private readonly onPointer = (event: PointerEvent): void => {
    if (event.composedPath()[0] !== this.game.canvas) return;
    // Phaser prevents the default of a press, which is to move the focus.
    releaseKeys(this.host);
    const picked = this.settings.picks ? pick(SceneView.allOf(this.game), event.clientX, event.clientY) : undefined;
    if (picked) this.select(picked.view, picked.id);
  };

  private readonly onFrame = (): void => {
    const { view } = this;
    const target = view?.byId(this.selectedId)?.target;
    this.frames++;
    // A hot swap has ended what `start` made, which would otherwise be missing until the pause is over.
    for (const one of this.stepper.paused ? SceneView.allOf(this.game) : [])
      if (one.scene.sys.isActive() && one.awaitsRestart) one.runPostPhase();
    this.outline.show(view && target && screenBox(view.scene, target));
  };

  private refresh(): void {
    const views = SceneView.allOf(this.game);
    const isGone = !this.view || !views.includes(this.view);
    if (isGone) this.setView([...views].sort((a, b) => b.size - a.size)[0], undefined);
    const { view, scenes, lists } = this;
    const keys = views.map(({ key }) => key);
    if (keys.join('\n') !== scenes.options.map(({ value }) => value).join('\n'))
      scenes.options = keys.map((key) => ({ text: key, value: key }));
    scenes.value = view?.key ?? '';
    this.paused.refresh();
    this.hint.show(this.pauseHint(views));
    this.rewindControls.show(view);

    const { rows, count } = view?.search(this.settings.filter, MAX_ROWS) ?? { rows: [], count: 0 };
    lists.entities.show([
      {
        text: `${count} ${count === 1 ? 'entity' : 'entities'}`,
        detail: count > rows.length ? `first ${rows.length} shown` : '',
      },
      ...rows.map(({ entity: { id, label, components }, depth }) => {
        return {
          text: label,
          detail: components.map(({ name }) => name).join(' '),
          depth,
          isSelected: id === this.selectedId,
          choose: () => view && this.select(view, id),
        };
      }),
    ]);
    this.editor.show(view?.byId(this.selectedId));
    lists.pools.show(
      (view?.pools() ?? []).flatMap(({ key, idle, capacity, created, reused, refusals }) => [
        { text: key, detail: `${idle}/${capacity} idle, ${created} new, ${reused} reused` },
        ...refusals.map(([reason, count]) => ({ text: `– ${count} not reused`, detail: reason })),
      ]),
    );
    this.showTimings();
  }

  /** Says why something does not happen that one may be waiting for. */
  private pauseHint(views: readonly SceneView[]): string {
    const { view, stepper } = this;
    if (stepper.paused && views.some(({ scene }) => scene.sys.isTransitioning()))
      return 'A scene transition takes time, so it waits until you step or play on.';
    return view?.scene.sys.isPaused() ? `The game itself has paused "${view.key}".` : '';
  }

  /** While the scene stands still, the last times stay. */
  private showTimings(): void {
    const { frames } = this;
    const timings = (this.view?.takeTimings(true) ?? []).sort((a, b) => b[1] - a[1]);
    this.frames = 0;
    if (timings.length === 0 && (this.stepper.paused || frames === 0 || this.view?.scene.sys.isPaused())) return;
    const perFrame = this.stepper.paused ? 1 : Math.max(1, frames);
    this.lists.timings.show(
      timings.map(([name, ms]) => ({ text: name, detail: `${(ms / perFrame).toFixed(3)} ms a frame` })),
    );
  }
}
