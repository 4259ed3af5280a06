// What the manual tells a newcomer in docs/questions.md, existing-game.md and entities.md, on a real game.
import * as Phaser from 'phaser';
import { Component, EntitiesPlugin, prefab, Registry, timer } from '../../src';
import { component, Dead, Health, logging } from '../support/components';
import { isInWorld, startGame } from '../support/game';
import { refusal, warnings } from '../support/reports';

let game, scene, entities, step, restart, log;
beforeEach(async () => {
  ({ game, scene, entities, step, restart } = await startGame());
  log = [];
});
const sprite = () => scene.physics.add.sprite(0, 0, 'box', 0);
const count = (entry) => log.filter((other) => other === entry).length;

describe("methods with the names of Phaser's", () => {
  test('are never called on a component', () => {
    const names = ['init', 'preload', 'create', 'preUpdate', 'destroy', 'shutdown'];
    const Mistaken = logging('A', log, [...names, 'onBind', 'onUnbind']);
    entities.add(sprite(), [Mistaken]);
    const destroyed = entities.add(sprite(), [Mistaken]);
    step(2);
    destroyed.destroy();
    restart();
    expect(log).toEqual(['A.onBind', 'A.onBind', 'A.onUnbind', 'A.onUnbind']);
  });

  test("a listener to the scene's preupdate runs before physics, and ends with its component", () => {
    const Early = component('Early', {
      onBind() {
        this.scope.listen(this.scene.events, 'preupdate', () => log.push('preupdate'));
      },
      update: () => log.push('update'),
    });
    const hero = entities.add(sprite(), [Early]);
    scene.physics.world.on('worldstep', () => log.push('physics'));
    step(1, 20);
    hero.destroy();
    step(1, 20);
    expect(log).toEqual(['preupdate', 'physics', 'update', 'physics']);
  });
});

describe('the three ways to stop an entity', () => {
  const ALL = ['update', 'timer', 'listener', 'other component', 'drawn', 'animation', 'body', 'rule', 'child'];

  test.each([
    ['nothing', () => undefined, ALL, []],
    ['setActive(false)', (hero) => hero.setActive(false), ['timer', 'listener', 'drawn', 'body', 'child'], []],
    [
      'enabled = false',
      (hero) => (hero.getComponent('Busy').enabled = false),
      ['other component', 'drawn', 'animation', 'body', 'child'],
      ['onDisable'],
    ],
    ['sleep', (hero) => entities.sleep(hero), [], []],
  ])('after %s', (_, stop, goesOn, hooks) => {
    const Busy = component('Busy', {
      onBind() {
        this.scope.every(30, () => log.push('timer'));
        this.scope.listen(scene.events, 'ping', () => log.push('listener'));
      },
      update: () => log.push('update'),
      onDisable: () => log.push('onDisable'),
    });
    const Other = component('Other', { update: () => log.push('other component') });
    const Child = component('Child', { update: () => log.push('child') });
    const hero = entities.add(sprite().play('walk').setVelocityX(60), [Busy, Other]);
    entities.attach(entities.add(sprite(), [Child]), hero);
    entities.overlap(Busy, scene.physics.add.image(0, 0, 'box').setScale(20), { stay: () => log.push('rule') });
    hero.on('animationupdate', () => log.push('animation'));
    step(2);
    log.length = 0;

    stop(hero);
    const { x } = hero;
    scene.events.emit('ping');
    step(10);
    if (hero.x > x) log.push('body');
    if (hero.willRender(scene.cameras.main)) log.push('drawn');
    expect(new Set(log)).toEqual(new Set([...goesOn, ...hooks]));
    expect([entities.query(Busy).has(hero), isInWorld(scene, hero.body)]).toEqual([true, goesOn.includes('body')]);
  });
});

