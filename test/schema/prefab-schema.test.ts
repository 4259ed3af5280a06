import Ajv from 'ajv';
import * as Phaser from 'phaser';
import { Component, EntitiesError, field, prefab, Prefabs, Registry } from '../../src';
import { prefabSchema } from '../../src/schema';
import { Armored, Health, Poison } from '../support/components';
import { startGame } from '../support/game';
import { refusal, warnings } from '../support/reports';
import { PAGES, samplesOf } from '../support/samples';
import { Lamp, Look } from './components';

const Mover = Component.define('Mover', { props: { speed: 100 } });
const Loot = Component.define('Loot', { props: { gold: 1 } });
const Chest = prefab('chest', { create: () => ({}), components: [Loot, Poison] });

const compile = (schema) => new Ajv({ strict: true }).compile(JSON.parse(JSON.stringify(schema)));
const namesIn = (schema) => Object.keys(schema.definitions.components.properties);

let entities, validate;
beforeEach(async () => {
  ({ entities } = await startGame());
  for (const cls of [Health, Mover, Lamp]) Registry.add(cls);
  entities.registry.add(Look);
  Prefabs.add(Chest);
  validate ??= compile(prefabSchema(entities.prefabs));
});

/** Whether `addJSON` takes the file without a warning. */
function loads(file) {
  entities.prefabs.clear();
  try {
    entities.prefabs.addJSON(JSON.stringify(file));
    return warnings.splice(0).length === 0;
  } catch (error) {
    if (!(error instanceof EntitiesError)) throw error;
    warnings.length = 0;
    return false;
  }
}

const verdicts = (file) => ({ schema: validate(file), addJSON: loads(file) });
const withProps = (components) => ({ a: { components } });
const withObject = (object) => ({ a: { object } });
const withChild = (child) => ({ a: { children: { child } } });
const table = (files) => files.map((file) => [JSON.stringify(file), file]);

const FULL = {
  $schema: './prefabs.schema.json',
  lamp: {
    object: { type: 'sprite', key: ['box', 'other'], frame: 1, scale: { x: 2, y: { randFloat: [1, 2] } }, flipX: true },
    components: {
      Lamp: { power: 0.5, bulbs: 8, mode: 'flicker', tint: '#ffcc00', door: null, wire: [{ x: 1, y: 2 }] },
      Look: { size: 2, glows: true, label: 'a', offset: { x: 1, inner: { deep: false } }, steps: [3], any: [{}] },
    },
    children: { box: { prefab: 'chest', x: 1, y: 2, angle: 3, scale: 4, follow: 'all', owned: false } },
    pool: 2,
    save: false,
    update: true,
  },
  sign: { object: { type: 'text', text: 'hi', style: { color: 'red' }, padding: { left: 1 }, autoRound: [true] } },
  gate: { object: { type: 'zone', width: 10, height: [20, 30], physics: 'static' }, children: { sign: 'sign' } },
};

test.each(
  table([
    {},
    FULL,
    { a: {} },
    { a: { extends: 'chest', components: { Loot: { gold: 9 }, Poison: {}, Health: { max: 1 } } } },
    { ...FULL, b: { extends: 'lamp', object: { key: 'other' }, children: { box: { x: 5 } } } },
    { ...FULL, b: { extends: 'lamp', children: { box: null } } },
    { a: { object: { type: 'nineslice', leftWidth: 3 } }, b: { extends: 'a', object: { rightWidth: 4 } } },
    ...[0, 0xffffff, '#FFCC00', '#80ffcc00', '0xffcc00'].map((tint) => withProps({ Lamp: { tint } })),
    withProps({ Lamp: { power: 0, bulbs: 1.5, wire: [] } }),
    withProps({ Look: { tags: [1, 'a', null], stops: [{ wait: 2, say: 'hi' }], table: { gold: 1 }, any: 5 } }),
    withProps({ Look: { offset: { z: 1 } } }),
    withObject({ type: 'image', visible: { randInt: [0, 1] }, blendMode: 'ADD', origin: [0, { x: 1 }], add: false }),
    withObject({ type: 'tileSprite', key: 'box', width: 5, physics: 'matter' }),
    withObject({ type: 'container', depth: { randInt: [1, 5] } }),
    withObject({ type: 'graphics', lineStyle: { width: 1 } }),
  ]),
)('both take %s', (_, file) => expect(verdicts(file)).toEqual({ schema: true, addJSON: true }));

