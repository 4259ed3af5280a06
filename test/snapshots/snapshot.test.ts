import fc from 'fast-check';
import * as Phaser from 'phaser';
import { Component, prefab, Prefabs, Registry } from '../../src';
import { Armored, component, Dead, Health, Poison } from '../support/components';
import { destroyGames, startGame } from '../support/game';
import { boom, refusal, warnings } from '../support/reports';

const Memory = Component.define('Memory', { props: { given: null }, state: { value: null } });
const create = (scene) => scene.physics.add.sprite(0, 0, 'box', 0);
const Foe = prefab('foe', { create, components: [Health.with({ max: 3 }), Memory], pool: 4 });

let scene, entities, step, restart, log;
beforeEach(async () => {
  ({ scene, entities, step, restart } = await startGame());
  Prefabs.add(Foe);
  log = [];
});
const save = () => JSON.stringify(entities.snapshot());
const memories = () => [...entities.query(Memory)].map((entity) => entity.getComponent(Memory));

test('save, remove all, spawn another and load twice gives the saved entities, with no id shared', () => {
  const ids = [1, 2].map((x) => entities.getId(entities.spawn(Foe, x, 0).damage(x)));
  const data = entities.snapshot();
  entities.clear();
  ids.push(entities.getId(entities.spawn(Foe, 9, 9)));
  for (const input of [data, `\uFEFF${JSON.stringify(data)}`]) {
    step();
    entities.restore(input);
    expect([...entities].map((foe) => [foe.x, foe.getComponent(Health).hp])).toEqual([
      [1, 2],
      [2, 1],
    ]);
    ids.push(...[...entities].map((foe) => entities.getId(foe)));
  }
  expect(new Set(ids).size).toBe(7);
});

test('a snapshot shares nothing with the game', () => {
  const memory = Object.assign(entities.spawn(Foe).getComponent(Memory), { value: [1] });
  const data = entities.snapshot();
  memory.value.push(2);
  entities.restore(data);
  memories()[0].value.push(3);
  entities.restore(data);
  expect(memories()[0].value).toEqual([1]);
});

test('references, cycles and special values survive, and what is gone or unsaved is null', () => {
  const [a, b, gone] = [1, 2, 3].map(() => entities.spawn(Foe));
  const ring = { $odd: 1, list: [] };
  ring.list.push(ring);
  const plain = [
    NaN,
    -Infinity,
    -0,
    undefined,
    new Set([1]),
    new Phaser.Math.Vector2(1, 2),
    JSON.parse('{"__proto__":1}'),
  ];
  a.getComponent(Memory).value = {
    plain,
    ring,
    map: new Map([[b, b.getComponent(Health)]]),
    lost: [gone, gone.getComponent(Health), entities.add({})],
  };
  Object.assign(b.setData('friend', a).getComponent(Memory), { given: a.getComponent(Memory), value: ring });
  entities.remove(gone);
  entities.restore(save());
  const [first, second] = memories();
  expect([first.value.plain, first.value.lost]).toEqual([plain, [null, null, null]]);
  expect(first.value.plain[5]).toBeInstanceOf(Phaser.Math.Vector2);
  expect([
    first.value.map.get(second.entity) === second.entity.getComponent(Health),
    second.given === first,
    second.entity.getData('friend') === first.entity,
  ]).toEqual([true, true, true]);
  expect([second.value === first.value.ring, second.value.list[0] === second.value, first.entity === a]).toEqual([
    true,
    true,
    false,
  ]);
});

test('props are there for onBind, and state comes after it, before onAdd and start', () => {
  const Watch = component(
    'Watch',
    {
      onBind() {
        log.push(['bind', this.restored, this.size, this.n, this.entity.x]);
        this.n = -1;
      },
      start() {
        log.push(['start', this.n]);
      },
    },
    { props: { size: 0 }, state: { n: 0 } },
  );
  Registry.add(Watch);
  entities.spawn(Foe, 7, 0, [Watch.with({ size: 2 })]).getComponent(Watch).n = 5;
  entities.query(Watch).onAdd((_, watch) => log.push(['add', watch.n]));
  entities.restore(save());
  step();
  expect(log).toEqual([
    ['bind', false, 2, 0, 7],
    ['bind', true, 2, 0, 7],
    ['add', 5],
    ['start', 5],
  ]);
});

