import { EntityManager, signal, StateMachine, wait } from '../../src';
import { machine, startStage } from '../support/behaviour';
import { boom, refusal, takeReport } from '../support/reports';

const Ping = signal('Ping');
let stage, entities, step, add, log;
beforeEach(async () => ({ entities, step, add, log } = stage = await startStage()));

/** A state that logs its entry and its exit, and may do more on either. */
const logged = (name, onEnter, onExit) =>
  function (scope) {
    log.push(`+${name}`);
    scope.add(() => (log.push(`-${name}`), onExit?.(this)));
    return onEnter?.call(this, scope, this);
  };
const abc = (states = {}, methods, spec) =>
  machine('Abc', { a: logged('a'), b: logged('b'), c: logged('c'), ...states }, methods, spec);
/** A machine that has entered its first state, with an empty log. */
function started(cls = abc()) {
  const one = add(cls);
  step();
  log.length = 0;
  return one;
}

describe('the first state', () => {
  test('is entered just before start, and ticks in that frame', () => {
    const one = add(
      abc({ a: logged('a', (scope) => scope.tick(() => log.push('tick'))) }, { start: () => log.push('start') }),
    );
    expect([log, one.current, one.timeInState]).toEqual([[], 'a', 0]);
    step();
    expect(log).toEqual(['+a', 'start', 'tick']);
  });

  test('can be picked with go until then', () => {
    const one = add(abc({}, { canGo: () => false }));
    expect([one.go('b'), one.go('b'), one.go('c'), one.current]).toEqual([true, false, true, 'c']);
    step();
    expect([log, one.previous]).toEqual([['+c'], undefined]);
  });

  test('keeps start from running if it ends the component, or throws', () => {
    const start = () => log.push('start');
    add(abc({ a: logged('a', (_, self) => self.entity.destroy()) }, { start }));
    const broken = add(abc({ a: boom }, { start }));
    step();
    takeReport('hook-failed', 'Abc.a threw');
    expect(log).toEqual(['+a', '-a']);
    broken.enabled = true;
    step();
    expect(log).toEqual(['+a', '-a', 'start']);
  });
});

test('a change is the guard, the exit, the new name and the entry', () => {
  const see = (self) => log.push(self.current);
  const one = started(
    abc(
      { a: logged('a', undefined, see), b: logged('b', (_, self) => see(self)) },
      { canGo: (to) => log.push(`${to}?`) },
    ),
  );
  expect(one.go('b')).toBe(true);
  expect(log).toEqual(['b?', '-a', 'a', '+b', 'b']);
  expect([one.previous, one.is('a', 'b'), one.is('a', 'c'), one.reentered]).toEqual(['a', true, false, false]);
});

test('go returns false if the guard refuses, or for the same state without again', () => {
  const one = started(abc({}, { canGo: (to) => to !== 'c' }));
  expect([one.go('c'), one.go('a'), log]).toEqual([false, false, []]);
  expect([one.go('a', { again: true }), log, one.previous]).toEqual([true, ['-a', '+a'], 'a']);
});

test('all that a state starts ends on exit', () => {
  const Box = stage.register('box', []);
  const one = started(
    abc({
      a(scope) {
        const late = () => log.push('late');
        scope.after(100, late);
        scope.every(100, late);
        scope.tick(late);
        scope.watch(Math.random, late);
        scope.on(Ping, late);
        scope.listen(this.entity, 'ping', late);
        scope.tween({ x: 100, delay: 100 });
        scope.spawn(Box);
        scope.run(function* () {
          late(yield* wait.ms(100));
        });
      },
    }),
  );
  one.go('b');
  Ping.emit(one.entity);
  one.entity.emit('ping');
  step(30);
  expect([log, one.entity.x, entities.size]).toEqual([['+b'], 0, 1]);
});

test('timeInState counts scaled time from the entry, and not while disabled', () => {
  const one = started();
  entities.timeScale = 2;
  step(2, 10);
  one.enabled = false;
  step(5, 10);
  one.enabled = true;
  step(1, 10);
  expect(one.timeInState).toBeCloseTo(60);
  one.go('b');
  expect(one.timeInState).toBe(0);
});

test('machines tick in the order bound, whatever their changes, and once a frame', () => {
  const ticking = function (scope) {
    scope.tick(() => (log.push(entities.getId(this.entity)), this.go(this.is('a') ? 'b' : 'a')));
  };
  const Abc = abc({ a: ticking, b: ticking, c() {} });
  const [first] = [add(Abc), add(Abc), add(Abc)];
  first.go('c');
  step();
  first.go('a');
  log.length = 0;
  step(2);
  expect(log).toEqual([1, 2, 3, 1, 2, 3]);
});