test.each(
  table([
    [],
    { '': {} },
    { a: 'chest' },
    { $schema: 5 },
    { $shema: './prefabs.schema.json' },
    { a: { compnents: {} } },
    { a: { extends: 5 } },
    ...[-1, 1.5, true].map((pool) => ({ a: { pool } })),
    { a: { save: 'no' } },
    { a: { update: 1 } },
    withProps(['Health']),
    withProps({ Helth: {} }),
    withProps({ Health: null }),
    withProps({ Health: { mxa: 1 } }),
    withProps({ Health: { hp: 1 } }),
    withProps({ Health: { max: 'many' } }),
    ...[-0.1, 1.1].map((power) => withProps({ Lamp: { power } })),
    withProps({ Lamp: { mode: 'flickr' } }),
    ...['red', '#fc0', '#ffcc0g', -1, 0x1000000, 0.5].map((tint) => withProps({ Lamp: { tint } })),
    withProps({ Lamp: { door: 3 } }),
    ...[[{ x: 1 }], [{ x: 1, y: 2, z: 3 }], [[1, 2]], null].map((wire) => withProps({ Lamp: { wire } })),
    withProps({ Look: { onHit: 1 } }),
    withProps({ Look: { offset: { aim: { x: 1, y: 1 } } } }),
    withProps({ Look: { offset: { inner: { deep: 1 } } } }),
    withProps({ Look: { steps: ['far'] } }),
    withProps({ Look: { stops: [{ wait: 'long' }] } }),
    withObject({}),
    withObject({ type: 'sprit' }),
    withObject({ type: 'tween' }),
    withObject({ type: 'sprite', scael: 2 }),
    withObject({ type: 'image', anims: 'walk' }),
    withObject({ type: 'zone', alpha: 1 }),
    withObject({ type: 'sprite', physics: 'box2d' }),
    withObject({ type: 'sprite', key: [] }),
    withObject({ type: 'sprite', flipX: [true, 'maybe'] }),
    withObject({ type: 'sprite', scale: { randInt: 5 } }),
    withObject({ type: 'sprite', scale: { randomInt: [1, 5] } }),
    withObject({ type: 'graphics', alpha: 'half' }),
    { ...FULL, b: { extends: 'lamp', object: { key: 5 } } },
    ...[null, 5, '', {}, { x: 1 }].map(withChild),
    withChild({ prefab: 'chest', folow: 'all' }),
    withChild({ prefab: 'chest', follow: 'some' }),
    withChild({ prefab: 'chest', x: 'left' }),
  ]),
)('both refuse %s', (_, file) => expect(verdicts(file)).toEqual({ schema: false, addJSON: false }));

test.each(
  table([
    { a: { Pool: 1 } },
    withProps({ health: {} }),
    withProps({ Health: { max: '5' } }),
    withProps({ Lamp: { mode: 'Flicker' } }),
    withProps({ Look: { glows: 'True' } }),
  ]),
)('the schema asks for the clean form of %s', (_, file) =>
  expect(verdicts(file)).toEqual({ schema: false, addJSON: true }),
);

test.each(
  table([
    { a: { extends: 'chset' } },
    { a: { extends: 'a' } },
    withProps({ Loot: {} }),
    withProps({ Look: { offset: { iner: {} } } }),
    { ...FULL, b: { extends: 'lamp', object: { scael: 2 } } },
  ]),
)('only addJSON can tell what is wrong with %s', (_, file) =>
  expect(verdicts(file)).toEqual({ schema: true, addJSON: false }),
);

