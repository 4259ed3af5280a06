import type { ScopeItem, TweenMaker } from '../core/internal.js';
import { expectArgument } from '../core/support/errors.js';
import { type Fields, isObject } from '../core/support/values.js';
import { pluginsOf } from '../phaser.js';

type Tween = Phaser.Tweens.Tween;
/** A chain has no targets of its own, and its `data` is a list of tweens. */
export type TweenOrChain = Tween | Phaser.Tweens.TweenChain;

function partsOf(tween: TweenOrChain): Tween[] {
  return 'targets' in tween ? [tween] : ((tween.data ?? []) as Tween[]).flatMap(partsOf);
}

export function targetsOf(tween: TweenOrChain): readonly object[] {
  return 'targets' in tween ? (tween.targets ?? []) : partsOf(tween).flatMap(targetsOf);
}

/** Whether a tween will write to its targets again, or is kept so that the game can play it again. */
export function isAlive(tween: TweenOrChain): boolean {
  return !tween.isDestroyed() && (tween.persist || !tween.isPendingRemove());
}

/** Ends a tween for good, with no event. Unlike its `destroy`, this is safe from inside one of its callbacks. */
export function endTween(tween: TweenOrChain): void {
  if (tween.isDestroyed()) return;
  const manager = tween.parent as Phaser.Tweens.TweenManager;
  // An update under way may make it active again, so it is paused as well, and destroyed once that is over.
  tween.paused = true;
  tween.persist = false;
  manager.remove(tween as Tween);
  if (manager.processing) manager.events.once('postupdate', () => tween.destroy());
}

/** The object of a scope's tween may be destroyed next, so not even the update under way may write to it. */
function endScopeTween(tween: TweenOrChain): void {
  if (tween.isDestroyed()) return;
  tween.removeAllListeners();
  tween.loopCounter = 0;
  for (const part of partsOf(tween)) {
    part.loopCounter = 0;
    for (const data of part.data ?? []) (data as Phaser.Tweens.TweenData).setCompleteState();
  }
  endTween(tween);
}

function hasStopped(tween: TweenOrChain): boolean {
  return tween.isDestroyed() || tween.isPendingRemove() || tween.isRemoved() || tween.isFinished();
}

function hasLostTargets(tween: TweenOrChain): boolean {
  const targets = targetsOf(tween) as Fields[];
  return (
    targets.length > 0 && targets.every((target) => isObject(target) && 'ignoreDestroy' in target && !target.scene)
  );
}

const configs = new WeakMap<ScopeItem, Fields>();

/** How `scope.tween` makes its tweens in a scene. */
export function tweenMaker(scene: Phaser.Scene): TweenMaker {
  return (given, target, guard) => {
    expectArgument(isObject(given), 'tween needs a config', given);
    const { tweens } = pluginsOf(scene);
    expectArgument(tweens !== undefined, 'tween needs "TweenManager" in the scene\'s own list of plugins', tweens);
    const config: Fields = { ...given, targets: given.targets ?? target };
    const hasTargets = config.targets !== undefined || Array.isArray(config.tweens);
    expectArgument(hasTargets, 'The scene has no entity to tween, so tween needs "targets"', config.targets);
    let isEnded = false;
    for (const [key, value] of Object.entries(config)) {
      if (!/^on[A-Z]/.test(key) || typeof value !== 'function') continue;
      config[key] = guard(function (this: unknown, ...args) {
        return isEnded ? undefined : Reflect.apply(value, this, args);
      });
    }
    const tween = tweens.add(config as unknown as Phaser.Types.Tweens.TweenBuilderConfig);
    let isHeld = false;
    let isComplete = false;
    // Phaser destroys a tween that has finished and one that is killed alike, and a kill emits nothing.
    tween.once('complete', () => (isComplete = !hasLostTargets(tween)));
    const item: ReturnType<TweenMaker> = {
      tween,
      outcome: () => isComplete || (hasStopped(tween) || hasLostTargets(tween) ? false : undefined),
      end(): void {
        isEnded = true;
        endScopeTween(tween);
      },
      isOver: (): boolean => tween.isDestroyed(),
      // One that the game paused itself stays paused.
      setRunning(running: boolean): void {
        if (running ? !isHeld : tween.paused) return;
        tween.paused = isHeld = !running;
      },
    };
    configs.set(item, config);
    return item;
  };
}

/** What a scope's tween repeats without being told where from, and so would begin elsewhere after a load. */
export function driftingOf(item: ScopeItem): [target: object, key: string][] {
  const [config, { tween }] = [configs.get(item), item as { tween?: TweenOrChain }];
  if (!config || !tween || hasStopped(tween)) return [];
  const parts = (config.tweens ?? [config]) as Fields[];
  return partsOf(tween).flatMap((part, i) => {
    const given = (parts[i]?.props ?? parts[i] ?? {}) as Fields;
    return ((part.data ?? []) as Phaser.Tweens.TweenData[]).flatMap(({ key, repeat, targetIndex }) => {
      const name = key in given ? key : 'scale';
      const value = given[name];
      const hasStart =
        Array.isArray(value) || (isObject(value) && ['from', 'start', 'getStart'].some((k) => k in value));
      const repeats = Boolean(repeat || part.loop || tween.loop);
      return repeats && !hasStart && name in given ? [[part.targets[targetIndex], name] as [object, string]] : [];
    });
  });
}
