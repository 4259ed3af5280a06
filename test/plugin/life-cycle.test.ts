import fc from 'fast-check';
import * as Phaser from 'phaser';
import { ArcadeBody, Component, GameObject, prefab } from '../../src';
import { component, Dead, Health, logging } from '../support/components';
import { listenerCounts, startGame } from '../support/game';
import { survivors } from '../support/garbage';
import { runScript, scripts } from '../support/life-cycle-model';
import { refusal, warnings } from '../support/reports';

let game, scene, entities, step, restart, log;
beforeEach(async () => {
  ({ game, scene, entities, step, restart } = await startGame());
  log = [];
});
const sprite = (name = '') => scene.physics.add.sprite(0, 0, 'box').setName(name);
/** Logs the entity's name at unbind, having used all that must still work then. */
const Whole = component('Whole', {
  onUnbind() {
    this.entity.stop?.().setVelocity?.(1);
    this.scene.cameras.main.flash();
    log.push(this.entity.name);
  },
});

describe('a sprite', () => {
  test('stays an ordinary one', () => {
    const plain = sprite();
    const hero = entities.add(sprite(), [Health]);
    expect(Object.getPrototypeOf(hero)).toBe(Phaser.Physics.Arcade.Sprite.prototype);
    expect([Object.keys(hero), JSON.stringify(hero)]).toEqual([Object.keys(plain), JSON.stringify(plain)]);
    expect(hero.damage(1).setTint(1)).toBe(hero);
    expect(['damage', 'addComponent'].filter((name) => name in plain)).toEqual([]);
  });

  test('joins its scene by being extended', () => {
    const hero = GameObject.extend(sprite());
    hero.addComponent(logging('A', log, ['update']));
    step();
    expect([entities.has(hero), log, entities.has(GameObject.extend({ scene }))]).toEqual([true, ['A.update'], false]);
  });

  test('is checked against ArcadeBody', () => {
    const Mover = Component.define('Mover', { on: [Phaser.GameObjects.Sprite, ArcadeBody] });
    entities.add(sprite(), [Mover]);
    for (const target of [scene.add.sprite(0, 0, 'box'), scene.physics.add.staticSprite(0, 0, 'box')]) {
      refusal(() => entities.add(target, [Mover]), 'wrong-target', 'Arcade body');
    }
  });

  test('that is destroyed is refused', () => {
    const dead = sprite();
    dead.destroy();
    refusal(() => entities.add(dead, [Health]), 'destroyed-target');
    refusal(() => GameObject.extend(dead), 'destroyed-target');
  });

  test("has its own update called only on request, like all that is Phaser's", () => {
    const all = [sprite(), sprite(), scene.add.group(), scene.add.layer()];
    all.forEach((target, i) =>
      entities.add(Object.assign(target, { update: () => log.push(i) }), [], i === 1 ? { update: true } : {}),
    );
    const spy = jest.spyOn(entities.add(scene.cameras.main), 'update');
    step();
    expect([log, spy.mock.calls.length]).toEqual([[1], 1]);
  });
});

describe('destroy', () => {
  test('unbinds while the object is whole, even after removeAllListeners', () => {
    const hero = entities.add(sprite('hero'), [Whole]).removeAllListeners();
    hero.on('destroy', () => (hero.destroy(), log.push(entities.remove(hero))));
    hero.destroy();
    hero.destroy();
    expect([log, entities.size, hero.scene]).toEqual([['hero', false], 0, undefined]);
  });

  test('is caught when it was taken as a callback before the sprite was added', () => {
    const hero = sprite();
    hero.once('done', hero.destroy, hero);
    entities.add(hero, [logging('A', log)]).emit('done');
    expect([log, entities.size]).toEqual([['A.onBind', 'A.onUnbind'], 0]);
  });

  test('in its own update leaves every survivor one tick', () => {
    const A = component('A', {
      update() {
        log.push(this.entity.name);
        if (this.entity.name === 'b') this.entity.destroy();
      },
    });
    for (const name of 'abc') entities.add(sprite(name), [A]);
    step(2);
    expect(log.join('')).toBe('abcac');
  });

  test('in its own onBind waits for the call', () => {
    const hero = entities.add(sprite('hero'), [component('A', { onBind: (target) => target.destroy() }), Whole]);
    expect([log, hero.scene]).toEqual([['hero'], undefined]);
  });

  test('of a container ends its children', () => {
    entities
      .add(scene.add.container(0, 0, [entities.add(sprite('child'), [Whole])]).setName('parent'), [Whole])
      .destroy();
    expect([log, entities.query().size]).toEqual([['parent', 'child'], 0]);
  });

  test('does nothing to an object with ignoreDestroy', () => {
    const hero = entities.add(Object.assign(sprite('hero'), { ignoreDestroy: true }), [Whole]);
    hero.destroy();
    expect(entities.has(hero)).toBe(true);
  });
});

