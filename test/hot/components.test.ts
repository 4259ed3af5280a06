import { Component, EntityManager, field, Registry, signal, timer } from '../../src';
import { swap } from '../../src/hot';
import { startStage } from '../support/behaviour';
import { startGame } from '../support/game';
import { survivors } from '../support/garbage';
import { boom, refusal, takeReport } from '../support/reports';
import { define } from './versions';

const health = (methods = {}, spec = {}) => {
  const cls = class Health extends Component.define('Health', { props: { max: 3 }, state: { hp: 0 }, ...spec }) {
    onBind() {
      this.hp = this.max;
    }
  };
  Object.assign(cls.prototype, methods);
  return cls;
};

test('a live component stays the same object, keeps its state, and runs the new methods', async () => {
  const { add, step } = await startStage();
  const Old = health({ hit: () => 'old' }, { exports: ['hit'] });
  const live = add(Old);
  const { hit } = live.entity;
  live.hp = 1;
  expect(hit()).toBe('old');
  const Next = health({ hit: () => 'new' }, { exports: ['hit'] });
  swap(Old, Next);
  step();
  expect([live.hp, live.hit(), hit(), live.entity.hit()]).toEqual([1, 'new', 'new', 'new']);
  for (const cls of [Old, Next]) {
    expect(live.entity.getComponent(cls)).toBe(live);
    expect(live).toBeInstanceOf(cls);
  }
});

test('it leaves and binds again as on a load, and queries and contacts hear nothing', async () => {
  const { add, entities, step, log } = await startStage();
  const version = (tag) => {
    const hooks = ['onBind', 'onEnable', 'start', 'onDisable', 'onUnbind'].map((hook) => [
      hook,
      function () {
        log.push(`${tag} ${hook} ${this.entities.status} ${this.restored}`);
      },
    ]);
    return health(Object.fromEntries(hooks));
  };
  const [Old, Other] = [version('old'), define('Other')];
  const [live] = [add(Old), add(Other)];
  let stays = 0;
  entities.overlap(Old, Other, { enter: () => log.push('enter'), stay: () => stays++, exit: () => log.push('exit') });
  for (const query of [entities.query(Old), entities.query().without(Old)]) {
    query.onAdd(() => log.push('onAdd'));
    query.onRemove(() => log.push('onRemove'));
  }
  step(2);
  expect(log.splice(0)).toContain('enter');
  const id = entities.getId(live.entity);
  swap(Old, version('new'));
  stays = 0;
  step(2);
  expect(log).toEqual([
    'old onDisable restoring false',
    'old onUnbind restoring false',
    'new onBind restoring true',
    'new onEnable restoring true',
    'new start running true',
  ]);
  expect([stays, entities.getId(live.entity)]).toEqual([2, id]);
});

test('an edited default reaches those that were not given that prop, also after a load', async () => {
  const { scene, entities, register, save } = await startStage();
  const Old = health();
  const [Plain, Tough] = [register('plain', [Old]), register('tough', [Old.with({ max: 3 })])];
  entities.add(scene.add.sprite(0, 0, 'box').setName('named'), [Old]);
  entities.spawn(Plain);
  entities.spawn(Tough);
  entities.spawn(Plain).getComponent(Old).max = 7;
  entities.restore(save());
  entities.spawn(Plain, 0, 0, [Old.with({ max: 3 })]);
  const maxes = () => Array.from(entities.query(Old), (entity) => entity.getComponent(Old).max);
  for (const max of [5, 6]) {
    swap(Old, health({}, { props: { max } }));
    expect(maxes()).toEqual([max, max, 3, 7, 3]);
  }
  expect(entities.spawn(Plain).getComponent(Old).hp).toBe(6);
});

