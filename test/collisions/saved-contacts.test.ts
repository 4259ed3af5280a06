import { Component, prefab } from '../../src';
import { destroyGames, startGame } from '../support/game';
import { refusal } from '../support/reports';
import { logTo, makeFloor, makeSprite } from '../support/rules';

const Hero = Component.define('Hero');
let breaksLoad = false;
class Plate extends Component.define('Plate', { state: { weight: 0 } }) {
  onBind() {
    if (breaksLoad && !(breaksLoad = false)) throw new Error('boom');
  }
}

let scene, entities, step, log;
const weighing = (save = true) => ({
  save,
  enter: (_, plate) => (plate.weight++, log.push('enter')),
  exit: (_, plate) => (plate.weight--, log.push('exit')),
});
const hero = () => entities.query(Hero).first;
const weights = () => Array.from(entities.query(Plate), (plate) => plate.getComponent(Plate).weight);
const saved = () => JSON.stringify(entities.snapshot());
const walk = (x) => (hero().setX(x), step(3));

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  const ways = {
    spawned: (key, components, pool) =>
      entities.prefabs.add(prefab(key, { create: (scene) => makeSprite(scene), components, pool })),
    pooled: (key, components) => ways.spawned(key, components, 4),
  };
  const start = async () => {
    destroyGames();
    ({ scene, entities, step } = await startGame({ physics }));
    log = [];
    step(3);
  };
  /** A hero at 0, and plates at 0 and 100. With `isEmpty`, only what a load cannot make. */
  const build = async (way = 'spawned', isEmpty = false, plateClass = Plate) => {
    await start();
    const all = [
      ['hero', Hero, 0],
      ['plate', plateClass, 0],
      ['plate', plateClass, 100],
    ];
    if (way === 'named')
      return all.forEach(([key, cls, x]) => entities.add(makeSprite(scene, x).setName(key + x), [cls]));
    for (const [key, cls] of all.slice(0, 2)) ways[way](key, [cls]);
    if (!isEmpty) for (const [key, , x] of all) entities.spawn(key, x, 0);
  };

  describe.each(['spawned', 'pooled', 'named'])('with %s entities', (way) => {
    beforeEach(async () => {
      await build(way);
      entities.overlap(Hero, Plate, weighing());
      step(3);
    });

    test('a saved contact has one enter and one exit, however often it is loaded', () => {
      for (let i = 0; i < 3; i++) {
        entities.restore(saved());
        step(i);
      }
      expect([log, weights()]).toEqual([['enter'], [1, 0]]);
      walk(50);
      expect([log, weights()]).toEqual([
        ['enter', 'exit'],
        [0, 0],
      ]);
    });

    test.each(['before', 'after'])('it goes on in a new game whose rule is made %s the load', async (when) => {
      const save = saved();
      await build(way, true);
      if (when === 'after') entities.restore(save);
      const rule = entities.overlap(Hero, Plate, weighing());
      if (when === 'before') entities.restore(save);
      expect([rule.touching(hero()).length, saved()]).toEqual([1, expect.stringContaining('"contacts"')]);
      step(3);
      walk(50);
      expect([log, weights()]).toEqual([['exit'], [0, 0]]);
    });

    test('a save that is made while it waits for its rule has it too', async () => {
      const save = saved();
      await build(way, true);
      entities.restore(save);
      entities.restore(saved());
      entities.overlap(Hero, Plate, weighing());
      step(3);
      expect([log, weights()]).toEqual([[], [1, 0]]);
    });

    test('a save that is made at shutdown has it, and no exit fires then', async () => {
      let save;
      entities.scope.add(() => (save = saved()));
      scene.scene.stop();
      step();
      expect(log).toEqual(['enter']);
      await build(way, true);
      entities.overlap(Hero, Plate, weighing());
      entities.restore(save);
      step(3);
      walk(50);
      expect([log, weights()]).toEqual([['exit'], [0, 0]]);
    });

    test('a contact that the save lacks has its exit before the state is loaded', () => {
      walk(50);
      const save = saved();
      walk(100);
      entities.restore(save);
      step(3);
      expect([log.join(), weights()]).toEqual(['enter,exit,enter,exit', [0, 0]]);
    });

    test('loading while on another plate leaves each as it was saved', () => {
      const save = saved();
      walk(100);
      entities.restore(save);
      step(3);
      expect(weights()).toEqual([1, 0]);
      log.length = 0;
      walk(50);
      expect([log, weights()]).toEqual([['exit'], [0, 0]]);
    });

    test('a load that fails keeps it', () => {
      breaksLoad = true;
      refusal(() => entities.restore(saved()), 'hook-failed');
      step(3);
      expect([log, weights()]).toEqual([['enter'], [1, 0]]);
      walk(50);
      expect([log.join(), weights()]).toEqual(['enter,exit', [0, 0]]);
    });

    test('an exit that was due at the save comes after the load', () => {
      entities.sleep(hero());
      entities.restore(saved());
      step(3);
      expect([log.join(), weights()]).toEqual(['enter,exit', [0, 0]]);
    });
  });

  test('without save, a load ends contacts and begins them anew, and the file has none', async () => {
    await build();
    entities.overlap(Hero, Plate, weighing(false));
    step(3);
    expect(saved()).not.toContain('contacts');
    entities.restore(saved());
    step(3);
    expect(log).toEqual(['enter', 'exit', 'enter']);
  });

  test.each(['onBind', 'start'])('a rule that each plate makes in %s gets its own contact back', async (hook) => {
    class Owning extends Plate.define('Owning') {
      [hook]() {
        const { enter, exit } = weighing();
        const handlers = { save: true, enter: () => enter(null, this), exit: () => exit(null, this) };
        this.scope.add(this.entities.overlap(this.entity, Hero, handlers));
      }
    }
    await build('spawned', false, Owning);
    walk(100);
    log.length = 0;
    entities.restore(saved());
    step(4);
    expect([log, weights()]).toEqual([[], [0, 1]]);
    walk(50);
    expect([log, weights()]).toEqual([['exit'], [0, 0]]);
  });

  test('rules with the same sides keep their own contacts', async () => {
    await build();
    entities.overlap(Hero, Plate, { save: true, filter: () => false, exit: () => log.push('wrong exit') });
    entities.overlap(Hero, Plate, weighing());
    step(3);
    entities.restore(saved());
    walk(50);
    expect(log).toEqual(['enter', 'exit']);
  });

  test('a save made in enter, and loaded from a callback, brings no second enter', async () => {
    await build();
    let save;
    entities.overlap(Hero, Plate, { save: true, enter: (_, plate) => plate.entity.x === 0 && (save = saved()) });
    entities.overlap(Hero, Plate, (_, plate) => plate.entity.x === 100 && entities.restore(save));
    const last = entities.overlap(Hero, Plate, { save: true });
    step(3);
    const first = save;
    walk(100);
    expect([hero().x, save === first, last.touching(hero()).length]).toEqual([0, true, 1]);
  });

  test('a contact with what is not saved is found again: a group member, an object and a layer', async () => {
    const setUp = async (isEmpty) => {
      await build('spawned', isEmpty);
      const pads = [300, 40].map((x) => makeSprite(scene, x, 26).setName(`pad${x}`));
      const layer = makeFloor(scene);
      scene.matter?.world.convertTilemapLayer(layer);
      for (const side of [scene.add.group(pads), pads[1], layer])
        entities.overlap(Hero, side, { save: true, ...logTo(log, 'enter', 'exit') });
    };
    await setUp(false);
    hero().setName('hero').setPosition(40, 26);
    step(3);
    const [save, entered] = [saved(), log];
    await setUp(true);
    entities.restore(save);
    step(3);
    expect([entered.length, log]).toEqual([3, []]);
    walk(600);
    expect(log).toEqual(entered.map((line) => line.replace('enter', 'exit')));
  });

  test('each member that is not saved gets a contact of its own, and its exit if it is elsewhere now', async () => {
    const setUp = async (places) => {
      await build('spawned', places[0] > 100);
      entities.overlap(scene.add.group(places.map((x) => makeSprite(scene, x))), Plate, weighing());
      step(3);
    };
    await setUp([99, 101]);
    const save = saved();
    await setUp([300, 400]);
    entities.restore(save);
    expect(weights()).toEqual([0, 2]);
    step(3);
    expect([log.join(), weights()]).toEqual(['exit,exit', [0, 0]]);
  });

  test('a contact whose rule is not made by the next frame is dropped', async () => {
    await build();
    const rule = entities.overlap(Hero, Plate, { save: true });
    step(3);
    const save = saved();
    rule.destroy();
    entities.restore(save);
    step(2);
    entities.overlap(Hero, Plate, weighing());
    step(3);
    expect(log).toEqual(['enter']);
  });

  test.each([[{}], [[7]], [[['rule', 0, 0, 99]]], [[['rule', 0, [1], 0]]], [[['rule', 'first', 0, 1]]]])(
    'damaged contacts %j are refused, and change nothing',
    async (contacts) => {
      await build();
      entities.overlap(Hero, Plate, weighing());
      step(3);
      expect(() => entities.restore({ ...entities.snapshot(), contacts })).toThrow('"contacts"');
      walk(50);
      expect(log).toEqual(['enter', 'exit']);
    },
  );
});
