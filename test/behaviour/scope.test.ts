import { Component, EntityManager, signal, wait } from '../../src';
import { startStage } from '../support/behaviour';
import { component, Health, logging } from '../support/components';
import { boom, refusal, takeReport, warnings } from '../support/reports';

let stage, scene, entities, step, add, log;
beforeEach(async () => ({ scene, entities, step, add, log } = stage = await startStage()));

describe('tick', () => {
  test("runs each frame with scaled time and the component as this, in its class's place", () => {
    const one = add(logging('Middle', log, ['update'], { order: 1 }));
    add(logging('Last', log, ['update'], { order: 2 }));
    add(logging('First', log, ['update']));
    entities.scope.tick(() => log.push('scene'));
    entities.timeScale = 0.5;
    one.scope.tick(function (_, delta) {
      log.push([this === one, delta]);
    });
    step(1, 20);
    expect(log).toEqual(['First.update', 'Middle.update', [true, 10], 'Last.update', 'scene']);
  });

  test('waits for start, while disabled and while the entity is not active, and ends with its scope', () => {
    const one = add(component('Late', { start: () => log.push('start') }));
    one.scope.tick(() => log.push('tick'));
    step();
    for (const pause of [(on) => (one.enabled = on), (on) => one.entity.setActive(on)]) {
      pause(false);
      step();
      pause(true);
      step();
    }
    one.entity.removeComponent(one);
    step();
    expect(log).toEqual(['start', 'tick', 'tick', 'tick']);
  });

  test('one from start runs in that frame, and one from a tick in the next', () => {
    add(
      component('Eager', {
        start() {
          const cancel = this.scope.tick(() => {
            log.push('first');
            cancel();
            this.scope.tick(() => log.push('second'));
          });
        },
      }),
    );
    step();
    expect(log).toEqual(['first']);
    step();
    expect(log).toEqual(['first', 'second']);
  });

  test('one of a component that is added in a frame waits for the next, as update does', () => {
    const Ticking = component('Ticking', {
      onBind() {
        this.scope.tick(() => log.push('tick'));
      },
    });
    entities.scope.after(0, () => add(Ticking));
    step(2);
    expect(log).toEqual(['tick']);
  });

  test.each([0, 1])('one that throws ends, with %i others beside it', (others) => {
    const one = add();
    one.scope.tick(boom);
    if (others) one.scope.tick(() => log.push('tick'));
    step(2);
    takeReport('hook-failed', 'Holder.scope.tick threw', 'boom');
    expect([one.enabled, log.length]).toEqual([true, 2 * others]);
  });

  test('one that ends its component keeps the others from running', () => {
    const one = add();
    one.scope.tick(() => one.entity.destroy());
    one.scope.tick(() => log.push('late'));
    step(2);
    expect([log, entities.size]).toEqual([[], 0]);
  });

  test('begins once an extended object joins a manager', () => {
    const manager = new EntityManager();
    const Ticking = component('Ticking', {
      onBind() {
        this.scope.tick(() => log.push('tick'));
      },
    });
    const object = manager.add({});
    manager.remove(object, { destroy: false });
    object.addComponent(Ticking);
    manager.update(0, 1);
    manager.add(object);
    manager.update(0, 1);
    expect(log).toEqual(['tick']);
  });
});