test('new hooks, fields, exports and dependencies work, and those that are gone stop', async () => {
  const { add, step, log, entities } = await startStage();
  const [Armour, Spare] = [define('Armour'), define('Spare')];
  const Old = health({ postUpdate: () => log.push('post'), old() {} }, { exports: ['old'], depends: [Spare] });
  const live = entities.add(add().entity.scene.add.sprite(0, 0, 'box'), [Old]).getComponent(Old);
  entities.query(Armour).onAdd(() => log.push('armour'));
  class Health extends Component.define('Health', {
    props: { max: 3, prey: field.entity() },
    state: { hp: 0, regen: 2 },
    exports: ['heal'],
    depends: [Armour],
  }) {
    label = `of ${this.max}`;
    #secret = 4;
    heal = () => this.#secret + this.regen;
    update() {
      log.push('update');
    }
  }
  swap(Old, Health);
  step();
  expect(log).toEqual(['armour', 'update']);
  expect([live.label, live.prey, live.entity.heal(), live.entity.old]).toEqual(['of 3', null, 6, undefined]);
  expect(live.entity.checkComponent(Spare)).toBe(false);
  refusal(() => live.entity.removeComponent(Armour), 'component-needed');
});

test('timers go on, keep their listeners, and take a new length at the next start', async () => {
  const { add, step, log } = await startStage();
  const version = (ms) =>
    define(
      'Fuse',
      { state: { life: timer(ms) } },
      {
        onBind() {
          this.life.start();
          this.scope.on(this.life, () => log.push(`own ${ms}`));
        },
      },
    );
  const Old = version(1000);
  const live = add(Old);
  add().scope.on(live.life, () => log.push('other'));
  step(6, 100);
  swap(Old, version(5000));
  expect(live.life.remaining).toBe(400);
  step(4, 100);
  expect(log).toEqual(['other', 'own 5000']);
  live.life.start();
  expect(live.life.remaining).toBe(5000);
});

test('a repeating timer takes an edited length from its next round on, unless it was started with its own', async () => {
  const { add, step, log } = await startStage();
  const version = (ms) => define('Beat', { state: { beat: timer(ms, { repeat: true }) } });
  const Old = version(1000);
  const [usual, own] = [add(Old), add(Old)];
  usual.beat.start();
  own.beat.start(700);
  for (const [name, { beat }] of Object.entries({ usual, own })) add().scope.on(beat, () => log.push(name));
  step(6, 100);
  swap(Old, version(200));
  step(9, 100);
  expect(log.sort()).toEqual(['own', 'own', 'usual', 'usual', 'usual']);
});

test('migrate runs if the version rose', async () => {
  const { add } = await startStage();
  const Old = health();
  const live = add(Old);
  live.hp = 2;
  const migrate = jest.fn(({ hp }) => ({ lives: 10 * hp }));
  const version = () => define('Health', { state: { lives: 0 }, version: 1, migrate });
  swap(Old, version());
  swap(Old, version());
  expect([live.lives, 'hp' in live, migrate.mock.calls]).toEqual([20, false, [[{ hp: 2 }, 0]]]);
});

test('one that an error had disabled is enabled again, and one that the game had disabled is not', async () => {
  const { add, step, log } = await startStage();
  const Old = health({ update: boom });
  const [broken, off, both] = [add(Old), add(Old), add(Old)];
  off.enabled = false;
  step();
  takeReport('hook-failed');
  takeReport('hook-failed');
  both.enabled = false;
  swap(Old, health({ update: () => log.push('tick') }));
  step();
  expect([broken.enabled, off.enabled, both.enabled, log]).toEqual([true, false, false, ['tick']]);
});

