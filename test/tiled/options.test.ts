import { Component, prefab, Prefabs, Registry } from '../../src';
import { Health } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal, warnings } from '../support/reports';
import { mapOf, properties } from './maps';

const Room = Component.define('Room', { props: { name: '', path: [] } });
const Switch = Component.define('Switch', { props: { door: null } });
const create = (scene) => scene.physics.add.sprite(0, 0, 'box', 0);
const Foe = prefab('foe', { create, components: [Health.with({ max: 3 })], pool: 4 });

let scene, entities, step, restart;
beforeEach(async () => {
  ({ scene, entities, step, restart } = await startGame());
  Prefabs.add(Foe, Foe.variant('knight'));
  [Room, Switch].forEach((cls) => Registry.add(cls));
});
const spawn = (objects, options) => entities.spawnTiledObjects(mapOf(objects), options);
function reload() {
  const saved = JSON.stringify(entities.snapshot());
  restart();
  entities.restore(saved);
  return [...entities];
}

test('components gives a spawn more entries, which beat the map, are saved, and end with that life', () => {
  const objects = [
    { id: 1, type: 'foe', polyline: [{ x: 1, y: 2 }], properties: properties({ 'Health.max': 5, 'Room.name': 'x' }) },
    { id: 2, type: 'foe' },
    { id: 3 },
  ];
  const components = jest.fn(({ id, layer, points }) => id === 1 && [Room.with({ name: layer, path: points })]);
  spawn(objects, { components });
  const look = (entity) => [
    entity.getComponent(Health).max,
    entity.getComponent(Room)?.name,
    entity.getComponent(Room)?.path,
  ];
  const wanted = [
    [5, 'objects', [{ x: 1, y: 2 }]],
    [3, undefined, undefined],
  ];
  expect([[...entities].map(look), reload().map(look), components.mock.calls.length]).toEqual([wanted, wanted, 2]);
  const [first] = entities;
  entities.remove(first);
  step();
  expect([entities.spawn(Foe) === first, look(first)]).toEqual([true, wanted[1]]);
});

test('offset moves entities, their bodies and what callbacks see, and leaves the map as it was', () => {
  const seen = [];
  const objects = [
    { type: 'foe', point: true, x: 10, y: 20 },
    { x: 1, y: 2 },
  ];
  scene.cache.tilemap.add('room', { data: mapOf(objects) });
  const place = (offset) => {
    const result = entities.spawnTiledObjects('room', { offset, components: ({ x, y }) => void seen.push(x, y) });
    return [result.entities[0].body.center, result.skipped[0].x];
  };
  expect([{ x: 100, y: -5 }, { x: 7 }, scene.add.zone(1, 2, 1, 1), undefined].map(place)).toEqual([
    [{ x: 110, y: 15 }, 101],
    [{ x: 17, y: 20 }, 8],
    [{ x: 11, y: 22 }, 2],
    [{ x: 10, y: 20 }, 1],
  ]);
  expect([seen.slice(0, 2), reload().map(({ x }) => x)]).toEqual([
    [110, 15],
    [110, 17, 11, 10],
  ]);
});

