import * as Phaser from 'phaser';
import { EntityManager, signal, wait } from '../../src';
import { startStage } from '../support/behaviour';
import { Health } from '../support/components';
import { destroyGames, listenerCounts } from '../support/game';
import { survivors } from '../support/garbage';
import { boom, expectError, refusal, takeReport } from '../support/reports';

const Ping = signal('Ping');
const ONCE = { key: 'walk', repeat: 0 };
let stage, scene, entities, step, add, log, one, sprite;
beforeEach(async () => {
  ({ scene, entities, step, add, log } = stage = await startStage());
  one = add();
  sprite = one.entity;
});

/** Runs a routine that logs what the wait gives. */
const logResult = (waiting, { scope } = one) =>
  scope.run(function* () {
    log.push(yield* waiting);
  });

function* guarded(name, waiting = wait.ms(1000)) {
  try {
    return yield* waiting;
  } finally {
    log.push(name);
  }
}

test('a routine runs at once up to its first wait, and yield* calls another', () => {
  function* inner() {
    yield* wait.ms(10);
    return 'result';
  }
  one.scope.run(function* () {
    log.push(this === one);
    log.push(yield* inner());
  });
  expect(log).toEqual([true]);
  step();
  expect([log, one.scope.items()]).toEqual([[true, 'result'], []]);
});

describe('ms', () => {
  const loop = (ms, name = ms) =>
    one.scope.run(function* () {
      for (;;) log.push((yield* wait.ms(ms), name));
    });

  test('follows scaled time without drift', () => {
    loop(50);
    entities.timeScale = 2;
    step(150);
    expect(log.length).toBe(100);
  });

  test('ends several times in a long frame, in order with other timers, which it does not starve', () => {
    loop(30);
    one.scope.after(5, () => one.scope.after(0, () => log.push('next frame')));
    one.scope.after(70, () => log.push('after'));
    step(1, 100);
    expect(log).toEqual([30, 30, 'after', 30]);
  });

  test.each([0, 1e-9])('of %d waits for the next frame', (ms) => {
    loop(ms);
    step(3);
    expect(log.length).toBe(3);
  });

  test('does not drift through a race', () => {
    one.scope.run(function* () {
      for (;;) log.push((yield* wait.race({ a: wait.ms(30), b: wait.ms(30) })).winner);
    });
    step(3, 100);
    expect(log).toEqual(Array(10).fill('a'));
  });
});

test('frame gives the scaled delta of the next frame, from wherever it is called', () => {
  entities.timeScale = 0.5;
  one.scope.after(0, () => logResult(wait.frame()));
  one.scope.run(function* () {
    log.push(yield* wait.frame(), yield* wait.frame());
  });
  step(1, 10);
  expect(log).toEqual([]);
  step(1, 20);
  expect(log.sort()).toEqual([10, 10, 5]);
});

test('until is asked at once and then each frame, and what it throws is thrown in', () => {
  let isOpen = false;
  logResult(wait.until(() => true));
  logResult(wait.until(() => isOpen));
  logResult(wait.until(() => isOpen && boom()));
  step(3);
  expect(log.length).toBe(1);
  isOpen = true;
  step();
  takeReport('hook-failed', 'Holder.scope.run threw', 'boom');
  expect(log.length).toBe(2);
});

test('signal and event resume inside the emit, also in a paused scene, and leave no listener', () => {
  const [emitter, button] = [new Phaser.Events.EventEmitter(), document.createElement('button')];
  logResult(wait.signal(Ping));
  logResult(wait.signal(Ping, entities.query('Holder')));
  logResult(wait.event(emitter, 'go'));
  logResult(wait.event(button, 'click'));
  scene.sys.pause();
  for (const n of [1, 2]) {
    Ping.emit(sprite, n);
    emitter.emit('go', n, 'b');
    button.click();
  }
  expect([log, listenerCounts(emitter)]).toEqual([[1, 1, [1, 'b'], [expect.any(Event)]], [{}]]);
});