test('the old class stays a valid key for lists, prefabs, the registry, new, statics and saves', async () => {
  const { add, entities, register, save, scene } = await startStage();
  const Old = Object.assign(health({ tag: () => 'old' }), { count: 1 });
  Registry.add(Old);
  const [Foe, entry, query] = [register('foe', [Old]), Old.with({ max: 9 }), entities.query(Old)];
  const Next = Object.assign(health({ tag: () => 'new' }), { count: 5 });
  const early = Next.with({ max: 8 });
  swap(Old, Next);
  Registry.add(Old);
  Registry.add(Next);
  const made = [entry, early, 'Health', new Old()].map((one) => add(one));
  made.push(entities.spawn(Foe).getComponent(Next), Registry.newObject('Health'));
  expect(made.map((one) => `${one.tag()} ${one.max}`)).toEqual(['new 9', 'new 8', ...Array(4).fill('new 3')]);
  expect([entities.query(Next) === query, query.size, ++Old.count, Next.count]).toEqual([true, 5, 6, 6]);
  entities.add(scene.add.sprite(0, 0, 'box').setName('late'), []).addComponent(Old).hp = 1;
  entities.restore(save());
  expect(scene.children.getByName('late').getComponent(Old).hp).toBe(1);
});

test('subclasses follow, with their own fields and private members', async () => {
  const { add, entities } = await startStage();
  const base = (speed, props) =>
    class Walker extends Component.define('Walker', { props }) {
      #speed = speed;
      gait = 'walk';
      pace() {
        return this.#speed;
      }
    };
  const Old = base(1, { a: 1 });
  class Runner extends Old.define('Runner', { props: { b: 2 } }) {
    #boost = 10;
    gait = 'run';
    trail = [this];
    pace() {
      return this.#boost * super.pace();
    }
  }
  const live = add(Runner);
  swap(Old, base(2, { a: 5, c: 6 }));
  for (const one of [live, add(Runner)])
    expect([one.pace(), one.gait, one.a, one.b, one.c, one.trail[0] === one]).toEqual([20, 'run', 5, 2, 6, true]);
  expect([entities.query(Old).size, live instanceof Old, add(Old) instanceof Runner]).toEqual([2, true, false]);

  const Edited = class extends Old.define('Runner') {
    pace() {
      return -super.pace();
    }
  };
  swap(Runner, Edited);
  expect([live.pace(), add(Runner).pace()]).toEqual([-2, -2]);
});

test('what hooks do to other components and entities is not done twice', async () => {
  const { add, entities, register } = await startStage();
  const tally = add(define('Tally', { state: { born: 0, names: [] } }));
  const [Pet, Glow, Cloak] = [register('pet', []), define('Glow'), define('Cloak')];
  const friend = entities.spawn(register('friend', []));
  const version = () =>
    define(
      'Owner',
      { state: { pet: field.entity(), box: null } },
      {
        onBind() {
          tally.born++;
          tally.names.push('owner');
          this.pet = entities.spawn(Pet);
          this.box = this.scope.spawn(Pet);
          for (const cls of [Glow, Cloak]) this.entity.addComponent(cls);
        },
        onUnbind() {
          entities.remove(friend);
          this.entity.removeComponent(Glow);
        },
      },
    );
  const Old = version();
  const live = add(Old);
  const glow = live.entity.getComponent(Glow);
  live.entity.removeComponent(Cloak);
  const { size } = entities;
  for (let i = 0; i < 3; i++) swap(Old, version());
  expect([tally.born, tally.names, entities.size]).toEqual([1, ['owner'], size]);
  expect([friend, live.pet, live.box].map((one) => entities.has(one))).toEqual([true, true, true]);
  expect([live.entity.getComponent(Glow) === glow, live.entity.checkComponent(Cloak)]).toEqual([true, false]);
});

test('ticks keep their order, unless the edit gives another', async () => {
  const { add, step, log } = await startStage();
  const ticking = (name, order) =>
    define(
      name,
      { props: { tag: '' }, order },
      {
        update() {
          log.push(name + this.tag);
        },
      },
    );
  const [A, B, C] = [ticking('a'), ticking('b'), ticking('c')];
  const [first, second] = [add().entity, add().entity];
  second.addComponent(A, { tag: 1 });
  first.addComponent(A, { tag: 2 });
  first.addComponent(B);
  first.addComponent(C);
  first.removeComponent(C);
  swap(A, ticking('a'));
  first.addComponent(C);
  step();
  expect(log.splice(0)).toEqual(['a1', 'a2', 'b', 'c']);
  swap(A, ticking('a', 1));
  step();
  expect(log).toEqual(['b', 'c', 'a1', 'a2']);
});

