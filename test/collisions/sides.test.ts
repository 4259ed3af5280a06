import { Component, prefab } from '../../src';
import { startGame } from '../support/game';
import { survivors } from '../support/garbage';
import { addCrowd, logTo, makeFloor, makeSprite } from '../support/rules';

const [Hero, Zone, Solid, Lock] = ['Hero', 'Zone', 'Solid', 'Lock'].map((name) => Component.define(name));

let scene, entities, step, restart, log;
const start = async (config) => {
  ({ scene, entities, step, restart } = await startGame(config));
  log = [];
  step(3);
};
const add = (name, x, components, y = 0) => entities.add(makeSprite(scene, x, y).setName(name), components);
// Phaser 3.60 throws where a static body with no object is given a size.
const staticBody = (x, y) => Object.assign(scene.physics.add.staticBody(x, y), { width: 16, height: 16 });
const Pooled = prefab('pooled', { create: () => makeSprite(scene).setName('hero'), components: [Hero], pool: 2 });

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  beforeEach(() => start({ physics }));
  const bare = (x, isStatic) =>
    physics === 'arcade'
      ? isStatic
        ? staticBody(x - 8, -8)
        : scene.physics.add.body(x - 8, -8, 16, 16)
      : scene.matter.add.rectangle(x, 0, 16, 16, { isSensor: true, isStatic });

  describe.each(['itself', 'a group'])('an entity that is a side as %s', (way) => {
    test.each([
      ['removed', () => add('hero', 0, [Hero]), (hero) => entities.remove(hero)],
      ['destroyed', () => add('hero', 0, [Hero]), (hero) => hero.destroy()],
      ['put in its pool', () => entities.spawn(Pooled, 0, 0), (hero) => entities.remove(hero)],
    ])('is whole in its exit when it is %s', (_, make, end) => {
      const hero = make();
      add('zone', 0, [Zone]);
      const exit = (one) =>
        log.push([one === hero, one.active, Boolean(one.body), Boolean(one.getComponent(Hero)), one.x]);
      entities.overlap(way === 'itself' ? hero : scene.add.group([hero]), Zone, { exit });
      step(2);
      end(hero);
      step(2);
      expect(log).toEqual([[true, true, true, true, 0]]);
    });
  });

  test('an object that outlives its entity keeps its contact', () => {
    const hero = add('hero', 0, [Hero]);
    add('zone', 0, [Zone]);
    entities.overlap(hero, Zone, logTo(log, 'enter', 'exit'));
    step(2);
    entities.remove(hero, { destroy: false });
    step(2);
    expect(log).toEqual(['enter hero zone']);
  });

  test("a pooled object's next life is a new contact, also for a rule with no exit", () => {
    const hero = entities.spawn(Pooled, 0, 0);
    add('zone', 0, [Zone]);
    entities.overlap(entities.query(Hero), Zone, logTo(log, 'enter'));
    step(2);
    entities.remove(hero);
    scene.events.once('preupdate', () => log.push(entities.spawn(Pooled, 0, 0) === hero));
    step(2);
    expect(log).toEqual(['enter hero zone', true, 'enter hero zone']);
  });

  test.each([
    [1, 3, false],
    [3, 1, false],
    [1, 3, true],
    [3, 1, true],
  ])('a plain entity with a body takes part: %i heroes, %i zones, static %p', (heroes, zones, isStatic) => {
    const [hero] = Array.from({ length: heroes }, (_, i) => add('hero', 100 * i, [Hero]));
    const [zone] = Array.from({ length: zones }, (_, i) =>
      entities.add({ name: 'zone', body: bare(-100 * i, isStatic) }, [Zone]),
    );
    entities.overlap(Hero, Zone, logTo(log, 'enter', 'exit'));
    entities.overlap(zone, hero, logTo(log, 'enter', 'exit'));
    step(2);
    entities.remove(zone);
    step(2);
    expect(log).toEqual(['enter hero zone', 'enter zone hero', 'exit zone hero', 'exit hero zone']);
  });

  test('a bare body is a side, until it leaves the world', () => {
    const body = Object.assign(bare(0, true), { label: 'sensor' });
    const hero = add('hero', 0, [Hero]);
    const rule = entities.overlap(Hero, body, logTo(log, 'enter', 'exit'));
    step(2);
    expect([rule.touching(hero)[0] === body, rule.touching(body).length]).toEqual([true, 1]);
    if (physics === 'arcade') body.destroy();
    else scene.matter.world.remove(body);
    step(2);
    expect(log).toEqual(['enter hero sensor', 'exit hero sensor']);
  });

  test('touching lists what the callbacks would get, from either side, and needs no handlers', () => {
    const hero = add('hero', 0, [Hero]);
    const zones = [-10, 10, 100].map((x) => add(`zone${x}`, x, [Zone]));
    const rule = entities.overlap(entities.query(Hero), Zone);
    const names = (object) =>
      rule.touching(object).map((one) => (one instanceof Zone ? one.entity.name : one === hero));
    expect(names(hero)).toEqual([]);
    step(2);
    expect([names(hero).sort(), names(zones[0]), names(zones[1].getComponent(Zone)), names(zones[2])]).toEqual([
      ['zone-10', 'zone10'],
      [true],
      [true],
      [],
    ]);
    zones[0].getComponent(Zone).enabled = false;
    expect([names(hero), names(zones[0]), names(null)]).toEqual([['zone10'], [], []]);
    entities.sleep(hero);
    expect([names(hero), names(zones[1])]).toEqual([[], []]);
    entities.wake(hero);
    step(2);
    expect(names(hero)).toEqual(['zone10']);
    restart();
    expect(names(hero)).toEqual([]);
  });

  test('touching has a contact during its enter, and not during its exit', () => {
    const hero = add('hero', 0, [Hero]);
    const other = add('other', 0, [Hero]);
    const count = () => log.push([rule.touching(hero).length, rule.touching(other).length]);
    const rule = entities.overlap(Hero, Hero, { enter: count, exit: count });
    step(2);
    rule.destroy();
    expect(log).toEqual([
      [1, 1],
      [0, 0],
    ]);
  });
});

