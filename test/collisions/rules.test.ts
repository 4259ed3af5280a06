import { Component, prefab } from '../../src';
import { Dead, Health } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal, takeReport } from '../support/reports';
import { logTo, makeFloor, makeSprite } from '../support/rules';

const Hurts = Component.define('Hurts', { props: { amount: 1 } });

let scene, entities, step, restart, log;
const logger = (...events) => logTo(log, ...events);
const floorLayer = () => makeFloor(scene);

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  const body = (x, y) => makeSprite(scene, x, y);
  const add = (name, x, components) => entities.add(body(x).setName(name), components);
  const world = () => (scene.physics ?? scene.matter).world;
  const Pooled = prefab('pooled', { create: () => body().setName('p'), components: [Health], pool: 2 });
  beforeEach(async () => {
    ({ scene, entities, step, restart } = await startGame({ physics }));
    log = [];
    step(3);
  });

  test.each([30, 60, 144])('enter and exit pair up at %i frames a second, with stays between', (fps) => {
    entities.overlap(Hurts, Health, logger('enter', 'stay', 'exit'));
    add('foe', 60, [Health]);
    add('shot', 0, [Hurts]).setVelocityX(physics === 'arcade' ? 120 : 2);
    step(fps * 2, 1000 / fps);
    expect(log.join()).toMatch(/^enter shot foe,(stay shot foe,){5,}exit shot foe$/);
  });

  test('sides give the component, the entity or the object, in the order written', () => {
    const [foe, shot, rock] = [add('foe', 0, [Health]), add('shot', 0, [Hurts]), body().setName('rock')];
    const seen = [];
    for (const [a, b] of [
      [Health, Hurts],
      [entities.query(Hurts), Health],
      [rock, entities.query(Health)],
      [Hurts, scene.add.group([rock])],
    ]) {
      entities.overlap(a, b, (...pair) => seen.push(pair));
    }
    step(3);
    const expected = [
      [foe.getComponent(Health), shot.getComponent(Hurts)],
      [shot, foe.getComponent(Health)],
      [rock, foe],
      [shot.getComponent(Hurts), rock],
    ];
    expect(seen.map((pair, i) => pair[0] === expected[i][0] && pair[1] === expected[i][1])).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test.each(['overlap', 'collide'])(
    '%s lets two fighters hit each other, and none itself; equal sides meet once',
    (kind) => {
      entities[kind](Hurts, Health, logger('enter'));
      add('a', 0, [Hurts, Health]);
      add('b', 14, [Hurts, Health]).setVelocityX(-1);
      add('c', 100, [Dead]);
      add('d', 114, [Dead]).setVelocityX(-1);
      entities[kind](Dead, Dead, logger('enter'));
      step(1);
      expect(log.sort()).toEqual(['enter a b', 'enter b a', expect.stringMatching(/enter (c d|d c)/)]);
    },
  );

  test.each([
    ['destroyed', (entity) => entity.destroy()],
    ['put away', (entity) => entities.remove(entity)],
    ['stripped', (entity) => entity.removeComponent(Health)],
    ['disabled', (entity) => (entity.getComponent(Health).enabled = false)],
    ['deactivated', (entity) => entity.setActive(false)],
  ])('a side that is %s takes no further part and gets its exit, in a step or while paused', (_, drop) => {
    const rule = entities.overlap(Hurts, Health, {
      ...logger('exit'),
      enter: (_, health) => (drop(health.entity), log.push('enter')),
    });
    add('s', 0, [Hurts]);
    const second = add('s', 1, [Hurts]);
    entities.spawn(Pooled, 0, 0);
    step(3);
    expect(log.splice(0)).toEqual(['enter', 'exit s p']);

    rule.destroy();
    second.destroy();
    entities.overlap(Hurts, Health, logger('enter', 'exit'));
    const foe = entities.spawn(Pooled, 0, 0);
    step(3);
    world().pause();
    step(3);
    expect(log).toEqual(['enter s p']);
    drop(foe);
    step();
    expect(log).toEqual(['enter s p', 'exit s p']);
  });

  test('exit finds a removed side whole, and its next life is a new contact', () => {
    entities.overlap(Hurts, Health, {
      enter: () => log.push('enter'),
      exit: (_, health) => log.push(health.isBound && health.entity.active),
    });
    add('s', 0, [Hurts]);
    const foe = entities.spawn(Pooled, 0, 0);
    step(2);
    entities.remove(foe);
    scene.events.once('preupdate', () => log.push(entities.spawn(Pooled, 0, 0) === foe));
    step(2);
    expect(log).toEqual(['enter', true, true, 'enter']);
  });

  test('a plain object that is destroyed gets its exit', () => {
    const rock = body().setName('rock');
    entities.overlap(Health, rock, logger('enter', 'exit'));
    add('foe', 0, [Health]);
    step(2);
    rock.destroy();
    step(2);
    expect(log).toEqual(['enter foe rock', 'exit foe rock']);
  });

  test('destroying a rule exits its contacts, and shutdown does not', () => {
    const rule = entities.overlap(Hurts, Health, {
      ...logger('exit', 'stay'),
      enter: () => (rule.destroy(), log.push('enter')),
    });
    for (const x of [0, 1]) add('foe', x, [Health]);
    add('s', 0, [Hurts]);
    step(3);
    expect(log.splice(0)).toEqual(['enter', 'exit s foe']);
    entities.overlap(Hurts, Health, logger('exit'));
    step(2);
    restart();
    rule.destroy();
    expect(log).toEqual([]);
  });

  test('filter picks pairs, and a callback that throws stops nothing', () => {
    entities.overlap(Hurts, Health, {
      filter: (_, health) => health.entity.name !== 'friend',
      enter: (_, health) => boom(log.push(health.entity.name)),
    });
    for (const name of ['a', 'friend', 'b']) add(name, 0, [Health]);
    add('s', 0, [Hurts]);
    step(2);
    expect(log.sort()).toEqual(['a', 'b']);
    for (let i = 0; i < 2; i++) takeReport('callback-failed', 'enter', 'Hurts', 'Health', 'boom');
  });

  test('walking along a floor is one contact, with a tile', () => {
    const layer = floorLayer();
    const hero = entities.add(body(10, 23).setName('hero'), [Health]);
    if (physics === 'arcade') hero.setGravityY(900).setVelocityX(60);
    else {
      scene.matter.world.convertTilemapLayer(layer);
      hero.setY(26).setVelocityX(1);
    }
    entities.collide(layer, Health, logger('enter', 'exit'));
    step(80);
    expect([log, hero.x > 60, hero.y < 27]).toEqual([[expect.stringMatching(/^enter tile \d hero$/)], true, true]);
    hero.setY(-50);
    step(2);
    expect(log[1]).toMatch(/^exit tile \d hero$/);
  });
});

