import { signal, timer, wait } from '../../src';
import { machine, startStage } from '../support/behaviour';
import { component, Dead, Health } from '../support/components';
import { survivesMutation } from '../support/mutation';
import { boom, refusal, takeReport, warnings } from '../support/reports';

const Ping = signal('Ping');
let stage, scene, entities, step, log;
beforeEach(async () => ({ scene, entities, step, log } = stage = await startStage()));
const note = (text) => () => log.push(text);

/** Spawns a machine with the states `idle` and `busy`, and sends it to `busy`. */
function begin(busy, methods, spec, others = []) {
  const Guard = machine('Guard', { idle: note('idle'), busy }, methods, spec);
  const guard = entities.spawn(stage.register('guard', [Guard, ...others])).getComponent(Guard);
  step(1, 0);
  log.length = 0;
  guard.go('busy');
  return guard;
}
function reload(save = stage.save()) {
  entities.restore(save);
  return entities.find('Guard');
}
/** Loads a save into a new run, in which the class may be another. */
function loadAs(save, Guard) {
  stage.restart();
  stage.register('guard', [Guard]);
  return reload(save);
}

test('a load runs the state again, with all saved state in place, and reentered until the next change', () => {
  begin(
    function () {
      log.push([this.reentered, this.previous, this.timeInState, this.entity.getComponent(Health).hp]);
    },
    { start: note('start') },
    {},
    [Health],
  ).entity.damage(1);
  step(1, 250);
  const save = stage.save();
  const guard = reload(save);
  expect(stage.save()).toBe(save);
  step();
  expect(log).toEqual([[false, 'idle', 0, 100], [true, 'idle', 250, 99], 'start']);
  expect([guard.reentered, guard.go('idle'), guard.reentered]).toEqual([true, true, false]);
});

test('what an entry does to saved things is not done twice', () => {
  const Coin = stage.register('coin', [Health]);
  const Box = stage.register('box', [Dead]);
  const Key = component('Key');
  entities.registry.add(Key);
  entities.scope.on(Ping, note('ping'));
  for (let i = 0; i < 3; i++) entities.spawn(Coin, i, 0);
  const guard = begin(
    function (scope) {
      const { entity } = this;
      this.wave++;
      this.speed *= 2;
      this.bag.items.push('key');
      this.cool.start();
      entity.incData('keys').setX(entity.x + 10).body.velocity.x += 50;
      entity.addComponent(Key);
      entities.query(Health).first.removeComponent(Health);
      entities.remove(entities.query(Health).first);
      entities.spawn(Coin, 9, 9);
      scope.spawn(Box);
      Ping.emit(entity);
    },
    {},
    { props: { speed: 1 }, state: { wave: 0, bag: { items: [] }, cool: timer(500) } },
  );
  guard.entity.removeComponent(Key);
  guard.speed = 1;
  step(1, 100);
  const save = stage.save();
  reload(save);
  reload();
  expect([stage.save(), entities.query(Dead).size, log]).toEqual([save, 1, ['ping']]);
});

describe('an entry that spawns', () => {
  function summon(scope) {
    const minions = [1, 2].map((x) => entities.spawn('minion', x, 0));
    for (const minion of minions) scope.add(minion);
    scope.on(Ping, () => this.go('idle'), minions[1]);
  }
  beforeEach(() => void stage.register('minion', [Health], { pool: 4 }));

  test.each([false, true])('gets the same entities back (one had ended: %s)', (hadEnded) => {
    begin(summon);
    if (hadEnded) entities.remove(entities.query(Health).first);
    const save = stage.save();
    reload(save);
    const guard = reload();
    expect(stage.save()).toBe(save);
    Ping.emit([...entities.query(Health)].at(-1));
    expect([guard.current, entities.query(Health).size]).toEqual(['idle', 0]);
  });

  test('also after a load that fails', () => {
    let fails = false;
    const Fragile = component('Fragile', { onBind: () => fails && boom((fails = false)) });
    const guard = begin(summon, {}, {}, [Fragile]);
    const save = stage.save();
    fails = true;
    refusal(() => entities.restore(save), 'hook-failed');
    expect(stage.save()).toBe(save);
    Ping.emit([...entities.query(Health)].at(-1));
    expect([guard.current, entities.query(Health).size]).toEqual(['idle', 0]);
  });

  test('through its scope may keep the entity in state, as onBind may', () => {
    const busy = function (scope) {
      this.box = scope.spawn('minion');
    };
    const onBind = function () {
      this.aura = this.scope.spawn('minion');
    };
    begin(busy, { onBind }, { state: { box: null, aura: null } });
    const { box, aura } = reload();
    expect([entities.has(box), entities.has(aura), entities.size]).toEqual([true, true, 3]);
  });
});

