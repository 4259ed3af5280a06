import { signal } from '../../src';
import { testScene } from '../../src/testing';
import { component } from '../support/components';
import { boom, refusal } from '../support/reports';

const Broken = component('Broken', { update: boom });

test('step throws what a component threw, after that frame and before the next, and can go on', async () => {
  const { entities, step } = await testScene();
  const update = jest.fn();
  entities.add({}, [Broken, component('Sound', { update })]);
  expect(refusal(() => step(10), 'hook-failed', 'Broken', 'boom').cause.message).toBe('boom');
  expect(update).toHaveBeenCalledTimes(1);
  step(2);
  expect(update).toHaveBeenCalledTimes(3);
});

test('several errors of one frame are thrown together, from any scene', async () => {
  const { game, entities, step } = await testScene();
  entities.add({}, [Broken]);
  game.scene.add('later', {}, true).entities.add({}, [component('Other', { update: boom })]);
  expect(step).toThrow(/2 errors were reported:\n.*Other.*\n.*Broken/);
});

test('an error from between frames is thrown by the next step', async () => {
  const { entities, step } = await testScene();
  const Hit = signal('Hit');
  entities.scope.on(Hit, boom);
  Hit.emit(entities.add({}));
  refusal(step, 'callback-failed', 'boom');
});

test('until rejects with what an async hook threw', async () => {
  const { entities, until } = await testScene();
  entities.add({}, [component('Late', { start: async () => boom() })]);
  await expect(until(() => false)).rejects.toThrow(/Late.*boom/);
});

test("an onError of the test's own takes the errors", async () => {
  const { entities, step } = await testScene();
  entities.onError = jest.fn();
  entities.add({}, [Broken]);
  step();
  expect(entities.onError).toHaveBeenCalledTimes(1);
});

test("step throws what a scene's update threw", async () => {
  const { step } = await testScene({ scene: { update: boom } });
  expect(step).toThrow('boom');
});

test('restart throws what create threw', async () => {
  const { restart } = await testScene({ scene: { create: ({ isBroken }) => isBroken && boom() } });
  expect(() => restart({ isBroken: true })).toThrow('boom');
});

test.each([
  [
    'its constructor',
    class {
      readonly field = boom();
    },
  ],
  ['init', { init: boom }],
  ['preload', { preload: boom }],
  ['create', { create: boom }],
  [
    'create, after a file has loaded',
    {
      preload() {
        this.load.json('it', 'package.json');
      },
      create: boom,
    },
  ],
  [
    'create, after a component has loaded',
    {
      preload() {
        this.entities.registry.addLoader(async () => Broken);
        this.load.components('Broken');
      },
      create: boom,
    },
  ],
])('testScene rejects with what a scene threw in %s', async (_, scene) => {
  await expect(testScene({ scene })).rejects.toThrow('boom');
});
