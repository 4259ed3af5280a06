// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// An exhibit of each point at which an animation can be saved.
import { under } from './exhibits';

const create = ({ add }) => add.sprite(0, 0, 'box', 0);

/** Runs the animation for a number of frames of 10 ms. */
function run({ anims }, frames) {
  for (let i = 0; i < frames; i++) anims.update(0, 10);
}

export const ANIMATIONS = {
  overridden: {
    create,
    prepare: (sprite) =>
      run(sprite.play({ key: 'spin', frameRate: 10, repeat: 3, repeatDelay: 70, yoyo: true, timeScale: 2 }), 23),
    values: {
      ...under('anims', { 'currentAnim.key': 'spin', 'currentFrame.index': 3, forward: false, accumulator: 60 }),
      ...under('anims', { frameRate: 10, msPerFrame: 100, duration: 400, repeat: 3, repeatDelay: 70, yoyo: true }),
      ...under('anims', { timeScale: 2, skipMissedFrames: false, showOnStart: true, hideOnComplete: true }),
    },
  },
  delayed: {
    create,
    prepare: (sprite) => run(sprite.play({ key: 'spin', delay: 200, showBeforeDelay: true }), 5),
    values: under('anims', {
      delay: 200,
      delayCounter: 200,
      accumulator: 50,
      hasStarted: false,
      showBeforeDelay: true,
    }),
  },
  betweenRepeats: {
    create,
    prepare: (sprite) => run(sprite.play({ key: 'walk', repeat: 2, repeatDelay: 300 }), 25),
    values: under('anims', { pendingRepeat: true, repeatCounter: 2, nextTick: 350 }),
  },
  reversed: {
    create,
    prepare: (sprite) => run(sprite.playReverse('walk').chain(['spin', { key: 'walk', repeat: 1 }]), 6),
    values: under('anims', { inReverse: true, 'currentFrame.index': 3, nextAnim: 'spin' }),
  },
  paused: {
    create,
    prepare: (sprite) => (run(sprite.play('spin'), 7), sprite.anims.pause()),
    values: under('anims', { isPaused: true, isPlaying: false, 'currentFrame.index': 2 }),
  },
  ended: {
    create,
    prepare: (sprite) => (run(sprite.play('spin'), 30), sprite.anims.pause()),
    values: under('anims', { isPaused: true, isPlaying: false, 'currentFrame.index': 4 }),
    recent: { 'anims.randomFrame': true },
  },
  onlyChained: { create, prepare: (sprite) => sprite.chain('spin'), values: { 'anims.nextAnim': 'spin' } },
  stopsAfterDelay: {
    create,
    prepare: (sprite) => run(sprite.play({ key: 'walk', repeat: -1 }).stopAfterDelay(310), 2),
    values: { 'anims.repeat': -1 },
  },
  stopsAfterRepeat: {
    create,
    prepare: (sprite) => sprite.play({ key: 'walk', repeat: -1 }).stopAfterRepeat(2),
    values: { 'anims.repeat': -1 },
  },
  stopsOnFrame: {
    create,
    prepare: (sprite) => sprite.play('walk').stopOnFrame(sprite.anims.currentAnim.frames[2]),
    values: { 'anims.isPlaying': true },
  },
};
