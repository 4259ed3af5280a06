import { Component, field, prefab, Prefabs, Registry } from '../../src';
import { startGame } from '../support/game';
import { refusal, warnings } from '../support/reports';
import { mapOf, properties } from '../tiled/maps';

const Door = Component.define('Door');
const Lamp = Component.define('Lamp', {
  props: {
    power: field.number(3, { min: 1, max: 5, step: 2 }),
    mode: field.oneOf('steady', 'flicker'),
    tint: field.color(0xffcc00),
    door: field.entity(Door),
  },
  state: { heat: field.number(0, { min: 0, max: 1 }), phase: field.oneOf('on', 'off') },
});
const Torch = Lamp.define('Torch', { props: { power: 5 } });
const Patrol = Component.define('Patrol', { props: { path: field.points() }, state: { trail: field.points() } });
const Runner = Patrol.define('Runner');
const Sentry = Component.define('Sentry', { depends: [Patrol] });

const create = (scene) => scene.add.sprite(0, 0, 'box', 0);
const FALLBACK = [{ x: -1, y: -1 }];
const LINE = [
  { x: 0, y: 0 },
  { x: 10, y: 0 },
  { x: 10, y: 5 },
];
const near = (...pairs) => pairs.map(([x, y]) => ({ x: expect.closeTo(x), y: expect.closeTo(y) }));

let scene, entities;
beforeEach(async () => {
  ({ scene, entities } = await startGame());
  for (const cls of [Lamp, Torch, Patrol, Runner, Sentry]) Registry.add(cls);
  Prefabs.add(
    prefab('lamp', { create, components: [Lamp.with({ tint: 0x111111 })] }),
    prefab('door', { create, components: [Door] }),
    prefab('guard', { create, components: [Patrol.with({ path: FALLBACK })] }),
    prefab('thing', { create }),
  );
});

const spawn = (objects, options) => entities.spawnTiledObjects(mapOf(objects), options).entities;
const lampWith = (values) => ({ id: 7, type: 'lamp', properties: properties(values) });
const fromJSON = (components) => {
  entities.prefabs.addJSON({ made: { components } });
  return entities.spawn('made');
};

const GOOD = [
  ['power', 1, 1],
  ['power', ' 5', 5],
  ['power', 2.5, 2.5],
  ['mode', 'flicker', 'flicker'],
  ['mode', 'Flicker ', 'flicker'],
  ['tint', '#FF8800', 0xff8800],
  ['tint', '#80ff8800', 0xff8800],
  ['tint', '#000000', 0],
  ['tint', '0x00ff00', 0x00ff00],
  ['tint', 255, 255],
];
const BAD = [
  ['power', 6, 'must be a number from 1 to 5, but is 6'],
  ['power', 0.99, 'from 1 to 5'],
  ['power', 'much', 'must be a number'],
  ['mode', 'flickr', 'cannot be "flickr". Did you mean "flicker"?'],
  ['mode', 'off', 'Use one of: steady, flicker.'],
  ['mode', 1, 'cannot be 1'],
  ['mode', {}, 'cannot be an object'],
  ['tint', 'red', '"#RRGGBB"'],
  ['tint', '#f80', '"#RRGGBB"'],
  ['tint', '112233', '"#RRGGBB"'],
  ['tint', 0x1000000, '"#RRGGBB"'],
  ['door', 'gate', 'a property of the type "object"'],
  ['door', 3, 'an entity or null'],
];