describe.each(['arcade', 'static', 'matter'])('resize with %s bodies', (physics) => {
  const MAKERS = {
    sprite: (add) => add.sprite(0, 0, 'box', 0),
    zone: (add) => add.zone(0, 0, 16, 16),
    tileSprite: (add) => add.tileSprite(0, 0, 16, 16, 'box', 0),
    rectangle: (add) => add.rectangle(0, 0, 16, 16),
    container: (add) => add.container().setSize(16, 16),
  };
  const box = { x: 100, y: 100, width: 64, height: 32 };
  const boxOf = ({ body }) => {
    if (!body.vertices) return [body.x, body.y, body.width, body.height].map(Math.round);
    const [{ x, y }, , far] = body.vertices;
    return [x, y, far.x - x, far.y - y].map(Math.round);
  };

  test.each(Object.keys(MAKERS))('sizes a %s or not, through a load and a pool', async (kind) => {
    ({ scene, entities, step, restart } = await startGame({ physics: physics === 'matter' ? physics : 'arcade' }));
    const create = ({ add, matter, physics: arcade }) =>
      matter
        ? matter.add.gameObject(MAKERS[kind](add), { isSensor: true })
        : arcade.add.existing(MAKERS[kind](add), physics === 'static');
    Prefabs.add(prefab('it', { create, pool: 4 }));
    const [sized] = spawn(
      [
        { ...box, type: 'it' },
        { type: 'it', point: true },
      ],
      { resize: true },
    ).entities;
    spawn([{ ...box, type: 'it', gid: 1 }], { resize: false });
    const look = () => (
      step(),
      [...entities].map((one) => [one.displayWidth, one.displayHeight, ...boxOf(one).slice(2)])
    );
    const wanted = [
      [64, 32, 64, 32],
      [16, 16, 16, 16],
      [16, 16, 16, 16],
    ];
    expect([look(), sized.scaleX]).toEqual([wanted, /sprite|container/.test(kind) ? 4 : 1]);
    if (kind !== 'container') expect(boxOf(sized)).toEqual([100, 100, 64, 32]);
    const [loaded] = reload();
    expect(look()).toEqual(wanted);
    entities.remove(loaded);
    step();
    expect([entities.spawn('it') === loaded, look()[2]]).toEqual([true, wanted[1]]);
  });
});

test('a Matter body that its prefab turns is resized without skew, also in a load', async () => {
  ({ entities, restart } = await startGame({ physics: 'matter' }));
  Prefabs.addJSON({ crate: { object: { type: 'image', key: 'box', frame: 0, angle: 30, physics: 'matter' } } });
  const corners = ({ body }) => body.vertices.flatMap(({ x, y }) => [x, y].map(Math.round));
  const [crate] = spawn([{ type: 'crate', x: 10, y: 10, width: 64, height: 16 }], { resize: true }).entities;
  expect([corners(crate), corners(reload()[0])]).toEqual(Array(2).fill([10, 10, 74, 10, 74, 26, 10, 26]));
});

test('resize gives a size to a plain object and to a Container that has none', () => {
  Prefabs.add(
    prefab('area', { create: () => ({ x: 0, y: 0, width: 0, height: 0 }) }),
    prefab('bag', { create: (scene) => scene.physics.add.existing(scene.add.container()) }),
  );
  const [, bag] = spawn(
    ['area', 'bag'].map((type) => ({ type, width: 30, height: 20 })),
    { resize: true },
  ).entities;
  expect(bag.body).toMatchObject({ x: 0, y: 0, width: 30, height: 20 });
  expect(reload().map(({ x, width, height }) => [x, width, height])).toEqual(Array(2).fill([15, 30, 20]));
});

test.each([
  [{ components: [Room] }, 'invalid-argument', '"components" must be a function'],
  [{ components: () => Room }, 'invalid-argument', '#1: The components function must return a list'],
  [{ components: async () => [] }, 'invalid-argument', 'must return a list'],
  [{ components: ({ id }) => id === 2 && boom() }, 'callback-failed', '#2: The components function threw: boom'],
  [{ components: () => ['Rom'] }, 'unknown-component', '"Room"'],
  [{ components: () => [Room.with({ nmae: 'a' })] }, 'unknown-prop', '"name"'],
  [{ resize: 'yes' }, 'invalid-argument', '"resize" must be true or false'],
  [{ asDrawn: 1 }, 'invalid-argument', '"asDrawn" must be true or false'],
  [{ asdrawn: true }, 'unknown-key', '"asDrawn"'],
  [{ offset: [1, 2] }, 'invalid-argument', '"offset" must be an object'],
  [{ offset: null }, 'invalid-argument', '"offset" must be an object'],
  [{ offset: { x: NaN, y: 0 } }, 'invalid-argument', 'numbers for x and y'],
  [{ offset: { x: 1, Y: 2 } }, 'unknown-key', '"y"'],
])('the options %j are refused, and the scene is as it was', (options, code, part) => {
  refusal(
    () =>
      spawn(
        [1, 2].map((id) => ({ id, type: 'foe' })),
        options,
      ),
    code,
    part,
  );
  expect([entities.size, scene.children.length]).toEqual([0, 0]);
});

