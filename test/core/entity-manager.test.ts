import fc from 'fast-check';
import { EntityManager, GameObject } from '../../src/core';
import { component, Health, logging } from '../support/components';
import { survivors } from '../support/garbage';
import { runScript, scripts } from '../support/life-cycle-model';
import { boom, refusal, takeReport } from '../support/reports';

let entities, log;
beforeEach(() => {
  entities = new EntityManager();
  log = [];
});
const numbers = (list) => [...list].map(({ n }) => n);
const make = (count, components) => Array.from({ length: count }, (_, n) => entities.add({ n }, components));

test('keeps the order added, with stable and runtime ids', () => {
  const [a, b, c] = make(3);
  const ids = [a, b, c].map((entity) => entities.getId(entity));
  entities.add(a, [Health]);
  entities.remove(b);
  const d = entities.add({ n: 3 });
  expect([numbers(entities), entities.size]).toEqual([[0, 2, 3], 3]);
  expect([a, b, c, d].map((entity) => entities.getRuntimeId(entity))).toEqual([1, undefined, 2, 3]);
  expect([0, 2, 4, 1.5].map((n) => entities.getByRuntimeId(n))).toEqual([undefined, c, undefined, undefined]);
  expect(ids.map((id) => entities.getById(id))).toEqual([a, undefined, c]);
  expect(ids).not.toContain(entities.getId(d));
});