describe.each([
  ['few bodies', true, false],
  ['many bodies', true, true],
  ['many bodies and no tree', false, true],
])('on Arcade, with %s', (_, useTree, isCrowded) => {
  beforeEach(async () => {
    await start({ engines: { arcade: { useTree } } });
    if (isCrowded) addCrowd(scene);
  });
  const walker = () => {
    const hero = add('hero', 0, [Hero]);
    scene.events.on('preupdate', () => hero.body && hero.setVelocityX(120));
    return hero;
  };
  const makeDoor = (isStatic) => {
    const door = isStatic ? scene.physics.add.staticImage(40, 0, 'box', 0) : makeSprite(scene, 40, 0).setImmovable();
    return entities.add(door.setName('door'), [Solid, Lock]);
  };

  test.each([true, false])('every collide rule that covers a pair reports it (static %p)', (isStatic) => {
    const [hero, door] = [walker(), makeDoor(isStatic)];
    const logs = [[], [], []];
    entities.collide(Hero, Solid, logTo(logs[0], 'enter', 'stay', 'exit'));
    entities.overlap(Hero, Lock, logTo(log, 'enter'));
    entities.collide(Hero, Lock, logTo(logs[1], 'enter', 'stay', 'exit'));
    const last = entities.collide(door, hero, logTo(logs[2], 'enter', 'stay', 'exit'));
    step(20);
    expect([Math.round(hero.x), last.touching(door)[0] === hero]).toEqual([24, true]);
    hero.setY(100);
    step();
    expect(logs[0].join()).toMatch(/^enter hero door,(stay hero door,){5,}exit hero door$/);
    // The overlap sees only what the first rule has left.
    expect([logs[1], logs[2].map((line) => line.replace('door hero', 'hero door')), log]).toEqual([
      logs[0],
      logs[0],
      [],
    ]);
  });

  test('a filter has its say once on a pair that another rule separates', () => {
    const hero = walker();
    makeDoor(true);
    const [before, after] = [jest.fn(() => false), jest.fn(() => false)];
    entities.collide(Hero, Lock, { filter: before, ...logTo(log, 'enter') });
    let touches = 0;
    entities.collide(Hero, Solid, { enter: () => touches++, stay: () => touches++ });
    entities.collide(Hero, Lock, { filter: after, ...logTo(log, 'enter') });
    step(20);
    expect([log, Math.round(hero.x), touches > 5]).toEqual([[], 24, true]);
    expect([before.mock.calls.length, after.mock.calls.length]).toEqual([touches, touches]);
  });

  test('a rule reports a pair that is pushed together and separated after its turn', () => {
    const hero = add('hero', 23, [Hero]);
    makeDoor(true);
    entities.collide(Hero, Lock, logTo(log, 'enter', 'stay', 'exit'));
    const push = () => Object.assign(hero.body, { x: 18, _dx: 2 });
    const pusher = entities.overlap(hero, makeSprite(scene, 20, 0), { enter: push, stay: push });
    entities.collide(Hero, Solid);
    step(3);
    pusher.destroy();
    step(3);
    expect(log).toEqual(['enter hero door', 'stay hero door', 'stay hero door', 'exit hero door']);
  });

  test.each([
    ['puts the hero in its pool and spawns another', (hero) => (entities.remove(hero), entities.spawn(Pooled, 500, 0))],
    ['loads a save', (_, save) => entities.restore(save)],
  ])('a separation is not passed on once a callback %s', (way, act) => {
    const hero = way === 'loads a save' ? add('hero', 500, [Hero]) : entities.spawn(Pooled, 500, 0);
    makeDoor(true);
    const save = way === 'loads a save' && entities.snapshot();
    hero.setX(23).setVelocityX(120);
    entities.collide(Hero, Solid, () => (act(hero, save), log.push('acted')));
    entities.collide(Hero, Lock, logTo(log, 'enter'));
    step(3);
    expect(log).toEqual(['acted']);
  });

  test('two collide rules on one layer both report it, each with a tile that its filter takes', () => {
    const layer = makeFloor(scene);
    const hero = add('hero', 16, [Hero], 22).setGravityY(900);
    const first = entities.collide(hero, layer);
    entities.collide(layer, Hero, logTo(log, 'enter', 'exit'));
    entities.collide(layer, Hero, { filter: (tile) => tile.x > 5, ...logTo(log, 'enter') });
    step(20);
    expect([log, first.touching(hero).map(({ x, y }) => [x, y])]).toEqual([['enter tile 0 hero'], [[0, 2]]]);
  });

  test.each([20, 300])('a member that a callback takes out of a group of %i is collected once', (count) => {
    const coins = scene.add.group(Array.from({ length: count }, () => makeSprite(scene)));
    for (let i = 0; i < 3; i++) add('hero', 0, [Hero]);
    entities.overlap(Hero, coins, (_, coin) => log.push(coins.remove(coin)));
    step(2);
    expect(log).toHaveLength(count);
  });

  test('one that joins a large group is found, also where its size and last member stay the same', () => {
    const coins = scene.add.group(Array.from({ length: 200 }, (_, i) => makeSprite(scene, 500 + i, 0)));
    const outsiders = ['a', 'b'].map((name) => makeSprite(scene).setName(name));
    add('hero', 0, [Hero]);
    entities.overlap(Hero, coins, logTo(log, 'enter'));
    step(70);
    const [first, last] = [coins.getChildren()[0], coins.getChildren()[199]];
    coins.remove(first).remove(last).add(outsiders[0]).add(last);
    step(70);
    coins.add(outsiders[1]);
    step();
    expect(log).toEqual(['enter hero a', 'enter hero b']);
  });

  test("a physics group's own category counts, as it does for Phaser", () => {
    const [left, right] = [0, 1].map(() => scene.physics.add.group([makeSprite(scene)]));
    entities.add(right.getChildren()[0], [Zone]);
    left.setCollidesWith?.(2);
    const counts = [0, 0, 0];
    scene.physics.add.overlap(left, right, () => counts[0]++);
    entities.overlap(left, right, () => counts[1]++);
    entities.overlap(left, Zone, () => counts[2]++);
    step();
    // Phaser 3.60 has no categories.
    expect(counts).toEqual(left.setCollidesWith ? [0, 0, 0] : [1, 1, 1]);
  });

  test('a plain entity is separated from a layer and from other bodies', () => {
    const crate = entities.add({ body: scene.physics.add.body(20, -30, 16, 16).setGravityY(900) }, [Solid]);
    const lid = entities.add({ body: scene.physics.add.body(200, -30, 16, 16).setGravityY(900) }, [Solid]);
    entities.collide(Solid, makeFloor(scene));
    entities.collide(Solid, staticBody(200, 32));
    step(60);
    expect([crate, lid].map(({ body }) => Math.round(body.bottom))).toEqual([32, 32]);
  });

  test.each([1, 80])('a rule keeps nothing alive once %i of 80 members in contact are destroyed', async (count) => {
    const coins = scene.add.group(Array.from({ length: 80 }, (_, i) => add('coin', i / 10, [Zone])));
    add('hero', 0, [Hero]);
    entities.overlap(Hero, coins, () => undefined);
    entities.collide(Hero, Zone);
    entities.collide(Hero, coins);
    step(3);
    const references = coins
      .getChildren()
      .slice(-count)
      .map((coin) => (coin.destroy(), new WeakRef(coin)));
    step(3);
    expect(await survivors(references)).toBe(0);
  });

  test('rules work again after a restart, and a stray body stops nothing', () => {
    entities.overlap(Hero, Zone);
    step();
    restart();
    if (isCrowded) addCrowd(scene);
    for (const x of [NaN, Infinity, -1e30]) add('lost', x, [x < 0 ? Hero : Zone], 500);
    for (let i = 0; i < 10; i++) add(`hero${i}`, 100 * i, [Hero]);
    for (let i = 0; i < 10; i++) add(`zone${i}`, 900 + 100 * i, [Zone]);
    entities.overlap(Hero, Zone, logTo(log, 'enter'));
    step(2);
    expect(log).toEqual(['enter hero9 zone0']);
  });
});