describe('watch', () => {
  test('tells of the first value in the post phase, and then of each other one', () => {
    let value;
    scene.events.on('update', () => log.push('update'));
    add().scope.watch(
      () => value,
      (...args) => log.push(args),
    );
    expect(log).toEqual([]);
    for (const next of [undefined, undefined, NaN, NaN, 2]) {
      value = next;
      step();
    }
    expect(log.slice(0, 2)).toEqual(['update', [undefined, undefined]]);
    expect(log.filter(Array.isArray).slice(1)).toEqual([
      [NaN, undefined],
      [2, NaN],
    ]);
  });

  test('tells of a change made while it was disabled once it is enabled', () => {
    const one = add(Health);
    one.scope.watch(
      () => one.hp,
      (hp) => log.push(hp),
    );
    step();
    one.enabled = false;
    one.hp = 5;
    step();
    expect(log).toEqual([100]);
    one.enabled = true;
    step();
    expect(log).toEqual([100, 5]);
  });

  test('ends if either function throws', () => {
    add().scope.watch(boom, () => {});
    add().scope.watch(() => Math.random(), boom);
    step(3);
    takeReport('hook-failed', 'scope.watch', 'boom');
    takeReport('hook-failed', 'scope.watch', 'boom');
  });

  test('follows another scene through a pause, a load and a restart', () => {
    const hud = stage.game.scene.add('hud', {}, true);
    hud.entities.scope.watch(
      () => entities.find(Health)?.hp,
      (hp) => log.push(hp),
    );
    const hero = entities.spawn(stage.register('hero', [Health]));
    const save = stage.save();
    scene.sys.pause();
    hero.damage(1);
    step();
    entities.restore(save);
    step();
    stage.restart();
    expect(log).toEqual([99, 100, undefined]);
  });
});

describe('spawn', () => {
  test('gives an entity that goes back to its pool with the scope, and is never saved', () => {
    const Box = stage.register('box', [Health], { pool: 2 });
    const one = add();
    const box = one.scope.spawn(Box, 3, 4, [Health.with({ max: 7 })]);
    expect([box.x, box.y, box.getComponent(Health).hp, entities.snapshot().entities]).toEqual([3, 4, 7, []]);
    one.entity.destroy();
    step();
    expect([entities.size, entities.spawn(Box) === box, entities.snapshot().entities.length]).toEqual([0, true, 1]);
  });

  test("leaves the object's next life alone", () => {
    const Box = stage.register('box', [], { pool: 2 });
    const one = add();
    const box = one.scope.spawn(Box);
    entities.remove(box);
    step();
    expect(entities.spawn(Box)).toBe(box);
    one.entity.destroy();
    expect(entities.has(box)).toBe(true);
  });

  test('from onBind needs no check in a load, and is not doubled by one that works or one that fails', () => {
    const Box = stage.register('box', [Health]);
    let fails = false;
    const Sword = component('Sword', {
      onBind() {
        this.scope.spawn(Box);
        if (fails) boom((fails = false));
      },
    });
    entities.spawn(stage.register('knight', [Sword]));
    entities.restore(stage.save());
    expect(entities.query(Health).size).toBe(1);
    fails = true;
    refusal(() => entities.restore(stage.save()), 'hook-failed');
    expect([entities.query(Health).size, entities.size]).toEqual([1, 2]);
  });

  test('on an ended scope leaves nothing, and without Phaser says so', () => {
    const one = add();
    one.entity.destroy();
    one.scope.spawn(stage.register('box', []));
    expect(entities.size).toBe(0);
    refusal(() => new EntityManager().scope.spawn('box'), 'no-scene', 'cannot spawn');
  });
});

describe('a generator that a callback returns', () => {
  function* steps() {
    log.push('a');
    yield* wait.ms(10);
    log.push('b');
  }
  const Ping = signal('Ping');

  test.each([
    ['after', ({ scope }) => scope.after(0, steps)],
    ['listen', ({ scope, entity }) => (scope.listen(entity, 'ping', () => steps()), entity.emit('ping'))],
    ['on', ({ scope, entity }) => (scope.on(Ping, steps), Ping.emit(entity))],
    ['watch', ({ scope }) => scope.watch(() => 1, steps)],
    ['tween', ({ scope }) => scope.tween({ x: 1, duration: 1, onComplete: steps })],
    [
      'tick',
      ({ scope }) => {
        const cancel = scope.tick(() => (cancel(), steps()));
      },
    ],
  ])('is run: %s', (_, start) => {
    start(add());
    step(5);
    expect(log).toEqual(['a', 'b']);
  });

  test('is left alone if the component keeps it, to step it by hand', () => {
    const one = add();
    one.scope.after(0, () => (one.script = steps()));
    step(2);
    expect(log).toEqual([]);
  });

  test('from a hook gets a warning, once', () => {
    const Wrong = component('Wrong', { update: steps });
    add(Wrong);
    step(2);
    expect(warnings.splice(0)).toEqual([expect.stringMatching(/Wrong.update is a generator.*scope.run/)]);
  });
});