describe('saved state', () => {
  test('is there in start, in onAdd and when restore returns, but not in onBind', () => {
    const read = (when) =>
      function () {
        log.push([when, this.isOpen, this.restored]);
      };
    const Door = component('Door', { onBind: read('onBind'), start: read('start') }, { state: { isOpen: false } });
    entities.prefabs.add(prefab('door', { create: sprite, components: [Door] }));
    const kept = entities.spawn('door');
    kept.getComponent(Door).isOpen = true;
    const save = entities.snapshot();
    entities.query(Door).onAdd((_, door) => log.push(['onAdd', door.isOpen]));
    log.length = 0;

    entities.restore(save);
    log.push(['returned', entities.find(Door).isOpen]);
    step();
    expect(log).toEqual([
      ['onBind', false, true],
      ['onAdd', true],
      ['returned', true],
      ['start', true, true],
    ]);
    expect([entities.has(kept), entities.query(Door).size]).toEqual([false, 1]);
  });

  test('is not in a component that was kept from before the load', () => {
    const hero = entities.add(sprite().setName('hero'), [Health]);
    const kept = hero.getComponent(Health);
    const save = entities.snapshot();
    hero.damage(30);
    entities.restore(save);
    expect([kept.isBound, kept.hp, hero.getComponent(Health).hp]).toEqual([false, 70, 100]);
  });
});

describe('subclasses that fix the type of a generic component', () => {
  class Bag<T> extends Component.define('Bag', { state: { items: new Array<unknown>() } }) {
    declare items: T[];
  }
  class Keys extends Bag<string> {}
  class Coins extends Bag<number> {}

  test('share an entity, and are saved once they are registered', () => {
    entities.prefabs.add(prefab('hero', { create: sprite, components: [Keys, Coins] }));
    const hero = entities.spawn('hero');
    hero.getComponent(Keys).items.push('gold');
    hero.getComponent(Coins).items.push(5);
    refusal(() => entities.snapshot(), 'unsaveable');

    Registry.add(Keys, 'Keys');
    Registry.add(Coins, 'Coins');
    entities.restore(JSON.stringify(entities.snapshot()));
    expect([entities.has(hero), entities.find(Keys).items, entities.find(Coins).items]).toEqual([false, ['gold'], [5]]);
  });
});

describe('a page around the game', () => {
  test('hears of each change once, through a load and a restart', async () => {
    const Hero = prefab('hero', { create: (scene) => scene.add.sprite(0, 0, 'box'), components: [Health] });
    function create() {
      this.entities.prefabs.add(Hero);
      this.entities.spawn(Hero);
      this.entities.scope.watch(
        () => this.entities.find(Health)?.hp ?? 0,
        (hp) => this.game.events.emit('hp', hp),
      );
    }
    ({ game, entities, step, restart } = await startGame({ scene: { create } }));
    step();
    game.events.on('hp', (hp) => log.push(hp));
    const hit = () => (entities.find(Health).damage(10), step(3));
    hit();
    const save = entities.snapshot();
    hit();
    entities.restore(save);
    step(3);
    restart();
    step(3);
    expect(log).toEqual([90, 80, 90, 100]);
  });

  test('may start a second game before the first is gone, as StrictMode does', async () => {
    entities.add(sprite(), [logging('First', log, ['onUnbind'])]);
    Registry.add(Health);
    game.destroy(true);
    expect(log).toEqual([]);

    const second = await startGame();
    Registry.add(Health);
    game.headlessStep(0, 0);
    expect(log).toEqual(['First.onUnbind']);

    const late = second.game.scene.add('late', {}, true);
    second.step();
    expect(late.entities).toBeInstanceOf(EntitiesPlugin);
    expect(late.entities.add({}, ['Health']).getComponent(Health).hp).toBe(100);
  });
});

