import { EntityManager } from '../../src/core';
import { component, logging } from '../support/components';
import { boom, takeReport } from '../support/reports';

let entities, log;
beforeEach(() => {
  entities = new EntityManager();
  log = [];
});
const frame = (delta = 10) => (entities.update(5, delta), entities.postUpdate(5, delta));
const ticking = (name, then, spec) =>
  component(
    name,
    {
      update() {
        log.push(name + this.entity.n);
        then?.(this.entity);
      },
    },
    spec,
  );

test('the phases run timers, starts, fixed steps, own updates, updates, then post updates', () => {
  const A = logging(
    'A',
    log,
    ['onBind', 'start', 'fixedUpdate', 'update', 'postUpdate'],
    {},
    {
      onBind() {
        this.scope.after(1, () => log.push('timer'));
      },
    },
  );
  entities.add({ update: () => log.push('own') }, [A]);
  frame(17);
  expect(log).toEqual(['A.onBind', 'timer', 'A.start', 'A.fixedUpdate', 'own', 'A.update', 'A.postUpdate']);
});

test('components tick by order, then by class first bound, then as bound', () => {
  const [A, B, Early] = [ticking('A'), ticking('B'), ticking('Early', undefined, { order: -1 })];
  const first = entities.add({ n: 1 }, [B]);
  entities.add({ n: 2 }, [A, B, Early]);
  first.addComponent(A);
  first.getComponent(B).enabled = false;
  first.getComponent(B).enabled = true;
  frame();
  expect(log).toEqual(['Early2', 'B1', 'B2', 'A2', 'A1']);
});

test('more classes than there are loops all tick', () => {
  entities.add(
    { n: '' },
    Array.from({ length: 150 }, (_, i) => ticking(`${i}`)),
  );
  frame();
  expect(log.map(Number)).toEqual([...Array(150).keys()]);
});

test('an entity removed during update does not make the next miss its frame', () => {
  const A = ticking(
    'A',
    (entity) => entity.n % 2 === 0 && entities.remove(entity) && entities.remove(entities.getById(4)),
  );
  for (let n = 0; n < 6; n++) entities.add({ n }, [A]);
  frame();
  expect(log).toEqual(['A0', 'A1', 'A2', 'A4', 'A5']);
});

test('what is added during a phase waits for the next', () => {
  const Late = logging('Late', log, ['start', 'update', 'postUpdate']);
  const Plain = logging('Plain', log, ['fixedUpdate', 'update']);
  entities
    .add({}, [Plain])
    .getComponent(Plain)
    .scope.after(0, () => entities.add({ update: () => log.push('own') }, [Late, Plain]));
  frame(17);
  expect(log).toEqual(['Plain.fixedUpdate', 'Plain.update', 'Late.start', 'Late.postUpdate']);
});

test('an inactive target neither starts nor ticks', () => {
  const entity = entities.add({ active: false, update: () => log.push('own') }, [
    logging('A', log, ['start', 'update']),
  ]);
  frame();
  expect(log).toEqual([]);
  entity.active = true;
  frame();
  expect(log).toEqual(['A.start', 'own', 'A.update']);
});

test('timeScale scales delta, and the update option turns an own update off', () => {
  const [update, postUpdate, own] = [jest.fn(), jest.fn(), jest.fn()];
  entities.add({ update: own }, [component('A', { update, postUpdate })]);
  entities.add({ update: boom }, [], { update: false });
  entities.timeScale = 0.5;
  frame(10);
  for (const hook of [update, postUpdate, own]) expect(hook.mock.calls).toEqual([[5, 5]]);
});

test('fixed steps follow scaled time, at most five a frame', () => {
  const fixedUpdate = jest.fn();
  entities.add({}, [component('A', { fixedUpdate })]);
  for (let i = 0; i < 144; i++) frame(1000 / 144);
  expect(fixedUpdate.mock.calls).toEqual(Array(60).fill([1000 / 60]));
  entities.fixedStep = 10;
  entities.timeScale = 2;
  frame(500);
  frame(4);
  expect(fixedUpdate).toHaveBeenCalledTimes(65);
});

test.each(['start', 'fixedUpdate', 'update', 'postUpdate'])(
  'a %s that throws is reported and disabled, and the frame goes on',
  (hook) => {
    const A = component('A', {
      [hook]() {
        log.push(this.entity.name);
        if (this.entity.name === 'b') boom();
      },
    });
    const all = ['a', 'b', 'c'].map((name) => entities.add({ name }, [A]));
    frame(17);
    expect(takeReport('hook-failed', `A.${hook}`, '"b"').cause.message).toBe('boom');
    expect(log).toEqual(['a', 'b', 'c']);
    expect(all.map((entity) => entity.getComponent(A).enabled)).toEqual([true, false, true]);
  },
);

test('a tick that removes its entity and then throws is still named', () => {
  entities.add({ name: 'b', n: 0 }, [ticking('A', (entity) => entities.remove(entity) && boom())]);
  frame();
  takeReport('hook-failed', 'A.update', '"b"');
});

test('an own update that throws is reported once', () => {
  entities.add({ update: boom });
  frame();
  frame();
  takeReport('hook-failed', 'update of entity #1');
});