describe("the scene's scope", () => {
  test('ends before any entity, with no exit of a collision, so that a clean-up can save', () => {
    const Hero = stage.register('hero', [Health, logging('Bye', log, ['onUnbind'])]);
    entities.spawn(Hero).damage(1);
    entities.spawn(Hero);
    const rule = entities.overlap(Health, Health, { enter: () => log.push('enter'), exit: () => log.push('exit') });
    step(2);
    entities.scope.add(() => log.push(entities.snapshot().entities.map(({ components }) => components[0].state.hp)));
    entities.scope.add(rule);
    stage.restart();
    expect(log).toEqual(['enter', [99, 100], 'Bye.onUnbind', 'Bye.onUnbind']);
  });

  test.each([
    ['a removal of the scene', () => stage.game.scene.remove('main')],
    ['the end of the game', () => (stage.game.destroy(true), step())],
  ])('also ends, once, at %s', (_, end) => {
    entities.spawn(stage.register('hero', [Health]));
    entities.scope.add(() => log.push(entities.snapshot().entities.length));
    end();
    expect(log).toEqual([1]);
  });

  test('is new for each run, starts nothing between runs, and outlasts a load', () => {
    const first = entities.scope;
    first.every(10, () => log.push('first'));
    entities.restore(stage.save());
    step(1, 10);
    stage.game.scene.stop('main');
    entities.scope.every(10, () => log.push('late'));
    stage.game.scene.start('main');
    entities.scope.after(10, function () {
      log.push(this === scene);
    });
    step(3, 10);
    expect([log, entities.scope === first]).toEqual([['first', true], false]);
  });

  test('reports what its callbacks throw, and needs targets for a tween', () => {
    entities.scope.after(0, boom);
    step();
    takeReport('callback-failed', 'entities.scope.after threw', 'boom');
    refusal(() => entities.scope.tween({ x: 1 }), 'invalid-argument', '"targets"');
  });
});

test('a tween may have numbers as its targets', () => {
  add().scope.tween({ targets: [1, 2], duration: 10, onComplete: () => log.push('done') });
  step(5);
  expect(log).toEqual(['done']);
});

test('status tells a death from a load and from a shutdown', () => {
  const Hero = stage.register('hero', [Health]);
  entities.query(Health).onRemove(() => log.push(entities.status));
  entities.spawn(Hero).destroy();
  entities.spawn(Hero);
  entities.restore(stage.save());
  refusal(() => entities.restore('{'), 'invalid-file');
  log.push(entities.status);
  stage.restart();
  expect([...log, entities.status]).toEqual(['running', 'restoring', 'running', 'ending', 'running']);
});

test('wrong arguments are refused with the mend', () => {
  const { scope, entity } = add();
  refusal(() => scope.on(entity, 'hurt', boom), 'invalid-argument', 'a signal or a timer', 'scope.listen');
  refusal(() => scope.on(undefined, boom), 'invalid-argument', 'a signal or a timer');
  refusal(() => scope.on(signal('A')), 'invalid-argument', 'on needs a function');
  refusal(() => scope.tick(), 'invalid-argument', 'tick needs a function');
  refusal(() => scope.watch(1, boom), 'invalid-argument', 'watch needs a function');
  refusal(() => scope.run(async () => {}), 'invalid-argument', 'function*');
  refusal(() => Component.define('A', { states: ['a'] }), 'unknown-key', 'StateMachine.define');
});