test('a state that listens to an entity that ended before the save goes on', () => {
  const busy = function* (scope) {
    scope.on(Ping, note('heard'), this.target);
    log.push(yield* wait.signal(Ping, this.target));
    yield* wait.ms(500);
    this.go('idle');
  };
  const target = entities.spawn(stage.register('hero', []));
  const onBind = function () {
    if (!this.restored) this.target = target;
  };
  begin(busy, { onBind }, { state: { target: null } });
  target.destroy();
  log.length = 0;
  const guard = reload();
  Ping.emit(guard.entity);
  step(1, 500);
  expect([guard.target, guard.enabled, log]).toEqual([null, true, [undefined, 'idle']]);
});

test.each(['onBind', 'a state'])('a helper from scope.spawn in %s may spawn a saved prefab as it is bound', (place) => {
  stage.register('minion', [Health]);
  stage.register('nest', [component('Nest', { onBind: () => entities.spawn('minion') })]);
  const onBind = function () {
    if (place === 'onBind') this.scope.spawn('nest');
  };
  begin((scope) => place === 'a state' && scope.spawn('nest'), { onBind });
  entities.find(Health).hp = 7;
  reload();
  reload();
  expect([entities.query('Nest').size, entities.query(Health).size, entities.find(Health).hp]).toEqual([1, 1, 7]);
});

test("an entry's after and every go on from timeInState, and one that had fired or was cancelled stays so", () => {
  begin((scope) => {
    scope.after(100, note('early'));
    scope.after(400, note('late'));
    scope.every(200, note('every'));
    const cancel = scope.after(300, note('cancelled'));
    scope.after(50, cancel);
  });
  step(25, 10);
  reload();
  reload();
  expect(log.splice(0)).toEqual(['early', 'every']);
  step(14, 10);
  expect(log).toEqual([]);
  step(1, 10);
  expect(log).toEqual(['late', 'every']);
});

test('one that the entry skips in a load does not confuse the others', () => {
  begin(function (scope) {
    if (!this.reentered) scope.after(10, note('once'));
    scope.after(400, note('late'));
  });
  step(1, 100);
  reload();
  step(1, 300);
  expect(log).toEqual(['once', 'late']);
});

test('those that an update has made overdue fire once, in the next frame', () => {
  const busy = (ms) => (scope) => (scope.after(ms, note('after')), scope.every(ms + 1, note('every')));
  begin(busy(5000));
  step(1, 4000);
  loadAs(stage.save(), machine('Guard', { idle() {}, busy: busy(100) }));
  step(1, 1);
  expect(log.sort()).toEqual(['after', 'every']);
});

