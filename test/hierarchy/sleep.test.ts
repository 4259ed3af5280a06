import { Component, EntityManager, signal, StateMachine, timer, wait } from '../../src';
import { isDrawn, names, placeOf, round, startCastle, withBody } from '../support/family';
import { isInWorld, listenerCounts } from '../support/game';
import { refusal } from '../support/reports';

const Ping = signal('Ping');

function busyClass(log) {
  const note = (what) => () => void log.push(what);
  return class extends StateMachine.define('Busy', { states: ['one', 'two'], state: { life: timer(100) } }) {
    onBind() {
      this.life.start();
      this.scope.on(this.life, note('timer'));
      this.scope.after(100, note('after'));
      this.scope.on(Ping, note('signal'));
      this.scope.listen(this.entity, 'poke', note('listener'));
      this.scope.tick(note('tick'));
      this.scope.tween({ alpha: 0.5, duration: 100, onComplete: note('tween') });
    }
    *one() {
      yield* wait.ms(100);
      log.push('routine');
    }
    two() {}
    start = note('start');
    update = note('update');
    fixedUpdate = note('fixed');
    postUpdate = note('post');
    onEnable = note('onEnable');
    onDisable = note('onDisable');
  };
}

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  test('all of a sleeper waits, and goes on from there', async () => {
    const { scene, entities, sprite, step } = await startCastle({ physics });
    const log = [];
    const Busy = busyClass(log);
    const bat = entities.add(withBody(scene, sprite('bat', 50, 50)).play('walk'), [Busy], { update: true });
    bat.update = () => log.push('own');
    if (scene.matter) bat.setFrictionAir(0).setVelocityX(1);
    else bat.body.setVelocityX(60);
    step(3);
    const state = () => [bat.x, bat.alpha, bat.frame.name, bat.getComponent(Busy).life.remaining];
    const was = state();
    log.length = 0;

    entities.sleep(bat);
    Ping.emit(bat);
    bat.emit('poke');
    step(31);
    expect([log, state(), isDrawn(bat), isInWorld(scene, bat.body)]).toEqual([[], was, false, false]);
    expect([entities.isAsleep(bat), entities.query(Busy).size, bat.visible, bat.active]).toEqual([true, 1, true, true]);

    entities.wake(bat);
    step(1);
    expect([new Set(log), isDrawn(bat), round(bat.x - was[0])]).toEqual([
      new Set(['own', 'fixed', 'update', 'tick', 'post']),
      true,
      [1],
    ]);
    step(6);
    expect(log).toEqual(expect.arrayContaining(['timer', 'after', 'routine', 'tween']));
    expect(bat.frame.name).not.toBe(was[2]);
  });

  test('a sleeper touches nothing, and its contacts end and begin again', async () => {
    const { scene, entities, sprite, step } = await startCastle({ physics });
    const [a, b] = ['a', 'b'].map((name) => withBody(scene, sprite(name)));
    a.setSensor?.(true);
    const log = [];
    let touches = 0;
    entities.overlap(a, b, { enter: () => log.push('enter'), exit: () => log.push('exit') });
    scene.physics?.add.overlap(a, b, () => touches++);
    step(3);
    entities.sleep(a);
    touches = 0;
    step(3);
    expect([log, touches]).toEqual([['enter', 'exit'], 0]);
    entities.wake(a);
    step(3);
    expect(log).toEqual(['enter', 'exit', 'enter']);
  });

  test('sleep covers owned children, and those attached later', async () => {
    const { entities, Knight, sprite, step } = await startCastle({ physics });
    const knight = entities.spawn(Knight, 50, 50);
    const [pot, hat] = [sprite('pot'), sprite('hat')];
    entities.attach(pot, knight, { owned: false });
    entities.sleep(new Set([knight]));
    entities.attach(hat, knight, { y: -8 });
    step();
    expect(names([...entities].filter((one) => !entities.isAsleep(one)))).toEqual(['pot']);
    expect([...entities].some(isDrawn)).toBe(false);
    knight.x = 200;
    entities.wake(entities.query('Health'));
    step();
    expect([[...entities].every(isDrawn), placeOf(hat), entities.isAsleep(entities)]).toEqual([true, [200, 42], false]);
  });

  test('a sleeper can be destroyed, let go or shut down, and nothing stays behind', async () => {
    const { scene, entities, Knight, sprite, step, restart } = await startCastle({ physics });
    restart();
    const counts = listenerCounts(scene.events, scene.sys.updateList);
    const [gone, freed] = ['gone', 'freed'].map((name) => withBody(scene, sprite(name)).play('walk'));
    entities.spawn(Knight);
    entities.sleep(entities);
    step(2);
    gone.destroy();
    entities.remove(freed, { destroy: false });
    step(4);
    expect([isDrawn(freed), isInWorld(scene, freed.body), names(scene.sys.updateList.getActive())]).toEqual([
      true,
      true,
      ['freed'],
    ]);
    restart();
    expect([entities.size, listenerCounts(scene.events, scene.sys.updateList)]).toEqual([0, counts]);
  });
});

