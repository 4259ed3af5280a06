import type { CollisionRule, Handlers, Side } from '../collisions/types.js';
import {
  type AddOptions,
  type Component,
  type Entities,
  type Query,
  recordOf,
  type Registry,
} from '../core/internal.js';
import { at, type EntitiesError } from '../core/support/errors.js';
import type { Check, ComponentClass, Entity, Entry, InstanceOf, Instances, Ref } from '../core/types.js';
import { Phaser, pluginsOf } from '../phaser.js';
import { spawn } from '../prefabs/batch.js';
import type { Prefab } from '../prefabs/prefab.js';
import type { Prefabs } from '../prefabs/prefab-table.js';
import { capture } from '../snapshots/capture.js';
import type { Snapshot } from '../snapshots/format.js';
import { restore } from '../snapshots/restore.js';
import { findLevel, queueTiledObjects } from '../tiled/map-file.js';
import { spawnLevel } from '../tiled/spawn-level.js';
import type { TiledSpawnOptions, TiledSpawnResult } from '../tiled/types.js';
import { queueComponents } from './components-file.js';
import { SceneLink } from './scene-link.js';

/**
 * The scene plugin behind `this.entities`.
 *
 * @example
 * new Phaser.Game({ plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] } });
 */
export class EntitiesPlugin extends Phaser.Plugins.ScenePlugin implements Entities {
  readonly #link: SceneLink;

  constructor(scene: Phaser.Scene, pluginManager: Phaser.Plugins.PluginManager, pluginKey: string) {
    super(scene, pluginManager, pluginKey);
    this.#link = SceneLink.find(scene) ?? new SceneLink(scene);
    this.#link.world.host.entities = this;
  }

  /** Phaser calls this. */
  override boot(): void {
    const link = this.#link;
    // The base class waits for an event that is over where the plugin is installed late.
    link.scene.sys.events.off('boot', this.boot, this);
    link.connect();
    const loader = pluginsOf(link.scene).load;
    if (!loader) return;
    loader.components = (...names): typeof loader => (queueComponents(loader, link, names.flat()), loader);
    loader.tiledObjects = (key, url): typeof loader => (queueTiledObjects(loader, link.world, key, url), loader);
  }

  get registry(): Registry {
    return this.#link.manager.registry;
  }

  /** This scene's own prefabs by key. It is looked in before the shared `Prefabs`, and emptied at shutdown. */
  get prefabs(): Prefabs {
    return this.#link.spawner.prefabs as Prefabs;
  }

  get size(): number {
    return this.#link.manager.size;
  }

  get timeScale(): number {
    return this.#link.manager.timeScale;
  }

  set timeScale(scale: number) {
    this.#link.manager.timeScale = scale;
  }

  get fixedStep(): number {
    return this.#link.manager.fixedStep;
  }

  set fixedStep(ms: number) {
    this.#link.manager.fixedStep = ms;
  }

  get onError(): (error: EntitiesError) => void {
    return this.#link.manager.onError;
  }

  set onError(handler: (error: EntitiesError) => void) {
    this.#link.manager.onError = handler;
  }

  add<T extends object, E extends Entry = never>(
    target: T & NoInfer<Check<T, InstanceOf<E>>>,
    components?: readonly E[],
    options?: AddOptions,
  ): Entity<T, InstanceOf<E>> {
    return this.#link.manager.add<T, E>(target, components, options);
  }

  remove(entity: object | null | undefined, options?: { destroy?: boolean }): boolean {
    return this.#link.manager.remove(entity, options);
  }

  has(entity: unknown): boolean {
    return this.#link.manager.has(entity);
  }

  [Symbol.iterator](): Iterator<Entity> {
    return this.#link.manager[Symbol.iterator]();
  }

  clear(): void {
    this.#link.manager.clear();
  }

  getId(entity: object): number | undefined {
    return this.#link.manager.getId(entity);
  }

  getById(id: number | undefined): Entity | undefined {
    return this.#link.manager.getById(id);
  }

  getRuntimeId(entity: object): number | undefined {
    return this.#link.manager.getRuntimeId(entity);
  }

  getByRuntimeId(runtimeId: number): Entity | undefined {
    return this.#link.manager.getByRuntimeId(runtimeId);
  }

  getComponents(entity: object): Component[] {
    return this.#link.manager.getComponents(entity);
  }

  query<Refs extends readonly Ref[]>(...refs: Refs): Query<Entity<object, InstanceOf<Refs[number]>>, Instances<Refs>> {
    return this.#link.manager.query(...refs);
  }

  find<C extends Component = Component>(ref: ComponentClass<C> | string): C | undefined {
    return this.#link.manager.find(ref);
  }

  /**
   * Makes an entity from a prefab, in position before any `onBind`. `components` adds to the prefab's own.
   *
   * @example
   * const boss = this.entities.spawn(Brute, x, y, [Chase.with({ speed: 40 })]);
   */
  spawn<T extends object, C, E extends Entry = never>(
    prefab: Prefab<T, C> & NoInfer<Check<T, C | InstanceOf<E>>>,
    x?: number,
    y?: number,
    components?: readonly E[],
  ): Entity<T, C | InstanceOf<E>>;
  /** Makes an entity from the registered prefab of this key. */
  spawn<E extends Entry = never>(
    key: string,
    x?: number,
    y?: number,
    components?: readonly E[],
  ): Entity<Phaser.GameObjects.GameObject, InstanceOf<E>>;
  spawn(prefab: unknown, x?: number, y?: number, components?: readonly Entry[]): object {
    return spawn(this.#link.spawner, prefab, x, y, components);
  }

  /** Fills a prefab's pool to `count` idle objects, or as far as its `pool` allows. */
  prewarm(prefab: { readonly key: string } | string, count: number): void {
    this.#link.spawner.prewarm(prefab, count);
  }

  /** The key of the prefab that an entity was spawned from. */
  getPrefab(entity: object): string | undefined {
    return recordOf(entity)?.prefab?.key;
  }

  /**
   * Keeps two sides apart, and reports their contacts. It covers later spawns too.
   *
   * @example
   * this.entities.collide(Mover, walls);
   */
  collide<A extends Side, B extends Side>(a: A, b: B, handlers?: NoInfer<Handlers<A, B>>): CollisionRule {
    return this.#link.rules.add(a, b, handlers, true);
  }

  /**
   * Reports the contacts of two sides without separating them. It covers later spawns too.
   *
   * @example
   * this.entities.overlap(Hurts, Health, (hurts, health) => health.damage(hurts.amount));
   */
  overlap<A extends Side, B extends Side>(a: A, b: B, handlers?: NoInfer<Handlers<A, B>>): CollisionRule {
    return this.#link.rules.add(a, b, handlers, false);
  }

  /**
   * Spawns the objects of a Tiled map, all or none. `map` is the key given to `load.tiledObjects` or
   * `load.tilemapTiledJSON`, or the map's JSON.
   */
  spawnTiledObjects(map: string | object, options?: TiledSpawnOptions): TiledSpawnResult {
    const [name, level] = findLevel(this.#link.scene, map);
    return at(name, () => spawnLevel(this.#link.spawner, level, options));
  }

  /** Saves the spawned entities and the named ones, as data that is safe for `JSON.stringify`. */
  snapshot(): Snapshot {
    return capture(this.#link.spawner, this.#link.features);
  }

  /** Replaces what a snapshot covers. It takes the data or its JSON text, and changes nothing if it refuses. */
  restore(data: Snapshot | string | object): void {
    restore(this.#link.spawner, this.#link.features, data);
  }
}