describe('a wait does not outlast', () => {
  test.each([
    ['an entity that is destroyed', () => add().entity, (other) => other.destroy()],
    ['an entity that is let go', () => add().entity, (other) => entities.remove(other, { destroy: false })],
    ['an entity that goes to its pool', () => entities.spawn(stage.register('a', [], { pool: 1 })), null],
    [
      'an entity that a load replaces',
      () => entities.spawn(stage.register('a', [])),
      () => entities.restore(stage.save()),
    ],
  ])('%s', (_, make, end) => {
    const other = make();
    const waitForBoth = () => [wait.signal(Ping, other), wait.event(other, 'go')].forEach((w) => logResult(w));
    waitForBoth();
    if (end) end(other);
    else entities.remove(other);
    expect(log).toEqual([undefined, undefined]);
    waitForBoth();
    expect(log.length).toBe(4);
  });

  test('a scene that is removed', () => {
    logResult(wait.signal(Ping, stage.game.scene.add('other', {}, true).entities));
    stage.game.scene.remove('other');
    expect(log).toEqual([undefined]);
  });

  /** A loop that would hang the test gives up by itself. */
  function* hearAll(from) {
    while (log.length < 50_000) log.push(yield* wait.signal(Ping, from));
  }

  test('a query of a scene that is removed, and a loop on it is ended', () => {
    one.scope.run(hearAll(stage.game.scene.add('other', {}, true).entities.query(Health)));
    stage.game.scene.remove('other');
    takeReport('hook-failed', 'without end');
    expect(log.length).toBeLessThan(50_000);
  });

  test('a game that is destroyed, of which only a routine outside it hears', () => {
    const outside = new EntityManager();
    stage.game.scene.add('hud', {}, true).entities.scope.run(hearAll(entities.query(Health)));
    logResult(wait.all([wait.signal(Ping, entities)]), outside);
    destroyGames();
    expect(log).toEqual([[undefined]]);
  });

  test('a game object that is no entity, or a tween that it listens to', () => {
    const image = scene.add.image(0, 0, 'box');
    logResult(wait.event(image, 'go'));
    logResult(wait.event(scene.tweens.add({ targets: sprite, x: 9 }), 'complete'));
    image.destroy();
    scene.tweens.killAll();
    step();
    logResult(wait.event(image, 'go'));
    expect(log).toEqual([undefined, undefined, undefined]);
  });

  test.each([
    ['killed', () => scene.tweens.killTweensOf(sprite)],
    ['stopped', () => scene.tweens.getTweensOf(sprite)[0].stop()],
    ['removed', () => scene.tweens.getTweensOf(sprite)[0].remove()],
    ['on an object that is destroyed', () => sprite.destroy()],
  ])('a tween that is %s', (_, end) => {
    logResult(wait.tween({ targets: sprite, x: 100, duration: 5000 }), entities);
    step(2);
    end();
    step();
    expect(log).toEqual([false]);
  });

  test.each([
    ['stopped', () => sprite.stop()],
    ['replaced', () => sprite.play('spin')],
    ['begun again', () => sprite.play(ONCE)],
    ['replaced while paused', () => sprite.anims.pause().play('spin')],
    ['on a sprite that is destroyed', () => sprite.destroy()],
  ])('an animation that is %s', (_, end) => {
    logResult(wait.anim(ONCE, { on: sprite }), entities);
    step(2);
    end();
    step();
    expect(log).toEqual([false]);
  });

  test("the life of a pooled sprite, whose next life's animation it leaves alone", () => {
    const Foe = stage.register('foe', [], { pool: 1 });
    const foe = entities.spawn(Foe);
    logResult(wait.anim('walk', { on: foe }));
    one.enabled = false;
    entities.remove(foe);
    step();
    entities.spawn(Foe).play('walk');
    one.enabled = true;
    step();
    expect([log, foe.anims.isPlaying]).toEqual([[false], true]);
  });
});

test('tween runs on the entity, keeps its own onComplete, and gives true in the frame of its end', () => {
  logResult(wait.tween({ x: 100, duration: 100, onComplete: () => log.push('own') }));
  while (log.length === 0) step();
  expect([log, sprite.x]).toEqual([['own', true], 100]);
});

test('anim plays on the entity, also in reverse, waits out a pause, and gives true in the frame of its end', () => {
  sprite.on('animationcomplete', () => log.push(sprite.frame.name));
  one.scope.run(function* () {
    log.push(yield* wait.anim(ONCE));
    log.push(yield* wait.anim(ONCE, { reverse: true }));
  });
  sprite.anims.pause();
  step(30);
  sprite.anims.resume();
  while (log.length === 0) step();
  expect(log).toEqual([3, true]);
  step(30);
  expect(log).toEqual([3, true, 0, true]);
});

test('anim waits through a mix', () => {
  scene.anims.addMix('spin', 'walk', 100);
  sprite.play('spin');
  scene.anims.get('walk').repeat = 0;
  logResult(wait.anim('walk'));
  step(10);
  expect(log).toEqual([]);
  step(30);
  expect(log).toEqual([true]);
});