test('both agree on any value in any place, and on the loss or misspelling of any key', () => {
  const VALUES = [null, true, 0, -1, 0.5, 9, 1e9, '', 'chest', [], [1], ['a'], [[]], [{}], {}, { randInt: [1, 2] }];
  const pathsOf = (value, path) => [
    path,
    ...(value && typeof value === 'object' ? Object.entries(value) : []).flatMap(([key, item]) =>
      pathsOf(item, [...path, key]),
    ),
  ];
  const edited = (path, edit) => {
    const file = JSON.parse(JSON.stringify(FULL));
    const holder = path.slice(0, -1).reduce((value, key) => value[key], file);
    edit(holder, path.at(-1));
    return JSON.parse(JSON.stringify(file));
  };
  const edits = [
    ...VALUES.map((value) => [JSON.stringify(value), (holder, key) => (holder[key] = value)]),
    ['lost', (holder, key) => delete holder[key]],
    ['misspelt', (holder, key) => delete Object.assign(holder, { [`${key}q`]: holder[key] })[key]],
  ];
  const results = pathsOf(FULL, [])
    .slice(1)
    .flatMap((path) =>
      edits.map(([name, edit]) => ({ at: `${path.join('.')} ${name}`, ...verdicts(edited(path, edit)) })),
    );
  const only = (taker) => results.filter((each) => each[taker] && each.schema !== each.addJSON).map(({ at }) => at);
  // A schema cannot tell a typo from a further key of a table, nor whether a prefab exists.
  expect(only('schema')).toEqual([
    'lamp.components.Look.offset.inner misspelt',
    'lamp.components.Look.offset.inner.deep misspelt',
    'sign lost',
    'sign misspelt',
  ]);
  // Stored files must still open with these, though Phaser can make nothing of a stray key or a bound that is no number.
  expect(only('addJSON').filter((at) => !/\.randFloat\.\d [[{]/.test(at))).toEqual([
    '$schema {}',
    'lamp.object.scale.x misspelt',
    'lamp.object.scale.y misspelt',
    'sign.object.padding.left misspelt',
  ]);
  expect(results.filter(({ schema }) => schema).length).toBeGreaterThan(200);
  expect(results.filter(({ schema }) => !schema).length).toBeGreaterThan(600);
});

test("both take the manual's prefab files", () => {
  const files = PAGES.flatMap((page) => samplesOf(page, 'json'))
    .map((text) => JSON.parse(text))
    .filter((file) => Object.values(file).some((value) => value?.object?.type));
  expect(files.length).toBeGreaterThanOrEqual(2);
  expect(files.map(verdicts)).toEqual(files.map(() => ({ schema: true, addJSON: true })));
});

test("a table of prefabs covers its registry and its prefabs' classes, and a registry or a list only its own", () => {
  expect(namesIn(prefabSchema(entities.prefabs))).toEqual(['Health', 'Lamp', 'Look', 'Loot', 'Mover', 'Poison']);
  expect(namesIn(prefabSchema(Prefabs))).toEqual(['Health', 'Lamp', 'Loot', 'Mover', 'Poison']);
  expect(namesIn(prefabSchema(entities.registry))).toEqual(['Health', 'Lamp', 'Look', 'Mover']);
  expect(namesIn(prefabSchema([Armored, Mover]))).toEqual(['Armored', 'Health', 'Mover']);
  expect(namesIn(prefabSchema([Chest]))).toEqual(['Health', 'Loot', 'Poison']);
  expect(compile(prefabSchema([]))({ a: { components: {} } })).toBe(true);
});

test('the order of a list does not show in the text', () => {
  const text = JSON.stringify(prefabSchema(entities.prefabs));
  expect(JSON.stringify(prefabSchema([Look, Chest, Registry, Look]))).toBe(text);
  expect(JSON.stringify(prefabSchema([Prefabs, entities.registry]))).toBe(text);
});

test('a name that was registered counts, and one that two classes have takes the props of either', () => {
  const Other = Component.define('Loot', { props: { gems: field.number(0, { max: 3 }) } });
  entities.registry.add(Mover, 'Walker');
  const check = compile(prefabSchema([entities.prefabs, Other]));
  const files = [{ Walker: { speed: 1 } }, { Loot: { gold: 9 } }, { Loot: { gems: 3 } }, { Loot: { gems: 4 } }];
  expect(files.map(withProps).map((file) => check(file))).toEqual([true, true, true, false]);
});

test('editors are told the defaults that JSON can hold, and the keys of known prefabs', () => {
  const { components, prefabKey } = prefabSchema(entities.prefabs).definitions;
  const defaultsOf = (name) =>
    Object.entries(components.properties[name].properties).flatMap(([key, schema]) =>
      schema.default === undefined ? [] : [[key, schema.default]],
    );
  const lamp = Object.fromEntries(defaultsOf('Lamp'));
  expect(lamp).toEqual({ power: 1, bulbs: 2, mode: 'steady', tint: '#00cc00', door: null, wire: [] });
  const look = Object.fromEntries(defaultsOf('Look'));
  expect(Object.keys(look)).toEqual(['size', 'glows', 'label', 'steps', 'tags', 'stops', 'table', 'any']);
  expect(verdicts(withProps({ Lamp: lamp, Look: look }))).toEqual({ schema: true, addJSON: true });
  expect(prefabKey.examples).toEqual(['chest']);
});

test('a default that holds itself gives a finite schema', () => {
  const node = { size: 1 };
  node.next = node;
  const check = compile(prefabSchema([Component.define('Ring', { props: { node } })]));
  expect([1, 'big'].map((size) => check(withProps({ Ring: { node: { size, next: {} } } })))).toEqual([true, false]);
});

test('a type of object that the game has registered with Phaser is known', () => {
  const { GameObjectCreator } = Phaser.GameObjects;
  GameObjectCreator.register('ufo', () => ({}));
  const check = compile(prefabSchema([]));
  GameObjectCreator.remove('ufo');
  expect([check, validate].map((each) => each(withObject({ type: 'ufo' })))).toEqual([true, false]);
});

test('anything else is refused', () => {
  for (const given of [undefined, entities, ['Health'], [Health.with({ max: 1 })]])
    refusal(() => prefabSchema(given), 'invalid-argument', 'prefabSchema needs', 'this.entities.prefabs');
});

describe('$schema in a prefab file', () => {
  test('is no prefab, wherever it stands', () => {
    entities.prefabs.addJSON('{ "a": {}, "$schema": "../prefabs.schema.json" }');
    entities.prefabs.addJSON({ $Schema: '', a: {} });
    expect(entities.prefabs.names()).toEqual(['a', 'chest']);
    refusal(() => entities.prefabs.addJSON({ $schema: 'x', b: { extends: '$schema' } }), 'unknown-prefab');
  });

  test('is still a prefab if it holds one', () => {
    entities.prefabs.addJSON({ $schema: { components: { Health: { max: 4 } } } });
    expect(entities.spawn('$schema').getComponent(Health).max).toBe(4);
  });
});
