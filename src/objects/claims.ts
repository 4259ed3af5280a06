// What else in a game may hold on to an object. A pool must not give it a next life while any of these does.
import { Phaser, pluginsOf } from '../phaser.js';
import { isMatter } from './body.js';
import { listenersOf } from './listeners.js';
import { isAlive, targetsOf, type TweenOrChain } from './tweens.js';

type Queue = { getActive(): object[]; _pending?: object[] };
const NO_TWEENS: readonly TweenOrChain[] = [];

/** The live tweens and chains, of any scene, that have one of these as a target. */
export function tweensOf(scene: Phaser.Scene, isTarget: (target: object) => boolean): readonly TweenOrChain[] {
  let found = NO_TWEENS;
  for (const other of scene.sys.game.scene.scenes) {
    for (const tween of pluginsOf(other).tweens?.tweens ?? NO_TWEENS) {
      if (targetsOf(tween).some(isTarget) && isAlive(tween)) found = [...found, tween];
    }
  }
  return found;
}

/** Says what holds an object, among the things that are quick to ask. */
export function findClaim(object: object, scene: Phaser.Scene): string | undefined {
  if ((object as Partial<Phaser.GameObjects.PathFollower>).pathTween) return 'a path';
  if (isMatter(object)) {
    const { parts } = object.body;
    const holds = ({ bodyA, bodyB }: MatterJS.ConstraintType): boolean =>
      parts.some((part) => part === bodyA || part === bodyB);
    if ((object.world.getAllConstraints() as MatterJS.ConstraintType[]).some(holds)) return 'a constraint';
  }
  for (const camera of scene.sys.cameras?.cameras ?? []) {
    if ((camera as { _follow?: object })._follow === object) return 'a camera';
  }
  return undefined;
}

/** Phaser keeps what was added in this frame apart, in a private list. */
function queuesOf(scene: Phaser.Scene): Queue[] {
  return [scene.sys.updateList, pluginsOf(scene).arcadePhysics?.world?.colliders].filter(Boolean) as Queue[];
}

/** Returns a function that lists the emitters, colliders, tweens and timelines, among others, made since this call. */
export function watchClaimants(scene: Phaser.Scene): () => object[] {
  const queues = queuesOf(scene);
  const counts = queues.map(({ _pending }) => _pending?.length);
  const { events } = scene.sys;
  const { tweens = [] } = pluginsOf(scene).tweens ?? {};
  const tweening = tweens.length;
  const listening = events.listenerCount('update');
  return () => {
    const listeners = events.listenerCount('update') > listening ? listenersOf(events, 'update').slice(listening) : [];
    const queued = queues.flatMap(({ _pending }, i) => _pending?.slice(counts[i]) ?? []);
    return [...queued, ...tweens.slice(tweening), ...listeners.map(({ context }) => context as object)];
  };
}

export interface Claim {
  readonly claimant: object;
  readonly what: string;
}

/** The claims that take a walk through the scene to find, by the object that they are on. */
export function findSlowClaims(scene: Phaser.Scene): Map<unknown, Claim[]> {
  const claims = new Map<unknown, Claim[]>();
  const note = (targets: unknown[], claimant: object, what: string): void => {
    for (const target of targets) {
      if (!claims.has(target)) claims.set(target, []);
      if (target) claims.get(target)?.push({ claimant, what });
    }
  };
  const { Collider } = Phaser.Physics.Arcade ?? {};
  for (const queue of queuesOf(scene)) {
    for (const list of [queue.getActive(), queue._pending ?? []]) {
      for (const item of list) {
        if (item instanceof Phaser.GameObjects.Particles.ParticleEmitter)
          note([item.scene && item.follow], item, 'an emitter');
        else if (Collider && item instanceof Collider) note([item.object1, item.object2], item, 'a collider');
      }
    }
  }
  for (const { context: timeline } of listenersOf(scene.sys.events, 'update')) {
    if (!(timeline instanceof Phaser.Time.Timeline) || timeline.complete) continue;
    for (const { target, tween } of timeline.events) {
      const { targets, tweens = [] } = (tween ?? {}) as { targets?: unknown; tweens?: { targets?: unknown }[] };
      note([target, targets, ...tweens.map((part) => part.targets)].flat(), timeline, 'a timeline');
    }
  }
  return claims;
}