test('a class or name that nearly names a prefab is skipped with one warning', () => {
  const objects = [{ type: 'knigt' }, { type: 'knigt' }, { name: 'Kinght' }, { name: 'knight2' }, { type: 'tree' }];
  const numbered = objects.map((object, i) => ({ ...object, id: i + 1 }));
  expect(spawn(numbered).skipped).toHaveLength(5);
  spawn(numbered, { prefab: () => undefined });
  expect(warnings.splice(0)).toEqual([
    'phaser-entities: map / objects / #1 is skipped, since no prefab has its class "knigt". Did you mean "knight"?',
    expect.stringContaining('#3 is skipped, since no prefab has its name "Kinght". Did you mean "knight"?'),
  ]);
});

describe('a reference to an object that an earlier call spawned', () => {
  const map = mapOf([], {
    layers: [
      { name: 'doors', objects: [1, 2, 3].map((id) => ({ id, type: 'foe', name: `door ${id}` })) },
      {
        name: 'switches',
        objects: [{ id: 9, type: 'foe', properties: properties({ to: { id: 1 }, Switch: { door: 2 } }) }],
      },
    ],
  });
  beforeEach(() => ['a', 'b'].forEach((key) => scene.cache.tilemap.add(key, { data: map })));
  const doors = (from = 'a', offset) => entities.spawnTiledObjects(from, { layers: 'doors', offset }).entities;
  const expectLinks = ([first, second], from = 'a', offset) => {
    const [entity] = entities.spawnTiledObjects(from, { layers: 'switches', offset }).entities;
    expect([entity.getData('to') === first, entity.getComponent(Switch).door === second]).toEqual([true, true]);
    expect(warnings.splice(0)).toHaveLength([first, second].filter((door) => !door).length);
  };

  test.each([
    ['key', 'a'],
    ['JSON', map],
    ['text', JSON.stringify(map)],
  ])('is that entity, for a map given by its %s', (_, from) => expectLinks(doors(from), from));

  test('is null for another map, and after a restart', () => {
    doors('b');
    expectLinks([null, null]);
    restart();
    [1, 2, 3].forEach(() => entities.spawn(Foe));
    expectLinks([null, null], 'b');
  });

  test('is null once that life is over, though the object is in use again', () => {
    const [first, second] = doors();
    entities.remove(first);
    step();
    expect(entities.spawn(Foe)).toBe(first);
    expectLinks([null, second]);
  });

  test('is of the copy at the same offset, or else of the latest', () => {
    const [left, right] = [0, 100].map((x) => doors('a', { x }));
    entities.remove(left[0]);
    expectLinks([null, left[1]], 'a', { x: 0 });
    expectLinks(right, 'a', { x: 100 });
    expectLinks(right, 'a', { x: 200 });
  });

  test('holds through a load, a load that fails, and a call that fails', () => {
    entities.remove(doors()[0]);
    const [second] = reload();
    expectLinks([null, second]);
    const saved = entities.snapshot();
    expect(saved.tiled).toEqual([
      ['a', 1, '0,0', null],
      ['a', 2, '0,0', 0],
    ]);
    for (const tiled of [[['a', 2, '0,0', 99]], [['a', '2', '0,0', 0]], [null]])
      refusal(() => entities.restore({ ...saved, tiled }), 'invalid-file', '"tiled"');
    refusal(() => entities.spawnTiledObjects('a', { components: () => [Switch.with({ no: 1 })] }), 'unknown-prop');
    expectLinks([null, second]);
  });
});