describe('a routine', () => {
  function* attack() {
    log.push('top');
    yield* wait.race({ ready: wait.ms(300), hit: wait.signal(Ping) });
    log.push('strike');
    yield* wait.ms(1000);
  }

  test('goes on with a first wait of ms', () => {
    begin(attack);
    step(1, 200);
    reload();
    step(1, 99);
    expect(log).toEqual(['top', 'top']);
    step(1, 1);
    expect(log).toEqual(['top', 'top', 'strike']);
  });

  test('past that begins from its top, in each load', () => {
    begin(attack);
    step(1, 400);
    for (let i = 0; i < 2; i++) step(1, reload() && 299);
    expect(log).toEqual(['top', 'strike', 'top', 'top']);
    step(1, 1);
    expect(log.at(-1)).toBe('strike');
  });

  test('finds its animation where it was', () => {
    begin(function* () {
      log.push(yield* wait.anim({ key: 'walk', repeat: 0 }));
    });
    step(8);
    expect(reload().entity.frame.name).toBe(2);
    step(6);
    expect(log).toEqual([true]);
  });

  test('plays its animation again if it was past that', () => {
    begin(function* () {
      log.push(yield* wait.anim({ key: 'walk', repeat: 0 }));
      yield* wait.anim('spin');
    });
    step(20);
    reload();
    step(20);
    expect(log).toEqual([true, true]);
  });

  test.each([
    ['change state', (self) => self.go('idle'), ['idle'], 1],
    ['remove its entity', (self) => entities.remove(self.entity), [], 0],
  ])('that finds its work done may %s', (_, finish, heard, size) => {
    begin(
      function* () {
        while (this.left-- > 0) yield* wait.ms(100);
        finish(this);
      },
      {},
      { state: { left: 1 } },
    );
    reload();
    step();
    expect([log, entities.size]).toEqual([heard, size]);
  });
});

test('a disabled machine is loaded with its state and its waiting go', () => {
  const guard = begin(
    function* (scope) {
      this.count++;
      scope.add(note('exit'));
      yield* wait.ms(10);
    },
    {},
    { state: { count: 0 } },
  );
  guard.enabled = false;
  guard.go('idle');
  const loaded = reload();
  step(5);
  expect([loaded.current, log.splice(0)]).toEqual(['busy', ['exit']]);
  loaded.enabled = true;
  expect([log, loaded.count]).toEqual([['exit', 'idle'], 1]);
});

test.each([
  ['an exit', (save) => (scope) => scope.add(save), (guard) => guard.go('idle')],
  [
    'a routine',
    (save) =>
      function* () {
        yield* wait.signal(Ping);
        save(this.go('idle'));
      },
    (guard) => Ping.emit(guard.entity),
  ],
  [
    'an entry',
    (save) =>
      function () {
        if (!this.reentered) save();
        this.go('idle');
      },
    () => {},
  ],
])('a save made in %s holds the change, which is made in the frame after the load', (_, busy, act) => {
  let save;
  act(begin(busy(() => (save ??= stage.save()))));
  const guard = reload(save);
  expect(guard.current).toBe('busy');
  step();
  expect([guard.current, log]).toEqual(['idle', ['idle', 'idle']]);
});

test('a machine that was saved before its first entry makes that as usual', () => {
  const Guard = machine('Guard', {
    idle() {},
    busy() {
      log.push(this.reentered);
    },
  });
  entities
    .spawn(stage.register('guard', [Guard]))
    .getComponent(Guard)
    .go('busy');
  reload();
  expect(log).toEqual([]);
  step();
  expect(log).toEqual([false]);
});

test("a go in onBind does not overrule the save, and one from a query's onAdd is made in the next frame", () => {
  begin(() => {}, {
    onBind() {
      if (this.restored) this.go('idle');
    },
  });
  expect(reload().current).toBe('busy');
  entities.query('Guard').onAdd((_, guard) => guard.go('idle'));
  const guard = reload();
  step();
  expect(guard.current).toBe('idle');
});

test('a named machine is restored in place, and its old state ends first', () => {
  const Guard = machine(
    'Guard',
    {
      *idle() {
        try {
          this.entity.setAlpha(0.5);
          yield* wait.ms(1000);
        } finally {
          this.entity.setAlpha(1);
        }
      },
      busy() {},
    },
    {},
    { exports: ['go'] },
  );
  const sprite = entities.add(scene.add.sprite(0, 0, 'box').setName('guard'), [Guard]);
  const { go } = sprite;
  step();
  reload();
  expect([sprite.alpha, go('busy'), sprite.alpha]).toEqual([0.5, true, 1]);
});

test("an entry's go to another machine is not made again", () => {
  const Other = machine('Other', { stand: note('stand'), run: note('run') });
  begin(
    function () {
      this.entity.getComponent(Other).go('run');
    },
    {},
    {},
    [Other],
  )
    .entity.getComponent(Other)
    .go('stand');
  log.length = 0;
  const other = reload().entity.getComponent(Other);
  step();
  expect([other.current, log]).toEqual(['stand', ['stand']]);
});