describe('the frame', () => {
  test('update comes between the physics step and scene.update, and postUpdate after the sprite has moved', async () => {
    const { scene, entities, step } = await startGame({ scene: { update: () => log.push('scene') } });
    const see = (what) =>
      function () {
        log.push([what, this.entity.body.center.x > 0, this.entity.x > 0]);
      };
    entities.add(scene.physics.add.sprite(0, 0, 'box').setVelocityX(600), [
      component('A', { update: see('update'), postUpdate: see('post') }),
    ]);
    step();
    expect(log).toEqual([['update', true, false], 'scene', ['post', true, true]]);
  });

  test.each(['pause', 'sleep'])('nothing ticks after %s', (how) => {
    entities.add({}, [logging('A', log, ['update'])]);
    game.scene[how]('main');
    step();
    expect(log).toEqual([]);
  });

  test('ticks run while the scene loads', async () => {
    const { step } = await startGame({
      scene: {
        preload() {
          this.entities.registry.addLoader(() => new Promise(() => {}));
          this.load.components('Slow');
          this.entities.add({ update: () => log.push('tick') });
        },
        create: () => log.push('create'),
      },
    });
    step();
    expect(log).toEqual(['tick']);
  });
});

describe.each([
  ['stop', () => game.scene.stop('main')],
  ['restart', () => restart()],
  ['scene.remove', () => game.scene.remove('main')],
  ['game.destroy', () => (game.destroy(true), step())],
])('%s', (_, end) => {
  test('ends every entity once, listed or not, and those spawned meanwhile', () => {
    const loose = scene.add.container().setExclusive(false);
    const all = [
      sprite('listed'),
      sprite('unlisted').removeFromDisplayList(),
      sprite('child'),
      Object.assign(sprite('kept'), { ignoreDestroy: true }),
    ];
    loose.add(all[2]);
    for (const target of all) entities.add(target, [Whole]);
    entities.add({ name: 'plain' }, [
      Whole,
      component('Heir', { onUnbind: () => all.push(entities.add(sprite('heir'), [Whole])) }),
    ]);
    step();
    end();
    expect([log, entities.size]).toEqual([['listed', 'unlisted', 'child', 'kept', 'plain', 'heir'], 0]);
    expect(all.map((target) => target.scene !== undefined)).toEqual([false, false, false, true, false]);
  });
});

describe('shutdown', () => {
  test('resets the run, and keeps queries and ids going', () => {
    const query = entities.query(Health);
    const id = entities.getId(entities.add({}, [Health]));
    query.onAdd(() => log.push('add'));
    entities.registry.add(Dead);
    Object.assign(entities, { timeScale: 2, fixedStep: 5 });
    restart();
    expect(entities.getId(entities.add({}, [Health]))).toBeGreaterThan(id);
    expect([entities.query(Health) === query, query.size, log]).toEqual([true, 1, []]);
    expect([entities.registry.names(), entities.timeScale, entities.fixedStep]).toEqual([[], 1, 1000 / 60]);
  });

  test('forgets the order of classes', () => {
    const [A, B] = ['A', 'B'].map((name) => logging(name, log, ['update']));
    entities.add({}, [A, B]);
    restart();
    entities.add({}, [B, A]);
    step();
    expect(log).toEqual(['B.update', 'A.update']);
  });

  test.each(['onBind', 'update', 'onUnbind'])('from inside %s ends all once', (hook) => {
    const other = logging('Other', log, ['update', 'postUpdate', 'onUnbind'], { order: 1 });
    entities.add(sprite(), [other]);
    const stopper = entities.add(sprite(), [component('Stopper', { [hook]: () => game.scene.stop('main') })]);
    if (hook === 'onUnbind') stopper.destroy();
    step();
    expect([log, entities.size, stopper.scene]).toEqual([['Other.onUnbind'], 0, undefined]);
  });

  test('ends a rule that an onUnbind makes', async () => {
    const references = [];
    const onUnbind = () => {
      const enter = () => {};
      references.push(new WeakRef(enter));
      entities.overlap(Health, Dead, enter);
    };
    entities.add({}, [component('Late', { onUnbind })]);
    restart();
    expect([references.length, await survivors(references)]).toEqual([1, 0]);
  });

  test('what a later shutdown listener adds does not reach the next run', () => {
    scene.events.once('shutdown', () => entities.add({}, [logging('A', log, ['update', 'onUnbind'])]));
    restart();
    expect(log).toEqual(['A.onUnbind']);
  });
});