describe('on Arcade', () => {
  const start = async (arcade = {}) => {
    ({ scene, entities, step } = await startGame({ engines: { arcade } }));
    log = [];
  };

  test.each([true, false])(
    'collide separates from static and dynamic bodies, and leaves settings alone (useTree %p)',
    async (useTree) => {
      await start({ useTree });
      const walls = scene.physics.add.staticGroup();
      walls.create(50, 0, 'box', 0);
      entities.add(scene.physics.add.sprite(50, 100, 'box', 0).setImmovable(), [Dead]);
      entities.collide(Health, walls);
      entities.collide(Dead, Health, { filter: (_, health) => health.max !== 1 });
      const all = [
        [0, 9],
        [100, 9],
        [102, 1],
      ].map(([y, max]) =>
        entities.add(scene.physics.add.sprite(0, y, 'box', 0).setVelocityX(120).setMass(3), [Health.with({ max })]),
      );
      step(60);
      expect(all.map(({ x, body }) => [Math.round(x), body.mass])).toEqual([
        [34, 3],
        [34, 3],
        [120, 3],
      ]);
    },
  );

  test('overlap with a layer passes over empty tiles', async () => {
    await start();
    entities.overlap(Health, floorLayer(), logger('enter'));
    const hero = entities.add(scene.physics.add.sprite(40, 8, 'box', 0).setName('hero'), [Health]);
    step(2);
    expect(log).toEqual([]);
    hero.setY(30);
    step(2);
    expect(log).toEqual(['enter hero tile 2']);
  });

  test('a large group is not scanned for each of its members', async () => {
    await start();
    const group = scene.add.group(
      Array.from({ length: 200 }, (_, i) => scene.physics.add.image(40 * i, 0, 'box', 0).setName(`rock${i}`)),
    );
    for (let i = 0; i < 300; i++)
      entities.add(scene.physics.add.image(40 * i, i === 150 ? 0 : 99, 'box', 0).setName('foe'), [Health]);
    entities.overlap(Health, group, logger('enter'));
    step(2);
    const contains = jest.spyOn(group.children, group.children.contains ? 'contains' : 'has');
    step();
    expect([log, group.children instanceof Set || contains.mock.calls.length < 20]).toEqual([
      ['enter foe rock150'],
      true,
    ]);
  });

  test('bad arguments are refused', async () => {
    await start();
    refusal(() => entities.overlap(Health, undefined), 'invalid-argument', 'A side');
    refusal(() => entities.overlap(Health, Hurts, { entr() {} }), 'unknown-key', '"enter"');
    refusal(() => entities.overlap(Health, [makeSprite(scene)]), 'invalid-argument', 'in a group');
    refusal(() => entities.overlap(Health, { body: 'thin' }), 'invalid-argument', 'A side');
    refusal(() => entities.overlap(Health, Hurts, { save: 'yes' }), 'invalid-argument', 'save', 'true or false');
    refusal(() => entities.overlap(Health, Hurts).touching('hero'), 'invalid-argument', 'touching');
    refusal(() => entities.collide(floorLayer(), floorLayer()), 'invalid-argument', 'layers');
    const other = await startGame({ physics: null });
    refusal(() => entities.overlap(Health, other.entities.query(Health)), 'foreign-entity');
    refusal(() => other.entities.overlap(Health, Hurts), 'no-physics', 'no physics');
  });
});

test('on Matter a compound body is one contact, and a body that falls asleep keeps it', async () => {
  const { scene, entities, step } = await startGame({
    physics: 'matter',
    engines: { matter: { enableSleeping: true, gravity: { x: 0, y: 1 } } },
  });
  const { bodies, body } = scene.matter;
  const floor = scene.matter.add.image(0, 30, 'box', undefined, { isStatic: true }).setScale(10, 1).setName('floor');
  const hero = scene.matter.add
    .sprite(0, 0, 'box', 0)
    .setExistingBody(body.create({ parts: [-8, 8].map((x) => bodies.rectangle(x, 0, 10, 10)) }));
  log = [];
  entities.collide(Health, floor, logger('enter', 'exit'));
  entities.add(hero.setName('hero'), [Health]);
  step(400);
  expect([hero.body.isSleeping, log]).toEqual([true, ['enter hero floor']]);
});