test('a changed prefab reaches an old save, where the entity had not changed that itself', () => {
  Registry.add(Dead);
  Registry.add(Armored);
  entities.spawn(Foe);
  entities.spawn(Foe, 0, 0, [Armored.with({ max: 50 }), Dead]).removeComponent(Memory);
  const data = save();
  const Glow = Component.define('Glow');
  entities.prefabs.add(Foe.variant('foe', { components: [Health.with({ max: 8 }), Glow] }));
  entities.restore(data);
  expect(
    [...entities].map((foe) => [
      foe.getComponent(Health).max,
      entities
        .getComponents(foe)
        .map((one) => one.getName())
        .join(),
    ]),
  ).toEqual([
    [8, 'Health,Memory,Glow'],
    [50, 'Armored,Dead,Glow'],
  ]);
  entities.prefabs.remove('foe');
  entities.prefabs.add(prefab('foe', { create, components: [Health] }));
  entities.restore(data);
  expect([entities.query(Memory).size, warnings.splice(0)]).toEqual([0, [expect.stringContaining('"Memory"')]]);
});

describe('an entity made with add', () => {
  const addHero = (given) => entities.add(create(scene).setName('hero'), [Poison, Memory.with({ given })]);

  test('is restored in place, in order, with its id and the props that cannot be saved', () => {
    const given = () => {};
    entities.spawn(Foe);
    const hero = addHero(given).damage(10).setPosition(4, 5).setData('gold', 1);
    const director = entities.add({ name: 'director', update: () => log.push('update') });
    const id = entities.getId(hero);
    const data = save();
    hero.damage(10).setPosition(0, 0).setTint(1).setData({ gold: 2, junk: 1 }).removeComponent(Memory);
    hero.addComponent(Dead);
    entities.restore(data);
    expect([
      hero.x,
      hero.isTinted,
      hero.data.getAll(),
      hero.getComponent(Health).hp,
      hero.checkComponent(Dead),
    ]).toEqual([4, false, { gold: 1 }, 90, false]);
    expect([
      entities.getRuntimeId(hero),
      entities.getById(id) === hero,
      hero.getComponent(Memory).given,
      save(),
    ]).toEqual([2, true, given, data]);
    step();
    expect([log, entities.has(director)]).toEqual([['update'], true]);
  });

  test('that had ended before the save is removed, and one that is missing is refused', () => {
    const withHero = (addHero(), save());
    entities.clear();
    const without = save();
    refusal(() => entities.restore(withHero), 'missing-entity', 'save / entity 1 (hero)');
    const hero = addHero();
    entities.restore(without);
    expect([entities.size, hero.scene]).toEqual([0, undefined]);
  });

  test('is left alone with save: false or no name, like a prefab with save: false', () => {
    const all = [
      entities.add({ name: 'hud' }, [Health], { save: false }),
      entities.add({}, [Dead]),
      entities.spawn(Foe.variant('dust', { save: false })),
    ];
    entities.restore(save());
    expect([entities.snapshot(), all.every((entity) => entities.has(entity))]).toEqual([
      { format: 2, entities: [] },
      true,
    ]);
  });
});

test.each([
  ['two of one name', () => [1, 2].map(() => entities.add({ name: 'door' })), 'duplicate-name', '"door"'],
  ['state with no name', () => entities.add({}, [Health]), 'unsaveable', 'Give it a name'],
  ['a prefab that is not registered', () => entities.spawn(Foe.variant('stray')), 'unsaveable', 'Prefabs.add'],
  ['a component that is not registered', () => entities.spawn(Foe, 0, 0, [Dead]), 'unsaveable', 'Registry.add(Dead)'],
  [
    'a component with no name',
    () => entities.add({ name: 'a' }, [class Spin extends Component {}]),
    'unsaveable',
    'Spin',
  ],
  [
    'a function in state',
    () => (entities.spawn(Foe).getComponent(Memory).value = { fn: boom }),
    'unsaveable',
    'snapshot / entity 1 (foe) / Memory / value / fn: ',
  ],
  [
    'a Date in data',
    () => entities.spawn(Foe).setData('when', new Date()),
    'unsaveable',
    'data / when: A save cannot hold an instance of Date',
  ],
  [
    'a sprite that is no entity',
    () => entities.spawn(Foe, 0, 0, [Memory.with({ given: create(scene) })]),
    'unsaveable',
    'Memory / given',
  ],
  [
    'data nested too deep',
    () => (entities.spawn(Foe).getComponent(Memory).value = JSON.parse('['.repeat(98) + ']'.repeat(98))),
    'limit-exceeded',
    'nested',
  ],
])('%s makes snapshot fail and say what to do', (_, arrange, code, part) => {
  arrange();
  refusal(() => entities.snapshot(), code, part);
});