test('a state can load a checkpoint', () => {
  const guard = begin(() => {});
  const save = stage.save();
  guard.idle = () => entities.restore(save);
  guard.go('idle');
  expect([entities.size, entities.find('Guard').current, guard.isBound]).toEqual([1, 'busy', false]);
});

test('a state that throws in a load disables its machine, and the rest loads', () => {
  begin(function () {
    if (this.reentered) entities.snapshot();
  });
  const guard = reload();
  takeReport('hook-failed', 'Guard.busy', 'this.reentered');
  expect([guard.enabled, guard.current]).toEqual([false, 'busy']);
});

test.each([
  ['with no clean-up code, goes on untouched', () => {}, ['entry', 'late']],
  ['with clean-up code, is entered again', (scope) => scope.add(note('exit')), ['entry', 'exit', 'entry', 'late']],
])('after a load that fails, a machine %s', (_, more, expected) => {
  let fails = false;
  const Fragile = component('Fragile', { onBind: () => fails && boom((fails = false)) });
  const busy = function (scope) {
    log.push('entry');
    this.count++;
    more(scope);
    scope.after(300, note('late'));
    scope.on(Ping, () => this.go('idle'));
  };
  const guard = begin(busy, {}, { state: { count: 0 } }, [Fragile]);
  const old = stage.save();
  step(1, 200);
  const before = stage.save();
  fails = true;
  refusal(() => entities.restore(old), 'hook-failed');
  expect([entities.find('Guard') === guard, stage.save()]).toEqual([true, before]);
  step(1, 100);
  expect(log).toEqual(expected);
  Ping.emit(guard.entity);
  expect(guard.current).toBe('idle');
});

describe('when the class has changed', () => {
  const renamed = (spec) => machine('Guard', { idle: note('idle'), working: note('working') }, {}, spec);

  test('a state that it has lost gives a warning and the first state', () => {
    begin(() => {});
    const guard = loadAs(stage.save(), renamed());
    step();
    expect([log, guard.reentered]).toEqual([['idle'], false]);
    expect(warnings.splice(0)).toEqual([expect.stringMatching(/Guard in the state "busy".*migrate/)]);
  });

  test('migrate can rename it, and one that says nothing of it keeps it', () => {
    begin(() => {});
    step(1, 40);
    const migrate = (saved) => ({ ...saved, current: saved.current === 'busy' ? 'working' : saved.current });
    const guard = loadAs(stage.save(), renamed({ version: 1, migrate }));
    expect([log, guard.previous, guard.timeInState]).toEqual([['working'], 'idle', expect.closeTo(40)]);
    expect(loadAs(stage.save(), renamed({ version: 2, migrate: () => ({}) })).current).toBe('working');
  });

  test('migrate can make a machine of a hand-written one', () => {
    entities.spawn(stage.register('guard', [component('Guard', {}, { state: { mode: 'working' } })]));
    const guard = loadAs(stage.save(), renamed({ version: 1, migrate: ({ mode }) => ({ current: mode }) }));
    expect([log, guard.reentered]).toEqual([['working'], true]);
  });
});

test('a machine on an entity that no save could find is refused', () => {
  entities.add({}, [machine('Guard', { idle() {} })]);
  refusal(stage.save, 'unsaveable', 'Guard', 'Give it a name');
});

test('mutated saves of machines and timers restore and play on, or give an EntitiesError and change nothing', () => {
  const guard = begin(
    function (scope) {
      this.life.start();
      scope.every(30, () => {});
      scope.after(10, () => {});
    },
    {},
    { state: { life: timer(50, { repeat: true }) } },
  );
  step(3);
  guard.enabled = false;
  guard.go('idle', { again: true });
  const file = entities.snapshot();
  delete file.entities[0].components[0].enabled;
  survivesMutation(file, (text) => {
    const before = stage.save();
    try {
      entities.restore(text);
    } catch (error) {
      expect(stage.save()).toBe(before);
      throw error;
    }
    step();
  });
});