describe('in prefab JSON', () => {
  test.each(GOOD)('%s reads %j', (key, value, wanted) => {
    expect(fromJSON({ Lamp: { [key]: value } }).getComponent(Lamp)[key]).toBe(wanted);
  });

  test.each([...BAD, ['door', { objectId: 1 }, 'Only a map']])('%s refuses %j', (key, value, words) => {
    const file = { fine: {}, bad: { components: { Lamp: { [key]: value } } } };
    refusal(() => entities.prefabs.addJSON(file), 'wrong-type', `bad / components: Lamp.${key} `, words);
    refusal(() => entities.spawn('fine'), 'unknown-prefab');
  });

  test("a subclass keeps its base class's kinds", () => {
    refusal(() => fromJSON({ Torch: { power: 6 } }), 'wrong-type', 'Torch.power', 'from 1 to 5');
    expect(fromJSON({ Torch: { tint: '#000001', door: null } }).getComponent(Torch).tint).toBe(1);
  });

  test('points are a list of x and y', () => {
    refusal(() => fromJSON({ Patrol: { path: [{ x: 1 }] } }), 'wrong-type', 'Patrol.path[0].y', 'missing');
    refusal(() => fromJSON({ Patrol: { path: [{ x: 1, y: 1, z: 1 }] } }), 'unknown-key', 'Patrol.path[0]', '"z"');
    refusal(() => fromJSON({ Patrol: { path: [[1, 2]] } }), 'wrong-type', 'Patrol.path[0]');
    refusal(() => fromJSON({ Patrol: { path: null } }), 'wrong-type', 'a list of points');
    expect(fromJSON({ Patrol: { path: [{ X: '1', y: 2 }] } }).getComponent(Patrol).path).toEqual([{ x: 1, y: 2 }]);
  });
});

describe('in a map', () => {
  test.each(GOOD)('%s reads %j', (key, value, wanted) => {
    const lamps = spawn([lampWith({ [`Lamp.${key}`]: value }), { ...lampWith({ Lamp: { [key]: value } }), id: 8 }]);
    expect(lamps.map((lamp) => lamp.getComponent(Lamp)[key])).toEqual([wanted, wanted]);
  });

  test.each(BAD)('%s refuses %j, and nothing is spawned', (key, value, words) => {
    const objects = [{ id: 3, type: 'door' }, lampWith({ [`Lamp.${key}`]: value })];
    refusal(() => spawn(objects), 'wrong-type', `objects / #7: Lamp.${key} `, words);
    expect([entities.size, scene.children.length]).toEqual([0, 0]);
  });

  test("a colour that is left empty keeps the prefab's", () => {
    const [lamp] = spawn([{ type: 'lamp', properties: [{ name: 'Lamp.tint', type: 'color', value: '' }] }]);
    expect(lamp.getComponent(Lamp).tint).toBe(0x111111);
  });

  test.each([
    ['a property', (id) => ({ 'Lamp.door': { id } })],
    ['a member of a class', (id) => ({ Lamp: { door: id } })],
  ])('%s gives an entity', (_, pointAt) => {
    const doorOf = (id) => {
      const [lamp, door] = spawn([lampWith(pointAt(id)), { id: 3, type: 'door' }, { id: 4 }]);
      return [lamp.getComponent(Lamp), door];
    };
    const [lamp, door] = doorOf(3);
    expect(lamp.door).toBe(door);
    door.destroy();
    expect([lamp.door, ...[0, 4, 99].map((id) => doorOf(id)[0].door)]).toEqual([null, null, null, null]);
    expect(warnings.splice(0)).toEqual([expect.stringContaining('#4'), expect.stringContaining('#99')]);
  });

  const pathOf = (entity) => entity.getComponent(Patrol).path;
  const guardWith = (values, rest) => ({ id: 1, type: 'guard', properties: properties(values), ...rest });

  test.each(['polyline', 'polygon'])('points are those of a %s in the world, from any layer', (shape) => {
    const line = { id: 2, x: 100, y: 200, rotation: 90, [shape]: LINE };
    const guards = [guardWith({ 'Patrol.path': { id: 2 } }), guardWith({ Patrol: { path: 2 } }, { id: 3 })];
    const layers = [
      { name: 'guards', offsetx: 7, objects: guards },
      { name: 'group', offsetx: 1000, layers: [{ name: 'lines', offsety: 3000, objects: [line] }] },
    ];
    const paths = entities.spawnTiledObjects(mapOf([], { layers }), { layers: 'guards' }).entities.map(pathOf);
    const wanted = near([1100, 3200], [1100, 3210], [1095, 3210]);
    expect(paths).toEqual([wanted, wanted]);
    expect(paths[0][0]).not.toBe(paths[1][0]);
  });

  test.each([
    ["the prefab's component", 'guard', {}],
    ['an empty reference', 'guard', { 'Patrol.path': { id: 0 } }],
    ['a component that the map adds', 'thing', { Patrol: {} }],
    ['a subclass that the map adds', 'guard', { Runner: {} }],
    ['a dependency of one that the map adds', 'thing', { Sentry: {} }],
  ])("a line's own points go to %s", (_, type, values) => {
    const [guard] = spawn([guardWith(values, { type, x: 5, y: 6, rotation: 180, polyline: LINE })]);
    expect([pathOf(guard), guard.getComponent(Patrol).trail]).toEqual([near([5, 6], [-5, 6], [-5, 1]), []]);
  });

  test("a reference beats the object's own points, and an object that has none keeps the prefab's", () => {
    const guards = spawn([
      guardWith({ 'Patrol.path': { id: 2 }, Runner: {} }, { polygon: LINE }),
      { id: 2, x: 1, y: 1, polyline: LINE },
      guardWith({ 'Patrol.path': { id: 0 } }, { id: 3, width: 5, height: 5 }),
    ]);
    expect(guards.map(pathOf)).toEqual([near([1, 1], [11, 1], [11, 6]), FALLBACK]);
  });

  test("the spawn's offset moves a line's points, and an object's own", () => {
    const objects = [guardWith({ 'Patrol.path': { id: 2 } }), { id: 2, type: 'guard', x: 1, y: 2, polyline: LINE }];
    const wanted = near([101, 202], [111, 202], [111, 207]);
    expect(spawn(objects, { offset: { x: 100, y: 200 } }).map(pathOf)).toEqual([wanted, wanted]);
  });

  test('points from anything but a line are refused', () => {
    const spawnWith = (value) => () => spawn([guardWith({ 'Patrol.path': value }), { id: 2, ellipse: true }]);
    refusal(spawnWith({ id: 2 }), 'wrong-type', 'objects / #1: Patrol.path', '#2', '"ellipse"');
    refusal(spawnWith({ id: 9 }), 'missing-entity', 'objects / #1: Patrol.path', '#9');
    refusal(spawnWith('route'), 'wrong-type', 'a property of the type "object"');
    expect(entities.size).toBe(0);
  });

  test('what the map gave survives a save', () => {
    spawn([guardWith({}, { polyline: LINE }), lampWith({ 'Lamp.door': { id: 3 } }), { id: 3, type: 'door' }]);
    entities.restore(JSON.stringify(entities.snapshot()));
    expect(entities.find(Patrol).path).toEqual(LINE);
    expect(entities.find(Lamp).door).toBe(entities.find(Door).entity);
  });
});

