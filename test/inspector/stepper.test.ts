import * as Phaser from 'phaser';
import { Stepper } from '../../src/inspector/stepper';
import { FRAME, startGame } from '../support/game';
import { startSite } from '../tiled/site';

test('a step moves tweens by one frame however long the pause was, and so does playing on', async () => {
  const { game, scene, step } = await startGame();
  const stepper = new Stepper(game);
  const target = { ms: 0 };
  scene.tweens.add({ targets: target, ms: 10_000, duration: 10_000 });
  step(5);
  const movedBy = (action) => {
    const { ms } = target;
    action();
    return target.ms - ms;
  };
  stepper.paused = true;
  expect(movedBy(() => step(24))).toBe(0);
  expect(movedBy(() => (stepper.step(), step(24)))).toBeCloseTo(FRAME);
  expect(Math.abs(movedBy(() => ((stepper.paused = false), step())) - FRAME)).toBeLessThanOrEqual(1);
  expect([Object.hasOwn(game.scene, 'update'), Object.hasOwn(scene.tweens, 'getDelta')]).toEqual([false, false]);
});

test('the time that a stepped scene is given rises by one frame too', async () => {
  const { game, scene, step } = await startGame();
  const stepper = new Stepper(game);
  const times = [];
  scene.events.on('update', (time) => times.push(time));
  step(1, 20);
  for (let i = 0; i < 2; i++) {
    stepper.step();
    step(3, 20);
  }
  expect(times).toEqual([20, 40, 60]);
});

test('a scene restarts or changes during a pause, and then stands still', async () => {
  const calls = [];
  const noting = (key) => ({ create: () => calls.push(`create ${key}`), update: () => calls.push(`update ${key}`) });
  const { game, scene, step } = await startGame({ scene: noting('main') });
  game.scene.add('next', noting('next'));
  const stepper = new Stepper(game);
  stepper.paused = true;
  scene.scene.restart();
  step(2);
  scene.scene.start('next');
  step(2);
  expect(calls.splice(0)).toEqual(['create main', 'create main', 'create next']);
  stepper.step();
  step(2);
  expect(calls).toEqual(['update next']);
});

test('a scene that starts during a pause loads all of its files', async () => {
  const site = await startSite({ a: 'A', b: 'B', c: 'C' });
  const { game, scene, until } = await startGame({ loader: { maxParallelDownloads: 1 } });
  game.scene.add('next', {
    preload() {
      for (const key of ['a', 'b', 'c']) this.load.text(key, site.url + key);
    },
  });
  new Stepper(game).paused = true;
  scene.scene.start('next');
  await until(() => game.scene.getScene('next').sys.settings.status === Phaser.Scenes.RUNNING).finally(site.close);
  expect(game.cache.text.getKeys()).toEqual(['a', 'b', 'c']);
});
