import type { ContactRule, Handlers, Hit, Side } from '../collisions/types.js';
import { type ChildLink, type Component, type Entities, EntityManager, recordOf, setWorld } from '../core/internal.js';
import type { Check, ComponentClass, Entity, Entry, InstanceOf } from '../core/types.js';
import { Phaser, pluginsOf } from '../phaser.js';
import type { AttachOptions } from '../prefabs/attach-options.js';
import { spawn } from '../prefabs/batch.js';
import type { Prefab } from '../prefabs/prefab.js';
import type { Prefabs } from '../prefabs/prefab-table.js';
import { capture, captureEntity } from '../snapshots/capture.js';
import type { EntitySnapshot, Snapshot } from '../snapshots/format.js';
import { restore } from '../snapshots/restore.js';
import { restoreEntity, type RestoreEntityOptions } from '../snapshots/restore-entity.js';
import { queueTiledObjects } from '../tiled/map-download.js';
import { spawnLevel } from '../tiled/spawn-level.js';
import type { TiledSpawnOptions, TiledSpawnResult } from '../tiled/types.js';
import { queueComponents } from './components-file.js';
import { findLink, SceneLink } from './scene-link.js';

const linkOf = (plugin: EntitiesPlugin): SceneLink => findLink(plugin) as SceneLink;

/** What is wrong with spawning `P` with the components `More`. An `any` is refused, which leaves it to the first overload. */
type CheckPrefab<P, More> = 0 extends 1 & P ? never : P extends Prefab<infer T, infer C> ? Check<T, C | More> : never;

export interface EntitiesPlugin extends Entities {}

/**
 * The scene plugin behind `this.entities`.
 *
 * @example
 * new Phaser.Game({ plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] } });
 */
export class EntitiesPlugin extends Phaser.Plugins.ScenePlugin {
  // The plugin must extend Phaser's class, so it borrows the members of a manager. The scene runs its frames.
  static {
    const members: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(EntityManager.prototype);
    for (const name of ['constructor', 'update', 'postUpdate']) Reflect.deleteProperty(members, name);
    Object.defineProperties(this.prototype, members);
  }

  constructor(scene: Phaser.Scene, pluginManager: Phaser.Plugins.PluginManager, pluginKey: string) {
    super(scene, pluginManager, pluginKey);
    const { world } = findLink(scene) ?? new SceneLink(scene);
    world.host.entities = this;
    setWorld(this, world);
  }

  /** Phaser calls this. */
  override boot(): void {
    const link = linkOf(this);
    // The base class waits for an event that is over where the plugin is installed late.
    link.scene.sys.events.off('boot', this.boot, this);
    link.connect();
    const loader = pluginsOf(link.scene).load;
    if (!loader) return;
    loader.components = (...names: unknown[]): typeof loader => (queueComponents(loader, link, names.flat()), loader);
    loader.tiledObjects = (...args: unknown[]): typeof loader => (queueTiledObjects(loader, link.world, args), loader);
  }

