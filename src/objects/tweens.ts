import type { TweenMaker } from '../core/internal.js';
import { expectArgument } from '../core/support/errors.js';
import { type Fields, isObject } from '../core/support/values.js';
import { pluginsOf } from '../phaser.js';

type Tween = Phaser.Tweens.Tween;

/** Ends a tween without a further callback. Unlike its `destroy`, this is safe from inside one of them. */
function endTween(tween: Tween): void {
  if (tween.isDestroyed()) return;
  // An update under way must find nothing left to do, or it would make the tween active again.
  Object.assign(tween, { callbacks: {}, persist: false, loopCounter: 0, completeDelay: 0, totalData: 0 });
  (tween.parent as Phaser.Tweens.TweenManager).remove(tween.removeAllListeners());
}

export function endTweensOf(object: object, manager: Phaser.Tweens.TweenManager | undefined): void {
  if (!manager?.tweens.length) return;
  for (const tween of manager.getTweensOf(object)) {
    // Other targets go on, as they would if this one had been destroyed.
    if (tween.targets?.some((target) => target !== object))
      tween.targets = tween.targets.map((target) => (target === object ? {} : target));
    else endTween(tween);
  }
}

/** How `scope.tween` makes its tweens in a scene. */
export function tweenMaker(scene: Phaser.Scene): TweenMaker {
  return (given, target, guard) => {
    expectArgument(isObject(given), 'tween needs a config', given);
    const { tweens } = pluginsOf(scene);
    expectArgument(tweens !== undefined, 'tween needs "TweenManager" in the scene\'s own list of plugins', tweens);
    const config: Fields = { ...given, targets: given.targets ?? target };
    for (const [key, value] of Object.entries(config)) {
      if (/^on[A-Z]/.test(key) && typeof value === 'function') config[key] = guard(value as () => unknown);
    }
    const tween = tweens.add(config as unknown as Phaser.Types.Tweens.TweenBuilderConfig);
    let isHeld = false;
    return {
      tween,
      end: (): void => endTween(tween),
      isOver: (): boolean => tween.isDestroyed(),
      // One that the game paused itself stays paused.
      setRunning(running: boolean): void {
        if (running ? !isHeld : tween.paused) return;
        tween.paused = isHeld = !running;
      },
    };
  };
}