test('promise resumes in the frame after it settles, throws a rejection in, and is silent once cancelled', async () => {
  logResult(wait.promise(Promise.resolve(5)));
  logResult(wait.promise(Promise.reject(new Error('unheard'))))();
  one.scope.run(function* () {
    try {
      yield* wait.promise(Promise.reject(new Error('no')));
    } catch (error) {
      log.push(error.message);
    }
  });
  await new Promise((resolve) => setTimeout(resolve));
  expect(log).toEqual([]);
  step();
  expect(log).toEqual([5, 'no']);
});

test('a pending promise does not keep an ended entity in memory', async () => {
  const pending = new Promise(() => {});
  const references = Array.from({ length: 20 }, () => {
    const waiter = add();
    logResult(wait.promise(pending), waiter);
    waiter.entity.destroy();
    return new WeakRef(waiter);
  });
  step(2);
  expect([await survivors(references), pending]).toEqual([0, pending]);
});

describe('all and race', () => {
  test('all gives each result in its place', () => {
    logResult(wait.all([]));
    logResult(wait.all([wait.signal(Ping), wait.frame(), wait.until(() => true)]));
    step(1, 10);
    Ping.emit(sprite, 'ping');
    expect(log).toEqual([[], ['ping', 10, undefined]]);
  });

  test('race cancels the rest before it goes on', () => {
    logResult(wait.race({ slow: guarded('slow', wait.tween({ x: 100 })), hit: wait.signal(Ping) }));
    Ping.emit(sprite, 7);
    step(5);
    expect([log, sprite.x]).toEqual([['slow', { winner: 'hit', value: 7 }], 0]);
  });

  test('race does not start the rest if one is over at once', () => {
    logResult(wait.race({ now: wait.until(() => true), later: guarded('started') }));
    expect(log).toEqual([{ winner: 'now', value: undefined }]);
  });

  test('an error in a branch cancels the others, and is thrown in', () => {
    logResult(guarded('outer', wait.all([guarded('other'), wait.until(() => sprite.x > 0 && boom())])));
    sprite.x = 1;
    step();
    takeReport('hook-failed', 'boom');
    expect(log).toEqual(['other', 'outer']);
  });
});

describe('while its component is disabled', () => {
  test('a routine does not begin, and its times and tweens wait', () => {
    logResult(wait.all([wait.ms(50), wait.tween({ x: 9, duration: 50 }), wait.frame()]));
    one.enabled = false;
    logResult(wait.until(() => true));
    step(20);
    expect([log, sprite.x]).toEqual([[], 0]);
    one.enabled = true;
    expect(log.length).toBe(1);
    step(6);
    expect([log.length, sprite.x]).toEqual([2, 9]);
  });

  test('the first branch of a race to end wins', () => {
    logResult(wait.race({ ping: wait.signal(Ping), go: wait.event(sprite, 'go') }));
    one.enabled = false;
    Ping.emit(sprite, sprite.emit('go'));
    one.enabled = true;
    expect(log).toEqual([{ winner: 'go', value: [] }]);
  });

  test('what ends is kept for it', async () => {
    const other = add().entity;
    const waits = [wait.signal(Ping), wait.event(other, 'go'), wait.anim(ONCE), wait.promise(Promise.resolve(3))];
    logResult(wait.all(waits));
    one.enabled = false;
    for (const word of ['first', 'second']) Ping.emit(sprite, word);
    other.destroy();
    await new Promise((resolve) => setTimeout(resolve));
    step(30);
    sprite.play('spin');
    expect(log).toEqual([]);
    one.enabled = true;
    step();
    expect(log).toEqual([['first', undefined, true, 3]]);
  });
});

