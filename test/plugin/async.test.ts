import { EventEmitter } from 'node:events';
import { prefab } from '../../src';
import { component, Dead } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal, reported, takeReport } from '../support/reports';

let scene, entities, step, restart;
beforeEach(async () => ({ scene, entities, step, restart } = await startGame()));

const rejects = async () => boom();
const settled = () => new Promise((resolve) => setTimeout(resolve));
async function play(frames) {
  for (let i = 0; i < frames; i++) await settled(step());
}

test.each(['onBind', 'onEnable', 'start', 'fixedUpdate', 'update', 'postUpdate', 'onDisable', 'onUnbind'])(
  'an async %s that throws is reported once for each component, which stays enabled',
  async (hook) => {
    const Flaky = component('Flaky', { [hook]: rejects });
    const pair = ['a', 'b'].map((name) => entities.add({ name }, [Flaky]).getComponent(Flaky));
    for (const enabled of [false, true, false, true]) {
      for (const flaky of pair) flaky.enabled = enabled;
      await play(3);
    }
    expect(pair.map(({ enabled, isBound }) => enabled && isBound)).toEqual([true, true]);
    entities.clear();
    await settled();
    for (const name of ['"a"', '"b"'])
      expect(takeReport('hook-failed', `Flaky.${hook} threw on entity`, name).cause.message).toBe('boom');
  },
);

test('an async update goes on ticking, and each of its hooks is reported apart', async () => {
  const update = jest.fn(rejects);
  entities.add({}, [component('Flaky', { update, postUpdate: rejects })]);
  await play(5);
  takeReport('hook-failed', 'Flaky.update');
  takeReport('hook-failed', 'Flaky.postUpdate');
  expect(update).toHaveBeenCalledTimes(5);
});

test("a pooled object's next life is reported again, and so is a rejection that comes after a restart", async () => {
  let reject;
  const Flaky = component('Flaky', { start: () => new Promise((_, fail) => (reject = fail)) });
  const Shot = prefab('shot', { create: () => scene.add.image(0, 0, 'box'), components: [Flaky], pool: 1 });
  const lives = [];
  for (const end of [(shot) => (entities.remove(shot), step()), restart]) {
    lives.push(entities.spawn(Shot));
    step();
    end(lives.at(-1));
    await settled(reject('late'));
    takeReport('hook-failed', 'Flaky.start', 'late');
  }
  expect(lives[0] === lives[1]).toBe(true);
});

test('each async callback of a scope is reported once, however often it runs or is made', async () => {
  const { scope, entity } = entities.add(scene.add.image(0, 0, 'box'), [Dead]).getComponent(Dead);
  const emitter = new EventEmitter();
  scope.listen(emitter, 'hit', async () => Promise.reject('first'));
  scope.listen(emitter, 'hit', async () => Promise.reject('second'));
  scope.every(10, () => scope.after(0, async () => boom()) && rejects());
  scope.tween({ x: 9, duration: 500, onUpdate: rejects });
  scope.add(async () => Promise.reject('one'));
  scope.add(async () => Promise.reject('other'));
  for (let i = 0; i < 5; i++) await play(emitter.emit('hit') && 2);
  await settled(entity.destroy());
  expect(
    reported
      .splice(0)
      .map(({ message }) => message.replace(/ threw on .*:/, ':'))
      .sort(),
  ).toEqual([
    'Dead.scope clean-up: one',
    'Dead.scope clean-up: other',
    'Dead.scope.after: boom',
    'Dead.scope.every: boom',
    "Dead.scope.listen('hit'): first",
    "Dead.scope.listen('hit'): second",
    'Dead.scope.tween: boom',
  ]);
});

test("a query's listener, a rule's handler and a target's own update are each reported once", async () => {
  entities.query(Dead).onAdd(rejects);
  for (let i = 0; i < 2; i++) entities.add(scene.physics.add.image(0, 0, 'box'), [Dead]);
  await settled();
  takeReport('callback-failed', 'An onAdd listener of query(Dead)');
  const rule = entities.overlap(Dead, Dead, { stay: rejects });
  await play(6);
  rule.destroy();
  takeReport('callback-failed', 'The stay of the rule');
  entities.add({ update: rejects });
  await play(3);
  takeReport('hook-failed', 'The update of entity');
});

test("a prefab's async create is refused, and its async reset is reported once", async () => {
  const create = () => scene.add.image(0, 0, 'box');
  refusal(() => entities.spawn(prefab('late', { create: async () => create() })), 'spawn-failed', 'Promise');
  expect([entities.size, scene.children.length]).toEqual([0, 0]);
  const Shot = prefab('shot', { create, reset: rejects, pool: 1 });
  for (let i = 0; i < 3; i++) await play(entities.remove(entities.spawn(Shot)) && 1);
  takeReport('spawn-failed', 'The reset of the prefab "shot" threw');
});

test('a result that merely has a then is not waited for', async () => {
  const then = jest.fn();
  entities.add({}, [
    component('Lazy', { onBind: () => ({ then, catch: then }), update: () => ({ then, catch: then }) }),
  ]);
  await play(2);
  expect(then).not.toHaveBeenCalled();
});