describe('a later version of a class', () => {
  const use = (spec, methods) => {
    restart();
    entities.prefabs.add(prefab('bag', { create, components: [component('Bag', methods, spec)] }));
  };
  let data;
  beforeEach(() => {
    use({ version: 1, props: { size: 1 }, state: { coins: 0, owner: null } });
    const bag = entities.spawn('bag').getComponent('Bag');
    Object.assign(bag, { size: 2, coins: 7, owner: bag.entity });
    data = save();
  });

  test('keeps the default of a new field, and warns of a dropped one', () => {
    use({ version: 1, props: { size: 1 }, state: { gems: 4, owner: null } });
    entities.restore(data);
    expect([entities.find('Bag').gems, entities.find('Bag').coins, warnings.splice(0)]).toEqual([
      4,
      undefined,
      [expect.stringContaining('Bag.coins')],
    ]);
  });

  test('is migrated once, references included', () => {
    const migrate = jest.fn(({ size, coins, owner }) => ({ room: size, cents: coins * 100, owners: [owner] }));
    use({ version: 3, migrate, props: { room: 0 }, state: { cents: 0, owners: [] } });
    entities.restore(data);
    entities.restore(save());
    const bag = entities.find('Bag');
    expect([bag.room, bag.cents, bag.owners[0] === bag.entity, migrate.mock.calls.map((call) => call[1])]).toEqual([
      2,
      700,
      true,
      [1],
    ]);
  });

  test.each([
    [
      { version: 2, migrate: boom },
      'migration-failed',
      'save / entity 1 (bag) / Bag: Its migrate from version 1 threw: boom',
    ],
    [{ version: 2, migrate: () => 5 }, 'migration-failed', 'as an object'],
    [{}, 'newer-format', 'version 1'],
  ])('that cannot read the save leaves the scene exactly as it was', (spec, code, part) => {
    use(spec);
    const old = entities.spawn('bag');
    refusal(() => entities.restore(data), code, part);
    expect([entities.has(old), entities.size, scene.children.length]).toEqual([true, 1, 1]);
  });
});

test.each([
  [(text) => text.slice(0, 50), 'invalid-file', 'cut short'],
  [() => null, 'invalid-file', 'null'],
  [() => ({ level: 3 }), 'invalid-file', 'no save'],
  [(text) => text.replace('"format":2', '"format":3'), 'newer-format', 'format 3'],
  [(text) => text.replace('"foe"', '"fo"'), 'unknown-prefab', 'entity 1'],
  [(text) => text.replace('"value":null', '"value":{"$entity":5}'), 'invalid-file', 'Memory / value'],
  [(text) => text.replace('"x":4', '"x":"left"'), 'wrong-type', '"x"'],
  [() => ({ format: 1, entities: Array(1_000_001).fill({}) }), 'limit-exceeded', '1,000,000'],
])('bad save %# is refused, and the scene is exactly as it was', (spoil, code, part) => {
  const foe = entities.spawn(Foe, 4, 4);
  const before = save();
  refusal(() => entities.restore(spoil(before)), code, 'save', part);
  expect([entities.has(foe), save(), scene.children.length]).toEqual([true, before, 1]);
});

test('spawning a saved prefab during restore is an error, and the scene is put back', () => {
  Registry.add(component('Nest', { onBind: () => entities.spawn(Foe) }));
  const hero = entities.add({ name: 'hero' }, [Memory.with({ given: boom })]);
  const nest = entities.spawn(Foe, 0, 0, ['Nest']);
  const data = save();
  entities.remove(nest);
  entities.add({ name: 'late' });
  const before = save();
  refusal(() => entities.restore(data), 'spawn-during-restore', 'this.restored');
  expect([save(), hero.getComponent(Memory).given]).toEqual([before, boom]);
});

test('what the old entities spawn as they end is not left in the restored scene', () => {
  Registry.add(component('Loot', { onUnbind: () => entities.spawn(Foe) }));
  const data = save();
  entities.spawn(Foe, 0, 0, ['Loot']);
  entities.add({ name: 'chest' }, ['Loot']);
  entities.restore(data);
  expect(entities.size).toBe(0);
});