describe('on Matter, with sleeping', () => {
  const fallAsleep = async (makeSensor) => {
    await start({ physics: 'matter', engines: { matter: { enableSleeping: true, gravity: { x: 0, y: 0 } } } });
    const [hero, sensor] = [
      entities.add(scene.matter.add.sprite(0, 0, 'box', 0).setName('hero'), [Hero]),
      makeSensor(),
    ];
    entities.overlap(Hero, sensor, logTo(log, 'enter', 'exit'));
    step(200);
    expect([hero.body.isSleeping, log.splice(0).length]).toEqual([true, 1]);
    return { hero, sensor };
  };
  const image = () => scene.matter.add.image(4, 0, 'box', 0, { isStatic: true, isSensor: true }).setName('zone');

  test.each([
    ['the static sensor is moved away', ({ sensor }) => sensor.setX(200)],
    ['the sleeper is moved away', ({ hero }) => hero.setX(200)],
    ['the sensor leaves the world', ({ sensor }) => scene.matter.world.remove(sensor.body)],
    ['their filters part them', ({ sensor }) => sensor.setCollidesWith(0)],
  ])('there is one exit when %s', async (_, part) => {
    part(await fallAsleep(image));
    step(10);
    expect(log).toEqual(['exit hero zone']);
  });

  test('a contact lasts through a move that leaves them touching', async () => {
    (await fallAsleep(image)).sensor.setX(-4);
    step(10);
    expect(log).toEqual([]);
  });

  test.each([0, 0.3, 0.7])(
    'bodies of bounce %p that come to rest on tiles keep their contacts',
    async (restitution) => {
      await start({ physics: 'matter', engines: { matter: { enableSleeping: true, gravity: { x: 0, y: 1 } } } });
      const layer = makeFloor(scene);
      scene.matter.world.convertTilemapLayer(layer);
      const heroes = [0, 1, 2, 3].map((i) =>
        entities.add(scene.matter.add.sprite(24 + 26 * i, -13 * i, 'box', 0, { restitution }), [Hero]),
      );
      const rule = entities.collide(Hero, layer);
      step(600);
      expect(heroes.map((hero) => [hero.body.isSleeping, rule.touching(hero).length])).toEqual(
        heroes.map(() => [true, 1]),
      );
    },
  );
});

test('on Matter, one part of a compound body can be a side', async () => {
  await start({ physics: 'matter' });
  const { bodies, body } = scene.matter;
  const [head, foot] = [-20, 20].map((y) => bodies.rectangle(0, y, 10, 10, { isSensor: true, label: `part${y}` }));
  scene.matter.add.sprite(0, 0, 'box', 0).setExistingBody(body.create({ parts: [head, foot] }));
  add('zone', 0, [Zone], 25);
  for (const part of [head, foot]) entities.overlap(part, Zone, logTo(log, 'enter'));
  step(2);
  expect(log).toEqual(['enter part20 zone']);
});
