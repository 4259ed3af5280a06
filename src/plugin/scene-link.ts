import { Rules } from '../collisions/rules.js';
import { beginRun, type Feature, findWorld, setWorld, World } from '../core/internal.js';
import { classNames } from '../core/support/errors.js';
import { Hierarchy } from '../hierarchy/hierarchy.js';
import { animate } from '../objects/animations.js';
import { drives, nameOfClass } from '../objects/classes.js';
import { dataKeysOf } from '../objects/data.js';
import { listenFirst } from '../objects/listeners.js';
import { originOf, warnOfSecondCopy, withSecondCopyMend } from '../objects/second-copy.js';
import { tweenMaker } from '../objects/tweens.js';
import { Phaser } from '../phaser.js';
import { spawnForScope } from '../prefabs/batch.js';
import { Spawner } from '../prefabs/spawner.js';
import { SpawnedObjects } from '../tiled/spawned-objects.js';
import { coreFeature } from './core-feature.js';

classNames.of = nameOfClass;
classNames.origin = originOf;
classNames.explain = withSecondCopyMend;

const links = new WeakMap<World, SceneLink>();

/** Takes a scene or its plugin. */
export function findLink(owner: object): SceneLink | undefined {
  return links.get(findWorld(owner) as World);
}

/**
 * One scene's entities, wired to its events. It belongs to the scene and not to a plugin object, because
 * `load.scenePlugin` makes a new one of those on each restart, and Phaser may boot one twice.
 */
export class SceneLink {
  readonly world: World = new World();
  readonly spawner: Spawner;
  readonly rules: Rules;
  readonly hierarchy: Hierarchy;
  readonly tiledObjects: SpawnedObjects = new SpawnedObjects(this.world);
  readonly features: Feature[];
  /** This rises at each shutdown, so that work from an earlier run can tell. */
  run: number = 0;
  private isRunning: boolean = false;

  constructor(readonly scene: Phaser.Scene) {
    const { world } = this;
    this.spawner = new Spawner(scene, world);
    this.rules = new Rules(scene, world);
    this.hierarchy = new Hierarchy(scene, world);
    this.features = [...this.hierarchy.features, coreFeature(world), this.rules, this.spawner, this.tiledObjects];
    const spawn = spawnForScope.bind(undefined, this.spawner);
    Object.assign(world.host, { scene, makeTween: tweenMaker(scene), animate, spawn, drives, dataKeysOf });
    links.set(world, this);
    setWorld(scene, world);
  }

  /** Call when the scene boots, or later. */
  connect(): void {
    const { events, game, settings } = this.scene.sys;
    warnOfSecondCopy(game);
    events.off('start', this.start).on('start', this.start);
    // These go in front of Phaser's own, so that `onUnbind` finds cameras, tweens, physics and the display list at work.
    listenFirst(events.off('shutdown', this.shutDown), 'shutdown', this.shutDown);
    listenFirst(events.off('destroy', this.destroy), 'destroy', this.destroy);
    // A plugin that is installed into a running scene has missed its `start`.
    const hasStarted = settings.status > Phaser.Scenes.INIT && settings.status < Phaser.Scenes.SHUTDOWN;
    if (!this.isRunning && (hasStarted || settings.active)) this.start();
  }

  /**
   * Listeners added now come after those of physics, tweens and the clock. A scene with `active: true` in its config
   * looks started when it boots, so its real start must add them again.
   */
  private readonly start = (): void => {
    if (this.world.isEnding) beginRun(this.world);
    this.isRunning = true;
    this.listen('off');
    this.listen('on');
  };

  private readonly shutDown = (): void => {
    this.isRunning = false;
    this.run++;
    this.world.isEnding = true;
    this.listen('off');
    for (const feature of this.features) feature.beforeShutDown?.();
    for (const feature of this.features) feature.shutDown?.();
  };

  /** `scene.remove()` and `game.destroy()` come here with no shutdown first. */
  private readonly destroy = (): void => {
    const { world } = this;
    const { game } = this.scene.sys;
    const close = (): void => world.links?.close();
    this.shutDown();
    world.isGone = true;
    // The routines of the game's other scenes are about to be cancelled, and need not hear of it.
    // Phaser has no public sign that a game is being destroyed.
    if (Reflect.get(game, 'pendingDestroy')) game.events.once('destroy', close);
    else close();
    setWorld(this.scene, undefined);
  };

  private listen(method: 'on' | 'off'): void {
    const { events } = this.scene.sys;
    events[method]('preupdate', this.preUpdate);
    events[method]('update', this.update);
    events[method]('postupdate', this.postUpdate);
    events[method]('prerender', this.preRender);
  }

  private readonly preUpdate = (): void => {
    for (const feature of this.features) feature.preUpdate?.();
  };

  private readonly update = (time: number, delta: number): void => {
    for (const feature of this.features) feature.update?.(time, delta);
  };

  private readonly postUpdate = (time: number, delta: number): void => {
    for (const feature of this.features) feature.postUpdate?.(time, delta);
  };

  private readonly preRender = (): void => {
    for (const feature of this.features) feature.preRender?.();
  };
}
