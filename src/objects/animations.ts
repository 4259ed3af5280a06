import { Life, type Playback, recordOf } from '../core/internal.js';
import { expectArgument, fail, show } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { isObject } from '../core/support/values.js';

type Sprite = Phaser.GameObjects.Sprite;
type Animation = Phaser.Animations.Animation;

function findAnimation({ anims }: Sprite, given: unknown): Animation {
  const key = isObject(given) ? given.key : given;
  expectArgument(typeof key === 'string', "wait.anim needs an animation's key, or a config with one", given);
  const { animationManager: manager } = anims;
  const animation = (anims.exists(key) ? anims.get(key) : manager.get(key)) as Animation | undefined;
  if (animation?.frames.length) return animation;
  if (animation) fail('invalid-argument', `The animation ${show(key)} has no frames. Check its texture and frames.`);
  const known = manager.toJSON().anims.map((one) => one.key);
  return fail('invalid-argument', `No animation is named ${show(key)}. ${suggest(key, known, 'Create it first.')}`);
}

/** Plays an animation for `wait.anim`. One that is paused has not ended. */
export function animate(target: unknown, given: unknown, reverse: boolean): Playback {
  const sprite = target as Sprite;
  expectArgument(isObject(target) && 'anims' in target, 'wait.anim needs a Sprite as its entity, or as { on }', target);
  const { anims } = sprite;
  const timesPooled = recordOf(sprite)?.timesPooled ?? 0;
  const isGone = (): boolean => !sprite.scene || (recordOf(sprite)?.timesPooled ?? 0) !== timesPooled;
  if (isGone() || recordOf(sprite)?.life === Life.Idle) return { outcome: () => false, end: () => undefined };

  const animation = findAnimation(sprite, given);
  anims[reverse ? 'playReverse' : 'play'](given as string);
  let result: boolean | undefined;
  const onEnd =
    (hasFinished: boolean) =>
    (ended: Animation): void => {
      if (ended === animation) result ??= hasFinished;
    };
  const events = Object.entries({ animationcomplete: onEnd(true), animationstop: onEnd(false) });
  for (const [event, listener] of events) sprite.on(event, listener);

  // With a mix, Phaser lets the animation before this one play on for a while.
  const isNext = (): boolean => anims.currentAnim !== animation && anims.nextAnim === given;
  const isOn = (): boolean => anims.currentAnim === animation && (anims.isPlaying || anims.isPaused);
  const outcome = (): boolean | undefined => result ?? (!isGone() && (isOn() || isNext()) ? undefined : false);
  return {
    outcome,
    end(): void {
      for (const [event, listener] of events) sprite.off(event, listener);
      if (outcome() !== undefined) return;
      if (isNext()) anims.chain();
      anims.stop();
    },
  };
}