test('a save loads whole, whatever the kinds allow', () => {
  const values = { power: 99, mode: 'broken', tint: -1, heat: 7, phase: 'gone' };
  Object.assign(entities.spawn('lamp').getComponent(Lamp), values);
  entities.restore(JSON.stringify(entities.snapshot()));
  expect(entities.find(Lamp)).toMatchObject({ ...values, restored: true });
});

test('a map that points a field at an entity without its component spawns nothing', () => {
  const objects = [lampWith({ 'Lamp.door': { id: 8 } }), { id: 8, type: 'thing', name: 'rug' }];
  refusal(() => spawn(objects), 'wrong-type', 'objects / #7', 'Lamp.door', '"rug"', 'has no Door');
  expect([entities.size, scene.children.length]).toEqual([0, 0]);
  const [lamp, rug] = spawn(objects, { components: ({ name }) => (name === 'rug' ? [Door] : []) });
  expect(lamp.getComponent(Lamp).door).toBe(rug);
});

test('a component from the option `components` gets its object’s own points, unless it is given others', () => {
  const objects = [1, 2].map((id) => ({ id, type: 'thing', x: 5, y: 5, polyline: LINE }));
  const made = spawn(objects, { components: ({ id }) => [id === 1 ? Patrol : Patrol.with({ path: FALLBACK })] });
  expect(made.map((one) => one.getComponent(Patrol).path)).toEqual([near([5, 5], [15, 5], [15, 10]), FALLBACK]);

  // Being given the points does not make it bind out of its turn.
  const bound = [];
  const logged = (Base, name) =>
    class extends Base.define(name) {
      onBind() {
        bound.push(name);
      }
    };
  spawn([objects[0]], { components: () => [logged(Component, 'First'), logged(Patrol, 'Second')] });
  expect(bound).toEqual(['First', 'Second']);
});