describe('changes never nest', () => {
  test('a go in an entry or an exit waits until that change is over', () => {
    const one = started(
      abc({
        a: logged('a', undefined, (self) => log.push(self.go('b'), self.go('c'))),
        c: logged('c', (_, self) => log.push(self.go('d'), 'entered')),
        d: logged('d'),
      }),
    );
    one.go('b');
    expect(log).toEqual(['-a', false, true, '+b', '-b', '+c', true, 'entered', '-c', '+d']);
  });

  test.each([
    ['waits', () => wait.until(() => true)],
    ['returns', undefined],
  ])("a go in the state's routine waits until that %s, and its finally comes first", (_, next) => {
    const one = started(
      abc({
        *a() {
          try {
            yield* wait.signal(Ping);
            this.go('b');
            log.push(this.current);
            if (next) log.push(yield* next(), 'too far');
          } finally {
            log.push('finally');
          }
        },
      }),
    );
    Ping.emit(one.entity);
    expect(log).toEqual(['a', 'finally', '+b']);
  });

  test('so does one in the finally of a routine that is cancelled', () => {
    let cancel;
    function* steps() {
      try {
        yield* wait.ms(100);
      } finally {
        log.push(this.go('b'));
      }
    }
    started(abc({ a: (scope) => void (cancel = scope.run(steps)) }));
    cancel();
    expect(log).toEqual([true, '+b']);
  });

  test('a guard may enable its own machine', () => {
    const one = started(abc({}, { canGo: () => (one.enabled = true) }));
    one.enabled = false;
    expect([one.go('b'), one.current]).toEqual([true, 'b']);
  });

  test('the guard is asked again when a waiting change has its turn, and the routine goes on if it refuses', () => {
    const one = started(
      abc(
        {
          *a() {
            yield* wait.signal(Ping);
            this.go('b');
            this.isLocked = true;
            yield* wait.until(() => true);
            log.push('on');
          },
        },
        {
          canGo() {
            return !this.isLocked;
          },
        },
      ),
    );
    Ping.emit(one.entity);
    expect([log, one.current]).toEqual([['on'], 'a']);
  });

  test('a go on a disabled machine waits until it is enabled, and a final state stays final', () => {
    const one = started(
      abc(
        {},
        {
          canGo() {
            return !this.is('c');
          },
          onEnable: () => log.push('enabled'),
        },
      ),
    );
    one.enabled = false;
    for (let i = 0; i < 500; i++) one.go(i % 2 ? 'b' : 'c');
    step(3);
    expect([log, one.current]).toEqual([[], 'a']);
    one.enabled = true;
    expect(log).toEqual(['enabled', '-a', '+c']);
  });

  test.each([
    ['methods', (to) => logged(to, (_, self) => self.go(to))],
    [
      'routines',
      (to) =>
        function* () {
          this.go(to);
          yield* wait.frame();
          log.push('on');
        },
    ],
  ])('a chain of %s without end gives one error, and leaves it in a state that works', (_, sendTo) => {
    const one = started(abc({ b: sendTo('c'), c: sendTo('b') }));
    one.go('b');
    takeReport('limit-exceeded', 'Abc', 'circle');
    expect([one.is('b', 'c'), one.enabled, one.go('a'), log.at(-1)]).toEqual([true, true, true, '+a']);
  });

  test('so does a routine that asks without end for a change that the guard takes back', () => {
    let isAllowed = false;
    function* b() {
      for (;;) yield* wait.until(() => (this.go('c'), true));
    }
    started(abc({ b }, { canGo: (to) => to === 'b' || (isAllowed = !isAllowed) })).go('b');
    takeReport('limit-exceeded');
  });

  test('so do machines that drive each other', () => {
    const Echo = machine('Echo', {
      a() {},
      b() {
        for (const other of entities.query(Echo)) other.getComponent(Echo).go('b', { again: true });
      },
    });
    const all = Array.from({ length: 12 }, () => add(Echo));
    step();
    all[0].go('b');
    takeReport('limit-exceeded');
  });
});