test('what the game sets during sleep holds on waking', async () => {
  const { scene, entities, sprite, step } = await startCastle();
  const log = [];
  const Busy = busyClass(log);
  const bat = entities.add(withBody(scene, sprite('bat')).setInteractive(), [Busy]);
  const wall = scene.physics.add.existing(sprite('wall'), true);
  entities.sleep([bat, wall]);
  step(2);
  expect([log, scene.input.manager.inputCandidate(bat, scene.cameras.main), bat.input.enabled]).toEqual([
    ['onEnable'],
    false,
    true,
  ]);
  expect(scene.physics.overlapRect(-9, -9, 18, 18, true, true)).toEqual([]);
  bat.setVisible(false).getComponent(Busy).enabled = false;
  bat.body.enable = false;
  wall.body.checkCollision.none = true;
  entities.wake([bat, wall]);
  step(2);
  expect([log, bat.visible, bat.body.enable, wall.body.checkCollision.none]).toEqual([
    ['onEnable', 'onDisable'],
    false,
    false,
    true,
  ]);
  expect(scene.physics.overlapRect(-9, -9, 18, 18, false, true)).toEqual([wall.body]);
});

test('a go, a start and a new component wait for the entity to wake', async () => {
  const { entities, sprite, step } = await startCastle();
  const log = [];
  class Mind extends StateMachine.define('Mind', { states: ['calm', 'cross'] }) {
    calm() {}
    cross() {
      log.push('cross');
    }
  }
  class Late extends Component.define('Late') {
    start = () => log.push('start');
  }
  const bat = entities.add(sprite('bat'), [Mind]);
  step();
  entities.sleep(bat);
  bat.getComponent(Mind).go('cross');
  bat.addComponent(Late);
  step(2);
  expect(log).toEqual([]);
  entities.wake(bat);
  step();
  expect(log).toEqual(['cross', 'start']);
});

test('what a Container holds sleeps with it, and a move between lists wakes no animation', async () => {
  const { scene, entities, sprite, step } = await startCastle();
  const wheel = withBody(scene, scene.add.sprite(0, 0, 'box').play('walk'));
  const [cart, bat] = [entities.add(scene.add.container(0, 0, [wheel])), sprite('bat').play('walk')];
  entities.sleep([cart, bat]);
  step();
  scene.add.layer([bat]);
  step(4);
  expect([wheel.frame.name, bat.frame.name, isInWorld(scene, wheel.body)]).toEqual([0, 0, false]);
  entities.wake([cart, bat]);
  step(4);
  expect([wheel.frame.name, bat.frame.name, isInWorld(scene, wheel.body)]).toEqual([1, 1, true]);
});

test('a manager without Phaser has sleep too, and refuses what is not its own', () => {
  const [entities, other] = [new EntityManager(), new EntityManager()];
  let updates = 0;
  const [one, ended] = [entities.add({ update: () => updates++ }), entities.add({})];
  entities.remove(ended);
  refusal(() => entities.sleep([one, {}]), 'invalid-argument', 'sleep needs an entity');
  refusal(() => other.sleep(one), 'foreign-entity');
  entities.update(0, 16);
  entities.sleep([one, ended]);
  entities.update(16, 16);
  expect([updates, entities.isAsleep(one), entities.isAsleep(ended), entities.isAsleep(null)]).toEqual([
    1,
    true,
    false,
    false,
  ]);
});

test('rooms that sleep and wake among others keep their order of ticks, while the lists change', () => {
  const entities = new EntityManager();
  const seen = { update: [], tick: [], own: [] };
  let onUpdate;
  class Counted extends Component.define('Counted') {
    onBind({ id }) {
      this.scope.tick(() => void seen.tick.push(id));
    }
    update() {
      seen.update.push(this.entity.id);
      onUpdate?.();
    }
  }
  let all = [];
  const add = (id) => all.push(entities.add({ id, update: () => seen.own.push(id) }, [Counted], { update: true }));
  const awake = () => all.filter((one) => !entities.isAsleep(one)).map(({ id }) => id);
  const frame = () => {
    for (const list of Object.values(seen)) list.length = 0;
    entities.update(0, 16);
    return seen;
  };
  const expectFrame = () => expect(frame()).toEqual({ update: awake(), tick: awake(), own: awake() });
  for (let id = 0; id < 500; id++) add(id);
  entities.sleep(all.slice(10, 450));
  expectFrame();
  entities.wake(all[200]);
  expectFrame();

  // The rows move up when so many go.
  for (const one of all.splice(20, 150)) entities.remove(one);
  add(500);
  expectFrame();

  // One that is woken before its turn has its turn, as one that is enabled has.
  onUpdate = () => entities.wake(all[150]);
  expect(frame().update).toEqual(awake());
  onUpdate = undefined;
  entities.sleep(all);
  expectFrame();
  for (const one of all) entities.remove(one);
  all = [];
  add(0);
  expectFrame();
});
