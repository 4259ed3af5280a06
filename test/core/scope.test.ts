import fc from 'fast-check';
import { EventEmitter } from 'node:events';
import { EntityManager, GameObject } from '../../src/core';
import { Dead } from '../support/components';
import { boom, refusal, takeReport } from '../support/reports';

let entities, entity, owner, scope, log;
beforeEach(() => {
  entities = new EntityManager();
  entity = entities.add({}, [Dead]);
  ({ scope } = owner = entity.getComponent(Dead));
  log = [];
});
const pass = (ms) => entities.update(0, ms);

test('listens to emitters and event targets as the component, until it ends', () => {
  const [emitter, target] = [new EventEmitter(), new EventTarget()];
  scope.listen(emitter, 'hit', function (n) {
    log.push(this === owner, n);
  });
  scope.listen(target, 'hit', (event) => log.push(event.type));
  const emit = () => (emitter.emit('hit', 1), target.dispatchEvent(new Event('hit')));
  emit();
  owner.enabled = false;
  emit();
  owner.enabled = true;
  entities.remove(entity);
  emit();
  expect([log, emitter.listenerCount('hit')]).toEqual([[true, 1, 'hit'], 0]);
});

test('every does not drift, on scaled time', () => {
  scope.every(100, () => log.push(1));
  entities.timeScale = 2;
  for (let i = 0; i < 144 * 30; i++) pass(1000 / 144);
  expect(log).toHaveLength(600);
  pass(125);
  expect(log).toHaveLength(602);
});

test('timers wait while the component is disabled', () => {
  scope.after(100, () => log.push('done'));
  pass(60);
  owner.enabled = false;
  pass(1000);
  owner.enabled = true;
  pass(39);
  expect(log).toEqual([]);
  pass(1);
  pass(1000);
  expect(log).toEqual(['done']);
});

test('a timer of an object with no manager starts when it gets one', () => {
  const target = GameObject.extend({});
  target.addComponent(Dead).scope.after(10, () => log.push('done'));
  pass(100);
  entities.add(target);
  pass(9);
  expect(log).toEqual([]);
  pass(1);
  expect(log).toEqual(['done']);
});

test('a timer made by a timer waits for the next frame', () => {
  const again = () => log.push(scope.after(0, again));
  scope.after(0, again);
  pass(10);
  pass(10);
  expect(log).toHaveLength(2);
});

test('any timers fire by time, then as made, less the cancelled', () => {
  const timers = fc.array(fc.record({ ms: fc.nat(20), isCancelled: fc.boolean() }), { maxLength: 60, size: 'max' });
  const check = (list) => {
    const fired = [];
    list
      .map((timer) => scope.after(timer.ms, () => fired.push(list.indexOf(timer))))
      .forEach((cancel, i) => list[i].isCancelled && cancel());
    for (let i = 0; i < 3; i++) pass(7);
    expect(fired).toEqual([...list.keys()].filter((i) => !list[i].isCancelled).sort((a, b) => list[a].ms - list[b].ms));
  };
  fc.assert(fc.property(timers, check), { seed: 7 });
});

test('everything ends last first, once, and an error stops nothing', () => {
  scope.add(() => log.push('first'));
  scope.add(boom);
  scope.add({ destroy: () => log.push('last') });
  const cancel = scope.add(() => log.push('early'));
  cancel();
  cancel();
  entity.removeComponent(Dead);
  takeReport('hook-failed', 'Dead.scope clean-up');
  expect(log).toEqual(['early', 'last', 'first']);
});

test('an ended scope cleans up at once and starts nothing', () => {
  entities.remove(entity);
  const emitter = new EventEmitter();
  owner.scope.add(() => log.push('now'));
  owner.scope.after(0, boom);
  owner.scope.listen(emitter, 'hit', boom);
  pass(10);
  expect([log, emitter.listenerCount('hit')]).toEqual([['now'], 0]);
});

test('a timer or listener that throws is reported, and the frame goes on', () => {
  const emitter = new EventEmitter();
  scope.after(1, boom);
  scope.after(2, () => emitter.emit('hit'));
  scope.listen(emitter, 'hit', boom);
  pass(5);
  takeReport('hook-failed', 'Dead.scope.after', 'entity #1');
  takeReport('hook-failed', "scope.listen('hit')");
});

test('refuses bad arguments', () => {
  for (const call of [
    () => scope.every(0, boom),
    () => scope.after(NaN, boom),
    () => scope.after(1),
    () => scope.listen(null, 'a', boom),
    () => scope.add({}),
  ]) {
    refusal(call, 'invalid-argument');
  }
  refusal(() => scope.tween({}), 'no-scene');
});
