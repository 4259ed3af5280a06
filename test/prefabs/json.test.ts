import { Component, prefab, Prefabs, Registry } from '../../src';
import { Health, Poison } from '../support/components';
import { startGame } from '../support/game';
import { survivesMutation } from '../support/mutation';
import { refusal, warnings } from '../support/reports';

const Look = Component.define('Look', {
  props: { glows: false, label: '', offset: { x: 0, y: 0 }, steps: [0], any: null, onHit: () => {} },
});
const FILE = {
  brute: {
    extends: 'grunt',
    object: { scale: 2 },
    components: { Health: { max: 12 }, Look: { glows: true, offset: { x: 1, y: 2 }, steps: [3] } },
  },
  grunt: {
    object: { type: 'sprite', key: 'box', frame: 2, physics: 'arcade' },
    components: { Poison: {}, Health: { max: 3 } },
    pool: 2,
  },
  gate: { object: { type: 'zone', width: 10, height: 20, physics: 'static' }, save: false },
};

let scene, entities;
beforeEach(async () => {
  ({ scene, entities } = await startGame());
  [Health, Poison, Look].forEach((cls) => Registry.add(cls));
});

function expectBrute() {
  const brute = entities.spawn('brute', 5, 6);
  expect([brute.type, brute.texture.key, brute.frame.name, brute.scale, brute.x, brute.body.moves]).toEqual([
    'Sprite',
    'box',
    2,
    2,
    5,
    true,
  ]);
  expect([brute.getComponent(Health).hp, brute.checkComponent(Poison), scene.children.exists(brute)]).toEqual([
    12,
    true,
    true,
  ]);
  expect(brute.getComponent(Look)).toMatchObject({ glows: true, offset: { x: 1, y: 2 }, steps: [3] });
}

test.each([
  ['parsed', FILE],
  ['as text', JSON.stringify(FILE)],
  ['with a BOM and CRLF', `\uFEFF${JSON.stringify(FILE, null, '\t').replaceAll('\n', '\r\n')}`],
  [
    'as people type it',
    {
      ...FILE,
      grunt: {
        Object: { Type: 'SPRITE', key: 'box', frame: 2, physics: 'Arcade' },
        components: { poison: {} },
        pool: '2',
      },
      brute: {
        extends: 'Grunt',
        object: { scale: '2' },
        components: { HEALTH: { Max: ' 12 ' }, look: { glows: 'True', offset: { x: '1', y: 2 }, steps: ['3'] } },
      },
    },
  ],
])('a file %s gives the same prefabs', (_, json) => {
  Prefabs.addJSON(json);
  expectBrute();
  expect(entities.spawn('gate', 0, 0).body).toMatchObject({ physicsType: 1, x: -5, width: 10, height: 20 });
  expect(entities.snapshot().entities).toHaveLength(1);
});

test('the same file again is harmless, and a changed one is refused', () => {
  Prefabs.addJSON(FILE);
  Prefabs.addJSON(JSON.stringify(FILE));
  refusal(() => Prefabs.addJSON({ fresh: {}, gate: {} }), 'name-taken', 'gate');
  expect(Prefabs.names()).toEqual(['brute', 'grunt', 'gate']);
});

test("it extends a prefab from code, and knows that one's classes by name", () => {
  const Loot = Component.define('Loot', { props: { gold: 1 } });
  entities.prefabs.add(prefab('chest', { create: () => ({}), components: [Loot] }));
  entities.prefabs.addJSON({ hoard: { extends: 'chest', components: { Loot: { gold: 9 } } } });
  expect(entities.spawn('hoard').getComponent(Loot).gold).toBe(9);
});

test('it makes text, containers and Matter bodies, and says when the physics is missing', async () => {
  Prefabs.addJSON({
    sign: { object: { type: 'text', text: 'hi' } },
    crate: { object: { type: 'image', key: 'box', physics: 'matter' } },
    bag: { object: { type: 'container' } },
  });
  refusal(() => entities.spawn('crate'), 'no-physics', '"crate"', 'matter');
  expect([entities.spawn('sign').text, entities.spawn('bag').list, scene.children.length]).toEqual(['hi', [], 2]);
  expect((await startGame({ physics: 'matter' })).entities.spawn('crate', 7, 8).body.position).toEqual({ x: 7, y: 8 });
});

