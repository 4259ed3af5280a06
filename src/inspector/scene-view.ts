// All that the inspector sees of a scene's insides.
import type { ComponentType, EntityRecord, Feature } from '../core/internal.js';
import { findLink, type SceneLink } from '../plugin/scene-link.js';
import type { Prefabs } from '../prefabs/prefab-table.js';
import { capture } from '../snapshots/capture.js';
import { restore } from '../snapshots/restore.js';
import { type EntityView, viewOf } from './entity-view.js';
import { type Found, search } from './search.js';

export interface PoolView {
  readonly key: string;
  readonly idle: number;
  readonly capacity: number;
  readonly created: number;
  readonly reused: number;
  /** How many objects were not reused, for each reason. */
  readonly refusals: [reason: string, count: number][];
}

const views = new WeakMap<SceneLink, SceneView>();

/** A scene with the plugin. Each has one view, which stays valid across restarts. */
export class SceneView {
  private constructor(private readonly link: SceneLink) {}

  /** This is `undefined` unless the scene has the plugin, and is running or paused. */
  static of(scene: Phaser.Scene): SceneView | undefined {
    const link = findLink(scene);
    if (!link || !(scene.sys.settings.active || scene.sys.isPaused())) return undefined;
    if (!views.has(link)) views.set(link, new SceneView(link));
    return views.get(link);
  }

  static allOf(game: Phaser.Game): SceneView[] {
    return game.scene.scenes.flatMap((scene) => SceneView.of(scene) ?? []);
  }

  get scene(): Phaser.Scene {
    return this.link.scene;
  }

  get key(): string {
    return this.scene.sys.settings.key;
  }

  get size(): number {
    return this.link.world.entityList.list.size;
  }

  get prefabs(): Prefabs {
    return this.link.spawner.prefabs as Prefabs;
  }

  search(text: string, limit: number): Found {
    return search(this.link.world, text, limit);
  }

  byId(id: number | undefined): EntityView | undefined {
    const record = id === undefined ? undefined : this.link.world.entityList.byId(id);
    return record && viewOf(record);
  }

  *targets(): Iterable<[id: number, target: object]> {
    for (const { id, target } of this.link.world.liveRecords()) yield [id, target];
  }

  /** Returns each class's tick time in ms since the last call. With `goOn`, the scene keeps measuring. */
  takeTimings(goOn: boolean): [name: string, ms: number][] {
    const { ticker } = this.link.world;
    const timings = Array.from(ticker.timings ?? [], ([type, ms]): [string, number] => [type.label, ms]);
    ticker.timings = goOn ? new Map<ComponentType, number>() : undefined;
    return timings;
  }

  pools(): PoolView[] {
    return Array.from(this.link.spawner.pools, ([{ key }, { size, capacity, created, reused, refusals }]) => {
      return { key, idle: size, capacity, created, reused, refusals: [...refusals] };
    });
  }

  /** A snapshot as JSON text, and the ids of the entities in it. */
  save(): { text: string; ids: number[] } {
    const { spawner, features } = this.link;
    let ids: number[] = [];
    const witness: Feature = { save: (indexes) => ((ids = Array.from(indexes.keys(), ({ id }) => id)), {}) };
    return { text: JSON.stringify(capture(spawner, [...features, witness], undefined)), ids };
  }

  /** Restores such a text, and returns the ids that its entities have now. */
  load(text: string): (number | undefined)[] {
    const { spawner, features } = this.link;
    let loaded: readonly (EntityRecord | undefined)[] = [];
    const witness: Feature = { load: () => ({ finish: (records) => void (loaded = records) }) };
    restore(spawner, [...features, witness], text);
    return loaded.map((record) => record?.id);
  }

  /** Whether a load or a hot swap has bound a component again, and its `start` is yet to run. */
  get awaitsRestart(): boolean {
    for (const { isRunning, restored } of this.link.world.ticker.starting) if (isRunning && restored) return true;
    return false;
  }

  /** Runs the pending `start`s, `postUpdate`s and watches, in which no time passes. */
  runPostPhase(): void {
    this.link.world.ticker.postUpdate(this.scene.sys.game.loop.now, 0);
  }
}
