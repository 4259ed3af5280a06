// A sprite's animation, as a save holds it. It is put back field by field, so that no event fires a second time.
import { type Fields, isObject } from '../../core/support/values.js';
import { fields, inside, isSimple, isString, property, type Property, Saving } from './property.js';

type State = Phaser.Animations.AnimationState;
type Animation = Phaser.Animations.Animation;
type Animated = Phaser.GameObjects.Sprite;

/**
 * What `play` can override, with the values of a sprite that has played nothing. Each is saved only where it differs
 * from the animation's, which may have been edited since.
 */
const SETTINGS: Readonly<Fields> = {
  ...{ frameRate: 0, duration: 0, msPerFrame: 0, delay: 0, repeat: 0, repeatDelay: 0, yoyo: false },
  ...{ skipMissedFrames: true, randomFrame: false, showBeforeDelay: false, showOnStart: false, hideOnComplete: false },
};

/** How far it has come, with the values that a save leaves out. The save's keys have no underscore. */
const PROGRESS: Readonly<Fields> = {
  ...{ isPlaying: true, hasStarted: true, forward: true, inReverse: false, accumulator: 0, nextTick: 0 },
  ...{ delayCounter: 0, repeatCounter: 0, pendingRepeat: false, _paused: false, _wasPlaying: true, _pendingStop: 0 },
};
const STOP_ON_FRAME = 3;

const animsOf = ({ anims }: Animated): State | undefined => (typeof anims?.play === 'function' ? anims : undefined);

function find(anims: State, key: unknown): Animation | undefined {
  const owner = [anims, anims.animationManager].find((one) => typeof key === 'string' && one.exists(key));
  const animation = owner?.get(key as string);
  return animation?.frames.length ? animation : undefined;
}

/** An item of a chain is a key, an Animation, or a config that has one of those. */
function saveLink(link: unknown): unknown {
  if (!isObject(link)) return link;
  if ('frames' in link) return link.key;
  const simple = Object.entries(link).filter(([, value]) => isSimple(value));
  return { ...Object.fromEntries(simple), key: saveLink(link.key) };
}

function save(anims: State): Fields | null {
  const { currentAnim, currentFrame, nextAnim, nextAnimsQueue } = anims;
  if (!currentAnim && !nextAnim) return null;
  const state = anims as unknown as Fields;
  const saved: Fields = {};
  if (nextAnim) saved.chain = [nextAnim, ...nextAnimsQueue].map(saveLink);
  if (!currentAnim) return saved;

  const indexOf = (frame: unknown): number => currentAnim.frames.indexOf(frame as never);
  Object.assign(saved, { key: currentAnim.key, index: indexOf(currentFrame) });
  for (const key in SETTINGS) if (state[key] !== Reflect.get(currentAnim, key)) saved[key] = state[key];
  for (const key in PROGRESS) if (state[key] !== PROGRESS[key]) saved[key.replace('_', '')] = state[key];
  const { _pendingStop: stop, _pendingStopValue: stopAt } = state;
  if (stop) saved.stopAt = stop === STOP_ON_FRAME ? indexOf(stopAt) : stopAt;
  return saved;
}

function load(anims: State, saved: Fields): void {
  const state = anims as unknown as Fields;
  const animation = find(anims, saved.key);
  // An animation that the game lacks is passed over.
  if (saved.key !== undefined && !animation) return;
  const chain = (saved.chain ?? []) as Fields[];
  anims.chain();
  anims.chain(
    chain.filter((link) => find(anims, link.key ?? link)).map((link) => (isObject(link) ? { ...link } : link)) as never,
  );

  const frames = animation?.frames ?? [];
  // A listener may have called the load in the middle of a change of frame, and Phaser reads these again after that.
  // A load sets them more than once, and its first go leaves no time until the next frame.
  const mayBeUpdating = anims.nextTick === 0 || (anims.isPlaying && anims.accumulator >= anims.nextTick);
  if (animation ?? !mayBeUpdating) {
    state.currentAnim = animation ?? null;
    state.currentFrame = frames[saved.index as number] ?? frames[0] ?? null;
  }
  for (const key in PROGRESS) state[key] = saved[key.replace('_', '')] ?? PROGRESS[key];
  state._pendingStopValue = state._pendingStop === STOP_ON_FRAME ? frames[saved.stopAt as number] : (saved.stopAt ?? 0);
  for (const key in SETTINGS) if (key in state) state[key] = saved[key] ?? Reflect.get(animation ?? SETTINGS, key);
  if (!animation)
    Object.assign(state, { isPlaying: false, hasStarted: false, _wasPlaying: false, _pendingStopValue: undefined });
}

/** Format 1 holds only the key of an animation that was playing. It goes on from the saved frame. */
function play(anims: State, key: string, frame: unknown): void {
  if (!find(anims, key)) return;
  anims.play(key, true);
  const current = anims.currentAnim?.frames.find((candidate) => candidate.frame.name === frame);
  if (current) anims.setCurrentFrame(current);
}

function fits(value: unknown): boolean {
  if (!isObject(value)) return value === null || isString(value);
  const { chain = [], index = 0, ...rest } = value;
  const isLink = (link: unknown): boolean => isString(link) || isObject(link);
  return (
    Array.isArray(chain) && chain.every(isLink) && typeof index === 'number' && Object.values(rest).every(isSimple)
  );
}

/** This comes before the texture and the frame, which a game may have set while the animation ran. */
export const ANIMATION: readonly Property[] = [
  ...inside(animsOf, [
    property<State>('animation', {
      saving: Saving.Always,
      usual: null,
      fits,
      get: save,
      set: (anims, saved: Fields | string | null, wanted) =>
        typeof saved === 'string' ? play(anims, saved, wanted('frame')) : load(anims, saved ?? {}),
    }),
  ]),
  ...inside(animsOf, fields({ timeScale: 1 }), () => 'animationSpeed'),
];