describe('a Matter body', () => {
  const box = { type: 'image', key: 'box', frame: 0, physics: 'matter' };
  const boundsOf = ({ body: { vertices } }) =>
    [Math.min, Math.max].flatMap((end) => ['x', 'y'].map((axis) => Math.round(end(...vertices.map((v) => v[axis])))));

  test.each([
    [{ scale: 2 }, [84, 84, 116, 116]],
    [{ scale: { x: 3, y: 1 }, angle: 90 }, [92, 76, 108, 124]],
    [{ scale: { x: 2, y: 1 }, rotation: Math.PI / 2, origin: 0 }, [84, 100, 100, 132]],
    [{ origin: { x: 0.5, y: 1 }, scale: [2] }, [84, 68, 116, 100]],
    [{ type: 'sprite', origin: 1 }, [84, 84, 100, 100]],
  ])('covers the picture with %j, also from a pool and after a load', async (config, bounds) => {
    const { entities, step } = await startGame({ physics: 'matter' });
    Prefabs.addJSON({ crate: { object: { ...box, ...config }, pool: 1 } });
    const check = (crate) => {
      step();
      const { left, top, right, bottom } = crate.getBounds();
      expect([boundsOf(crate), [left, top, right, bottom].map(Math.round)]).toEqual([bounds, bounds]);
      return crate;
    };
    const first = check(entities.spawn('crate', 100, 100));
    entities.remove(first.setAngle(0).setScale(1.5, 4).setAngle(20));
    step();
    expect(check(entities.spawn('crate', 100, 100))).toBe(first);
    entities.restore(entities.snapshot());
    check([...entities][0]);
  });

  test('stays where it is with a scale of 0', async () => {
    const { entities, step } = await startGame({ physics: 'matter' });
    Prefabs.addJSON({ crate: { object: { ...box, scale: 0 } } });
    const crate = entities.spawn('crate', 1, 2);
    step(2);
    expect([crate.x, crate.y, crate.scaleX]).toEqual([1, 2, 0]);
  });
});

test.each([
  ['flipX', [true, false], (object) => object.flipX, [false, true]],
  ['flipY', ['True', 'false'], (object) => object.flipY, [false, true]],
  ['flipY', { randInt: [0, 1] }, (object) => object.flipY, [0, 1]],
  ['visible', [true, false], (object) => object.visible, [false, true]],
  ['add', [true, false], (object) => scene.children.exists(object), [false, true]],
  ['key', ['box', 'other'], (object) => object.texture.key, ['box', 'other']],
  ['frame', [1, 2], (object) => object.frame.name, [1, 2]],
  ['anims', ['spin', 'walk'], (object) => object.anims.getName(), ['spin', 'walk']],
  ['scale', { X: { randint: [2, 3] } }, (object) => object.scaleX, [2, 3]],
  ['style', [{ color: 'blue' }, { color: 'red' }], (object) => object.style.color, ['blue', 'red']],
  ['autoRound', [true, false], (object) => object.autoRound, [false, true]],
  ['padding', [{ x: 1 }, { x: 2 }], (object) => object.padding.left, [1, 2]],
])('"%s": %j is picked from at random, as make does', (key, value, get, values) => {
  const base = /style|autoRound|padding/.test(key) ? { type: 'text' } : { type: 'sprite', key: 'box' };
  Prefabs.addJSON({ a: { object: { ...base, [key]: value } } });
  expect([...new Set(Array.from({ length: 60 }, () => get(entities.spawn('a'))))].sort()).toEqual(values);
});