test('what an entity spawns as it is restored in place is gone before any onBind', () => {
  const Chest = component('Chest', {
    onBind: () => log.push(entities.query(Health).size),
    onUnbind: () => entities.spawn(Foe),
  });
  entities.add({ name: 'chest' }, [Chest]);
  entities.restore(save());
  expect(log).toEqual([0, 0]);
});

test('restore works from a tick, and is refused from a bind hook', () => {
  Registry.add(component('Undo', { update: () => entities.restore(data) }));
  const data = (entities.spawn(Foe, 1, 0), save());
  entities.spawn(Foe, 2, 0, ['Undo']);
  step();
  expect([...entities].map(({ x }) => x)).toEqual([1]);
  refusal(
    () => entities.spawn(Foe, 0, 0, [component('Early', { onBind: () => entities.restore(data) })]),
    'invalid-argument',
    'restore',
  );
});

describe.each(['arcade', 'matter'])('random scenes on %s', (physics) => {
  // Each reads what its peer wrote, so the result depends on the order of ticks.
  const mixing = (name, hook, factor) =>
    component(
      name,
      {
        [hook](time, delta = time) {
          const other = this.peer?.checkComponent('Mix') ? this.peer.getComponent('Mix').n : 1;
          const mix = this.entity.getComponent('Mix');
          mix.n = (mix.n * factor + other + this.gain + Math.round(delta)) % 1009;
          if (mix.n % 97 === 0 && this.entities.getPrefab(this.entity)) this.entities.remove(this.entity);
        },
      },
      { depends: ['Mix'], props: { gain: 1 }, state: { peer: null } },
    );
  const classes = [
    component('Mix', {}, { state: { n: 1 } }),
    mixing('Add', 'update', 3),
    mixing('Mul', 'update', 5),
    mixing('Fix', 'fixedUpdate', 7),
    Memory,
  ];
  const withBody = (scene, object) =>
    scene.matter
      ? scene.matter.add.gameObject(object, { isSensor: true, frictionAir: 0 })
      : scene.physics.add.existing(object);
  const prefabs = [
    prefab('sprite', {
      create: (scene) => withBody(scene, scene.add.sprite(0, 0, 'box', 0)),
      components: ['Add'],
      pool: 3,
    }),
    prefab('text', { create: (scene) => scene.add.text(0, 0, 'a'), components: ['Mul', 'Add'] }),
    prefab('zone', { create: (scene) => scene.add.zone(0, 0, 5, 5), components: ['Fix'] }),
    prefab('shape', { create: (scene) => scene.add.rectangle(0, 0, 5, 5, 0xff) }),
    prefab('plain', { create: () => ({ x: 0, y: 0 }), components: [Memory] }),
  ];
  const edits = [
    (e, n) => e.setAngle?.(n * 37).setScale(1 + n / 4),
    (e, n) =>
      e
        .setAlpha?.(n / 9)
        ?.setDepth(n)
        .setVisible(n % 2 === 0)
        .setOrigin(n / 9),
    (e, n) => e.setTint?.(n).setFlipX(true),
    (e, n) => e.setText?.(`n ${n}`) ?? e.setFillStyle?.(n, 0.5).setSize(n + 1, 3) ?? e.setTexture?.('other', n % 4),
    (e, n) => (e.setVelocity ? e.setVelocity(n, -1) : e.body?.setVelocity(n * 10, -1)),
    (e, n, _, value) => e.setData?.(`k${n}`, value),
    (e, n, _, value) => (e.addComponent(Memory)[n % 2 ? 'given' : 'value'] = value),
    (e, n, other) => (e.addComponent(classes[1 + (n % 3)], { gain: n }).peer = other),
    (e, n) => e.removeComponent(classes[1 + (n % 4)]),
    (e, n) => e.checkComponent('Add') && (e.getComponent('Add').enabled = n % 2 === 0),
    (e, n) => (e.active = n % 3 > 0),
  ];

  async function newGame() {
    const game = await startGame({ physics });
    // An Arcade world with no body lets no time pass.
    withBody(game.scene, game.scene.add.zone(0, -99, 1, 1));
    classes.forEach((cls) => game.entities.registry.add(cls));
    game.entities.prefabs.add(...prefabs);
    game.entities.add(game.scene.add.image(0, 0, 'box', 0).setName('hero'), ['Mul']);
    return game;
  }

  test('come back as the same data in a new game, and then step alike', async () => {
    const value = fc.anything({ withMap: true, withSet: true, maxDepth: 2 });
    const scenes = fc.tuple(
      fc.array(fc.nat(4), { minLength: 1, maxLength: 10 }),
      fc.array(fc.tuple(fc.nat(edits.length - 1), fc.nat(), fc.nat(), fc.nat(9), value), {
        maxLength: 40,
        size: 'max',
      }),
    );
    const check = async ([kinds, changes]) => {
      destroyGames();
      const first = await newGame();
      const all = [...first.entities, ...kinds.map((kind, i) => first.entities.spawn(prefabs[kind], 40 * i, 7))];
      for (const [edit, a, b, n, value] of changes) edits[edit](all[a % all.length], n, all[b % all.length], value);
      const second = await newGame();
      // Both worlds are at the same point of their own fixed step.
      for (const game of [first, second]) game.step(2, 25);
      const text = JSON.stringify(first.entities.snapshot());
      second.entities.restore(text);
      expect(JSON.stringify(second.entities.snapshot())).toBe(text);
      const later = [first, second].map(({ entities, step }) => {
        step(12, 20);
        return JSON.stringify(entities.snapshot(), (_, item) =>
          typeof item === 'number' ? Number(item.toFixed(6)) : item,
        );
      });
      expect(JSON.parse(later[1])).toEqual(JSON.parse(later[0]));
    };
    await fc.assert(fc.asyncProperty(scenes, check), { seed: 505, numRuns: 60 });
  });
});

