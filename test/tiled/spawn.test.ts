import * as Phaser from 'phaser';
import { Component, prefab, Prefabs, Registry } from '../../src';
import { component, Health } from '../support/components';
import { startGame } from '../support/game';
import { survivesMutation } from '../support/mutation';
import { boom, refusal, warnings } from '../support/reports';
import { mapOf, properties } from './maps';

const Follow = Component.define('Follow', { props: { target: null, offset: { x: 1, y: 2 } } });
const create = (scene) => scene.physics.add.sprite(0, 0, 'box', 0).setOrigin(0, 1);
const Foe = prefab('foe', { create, components: [Health.with({ max: 3 })] });

describe('spawnTiledObjects', () => {
  let scene, entities;
  beforeEach(async () => {
    ({ scene, entities } = await startGame());
    Prefabs.add(
      Foe,
      Foe.variant('boss'),
      prefab('zone', { create: (scene) => scene.physics.add.existing(scene.add.zone(0, 0, 1, 1), true) }),
    );
    Registry.add(Follow);
  });
  const spawn = (objects, options) => entities.spawnTiledObjects(mapOf(objects), options);
  const keys = (result) => result.entities.map((entity) => entities.getPrefab(entity));

  test('takes the first known of class, name and layer, in any case', () => {
    const objects = [{ type: 'BOSS', name: 'zone' }, { type: 'other', name: 'Zone' }, {}];
    const map = mapOf([], {
      layers: [
        { name: 'a', layers: [{ name: 'Foe', objects }] },
        { name: 'notes', objects: [{ id: 9 }] },
        { name: 'empty', objects: [] },
      ],
    });
    const result = entities.spawnTiledObjects(map);
    expect([keys(result), result.skipped.map(({ id }) => id)]).toEqual([['boss', 'zone', 'foe'], [9]]);
    expect(
      [['a'], 'foe', ['a/Foe', 'empty'], ['notes']].map(
        (layers) => keys(entities.spawnTiledObjects(map, { layers })).length,
      ),
    ).toEqual([3, 3, 3, 0]);
    expect(
      keys(entities.spawnTiledObjects(map, { prefab: ({ id, name }) => (id === 9 ? Foe : name === 'Zone' && 'boss') })),
    ).toEqual(['boss', 'foe']);
    refusal(() => entities.spawnTiledObjects(map, { layers: ['ntoes'] }), 'unknown-key', '"notes"');
  });

  test('the object takes name, place, angle, flip, visibility and size, before onBind', () => {
    const seen = [];
    entities.prefabs.add(
      Foe.variant('spy', {
        components: [component('Spy', { onBind: (target) => seen.push(target.name, target.getData('n')) })],
      }),
    );
    const [tile, point, zone] = spawn([
      {
        type: 'spy',
        name: 'a',
        gid: 0x80000001,
        x: 100,
        y: 100,
        width: 32,
        height: 48,
        rotation: 90,
        visible: false,
        properties: properties({ n: 1 }),
      },
      { type: 'foe', point: true, x: 50, y: 60 },
      { type: 'zone', x: 10, y: 20, width: 30, height: 40 },
    ]).entities;
    expect([seen, tile.angle, tile.flipX, tile.visible, tile.displayWidth, tile.displayHeight]).toEqual([
      ['a', 1],
      90,
      true,
      false,
      32,
      48,
    ]);
    expect(tile.getCenter()).toMatchObject({ x: expect.closeTo(124), y: expect.closeTo(116) });
    expect([point.getCenter(), point.body.center, point.displayWidth]).toEqual([
      { x: 50, y: 60 },
      { x: 50, y: 60 },
      16,
    ]);
    expect([zone.x, zone.width, zone.body.x, zone.body.y, zone.body.width, zone.body.height]).toEqual([
      25, 30, 10, 20, 30, 40,
    ]);
    expect(scene.physics.overlapRect(38, 58, 1, 1, false, true)).toHaveLength(1);
  });

  test('properties set props, add components, link entities and fill data', () => {
    const [a, b] = spawn([
      {
        id: 1,
        type: 'foe',
        properties: properties({
          'health.MAX': ' 9 ',
          'Follow.target': { id: 2 },
          'body.static': true,
          Stats: { luck: 1 },
          rival: { id: 2 },
        }),
      },
      {
        id: 2,
        type: 'foe',
        properties: properties({ Follow: { offset: { x: 5 } }, 'Follow.target': { id: 1 }, note: { id: 3 } }),
      },
      { id: 3 },
    ]).entities;
    expect([a.getComponent(Health).hp, b.getComponent(Health).hp, b.getComponent(Follow).offset]).toEqual([
      9,
      3,
      { x: 5, y: 2 },
    ]);
    expect([
      a.getComponent(Follow).target === b,
      b.getComponent(Follow).target === a,
      a.getData('rival') === b,
    ]).toEqual([true, true, true]);
    expect([a.getData('body.static'), a.getData('Stats'), b.getData('note')]).toEqual([true, { luck: 1 }, null]);
    expect(warnings.splice(0)).toEqual([expect.stringContaining('object #3')]);
  });

  test("a class-typed property keeps the prefab's other members, and its bare ids are references", () => {
    const Gun = Component.define('Gun', { props: { stats: { range: 1, power: 1 } } });
    entities.prefabs.add(Foe.variant('gunner', { components: [Gun.with({ stats: { range: 2, power: 9 } })] }));
    const gunner = (stats) => ({
      id: 1,
      type: 'gunner',
      properties: properties({ Gun: { stats }, Follow: { target: 1 } }),
    });
    const [entity] = spawn([gunner({ range: 7 })]).entities;
    expect([entity.getComponent(Gun).stats, entity.getComponent(Follow).target === entity]).toEqual([
      { range: 7, power: 9 },
      true,
    ]);
    refusal(() => spawn([gunner({ rnage: 7 })]), 'unknown-key', '"range"');
  });

  test('a Matter body that may not turn still may not after it is sized', async () => {
    const { entities } = await startGame({ physics: 'matter' });
    entities.prefabs.add(
      prefab('foe', { create: (scene) => scene.matter.add.sprite(0, 0, 'box', 0).setFixedRotation() }),
    );
    expect(entities.spawnTiledObjects(mapOf([{ type: 'foe', gid: 1, width: 40 }])).entities[0].body.inertia).toBe(
      Infinity,
    );
  });

  test.each([
    [{ 'Health.mxa': 1 }, 'unknown-prop', 'map / objects / #17: Health has no prop "mxa". Did you mean "max"?'],
    [{ 'Helth.max': 1 }, 'unknown-component', '#17: No component is named "Helth". Did you mean "Health"?'],
    [{ Helth: { max: 1 } }, 'unknown-component', '"Health"'],
    [{ Health: { max: 'lots' } }, 'wrong-type', '#17: Health.max must be a number'],
    [{ hasOwnProperty: 1 }, 'unknown-key', 'hasOwnProperty'],
    [{ Bad: {} }, 'hook-failed', '#17: Bad.onBind'],
  ])('%j is refused, and the scene is as it was', (values, code, part) => {
    const old = entities.spawn(Foe);
    Registry.add(component('Bad', { onBind: () => boom(entities.spawn(Foe)) }));
    refusal(
      () =>
        spawn([
          { id: 1, type: 'foe' },
          { id: 17, type: 'foe', properties: properties(values) },
          { id: 3, type: 'foe' },
        ]),
      code,
      part,
    );
    expect([[...entities].length, scene.children.list.length, entities.has(old)]).toEqual([1, 1, true]);
  });

  test("takes the key of Phaser's own tilemap, however often that has been parsed", () => {
    const data = mapOf([], {
      tilesets: [],
      layers: [
        {
          type: 'group',
          name: 'g',
          x: 0,
          y: 0,
          visible: true,
          offsetx: 5,
          layers: [
            { type: 'objectgroup', name: 'notes', visible: true, objects: [{ id: 1, x: 1, y: 1, point: true }] },
          ],
        },
      ],
    });
    scene.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
    const tilemap = [1, 2].map(() => scene.make.tilemap({ key: 'level' }))[0];
    expect(entities.spawnTiledObjects('level').skipped).toMatchObject([{ layer: 'g/notes', x: 6 }]);
    refusal(() => entities.spawnTiledObjects('levle'), 'missing-file', '"level"');
    refusal(() => entities.spawnTiledObjects(tilemap), 'invalid-argument', 'key');
  });

  test('mutated maps spawn, or leave nothing and give an EntitiesError', () => {
    const map = mapOf([
      {
        id: 1,
        type: 'foe',
        gid: 1,
        x: 1,
        y: 2,
        properties: properties({ 'Health.max': 2, Follow: { offset: { x: 1 } }, to: { id: 2 } }),
      },
      { id: 2, name: 'zone', width: 4, height: 4, rotation: 5 },
    ]);
    survivesMutation(map, (text) => {
      entities.clear();
      expect(scene.children.length).toBe(0);
      entities.spawnTiledObjects(text);
    });
  });
});