  /** This scene's own prefabs by key. It is looked in before the shared `Prefabs`, and emptied at shutdown. */
  get prefabs(): Prefabs {
    return linkOf(this).spawner.prefabs as Prefabs;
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
  spawn<E extends Entry = never, P = never>(
    // TypeScript 7 prints only why the last overload failed, so this one must say what is wrong with a prefab too.
    key: string | (P & NoInfer<CheckPrefab<P, InstanceOf<E>>>),
    x?: number,
    y?: number,
    components?: readonly E[],
  ): Entity<Phaser.GameObjects.GameObject, InstanceOf<E>>;
  spawn(prefab: unknown, x?: number, y?: number, components?: readonly Entry[]): object {
    return spawn(linkOf(this).spawner, prefab, x, y, components);
  }

  /** Fills a prefab's pool to `count` idle objects, or as far as its `pool` allows. */
  prewarm(prefab: { readonly key: string } | string, count: number): void {
    linkOf(this).spawner.prewarm(prefab, count);
  }

  /** The key of the prefab that an entity was spawned from. */
  getPrefab(entity: object): string | undefined {
    return recordOf(entity)?.prefab?.key;
  }

  /**
   * Makes one entity the child of another, and returns their link. Without `x` and `y`, the child stays where it is.
   *
   * @example
   * this.entities.attach(pot, hero, { y: -16, owned: false });
   */
  attach(child: object, parent: object, options?: AttachOptions): ChildLink {
    return linkOf(this).hierarchy.attach(child, parent, options);
  }

  /** Frees a child from its parent, and leaves it where it is. Returns `false` if it had no parent. */
  detach(child: object | null | undefined): boolean {
    return linkOf(this).hierarchy.detach(child);
  }

  /** The entity that this one is attached to. */
  getParent<T extends object = Phaser.GameObjects.Sprite>(child: object | null | undefined): Entity<T> | undefined {
    return linkOf(this).hierarchy.parentOf(child) as Entity<T> | undefined;
  }

  /** The entities that are attached to this one, in the order attached. */
  getChildren<T extends object = Phaser.GameObjects.Sprite>(parent: object | null | undefined): Entity<T>[] {
    return linkOf(this).hierarchy.childrenOf(parent) as Entity<T>[];
  }

  /** Where a child is, seen from its parent. Set or tween its values to move the child. */
  getLink(child: object | null | undefined): ChildLink | undefined {
    return linkOf(this).hierarchy.linkOf(child);
  }

  /**
   * The first component of this class or name on an entity's children, or else on theirs.
   *
   * @example
   * this.entities.findInChildren(knight, Weapon)?.swing();
   */
  findInChildren<C extends Component = Component>(
    entity: object | null | undefined,
    ref: ComponentClass<C> | string,
  ): C | undefined {
    return linkOf(this).hierarchy.findIn(entity, ref) as C | undefined;
  }

  /**
   * Keeps two sides apart, and reports their contacts. It covers later spawns too.
   *
   * @example
   * this.entities.collide(Mover, walls);
   */
  collide<A extends Side, B extends Side>(a: A, b: B, handlers?: NoInfer<Handlers<A, B>>): ContactRule<Hit<A>, Hit<B>> {
    return linkOf(this).rules.add(a, b, handlers, true);
  }

  /**
   * Reports the contacts of two sides without separating them. It covers later spawns too.
   *
   * @example
   * this.entities.overlap(Hurts, Health, (hurts, health) => health.damage(hurts.amount));
   */
  overlap<A extends Side, B extends Side>(a: A, b: B, handlers?: NoInfer<Handlers<A, B>>): ContactRule<Hit<A>, Hit<B>> {
    return linkOf(this).rules.add(a, b, handlers, false);
  }

  /**
   * Spawns the objects of a Tiled map, all or none. `map` is the key given to `load.tiledObjects` or
   * `load.tilemapTiledJSON`, or the map's JSON.
   */
  spawnTiledObjects(map: string | object, options?: TiledSpawnOptions): TiledSpawnResult {
    return spawnLevel(linkOf(this).spawner, linkOf(this).tiledObjects, map, options);
  }

  /** Saves the spawned entities and the named ones, as data that is safe for `JSON.stringify`. */
  snapshot(): Snapshot;
  snapshot(ignored?: unknown): Snapshot {
    return capture(linkOf(this).spawner, linkOf(this).features, ignored);
  }

  /** Replaces what a snapshot covers. It takes the data or its JSON text, and leaves the scene as it was if it fails. */
  restore(data: Snapshot | string | object): void {
    restore(linkOf(this).spawner, linkOf(this).features, data);
  }

  /** Saves one spawned entity and the children that it owns, as data that is safe for `JSON.stringify`. */
  snapshotEntity(entity: object): EntitySnapshot {
    return captureEntity(linkOf(this).spawner, linkOf(this).features, entity);
  }

  /**
   * Makes the entity of a `snapshotEntity` beside what is there, and returns it. It takes the data or its JSON text.
   *
   * @example
   * const hero = this.entities.restoreEntity(data, { x: door.x, y: door.y });
   */
  restoreEntity<T extends object = Phaser.GameObjects.Sprite>(
    data: EntitySnapshot | string | object,
    options?: RestoreEntityOptions,
  ): Entity<T> {
    return restoreEntity(linkOf(this).spawner, linkOf(this).features, data, options) as Entity<T>;
  }
}
