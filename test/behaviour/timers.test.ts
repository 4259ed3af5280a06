import { Component, timer } from '../../src';
import { startStage } from '../support/behaviour';
import { component } from '../support/components';
import { boom, refusal, takeReport, warnings } from '../support/reports';

let stage, entities, step, add, log;
beforeEach(async () => ({ entities, step, add, log } = stage = await startStage()));

const read = ({ isRunning, remaining, progress }) => [isRunning, Math.round(remaining), Number(progress.toFixed(6))];
const shield = (spec = {}, methods = {}) =>
  component(
    'Shield',
    {
      onBind() {
        this.life.start();
        this.scope.on(this.life, () => log.push('over'));
      },
      ...methods,
    },
    { state: { life: timer(100) }, ...spec },
  );
const withTimer = (...args) => component('Timed', {}, { state: { life: timer(...args) } });

test('it is stopped until started, counts scaled time, and tells its listeners once', () => {
  const Timed = withTimer(100);
  const [{ life, scope }, other] = [add(Timed), add(Timed)];
  scope.on(life, () => log.push(read(life)));
  step(20, 10);
  expect(read(life)).toEqual([false, 0, 0]);
  life.start();
  entities.timeScale = 0.5;
  step(5, 10);
  expect([read(life), read(other.life)]).toEqual([
    [true, 75, 0.25],
    [false, 0, 0],
  ]);
  step(50, 10);
  expect(log).toEqual([[false, 0, 1]]);
});

test('start restarts it, with the declared time unless given one, and stop tells nobody', () => {
  const { life, scope } = add(withTimer(100));
  scope.on(life, boom);
  life.start(40);
  step(1, 30);
  life.start();
  step(1, 30);
  expect(read(life)).toEqual([true, 70, 0.3]);
  life.stop();
  step(1, 500);
  expect(read(life)).toEqual([false, 0, 0]);
});

test('one declared with no time takes the last', () => {
  const { life } = add(withTimer());
  refusal(() => life.start(), 'invalid-argument', 'start needs a time', 'A timer of ');
  life.start(40);
  step(1, 50);
  life.start();
  expect(life.remaining).toBe(40);
});

test('one that repeats does not drift, and a listener can stop it', () => {
  const { life, scope } = add(withTimer(30, { repeat: true }));
  scope.on(life, () => log.push(0) === 12 && life.stop());
  life.start();
  step(2, 100);
  expect([log.length, read(life)[1]]).toEqual([6, 10]);
  step(1, 5000);
  expect([log.length, life.isRunning]).toEqual([12, false]);
});

test('one that its listener starts again with no time fires once a frame', () => {
  const { life, scope } = add(withTimer(0));
  scope.on(life, () => (log.push(0), life.start()));
  life.start();
  step(3);
  expect(log.length).toBe(3);
});

test('it waits while disabled, and stops when its component is removed', () => {
  const one = add(shield());
  step(1, 30);
  one.enabled = false;
  step(1, 500);
  expect(read(one.life)).toEqual([true, 70, 0.3]);
  one.enabled = true;
  step(1, 60);
  one.entity.removeComponent(one);
  one.life.start();
  step(1, 500);
  expect([log, one.life.isRunning]).toEqual([[], false]);
});

test("a pooled object's next life has a new one, and a listener that throws stops no other", () => {
  const Foe = stage.register('foe', [shield()], { pool: 1 });
  const foe = entities.spawn(Foe);
  step(1, 90);
  entities.remove(foe);
  step(1, 0);
  const { life, scope } = entities.spawn(Foe).getComponent('Shield');
  scope.on(life, boom);
  entities.scope.on(life, () => log.push('scene'));
  step(1, 90);
  expect(log).toEqual([]);
  step(1, 10);
  takeReport('hook-failed', 'boom');
  expect(log).toEqual(['over', 'scene']);
});

test('a scope does not pile up listeners to the timers of components that have ended', () => {
  const classes = [shield(), withTimer(1)];
  for (let i = 0; i < 100; i++) {
    const { life, entity } = add(classes[i % 2]);
    entities.scope.on(life, boom);
    entity.destroy();
  }
  expect(entities.scope.items().length).toBeLessThan(10);
});

test('looking for timers in the defaults runs no getter', () => {
  const size = {
    get width() {
      return log.push('read');
    },
  };
  Component.define('Lazy', { props: { size } });
  expect(log).toEqual([]);
});

