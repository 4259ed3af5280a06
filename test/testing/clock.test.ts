import { testScene } from '../../src/testing';
import { component } from '../support/components';

const realNow = Date.now;

/** A game in which a body, a tween, an animation, Phaser's clock, a component and the date each count milliseconds. */
async function startClocks() {
  const started = await testScene({ textures: { strip: { width: 1, height: 1, frames: 40 } } });
  const { scene, entities, step } = started;
  const sprite = scene.physics.add.sprite(0, 0, 'strip');
  let ticked = 0;
  entities.add(sprite, [component('Counter', { update: (_time, delta) => (ticked += delta) })]);
  const tweened = { value: 0 };
  scene.tweens.add({ targets: tweened, value: 4000, duration: 4000 });
  // A tween spends its first frame on starting.
  step();
  sprite.setVelocityX(1000).play(scene.anims.create({ key: 'run', frames: 'strip', frameRate: 10 }));
  const event = scene.time.delayedCall(4000, () => undefined);
  const [date, time] = [Date.now(), scene.game.getTime()];
  ticked = 0;
  const expectAllAt = (ms) => {
    const counts = [sprite.x, tweened.value, 100 * sprite.frame.name, event.getElapsed(), ticked, Date.now() - date];
    expect([...counts, scene.game.getTime() - time].map((count) => Math.round(count / 100) * 100)).toEqual(
      Array(7).fill(ms),
    );
  };
  return { ...started, expectAllAt };
}

afterEach(() => jest.useRealTimers());

test.each([
  [61, undefined],
  [204, 5],
  [2, 510],
])('%d frames of %s ms move everything alike', async (frames, delta) => {
  const { step, expectAllAt } = await startClocks();
  step(frames, delta);
  expectAllAt(1000);
});

test('a tween does not count the time for which its scene was paused', async () => {
  const { game, scene, step } = await testScene();
  const tweened = { value: 0 };
  scene.tweens.add({ targets: tweened, value: 9000, duration: 9000 });
  game.scene.pause(scene);
  step(3, 1000);
  game.scene.resume(scene);
  step(2);
  expect(tweened.value).toBeLessThan(100);
});

test('two games each keep their own time', async () => {
  const [one, two] = [await startClocks(), await startClocks()];
  for (let i = 0; i < 61; i++) [one, two].forEach(({ step }) => step());
  two.expectAllAt(1000);
  one.step(60);
  one.expectAllAt(2000);
});

test('fake timers hold up neither the boot nor until, and the game begins at their date', async () => {
  jest.useFakeTimers({ now: 5000 });
  const { step, until, expectAllAt } = await startClocks();
  const timeout = jest.fn();
  setTimeout(timeout, 10);
  step(58);
  await until(() => Date.now() > 6025);
  expectAllAt(1000);
  expect(timeout).not.toHaveBeenCalled();
});

test('fake timers can be switched on and off while the game runs', async () => {
  const { step, expectAllAt } = await startClocks();
  step(20);
  jest.useFakeTimers({ now: 0 });
  step(20);
  jest.advanceTimersByTime(300);
  jest.useRealTimers();
  step(21);
  expectAllAt(1000);
});

test('a test with no game has the real Date.now', () => {
  expect(Date.now).toBe(realNow);
});
