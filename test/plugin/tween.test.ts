import { Dead } from '../support/components';
import { startGame } from '../support/game';
import { boom, takeReport } from '../support/reports';

let scene, entities, step, hero, owner;
beforeEach(async () => {
  ({ scene, entities, step } = await startGame());
  hero = entities.add(scene.add.sprite(0, 0, 'box'), [Dead]);
  owner = hero.getComponent(Dead);
});

test('moves the entity by default, and waits while the component is disabled', () => {
  owner.scope.tween({ x: 100, duration: 200 });
  step(5);
  const { x } = hero;
  expect(x).toBeGreaterThan(0);
  owner.enabled = false;
  const late = owner.scope.tween({ y: 100, duration: 50 });
  step(30);
  expect([hero.x, hero.y, late.isPaused()]).toEqual([x, 0, true]);
  owner.enabled = true;
  step(30);
  expect([hero.x, hero.y]).toEqual([100, 100]);
});

test('one that the game paused stays paused', () => {
  const tween = owner.scope.tween({ x: 100 }).pause();
  owner.enabled = false;
  owner.enabled = true;
  expect(tween.isPaused()).toBe(true);
});

test('ends with the component, persistent or not, and an ended scope starts none', () => {
  const [other, onComplete] = [{ n: 0 }, jest.fn()];
  owner.scope.tween({ targets: other, n: 1, duration: 50, persist: true, onComplete });
  hero.removeComponent(Dead);
  owner.scope.tween({ x: 100, duration: 50, onComplete });
  step(10);
  expect([other.n, hero.x, scene.tweens.tweens, onComplete.mock.calls]).toEqual([0, 0, [], []]);
});

test.each(['onStart', 'onUpdate', 'onLoop', 'onYoyo', 'onComplete'])(
  'may end its entity from its own %s',
  (callback) => {
    const fn = jest.fn(() => hero.destroy());
    owner.scope.tween({ x: 100, y: 100, duration: 10, yoyo: true, loop: 1, completeDelay: 10, [callback]: fn });
    step(20);
    expect([fn.mock.calls.length, scene.tweens.tweens]).toEqual([1, []]);
  },
);

test('a callback that throws is reported, and the step goes on', () => {
  owner.scope.tween({ x: 100, duration: 10, onComplete: boom });
  step(5);
  takeReport('hook-failed', 'Dead.scope.tween', 'boom');
  expect(scene.tweens.tweens).toEqual([]);
});

test('finished tweens do not pile up in a scope', () => {
  for (let i = 0; i < 200; i++) {
    owner.scope.tween({ x: i, duration: 1 });
    step(3);
  }
  expect(owner.scope.ties.size).toBeLessThan(12);
});

test('a Phaser listener that is removed during an emit is not called', () => {
  const listener = jest.fn();
  scene.events.once('ping', () => hero.destroy());
  owner.scope.listen(scene.events, 'ping', listener);
  scene.events.emit('ping');
  expect([listener.mock.calls, scene.events.listenerCount('ping')]).toEqual([[], 0]);
});

test.each(['complete', 'stop', 'seek'])('may end its entity from a %s called by hand', (method) => {
  const tween = owner.scope.tween({ x: 100, y: 100, onUpdate: () => method === 'seek' && hero.destroy() });
  tween.on(method, () => hero.destroy())[method](...(method === 'seek' ? [50, 16, true] : []));
  step();
  expect([hero.scene, scene.tweens.tweens]).toEqual([undefined, []]);
});

test('an ended scope does not even set the start values', () => {
  hero.removeComponent(Dead);
  owner.scope.tween({ alpha: { start: 0, to: 1 }, onActive: boom });
  expect(hero.alpha).toBe(1);
});