describe('in a save', () => {
  const load = async (save, Shield) => {
    stage.restart();
    stage.register('hero', [Shield]);
    entities.restore(save);
    return entities.find(Shield);
  };
  const saveOf = (Shield, act) => {
    act(entities.spawn(stage.register('hero', [Shield])).getComponent(Shield));
    return stage.save();
  };

  test.each([
    ['running', ({ life }) => (life.start(200), step(1, 50)), [true, 150, 0.25], ['over']],
    ['stopped', ({ life }) => life.stop(), [false, 0, 0], []],
    ['run out', () => (step(1, 100), log.pop()), [false, 0, 1], []],
    ['disabled', (one) => (step(1, 40), (one.enabled = false)), [true, 60, 0.4], []],
  ])('one that was %s overrules the start in onBind', async (_, act, expected, heard) => {
    const Shield = shield();
    const save = saveOf(Shield, act);
    const { life } = await load(save, Shield);
    expect([read(life), stage.save()]).toEqual([expected, save]);
    step(1, 149);
    expect(log).toEqual([]);
    step(1, 1);
    expect(log).toEqual(heard);
  });

  test.each([
    ['data', ({ age }) => ({ life: { length: 100, remaining: 100 - age } })],
    [
      'a timer that it has started',
      ({ age }) => {
        const life = timer();
        life.start(100 - age);
        return { life };
      },
    ],
  ])('migrate can supply %s', async (_, migrate) => {
    const save = saveOf(component('Shield', {}, { state: { age: 0 } }), (old) => (old.age = 70));
    expect((await load(save, shield({ version: 1, migrate }))).life.remaining).toBe(30);
    refusal(() => timer(5).start(), 'invalid-argument');
  });

  test('migrate can read one, and move it', async () => {
    const save = saveOf(shield(), () => step(1, 25));
    const migrate = ({ life }) => ({ span: life, left: life.remaining });
    const Next = component('Shield', {}, { state: { span: timer(5), left: 0 }, version: 1, migrate });
    const { span, left } = await load(save, Next);
    expect([read(span), Math.round(left)]).toEqual([[true, 75, 0.25], 75]);
  });

  test('a field that has become a timer, or is none any more, gives a warning and keeps its default', async () => {
    const Plain = component('Shield', {}, { state: { life: 5 } });
    const save = saveOf(Plain, (old) => (old.life = 9));
    expect((await load(save, shield())).life.remaining).toBe(100);
    expect((await load(stage.save(), Plain)).life).toBe(5);
    expect(warnings.splice(0)).toEqual(Array(2).fill(expect.stringMatching(/Shield.life .*migrate/)));
  });

  test.each([{}, { onUnbind() {} }])('it goes on after a load that fails, with the hooks %o', (hooks) => {
    let fails = false;
    const Fragile = component('Fragile', { onBind: () => fails && boom((fails = false)) });
    const hero = entities.spawn(stage.register('hero', [shield({}, hooks), Fragile]));
    const save = stage.save();
    step(1, 60);
    fails = true;
    refusal(() => entities.restore(save), 'hook-failed');
    expect(read(hero.getComponent('Shield').life)).toEqual([true, 40, 0.6]);
    step(1, 40);
    expect(log).toEqual(['over']);
  });

  test('a load from its listener, of a save in which it is due, does not hang', () => {
    const Shield = shield({ state: { life: timer(0) } });
    const save = saveOf(Shield, () => {});
    entities.query(Shield).onAdd((_, one) => one.scope.on(one.life, () => entities.restore(save)));
    entities.restore(save);
    step(3);
    expect(log.length).toBe(3);
  });

  test('one that was replaced, or is kept elsewhere in state, is refused', () => {
    const Shield = shield({ state: { life: timer(1), other: null } });
    const one = entities.spawn(stage.register('hero', [Shield])).getComponent(Shield);
    one.other = [one.life];
    refusal(stage.save, 'unsaveable', 'other', 'timer');
    Object.assign(one, { other: null, life: timer(5) });
    refusal(stage.save, 'unsaveable', '"life"', 'start(ms)');
  });
});

test('a timer outside state is refused, with where to put it', () => {
  for (const spec of [
    { props: { life: timer(1) } },
    { state: { life: [timer(1)] } },
    { state: { life: { inner: new Map([[1, timer(1)]]) } } },
  ])
    refusal(() => Component.define('A', spec), 'invalid-spec', '"life"', 'directly in state');
  refusal(() => timer(1).start(), 'invalid-argument', "not in a component's state");
  refusal(() => add().scope.on(timer(1), boom), 'invalid-argument', 'directly in the spec');
  refusal(() => new (withTimer(1))().life.start(), 'component-unbound', 'onBind');
});

test('wrong times and options are refused', () => {
  for (const ms of [-1, NaN, Infinity, '5']) refusal(() => timer(ms), 'invalid-argument', 'a time in ms');
  refusal(() => timer(0, { repeat: true }), 'invalid-argument', 'above 0');
  refusal(() => timer(5, { repeats: true }), 'unknown-key', '"repeat"');
  refusal(() => timer(5, { repeat: 3 }), 'invalid-argument', 'true or false');
});