describe('snapshot warns, once for each class,', () => {
  const spawnWith = (methods, spec) =>
    entities.spawn(stage.register('hero', [component('Hero', methods, spec)])).getComponent('Hero');
  const warningsOfTwoSaves = () => (stage.save(), stage.save(), warnings.splice(0));

  test.each([
    ['a scope.after', (scope) => scope.after(100, () => {})],
    ['a routine', (scope) => scope.run(wait.ms(100))],
  ])('of %s that a load would lose', (what, start) => {
    start(spawnWith().scope);
    start(entities.spawn('hero').getComponent('Hero').scope);
    expect(warningsOfTwoSaves()).toEqual([expect.stringMatching(`Hero is waiting on ${what}.*timer in its state`)]);
  });

  test('of a component that an error has disabled, and not of one that the game has', () => {
    const hero = spawnWith({ update: boom });
    hero.enabled = false;
    expect(warningsOfTwoSaves()).toEqual([]);
    hero.enabled = true;
    step();
    takeReport('hook-failed', 'boom');
    expect(warningsOfTwoSaves()).toEqual([expect.stringMatching(/An error has disabled Hero.*Discard this save/)]);
  });

  test('also in a state', () => {
    begin((scope) => scope.on(Ping, () => scope.after(100, () => {})));
    expect(warningsOfTwoSaves()).toEqual([]);
    Ping.emit(entities.find('Guard').entity);
    expect(warningsOfTwoSaves()).toEqual([expect.stringContaining('Guard is waiting')]);
  });

  test('also of what a state that was left, or that of another entity, has started', () => {
    const hero = spawnWith();
    const guard = begin(function () {
      for (const { scope } of [this, hero]) scope.after(100, () => {});
    });
    expect(warningsOfTwoSaves()).toEqual([expect.stringContaining('Hero is waiting')]);
    guard.go('idle');
    expect(warningsOfTwoSaves()).toEqual([expect.stringContaining('Guard is waiting')]);
  });

  test('but not of what a load starts again, what is over, or what is not saved', () => {
    const start = function () {
      this.scope.after(1000, () => {});
      this.scope.run(wait.ms(1000));
    };
    const hero = spawnWith({ onBind: start, onEnable: start, start });
    hero.enabled = false;
    hero.enabled = true;
    hero.scope.after(1, () => {});
    hero.scope.after(1000, () => {})();
    for (const other of [stage.add(), entities, begin(start)]) if (!other.go) start.call(other);
    step();
    expect(warningsOfTwoSaves()).toEqual([]);
  });

  test.each([
    [{ y: 100, repeat: -1, yoyo: true }, 'y'],
    [{ scale: 2, loop: -1 }, 'scale'],
    [{ props: { angle: { value: '+=5', repeat: 3 } } }, 'angle'],
    [{ alpha: { from: 0, to: 1 }, x: { to: 5 }, repeat: -1 }, 'x'],
  ])('of the repeating tween %j', (config, key) => {
    spawnWith().scope.tween(config);
    expect(warningsOfTwoSaves()).toEqual([expect.stringContaining(`repeating tween of "${key}" with no "from"`)]);
  });

  test('but not of one that has a from, does not repeat, or moves what is not saved', () => {
    const hero = spawnWith({}, { state: { glow: 0 } });
    hero.entity.own = hero.own = 0;
    hero.scope.tween({ scale: { from: 1, to: 2 }, x: [1, 5], own: 1, repeat: -1 });
    hero.scope.tween({ y: 5 });
    hero.scope.tween({ texture: 'other', repeat: -1 });
    hero.scope.tween({ targets: [scene.add.image(0, 0, 'box'), stage.add().entity], y: 5, repeat: -1 });
    hero.scope.tween({ targets: hero, own: 5, repeat: -1 });
    expect(warningsOfTwoSaves()).toEqual([]);
    hero.scope.tween({ targets: hero, glow: 5, repeat: -1 });
    expect(warningsOfTwoSaves()).toEqual([expect.stringContaining('"glow"')]);
  });
});
