import { Component, field, prefab, Prefabs, Registry } from '../../src';
import { tiledTypes } from '../../src/schema';
import { Armored, Health, Poison } from '../support/components';
import { startGame } from '../support/game';
import { refusal, warnings } from '../support/reports';
import { mapOf } from '../tiled/maps';
import { Door, Lamp, Look } from './components';

const plain = (key, components) => prefab(key, { create: () => ({ x: 0, y: 0 }), components });
const named = (list, name) => list.find((item) => item.name === name);
const membersOf = (types, name) =>
  Object.fromEntries(named(types, name).members.map(({ name, type, value }) => [name, [type, value]]));

const Torch = plain('torch', [Lamp.with({ mode: 'flicker', tint: 0xff }), Look.with({ offset: { x: 3, y: 4 } })]);
const Post = plain('post', [Lamp, Look]);

let entities;
beforeEach(async () => ({ entities } = await startGame()));

test('a prefab is a class for objects and tiles, and a choice is an enum', () => {
  const Faction = Component.define('Faction', { props: { team: field.oneOf('foe', 'friend') } });
  expect(tiledTypes([plain('grunt', [Health.with({ max: 3 }), Faction])])).toStrictEqual([
    {
      id: 1,
      name: 'Faction.team',
      type: 'enum',
      storageType: 'string',
      values: ['foe', 'friend'],
      valuesAsFlags: false,
    },
    {
      id: 2,
      name: 'grunt',
      type: 'class',
      useAs: ['object', 'tile'],
      color: expect.stringMatching(/^#ff[\da-f]{6}$/),
      drawFill: true,
      members: [
        { name: 'Faction.team', type: 'string', propertyType: 'Faction.team', value: 'foe' },
        { name: 'Health.max', type: 'float', value: 3 },
      ],
    },
  ]);
});

test("each prop gets its type and the prefab's value, but not state, nor what Tiled has no control for", () => {
  const types = tiledTypes([Torch, Post]);
  expect(membersOf(types, 'torch')).toEqual({
    'Lamp.bulbs': ['int', 2],
    'Lamp.door': ['object', 0],
    'Lamp.mode': ['string', 'flicker'],
    'Lamp.power': ['float', 1],
    'Lamp.tint': ['color', '#ff0000ff'],
    'Lamp.wire': ['object', 0],
    'Look.glows': ['bool', false],
    'Look.label': ['string', 'none'],
    'Look.offset': ['class', {}],
    'Look.reach': ['float', Number.MAX_SAFE_INTEGER],
    'Look.size': ['float', 1.5],
    'Look.steps': ['list', [1, 2].map((value) => ({ type: 'float', value }))],
    'Look.tags': ['list', []],
  });
  expect(types.map(({ id, name }) => `${id} ${name}`)).toEqual([
    '1 Lamp.mode',
    '2 Look.offset',
    '3 Look.offset.inner',
    '4 post',
    '5 torch',
    '6 torch.Look.offset',
  ]);
  expect(membersOf(types, 'torch.Look.offset')).toEqual({ x: ['float', 3], y: ['float', 4] });
  expect(membersOf(types, 'Look.offset')).toEqual({ inner: ['class', {}], x: ['float', 0], y: ['float', 0] });
  expect(named(types, 'Look.offset').useAs).toEqual(['property']);
});

describe('a map', () => {
  const LINE = { id: 3, x: 10, y: 20, polyline: [0, 5].map((x) => ({ x, y: 0 })) };

  /** Spawns an object that has these members set, each saved as Tiled saves it. */
  function spawnWith(key, members) {
    const properties = members.map(({ propertyType, ...rest }) => ({ ...rest, propertytype: propertyType }));
    const map = mapOf([{ id: 1, type: key, x: 0, y: 0, properties }, { id: 2, type: 'door', x: 0, y: 0 }, LINE]);
    return entities.spawnTiledObjects(JSON.parse(JSON.stringify(map))).entities;
  }
  const propOf = (entity, name) => entity.getComponent(name.split('.')[0])[name.split('.')[1]];

  beforeEach(() => entities.prefabs.add(Torch, Post, plain('door', [Door])));

  const EDITS = {
    'Lamp.bulbs': [8, 8],
    'Lamp.door': [2, (door) => door],
    'Lamp.mode': ['flicker', 'flicker'],
    'Lamp.power': [0.25, 0.25],
    'Lamp.tint': ['#80123456', 0x123456],
    'Lamp.wire': [3, [10, 15].map((x) => ({ x, y: 20 }))],
    'Look.glows': [true, true],
    'Look.label': ['7', '7'],
    'Look.offset': [
      { y: 9, inner: { deep: false } },
      { ...new Look().offset, y: 9, inner: { deep: false } },
    ],
    'Look.reach': [40, 40],
    'Look.size': [-2.5, -2.5],
    'Look.steps': [[{ type: 'int', value: 7 }], [7]],
    'Look.tags': [[{ type: 'string', value: 'hot' }], ['hot']],
  };

  test('that changes any one member gives the prop that value', () => {
    const { members } = named(tiledTypes(entities.prefabs), 'post');
    expect(members.map(({ name }) => name)).toEqual(Object.keys(EDITS));
    for (const member of members) {
      const [value, expected] = EDITS[member.name];
      const [post, door] = spawnWith('post', [{ ...member, value }]);
      if (typeof expected === 'function') expect(propOf(post, member.name)).toBe(expected(door));
      else expect([member.name, propOf(post, member.name)]).toEqual([member.name, expected]);
    }
  });

  test.each(['post', 'torch'])('that sets every member of %s to what Tiled shows changes nothing', (key) => {
    const { members } = named(tiledTypes(entities.prefabs), key);
    const valuesOf = (entity) => members.map(({ name }) => [name, propOf(entity, name)]);
    const expected = valuesOf(entities.spawn(key, 0, 0, [Look.with({ reach: Number.MAX_SAFE_INTEGER })]));
    expect(valuesOf(spawnWith(key, members)[0])).toEqual(expected);
  });

  test("that changes one member of an object keeps the prefab's other values", () => {
    const member = named(named(tiledTypes(entities.prefabs), 'torch').members, 'Look.offset');
    expect(propOf(spawnWith('torch', [{ ...member, value: { y: 1 } }])[0], 'Look.offset')).toEqual({ x: 3, y: 1 });
  });

  test('reaches dependencies, subclasses, and components that only the registry names', () => {
    class Plain extends Health {}
    class Nameless extends Component {}
    const Gun = Component.define('Gun', { props: { ammo: 1 } });
    const Turret = Component.define('Turret', { depends: ['Gun'] });
    entities.registry.add(Gun);
    entities.prefabs.add(plain('a', [Poison, Armored]), plain('b', [Plain, Nameless]), plain('c', [Turret]));
    entities.prefabs.addJSON({ d: { extends: 'a', components: { Health: { max: 7 }, Gun: { ammo: 2 } } } });
    const types = tiledTypes(entities.prefabs);
    expect(['a', 'b', 'c'].map((key) => Object.keys(membersOf(types, key)))).toEqual([
      ['Armored.armor', 'Armored.max', 'Poison.perSecond'],
      ['Health.max'],
      ['Gun.ammo'],
    ]);
    expect(membersOf(types, 'd')).toMatchObject({ 'Armored.max': ['float', 7], 'Gun.ammo': ['float', 2] });
    for (const key of ['a', 'b', 'c', 'd']) {
      const members = named(types, key).members.map((member) => ({ ...member, value: 55 }));
      const [entity] = spawnWith(key, members);
      expect(members.map(({ name }) => propOf(entity, name))).toEqual(members.map(() => 55));
    }
  });
});

test("a default of null takes its type from the prefab's value, and a value that no map could give yields", () => {
  const odd = [Lamp.with({ mode: 'off', tint: -1, power: 2 }), Look.with({ any: 'text', label: null, size: NaN })];
  const members = membersOf(tiledTypes([plain('odd', odd)]), 'odd');
  expect(members).toMatchObject({
    'Lamp.mode': ['string', 'steady'],
    'Lamp.power': ['float', 1],
    'Lamp.tint': ['color', '#ff00cc00'],
    'Look.any': ['string', 'text'],
    'Look.label': ['string', 'none'],
  });
  expect(members['Look.size']).toBeUndefined();
});

test('an object keeps only the members that a map can set, even if it holds itself', () => {
  const Bag = Component.define('Bag', { props: { slots: { slot1: 0 } } });
  const slots = { slot1: 1, slot2: 2, purse: 3, objectId: 4 };
  slots.itself = slots;
  const types = tiledTypes([plain('bag', [Bag.with({ slots })])]);
  expect(membersOf(types, 'bag.Bag.slots')).toEqual({ purse: ['float', 3], slot1: ['float', 1] });
});

test('no two types get one name', () => {
  const lamp = (...modes) => Component.define('Lamp', { props: { mode: field.oneOf(...modes) } });
  const types = tiledTypes([plain('a', [lamp('on')]), plain('b', [lamp('off')]), plain('Lamp.mode', [lamp('on')])]);
  expect(types.map(({ name, values, members }) => [name, values ?? members[0].propertyType])).toEqual([
    ['Lamp.mode', 'Lamp.mode 2'],
    ['Lamp.mode 2', ['on']],
    ['Lamp.mode 3', ['off']],
    ['a', 'Lamp.mode 2'],
    ['b', 'Lamp.mode 3'],
  ]);
});

test('a component that a map cannot name is left out with a warning, until it is registered by a fit name', () => {
  const Dotted = Component.define('ai.Brain', { props: { wit: 1 } });
  const list = [plain('a', [Dotted])];
  expect([membersOf(tiledTypes(list), 'a'), warnings.splice(0)]).toEqual([
    {},
    [expect.stringContaining('leaves ai.Brain out of "a"')],
  ]);
  Registry.add(Dotted, 'Brain');
  expect(membersOf(tiledTypes(list), 'a')).toEqual({ 'Brain.wit': ['float', 1] });
});

test('a dependency of a component that the prefab gives by name is left out too, until it is registered', () => {
  Registry.add(Poison);
  const list = [plain('a', ['Poison'])];
  expect([Object.keys(membersOf(tiledTypes(list), 'a')), warnings.splice(0)]).toEqual([
    ['Poison.perSecond'],
    [expect.stringContaining('leaves Health out of "a"')],
  ]);
  Registry.add(Health);
  expect(Object.keys(membersOf(tiledTypes(list), 'a'))).toEqual(['Health.max', 'Poison.perSecond']);
});

test('tables and lists in any order give the same text, and making it runs no create', () => {
  const create = jest.fn();
  const Idle = prefab('idle', { create });
  Prefabs.add(Torch, Idle);
  entities.prefabs.add(Post);
  const text = JSON.stringify(tiledTypes([Post, Idle, Torch, Post]));
  expect(JSON.stringify(tiledTypes(entities.prefabs))).toBe(text);
  expect(JSON.stringify(tiledTypes([Torch, Post, Idle]))).toBe(text);
  expect(tiledTypes(Prefabs)).toEqual(tiledTypes([Idle, Torch]));
  expect([tiledTypes([]), create.mock.calls]).toEqual([[], []]);
});

test('what is no prefab, a key that is there twice, and an unknown component are refused', () => {
  refusal(() => tiledTypes(), 'invalid-argument', 'this.entities.prefabs');
  refusal(() => tiledTypes(entities.registry), 'invalid-argument', 'a list of prefabs');
  refusal(() => tiledTypes(['torch']), 'invalid-argument', 'prefab()', '"torch"');
  refusal(() => tiledTypes([Post, plain('post', [])]), 'duplicate-name', '"post"');
  refusal(() => tiledTypes([plain('a', ['Gone'])]), 'unknown-component', 'The prefab "a"', '"Gone"');
});

test('a table that is empty, as that of a stopped scene is, gets a warning', async () => {
  const { entities } = await startGame();
  expect([tiledTypes(entities.prefabs), warnings.splice(0)]).toEqual([[], [expect.stringContaining('no prefabs')]]);
});
