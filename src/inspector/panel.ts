import { type ListBladeApi, Pane } from 'tweakpane';
import { EntityEditor } from './entity-editor.js';
import { Rows } from './rows.js';
import { SceneView } from './scene-view.js';
import { Outline, pick, screenBox } from './screen.js';
import { Stepper } from './stepper.js';

const REFRESH_MS = 250;
/** The list stays this short however many entities there are; the filter finds the others. */
const MAX_ROWS = 50;
const FLOATING =
  'position:fixed;top:8px;right:8px;z-index:1000;width:min(300px,calc(100vw - 16px));max-height:calc(100vh - 16px);overflow:auto';

export class Panel {
  private readonly host = document.createElement('div');
  private readonly pane: Pane;
  private readonly settings = { filter: '', picks: true };
  private readonly stepper: Stepper;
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
    // Phaser listens on the window, and would take what is typed here for play.
    host.addEventListener(
      'keydown',
      (event) => event.target instanceof HTMLInputElement && event.target.type === 'text' && event.stopPropagation(),
    );
    const stepper = (this.stepper = new Stepper(game));
    const pane = (this.pane = new Pane({ container: host, title: 'Entities', expanded }));

    const paused = pane.addBinding(stepper, 'paused');
    pane.addButton({ title: 'Step one frame' }).on('click', () => (stepper.step(), paused.refresh()));
    pane.addBinding(settings, 'picks', { label: 'click picks' });
    this.scenes = pane.addBlade({ view: 'list', label: 'scene', options: [], value: '' }) as ListBladeApi<string>;
    this.scenes.on(
      'change',
      ({ value }) =>
        value !== keyOf(this.view) &&
        this.select(
          this.views().find((view) => keyOf(view) === value),
          undefined,
        ),
    );
    pane.addBinding(settings, 'filter', { view: 'text' }).element.addEventListener('input', ({ target }) => {
      settings.filter = (target as HTMLInputElement).value;
    });
    const entities = new Rows(pane, 'entities');
    const [selected, timings, pools] = pane.addTab({
      pages: [{ title: 'Selected' }, { title: 'Tick time' }, { title: 'Pools' }],
    }).pages;
    this.editor = new EntityEditor(selected.addFolder({ title: '' }));
    this.lists = { entities, timings: new Rows(timings, 'timings'), pools: new Rows(pools, 'pools') };

    pane.on('fold', () => (this.setOpen(pane.expanded), paused.refresh()));
    game.events.once('destroy', this.destroy);
    this.setOpen(expanded);
  }

  readonly destroy = (): void => {
    if (!this.host.parentNode) return;
    this.setOpen(false);
    this.game.events.off('destroy', this.destroy);
    this.pane.dispose();
    this.host.remove();
  };

  private setOpen(isOpen: boolean): void {
    clearInterval(this.timer);
    this.game.events.off('postrender', this.onFrame);
    removeEventListener('pointerdown', this.onPointer, true);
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

  /** The scenes that have the plugin and are running or paused. */
  private views(): SceneView[] {
    return this.game.scene.scenes.flatMap(
      (scene) => ((scene.sys.settings.active || scene.sys.isPaused()) && SceneView.of(scene)) || [],
    );
  }

  private select(view: SceneView | undefined, id: number | undefined): void {
    if (view?.scene !== this.view?.scene) this.view?.takeTimings(false);
    this.view = view;
    this.selectedId = id;
    if (view) this.refresh();
  }

  private readonly onPointer = ({ target, clientX, clientY }: PointerEvent): void => {
    const picked =
      this.settings.picks && target === this.game.canvas ? pick(this.views(), clientX, clientY) : undefined;
    if (picked) this.select(picked.view, picked.id);
  };

  private readonly onFrame = (): void => {
    const { view } = this;
    const target = view?.byId(this.selectedId)?.target;
    this.frames++;
    this.outline.show(view && target && screenBox(view.scene, target));
  };

  private refresh(): void {
    const views = this.views();
    const isGone = !views.some(({ scene }) => scene === this.view?.scene);
    if (isGone) this.select([...views].sort((a, b) => b.size - a.size)[0], undefined);
    const { view, scenes, lists } = this;
    const keys = views.map(keyOf);
    if (keys.join('\n') !== scenes.options.map(({ value }) => value).join('\n'))
      scenes.options = keys.map((key) => ({ text: key, value: key }));
    scenes.value = keyOf(view);

    const { found, count } = view?.search(this.settings.filter, MAX_ROWS) ?? { found: [], count: 0 };
    lists.entities.show([
      {
        text: `${count} ${count === 1 ? 'entity' : 'entities'}`,
        detail: count > found.length ? `first ${found.length} shown` : '',
      },
      ...found.map(({ id, label, components }) => {
        return {
          text: label,
          detail: components.map(({ name }) => name).join(' '),
          isSelected: id === this.selectedId,
          choose: () => this.select(view, id),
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

function keyOf(view: SceneView | undefined): string {
  return view?.scene.sys.settings.key ?? '';
}