describe('at the end', () => {
  test.each([
    ['removeComponent', (one) => one.entity.removeComponent(one)],
    ['destroy', (one) => one.entity.destroy()],
    ['a restart', () => stage.restart()],
  ])('by %s the state ends before the hooks, and no go works any more', (_, end) => {
    const hooks = {
      onDisable: () => log.push('onDisable'),
      onUnbind() {
        log.push(this.go('c'));
      },
    };
    const one = started(abc({ a: logged('a', undefined, (self) => log.push(self.go('b'))) }, hooks));
    end(one);
    expect([log, one.go('b'), one.current]).toEqual([['-a', false, 'onDisable', false], false, 'a']);
  });

  test('an exit that removes the component enters nothing, and an entity removed in an entry lasts to its end', () => {
    const one = started(abc({ a: logged('a', undefined, (self) => self.entity.removeComponent(self)) }));
    one.go('b');
    expect(log.splice(0)).toEqual(['-a']);
    const other = started(abc({ b: logged('b', (_, { entity }) => (entity.destroy(), log.push(entity.body.enable))) }));
    other.go('b');
    expect([log, other.entity.scene]).toEqual([['-a', '+b', true, '-b'], undefined]);
  });

  test("a pooled object's next life begins in the first state", () => {
    const Foe = stage.register('foe', [abc({}, {}, { exports: ['go', 'is'] })], { pool: 1 });
    const foe = entities.spawn(Foe);
    step();
    foe.go('b');
    entities.remove(foe);
    step();
    expect([entities.spawn(Foe) === foe, foe.is('a')]).toEqual([true, true]);
    step();
    expect(log).toEqual(['+a', '-a', '+b', '-b', '+a']);
  });
});

describe('errors', () => {
  test.each([
    ['at once', () => boom()],
    [
      'after a wait',
      function* () {
        boom(yield* wait.frame());
      },
    ],
  ])('a state that throws %s disables the machine, in that state', (_, fail) => {
    const one = started(abc({ b: logged('b', fail) }));
    expect(one.go('b')).toBe(true);
    step();
    takeReport('hook-failed', 'Abc.b threw', 'boom');
    expect([one.enabled, one.current]).toEqual([false, 'b']);
    one.enabled = true;
    one.go('c');
    expect(log).toEqual(['-a', '+b', '-b', '+c']);
  });

  test('an exit that throws does not stop the change, and a guard that throws changes nothing', () => {
    const one = started(abc({ a: logged('a', undefined, boom) }, { canGo: (to) => to !== 'c' || boom() }));
    expect(() => one.go('c')).toThrow('boom');
    one.go('b');
    takeReport('hook-failed', 'clean-up');
    expect(log).toEqual(['-a', '+b']);
  });

  test('an unknown state is refused with the nearest', () => {
    const one = started(machine('Guard', { patrol() {}, chase() {} }));
    refusal(() => one.go('chsae'), 'unknown-state', 'Guard', 'Did you mean "chase"?');
    refusal(() => one.is('patrol', 'rage'), 'unknown-state', 'patrol, chase');
    refusal(() => one.go('chase', { agian: true }), 'unknown-key', '"again"');
    expect(one.current).toBe('patrol');
  });

  test('a wrong spec or class is refused', () => {
    const define = (spec) => () => StateMachine.define('Bad', spec);
    for (const name of ['start', 'update', 'go', 'current', 'scope', 'constructor'])
      refusal(define({ states: [name] }), 'invalid-spec', `"${name}"`, 'Choose another');
    refusal(define({ states: 'a' }), 'invalid-spec', 'a list');
    refusal(define({ states: [1] }), 'invalid-spec', 'method names');
    refusal(define({ states: ['a'], state: { a: 1 } }), 'invalid-spec', 'one of its states');
    refusal(define({ states: ['a'], props: { previous: 1 } }), 'invalid-spec', 'member of StateMachine');
    refusal(define(5), 'invalid-spec', 'an object');
    refusal(() => add(define({ states: ['a'] })()), 'invalid-spec', '"a" but no such method');
    refusal(() => add(define({})()), 'invalid-spec', 'has no states');
    refusal(() => add(machine('Late', { async *a() {} })), 'invalid-spec', 'Late.a', 'async');
    class Hiding extends abc() {
      current = 'b';
    }
    refusal(() => add(Hiding), 'invalid-spec', 'field "current"');
  });
});

test('a subclass adds states and overrides methods, and leaves its parent as it was', () => {
  const Abc = abc();
  class Boss extends Abc.define('Boss', { states: ['d', 'a'] }) {
    a(scope) {
      super.a(scope);
      log.push('boss');
    }
    d() {}
  }
  const [boss, plain] = [add(Boss), add(Abc)];
  step();
  expect([[...log], boss.go('d'), entities.query(StateMachine).size]).toEqual([['+a', 'boss', '+a'], true, 2]);
  refusal(() => plain.go('d'), 'unknown-state');
});

test('it runs without Phaser', () => {
  const manager = new EntityManager();
  manager.add({}, [abc({ a: (scope) => scope.after(10, () => manager.find('Abc').go('b')) })]);
  for (let i = 0; i < 2; i++) manager.update(0, 10);
  expect(log).toEqual(['+b']);
});