test('1,000 restarts with timers, tweens, listeners, pools and rules running leave nothing behind', async () => {
  const references = [];
  let ticks = 0;
  const Busy = component('Busy', {
    onBind(target) {
      references.push(new WeakRef(target), new WeakRef(this));
      for (const emitter of [this.scene.events, this.scene.game.events, this.scene.input])
        this.scope.listen(emitter, 'ping', () => target);
      this.scope.listen(window, 'resize', () => target);
      this.scope.every(5, () => target);
      this.scope.tween({ alpha: 0, repeat: -1 });
    },
    update: () => ticks++,
  });
  const Foe = prefab('foe', {
    create: (scene) => scene.physics.add.sprite(0, 0, 'box'),
    components: [Busy, Health],
    pool: 5,
  });
  const { game, scene, entities, restart } = await startGame({
    scene: {
      create() {
        const hero = this.entities.add(this.physics.add.sprite(0, 0, 'box'), [Busy]);
        this.entities.prefabs.add(Foe);
        this.entities.spawn(Foe, 0, 0);
        this.entities.remove(this.entities.spawn(Foe, 0, 0));
        this.entities.overlap(Health, hero, { enter: () => hero, exit: () => hero });
        this.entities.query(Busy).onAdd(() => hero);
      },
    },
  });
  restart();
  const measure = () => [
    listenerCounts(scene.events, game.events, scene.input, scene.physics.world),
    scene.tweens.tweens.length,
    scene.children.length,
  ];
  const before = measure();
  ticks = 0;
  for (let i = 0; i < 1000; i++) restart();
  expect([measure(), ticks, entities.size]).toEqual([before, 2000, 2]);
  // The last six are of the run under way.
  expect([await survivors(references.slice(0, -6)), references.length]).toEqual([0, 6012]);
});

test('random changes, spawns, scopes, collisions, signals, states, routines, children, sleep and saves agree with a plain model', () => {
  const Pooled = prefab('pooled', { create: () => sprite(), pool: 3 });
  const totals = { stays: 0, routines: 0, heard: 0, loads: 0, cascades: 0, sleeps: 0 };
  let contacts = 0;
  const run = (script) => {
    entities.prefabs.add(Pooled);
    const open = new Map();
    const count = (change, act) => (a, b) => {
      const pairs = open.get(a) ?? open.set(a, new Map()).get(a);
      pairs.set(b, (pairs.get(b) ?? 0) + change);
      if (pairs.get(b) !== (change > 0 ? 1 : 0) || (change > 0 && !(a.isBound && a.enabled && b.isBound && b.enabled)))
        log.push('unpaired');
      contacts++;
      act('contact');
    };
    const counts = runScript(script, {
      entities,
      create: (n, components) =>
        n % 3 ? entities.spawn(Pooled, 0, 0, components) : entities.add(sprite(), components, { save: false }),
      prepare: ([A, , C], act) => entities.overlap(A, C, { enter: count(1, act), exit: count(-1, act) }),
      frame: () => step(),
      end() {
        entities.clear();
        expect([...open.values()].flatMap((pairs) => [...pairs.values()]).filter(Boolean)).toEqual([]);
        restart();
      },
    });
    expect(log).toEqual([]);
    for (const warning of warnings.splice(0)) expect(warning).toContain('is waiting on a routine');
    for (const key in totals) totals[key] += counts[key];
  };
  const [seed, numRuns] = [Number(process.env.SEED ?? 20262), Number(process.env.RUNS ?? 2500)];
  fc.assert(fc.property(scripts, run), { seed, numRuns });
  expect(Object.entries({ ...totals, contacts }).filter(([, count]) => count < 100)).toEqual([]);
});

test('a Layer may be destroyed while its child is ending', () => {
  const child = entities.add(sprite(), [Health]);
  const layer = scene.add.layer([child]);
  entities.query(Health).onRemove(() => layer.destroy());
  child.destroy();
  expect([child.scene, layer.scene]).toEqual([undefined, undefined]);
});

test('a camera or timeline that is an entity is left for Phaser to end', () => {
  for (const target of [scene.cameras.add(1, 1, 9, 9), scene.add.timeline([])])
    entities.add(target, [logging('A', log, ['onUnbind'])]);
  restart();
  expect(log).toHaveLength(2);
});

test("a game's own emitter with a scene and a type is not taken for Phaser's", () => {
  entities.add(
    Object.assign(new Phaser.Events.EventEmitter(), { scene, type: 'wave', update: () => log.push('update') }),
  );
  step();
  expect(log).toEqual(['update']);
});

test("a name from the scene's registry ends with the run", () => {
  const [Walk, Fly] = [component('Walk'), component('Fly')];
  entities.registry.add(Walk, 'Mover');
  restart();
  entities.registry.add(Fly, 'Mover');
  const entity = entities.add({}, [Walk]);
  expect([entities.query('Mover').size, entity.addComponent('Mover') instanceof Fly]).toEqual([0, true]);
});