describe('cancelling', () => {
  test('at shutdown comes without a word of the entities that end first', () => {
    logResult(wait.signal(Ping, sprite), add());
    stage.restart();
    expect(log).toEqual([]);
  });

  test.each([
    ['its function', (cancel) => (cancel(), cancel())],
    ['removeComponent', () => sprite.removeComponent(one)],
    ['destroy', () => sprite.destroy()],
    ['a restart', () => stage.restart()],
  ])('by %s ends its waits and runs finally once, while the entity is whole', (_, end) => {
    const before = listenerCounts(sprite);
    const cancel = one.scope.run(function* () {
      try {
        yield* wait.all([wait.anim('walk'), wait.tween({ x: 100 }), wait.event(sprite, 'go')]);
        log.push('went on');
      } finally {
        log.push([sprite.anims.isPlaying, sprite.body.enable, scene.tweens.isTweening(sprite)]);
        log.push(listenerCounts(sprite)[0].go ?? listenerCounts(sprite)[0].animationstop ?? before[0].go);
      }
    });
    end(cancel);
    expect(log).toEqual([[false, true, false], undefined]);
  });

  test.each([
    ['removes its component', () => sprite.removeComponent(one)],
    ['destroys its entity', () => sprite.destroy()],
  ])('a routine that %s stops at its next wait', (_, end) => {
    one.scope.run(function* () {
      try {
        yield* wait.frame();
        end();
        log.push('on');
        yield* wait.until(() => true);
        log.push('too far');
      } finally {
        log.push(sprite.body.enable);
      }
    });
    step(2);
    expect([log, one.isBound]).toEqual([['on', true], false]);
  });

  test('a wait in finally is an error, and the outer finally still runs', () => {
    function* stubborn() {
      try {
        yield* wait.ms(50);
      } finally {
        yield* wait.ms(50);
      }
    }
    one.scope.run(guarded('outer', stubborn()))();
    takeReport('hook-failed', 'cannot wait', 'finally');
    expect(log).toEqual(['outer']);
  });
});

describe('errors', () => {
  test.each([
    ['a throw', () => boom(), 'boom'],
    ['an unknown animation', () => wait.anim('wlak'), 'No animation is named "wlak". Did you mean "walk"?'],
    ['an animation on no sprite', () => wait.anim('walk', { on: {} }), 'needs a Sprite'],
    ['a plain yield of a wait', () => [wait.ms(5)], 'Write yield*'],
    ['a plain yield', () => [undefined], 'Write yield*'],
  ])('%s ends that routine alone', (_, makeWait, message) => {
    logResult(wait.ms(5));
    one.scope.run(function* () {
      try {
        yield* makeWait();
      } finally {
        log.push('finally');
      }
    });
    step();
    takeReport('hook-failed', message);
    expect([log, one.enabled]).toEqual([['finally', undefined], true]);
  });

  test('a loop whose waits are all over at once is ended', () => {
    const gone = add().entity;
    gone.destroy();
    one.scope.run(function* () {
      for (;;) yield* wait.race({ gone: wait.signal(Ping, gone) });
    });
    takeReport('hook-failed', 'without end', 'wait.frame()');
  });

  test('routines that start each other without end are refused, and leave their entity free to end', () => {
    function* split() {
      for (let i = 0; i < 2; i++) one.scope.run(split());
      yield* wait.frame();
    }
    entities.onError = ({ cause }) => log.push(cause.code);
    one.scope.run(split());
    sprite.destroy();
    expect([new Set(log), entities.size]).toEqual([new Set(['limit-exceeded']), 0]);
  });

  test('wrong arguments are refused at the call', () => {
    refusal(() => wait.ms(-1), 'invalid-argument', 'a time in ms');
    refusal(() => wait.until(true), 'invalid-argument', 'a function');
    refusal(() => wait.signal('hurt'), 'invalid-argument', 'wait.event');
    refusal(() => wait.event(Ping, 'go'), 'invalid-argument', 'an emitter');
    refusal(() => wait.promise(5), 'invalid-argument', 'a promise');
    refusal(() => wait.anim('walk', { revers: true }), 'unknown-key', '"reverse"');
    refusal(() => wait.all([5]), 'invalid-argument', 'no yield* before');
    for (const branches of [{}, [wait.ms(1)]]) refusal(() => wait.race(branches), 'invalid-argument', 'one or more');
    refusal(() => one.scope.run(async function* () {}), 'invalid-argument', 'not async');
  });

  test('await in place of yield* is refused', async () => {
    for (const waiting of [wait.ms(100), wait.anim('walk')])
      expectError(await Promise.resolve(waiting).catch((error) => error), 'invalid-argument', 'yield*');
  });

  test('a Tween in place of its config is refused, and the sprite is left alone', () => {
    const config = { targets: sprite, x: 5 };
    for (const made of [scene.tweens.add(config), scene.tweens.chain({ tweens: [config] })])
      refusal(() => wait.tween(made), 'invalid-argument', 'scene.tweens.add');
    step(5);
    expect([sprite.data, sprite.state]).toEqual([null, 0]);
  });

  test('without Phaser, tween and anim say that they need it, and the rest works', () => {
    const manager = new EntityManager();
    for (const waiting of [wait.tween({ x: 1 }), wait.anim('walk'), wait.frame()]) logResult(waiting, manager);
    manager.update(0, 7);
    takeReport('callback-failed', 'no Phaser scene', 'tween');
    takeReport('callback-failed', 'no Phaser scene', 'animation');
    expect(log).toEqual([7]);
  });
});