describe('a Sprite subclass', () => {
  class Ship extends Phaser.Physics.Arcade.Sprite {
    constructor(scene, x = 0, y = 0) {
      super(scene, x, y, 'box');
      scene.physics.add.existing(scene.add.existing(this));
    }
    preUpdate(time, delta) {
      super.preUpdate(time, delta);
      log.push('preUpdate');
    }
    update() {
      log.push('update');
    }
    destroy(fromScene) {
      log.push('destroy');
      super.destroy(fromScene);
    }
    damage() {
      return 'own';
    }
  }

  test.each([
    ['as no entity', () => new Ship(scene), 0],
    ['as an entity', () => entities.add(new Ship(scene)), 0],
    ['with update: true', () => entities.add(new Ship(scene), [], { update: true }), 1],
    [
      'from a prefab with update: true',
      () => entities.spawn(prefab('ship', { create: (scene) => new Ship(scene), update: true })),
      1,
    ],
    [
      'with update: true in a group with runChildUpdate',
      () => scene.add.group({ runChildUpdate: true }).add(entities.add(new Ship(scene), [], { update: true })),
      2,
    ],
  ])('%s has preUpdate called by Phaser, and update as often as was asked', (_, make, updates) => {
    make();
    step();
    log.length = 0;
    step();
    expect([count('preUpdate'), count('update')]).toEqual([1, updates]);
  });

  test('keeps its own destroy, which runs after onUnbind', () => {
    entities.add(new Ship(scene), [logging('A', log, ['onUnbind'])]).destroy();
    expect(log).toEqual(['A.onUnbind', 'destroy']);
  });

  test('keeps its own method where a component exports that name', () => {
    const Hull = component('Hull', { damage: () => 'exported' }, { exports: ['damage'] });
    expect(entities.add(new Ship(scene), [Hull]).damage()).toBe('own');
    expect(warnings.splice(0)).toEqual([expect.stringContaining('exports "damage"')]);
  });

  test("stays in its group, and Phaser's own overlap finds it", () => {
    const ships = scene.physics.add.group({ classType: Ship });
    const ship = ships.get(0, 0);
    scene.physics.add.overlap(sprite(), ships, (_, other) => other.removeComponent(Dead) && log.push('hit'));
    expect(entities.add(ship, [Dead])).toBe(ship);
    step(3);
    expect([count('hit'), ships.contains(ship)]).toEqual([1, true]);
  });
});

describe("a group that reuses its members, as Phaser's pools do", () => {
  const Fuse = component(
    'Fuse',
    {
      onBind() {
        this.left.start(100);
        this.scope.on(this.left, () => log.push('bang'));
      },
    },
    { state: { left: timer() } },
  );
  let group, bomb;
  beforeEach(() => {
    group = scene.add.group({ defaultKey: 'box' });
    bomb = entities.add(group.get(), [Health, Fuse]).damage(30);
  });

  test('leaves the components on, with their state and timers', () => {
    group.killAndHide(bomb);
    step(10);
    expect([log, entities.query(Health).has(bomb)]).toEqual([['bang'], true]);
    expect(entities.add(group.get().setActive(true), [Health, Fuse]).getComponent(Health).hp).toBe(70);
  });

  test('gets new components for a member that was removed with destroy: false', () => {
    entities.remove(bomb, { destroy: false });
    group.killAndHide(bomb);
    step(10);
    expect([log, entities.query(Health).size]).toEqual([[], 0]);
    const next = entities.add(group.get().setActive(true), [Health, Fuse]);
    expect([next === bomb, next.getComponent(Health).hp]).toEqual([true, 100]);
  });
});

test.each([
  ['stop', (scene) => scene.scene.stop()],
  ['a remove in the next frame', (scene) => scene.game.events.once('step', () => scene.scene.remove())],
])('a hook that runs between frames ends its scene with %s', (_, end) => {
  const Last = component('Last', { onUnbind: () => end(scene) });
  const hero = entities.add(sprite(), [Last]);
  entities.add(sprite(), [logging('Other', log, ['onUnbind'])]);
  hero.destroy();
  expect([log, hero.scene]).toEqual([[], undefined]);
  step();
  expect([log, game.scene.getScenes(true)]).toEqual([['Other.onUnbind'], []]);
});