test('removing an entity twice removes no other', () => {
  const [a] = make(3);
  expect([a, a, {}, null, 5, new EntityManager().add({})].map((value) => entities.remove(value))).toEqual([
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
  expect(numbers(entities)).toEqual([1, 2]);
});

test('removing all n entities takes about n steps, by runtime id too', () => {
  // Every step of the ordered list reads one of its arrays, so a counting array measures it without a clock.
  const { worldOf } = jest.requireActual('../../src/core/entity-manager');
  const stepsFor = (count) => {
    entities = new EntityManager();
    make(count, [Health]);
    let steps = 0;
    const { list } = worldOf(entities).entityList;
    list.keys = new Proxy(list.keys, { get: (keys, index) => (steps++, keys[index]) });
    while (entities.size > 0) entities.remove(entities.getByRuntimeId(Math.ceil(entities.size / 2)));
    return steps;
  };
  expect(stepsFor(4000) / stepsFor(400)).toBeLessThan(12);
  expect(stepsFor(400)).toBeGreaterThan(400);
});

test('remove unbinds, then destroys once, unless told not to', () => {
  const A = logging(
    'A',
    log,
    ['onUnbind'],
    {},
    {
      onUnbind() {
        log.push(entities.remove(this.entity), entities.getId(this.entity));
      },
    },
  );
  const make = () =>
    entities.add(
      {
        destroy() {
          log.push('destroy');
          this.destroy();
        },
      },
      [A],
    );
  const [removed, destroyed, kept] = [make(), make(), make()];
  entities.remove(removed);
  destroyed.destroy();
  entities.remove(kept, { destroy: false });
  expect(log).toEqual(['A.onUnbind', false, 1, 'destroy', 'A.onUnbind', false, 2, 'destroy', 'A.onUnbind', false, 3]);
  refusal(() => entities.add(removed), 'destroyed-target');
  refusal(() => destroyed.addComponent(Health), 'destroyed-target');
  expect(new EntityManager().add(kept, [Health]).isDead()).toBe(false);
});

test('remove calls a destroy that the game has wrapped since', () => {
  const entity = entities.add({ destroy: () => log.push('own') });
  const spy = jest.spyOn(entity, 'destroy');
  entities.remove(entity);
  expect([spy.mock.calls, log]).toEqual([[[]], ['own']]);
});

test('refuses bad arguments', () => {
  refusal(() => entities.add(new EntityManager().add({ name: 'hero' })), 'foreign-entity', '"hero"');
  refusal(() => entities.add({}, Health), 'invalid-argument', 'in a list');
  refusal(() => entities.add({}, [], { updat: true }), 'unknown-key', '"update"');
  refusal(() => entities.remove(entities.add({}), { destory: false }), 'unknown-key', '"destroy"');
  refusal(() => entities.update(16), 'invalid-argument', 'delta');
  refusal(() => (entities.timeScale = -1), 'invalid-argument');
  refusal(() => (entities.fixedStep = 0), 'invalid-argument');
  refusal(() => (entities.onError = null), 'invalid-argument');
});

test('an extended object ticks once it is added', () => {
  const target = GameObject.extend({});
  target.addComponent(logging('A', log, ['start', 'update']));
  entities.update(0, 1);
  expect(log).toEqual([]);
  entities.add(target);
  entities.update(0, 1);
  expect([log, entities.query('A').size]).toEqual([['A.start', 'A.update'], 1]);
});

test('clear ends what onUnbind spawns, and stops an endless chain', () => {
  const Phoenix = component('Phoenix', { onUnbind: () => entities.add({}, [Phoenix]) });
  entities.add({}, [Phoenix]);
  entities.clear();
  expect(takeReport('hook-failed').cause.code).toBe('limit-exceeded');
  expect(entities.size).toBe(0);
  expect(entities.has(entities.add({}))).toBe(true);
});

test('an onUnbind that throws does not stop the teardown, nor does an onError that throws', () => {
  const entity = entities.add({ destroy: () => log.push('destroy') }, [
    logging('A', log, ['onUnbind']),
    component('Bad', { onUnbind: boom }),
  ]);
  entities.onError = (error) => {
    throw error;
  };
  entities.remove(entity);
  takeReport('hook-failed', 'Bad.onUnbind', 'entity #1');
  expect(log).toEqual(['A.onUnbind', 'destroy']);
});

test('without reportError, the default handler uses console.error', () => {
  globalThis.reportError = undefined;
  const spy = jest.spyOn(console, 'error').mockImplementation(() => {});
  entities.remove(entities.add({}, [component('Bad', { onUnbind: boom })]));
  expect(spy.mock.calls).toEqual([[expect.objectContaining({ code: 'hook-failed' })]]);
  spy.mockRestore();
});

test('what is created and destroyed within one tick never ticks, and nothing keeps it', async () => {
  const Brief = logging('Brief', log, ['start', 'update', 'postUpdate']);
  const references = [];
  entities.query(Brief).onAdd(() => {});
  entities.add({
    update() {
      const entity = entities.add({}, [Brief]);
      entity.getComponent(Brief).scope.after(1000, () => {});
      references.push(new WeakRef(entity));
      entities.remove(entity);
    },
  });
  entities.update(0, 1);
  entities.postUpdate(0, 1);
  expect([log, references.length, await survivors(references)]).toEqual([[], 1, 0]);
});

test('random changes from anywhere agree with a plain model', () => {
  const totals = { ticks: 0, nested: 0 };
  const run = (script) => {
    const manager = new EntityManager();
    const counts = runScript(script, {
      entities: manager,
      create: (_, components) => manager.add({ destroy() {} }, components),
      frame() {
        manager.update(0, 16);
        manager.postUpdate(0, 16);
      },
      end: () => manager.clear(),
    });
    for (const key in totals) totals[key] += counts[key];
  };
  fc.assert(fc.property(scripts, run), { seed: 20261, numRuns: 3000 });
  expect(Math.min(totals.ticks, totals.nested)).toBeGreaterThan(10_000);
});

test('clear stops a chain that doubles', () => {
  const Hydra = component('Hydra', { onUnbind: () => [1, 2].forEach(() => entities.add({}, [Hydra])) });
  entities.onError = ({ cause }) => log.push(cause.code);
  entities.add({}, [Hydra]);
  entities.clear();
  expect([entities.size, [...new Set(log)]]).toEqual([0, ['limit-exceeded']]);
});
