import { Component, prefab, Prefabs, Registry } from '../../src';
import { Health, Poison } from '../support/components';
import { startGame } from '../support/game';
import { survivesMutation } from '../support/mutation';
import { refusal } from '../support/reports';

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