test("a named entity's exported methods keep their identity, and reach its new components", () => {
  const hero = entities.add({ name: 'hero' }, [Health]);
  const { damage } = hero;
  entities.restore(save());
  expect([damage(1).getComponent(Health).hp, hero.damage]).toEqual([99, damage]);
});

test('draw order and containers come back', () => {
  Prefabs.add(prefab('cart', { create: (scene) => scene.add.container() }));
  scene.add.image(0, 0, 'box').setName('floor');
  entities.spawn(Foe).setName('coin');
  entities.add(create(scene).setName('door'));
  scene.add.image(0, 0, 'box').setName('roof');
  const cart = entities.spawn('cart').setName('cart');
  cart.add([entities.spawn(Foe).setName('cargo'), entities.add(create(scene).setName('hero'))]);
  const data = save();
  entities.restore(data);
  const names = (list) =>
    list.filter(({ visible }) => visible).map((object) => (object.list ? names(object.list) : object.name));
  expect([names(scene.children.list), save()]).toEqual([['floor', 'coin', 'door', 'roof', ['cargo', 'hero']], data]);
});

test('enabled, a body that was disabled since, and the look of text and tiles come back', () => {
  const Shy = component('Shy', {
    onBind() {
      this.enabled = false;
    },
  });
  const hero = entities.add(create(scene).setName('hero').setVelocityX(60), [Shy]);
  const [sign, belt] = [
    entities.add(scene.add.text(0, 0, 'a', { color: '#f00', fontSize: 30 }).setName('sign')),
    entities.add(scene.add.tileSprite(0, 0, 8, 8, 'box', 1).setName('belt')),
  ];
  hero.getComponent(Shy).enabled = true;
  const data = save();
  scene.physics.world.disable(hero);
  sign.setColor('#00f').setFontSize(9);
  belt.setTexture('other', 2);
  entities.restore(data);
  expect([save(), hero.getComponent(Shy).enabled, sign.style.color, (belt.displayFrame ?? belt.frame).name]).toEqual([
    data,
    true,
    '#f00',
    1,
  ]);
  step(3);
  expect(hero.x).toBeGreaterThan(0);
});

test('a prefab whose create adds components itself comes back whole, and warns that it cannot be pooled', () => {
  Registry.add(Memory);
  Prefabs.add(prefab('own', { create: (scene) => scene.entities.add(create(scene), [Memory]), pool: 1 }));
  const [foe, own] = [entities.spawn(Foe), entities.spawn('own')];
  foe.getComponent(Memory).value = Object.assign(own.getComponent(Memory), { enabled: false });
  const data = save();
  entities.restore(data);
  const [first, second] = [...entities].map((entity) => entity.getComponent(Memory));
  expect([save(), first.value === second, warnings.splice(0)]).toEqual([
    data,
    true,
    [expect.stringContaining('cannot use its pool')],
  ]);
});

test('a Vector2 in state is cloned for each instance', () => {
  const Aim = Component.define('Aim', { state: { at: new Phaser.Math.Vector2() } });
  new Aim().at.set(5);
  expect(new Aim().at.x).toBe(0);
});