test('a sleeper sleeps on, a pooled object gets the new code in its next life, and so does a restart', async () => {
  const { entities, register, step, log, restart, add } = await startStage();
  const Old = health({ update: () => log.push('old') });
  const Foe = register('foe', [Old], { pool: 2 });
  const [sleeper, pooled] = [entities.spawn(Foe).setVelocity(60, 0), entities.spawn(Foe)];
  entities.sleep(sleeper);
  entities.remove(pooled);
  swap(Old, health({ update: () => log.push('new') }));
  step(5);
  expect([log, sleeper.x, entities.isAsleep(sleeper)]).toEqual([[], 0, true]);
  entities.wake(sleeper);
  expect(entities.spawn(Foe)).toBe(pooled);
  step(2);
  expect(sleeper.x).toBeGreaterThan(0);
  restart();
  expect(log.splice(0)).toEqual(Array(4).fill('new'));
  add(Old);
  step();
  expect(log).toEqual(['new']);
});

test('it reaches paused scenes, other games and bare managers', async () => {
  const Old = health({ tag: () => 'old' });
  const [one, two] = [await startGame(), await startGame()];
  const lives = [one.entities, two.entities, new EntityManager()].map((entities) => entities.add({}, [Old]));
  two.scene.sys.pause();
  swap(Old, health({ tag: () => 'new' }, { props: { max: 8 } }));
  const seen = lives.map((entity) => entity.getComponent(Old)).map((live) => [live.tag(), live.max, live.hp]);
  expect(seen).toEqual(Array(3).fill(['new', 8, 3]));
});

test('a call from a tick takes effect when the frame is over', async () => {
  const { add, step, log } = await startStage();
  const Next = health({ update: () => log.push('new') });
  const Old = health({ update: () => (log.push('old'), swap(Old, Next)) });
  add(Old);
  add(Old);
  step(2);
  expect(log).toEqual(['old', 'old', 'new', 'new']);
});

test('it can go back and forth between two versions', async () => {
  const { add } = await startStage();
  const version = (max) =>
    class Health extends Component.define('Health', { props: { max } }) {
      #max = max;
      static kind = max;
      tag() {
        return [this.#max, this.max, Health.kind];
      }
    };
  const [A, B] = [version(1), version(2)];
  const live = add(A);
  for (const [from, to, max] of [
    [A, B, 2],
    [B, A, 1],
    [A, B, 2],
    [A, A, 1],
  ]) {
    swap(from, to);
    expect([live.tag(), add(A).tag(), add(B).tag()]).toEqual(Array(3).fill([max, max, max]));
  }
});

test('a new version of a signal reaches the listeners of the old, and the other way round', async () => {
  const { add, log } = await startStage();
  const [Old, Next] = [signal('Hurt'), signal('Hurt')];
  const { scope, entity } = add();
  scope.on(Old, (n) => log.push(`old ${n}`));
  swap(Old, Next);
  scope.on(Next, (n) => log.push(`new ${n}`));
  Old.emit(entity, 1);
  Next.emit(entity, 2);
  expect(log).toEqual(['old 1', 'new 1', 'old 2', 'new 2']);
});

test('a hundred swaps keep no listener and no class', async () => {
  const { add, scene, step } = await startStage();
  const version = () =>
    health({
      onBind() {
        this.scope.listen(scene.events, 'ping', () => {});
      },
      update() {},
    });
  const Old = version();
  add(Old);
  const references = Array.from({ length: 100 }, () => {
    const next = version();
    swap(Old, next);
    step();
    return new WeakRef(next);
  });
  expect(scene.events.listenerCount('ping')).toBe(1);
  expect(await survivors(references)).toBe(1);
});