const deep = (depth) => (depth ? [deep(depth - 1)] : []);
test.each([
  [
    { a: { components: { Health: { mxa: 1 } } } },
    'unknown-prop',
    'prefabs / a / components: Health has no prop "mxa". Did you mean "max"?',
  ],
  [{ a: { components: { Helth: {} } } }, 'unknown-component', 'Did you mean "Health"?'],
  [{ a: { components: { Health: { max: '5 hp' } } } }, 'wrong-type', 'Health.max must be a number, but is "5 hp"'],
  [{ a: { components: { Health: { max: '' } } } }, 'wrong-type', 'Health.max'],
  [{ a: { components: { Health: { max: null } } } }, 'wrong-type', 'Health.max'],
  [{ a: { components: { Look: { glows: 'yes' } } } }, 'wrong-type', 'true or false'],
  [{ a: { components: { Look: { offset: { x: [] } } } } }, 'wrong-type', 'Look.offset.x'],
  [{ a: { components: { Look: { onHit: 1 } } } }, 'wrong-type', 'Set it in code'],
  [{ a: { components: ['Health'] } }, 'wrong-type', 'a / components'],
  [{ a: { components: { Health: {}, health: {} } } }, 'duplicate-name', 'Health'],
  [{ a: { compnents: {} } }, 'unknown-key', 'prefabs / a: There is no key "compnents". Did you mean "components"?'],
  [{ a: { object: { type: 'sprit' } } }, 'wrong-type', 'a / object: There is no type "sprit". Did you mean "sprite"?'],
  [{ a: { object: { type: 'sprite', scael: 2 } } }, 'unknown-key', '"scale"'],
  [{ a: { object: { type: 'sprite', physics: true } } }, 'wrong-type', '"physics"'],
  [{ a: { object: { type: 'sprite', scale: { y: 'big' } } } }, 'wrong-type', '"scale"'],
  [{ a: { object: { type: 'sprite', flipX: [true, 'maybe'] } } }, 'wrong-type', 'Each choice for "flipX"'],
  [{ a: { object: { type: 'sprite', key: [] } } }, 'wrong-type', '"key"'],
  [{ a: { object: {} } }, 'wrong-type', '"type"'],
  [{ a: { pool: 1.5 } }, 'invalid-argument', '"pool"'],
  [{ a: { extends: 'gud' } }, 'unknown-prefab', 'a / extends'],
  [{ a: { extends: 'b' }, b: { extends: 'a' } }, 'cycle', 'a → b → a'],
  [
    Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`p${i}`, i < 4999 ? { extends: `p${i + 1}` } : {}])),
    'limit-exceeded',
    '100',
  ],
  [{ a: { components: { Look: { any: deep(100) } } } }, 'limit-exceeded', 'nested'],
  [{ a: { components: { Look: { any: Array(1_000_001).fill({}) } } } }, 'limit-exceeded', '1,000,000'],
  ['{ "a": {}, }', 'invalid-file', 'trailing comma'],
  ['{ "a": { "pool": 1, "pool": 2 } }', 'duplicate-name', 'a / pool'],
  ['{ "a": { "components": { "Health": { "__proto__": {} } } } }', 'unknown-prop', '__proto__'],
  ['[]', 'invalid-file', 'a list'],
  ['<!doctype html>', 'invalid-file', 'HTML'],
])('bad file %# is refused with its path, and none of it is registered', (json, code, part) => {
  refusal(() => Prefabs.addJSON(typeof json === 'string' ? json : { good: {}, ...json }), code, part);
  expect(Prefabs.names()).toEqual([]);
});

test('mutated files give prefabs or an EntitiesError', () => {
  survivesMutation(FILE, (json) => {
    for (const key of entities.prefabs.names()) entities.prefabs.remove(key);
    entities.clear();
    entities.prefabs.addJSON(json);
    for (const key of entities.prefabs.names()) entities.spawn(key, 0, 0);
  });
});

test.each([
  [{ randInt: 5 }, 'two numbers'],
  [{ randomInt: [1, 5] }, 'Did you mean "randInt"?'],
])('a file with the range %j still opens, with a warning', (scale, words) => {
  Prefabs.addJSON({ a: { object: { type: 'sprite', key: 'box', scale } }, b: { object: { type: 'zone', x: 7 } } });
  expect([warnings.splice(0), entities.spawn('b').x]).toEqual([[expect.stringContaining(words)], 7]);
});
