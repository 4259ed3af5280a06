import { readTiledObjects } from '../../src';
import { survivesMutation } from '../support/mutation';
import { boom, refusal } from '../support/reports';
import { FILES, mapOf, properties, TILESET, WITH_FILES } from './maps';

const one = (object, extra) => readTiledObjects(mapOf([{ id: 1, ...object }], extra))[0];
const near = (x, y) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
const BOX = { x: 10, y: 20, width: 40, height: 10 };

test('an object has all its fields', () => {
  expect(one({ ...BOX, name: 'door', type: 'Door' })).toEqual({
    id: 1,
    name: 'door',
    class: 'Door',
    layer: 'objects',
    shape: 'rectangle',
    x: 30,
    y: 25,
    width: 40,
    height: 10,
    angle: 0,
    flipX: false,
    flipY: false,
    visible: true,
    properties: {},
  });
});

test.each([
  ['ellipse', { ...BOX, ellipse: true }, 30, 25],
  ['capsule', { ...BOX, capsule: true }, 30, 25],
  ['text', { ...BOX, text: { text: 'hi' } }, 30, 25],
  ['rectangle', { ...BOX, rotation: 90, ellipse: false }, 5, 40],
  ['point', { x: 10, y: 20, point: true }, 10, 20],
  ['polygon', { x: 10, y: 20, rotation: 45, polygon: [{ x: 0, y: 0 }] }, 10, 20],
  ['tile', { ...BOX, gid: 1 }, 30, 15],
  ['tile', { ...BOX, gid: 1, rotation: 90 }, 15, 40],
  ['tile', { x: 10, y: 20, gid: 1 }, 18, 12],
])('a %s is placed by its anchor', (shape, object, x, y) => {
  expect(one(object)).toMatchObject({ shape, ...near(x, y) });
});

test('a tile gives flips, class and properties, found by id', () => {
  expect(one({ gid: 0xd0000008, properties: properties({ from: 'object' }) })).toMatchObject({
    class: 'Coin',
    flipX: true,
    flipY: true,
    tile: { tileset: 'things', id: 7, gid: 8 },
    properties: { worth: 1, from: 'object' },
  });
});

test('groups give path, offset and visibility, but no class', () => {
  const layer = {
    type: 'objectgroup',
    name: 'foes',
    class: 'Foe',
    offsetx: 1,
    objects: [{ point: true, x: 10, y: 10 }],
  };
  const layers = [
    { type: 'tilelayer', data: [1] },
    {
      type: 'group',
      name: 'rooms',
      visible: false,
      offsetx: 100,
      offsety: 5,
      layers: [{ type: 'group', name: '6', layers: [layer] }],
    },
    layer,
  ];
  expect(readTiledObjects(mapOf([], { layers }))).toMatchObject([
    { id: 0, class: '', layer: 'rooms/6/foes', x: 111, y: 15, visible: false },
    { layer: 'foes', x: 11, visible: true },
  ]);
});

test('properties keep their types', () => {
  const list = {
    name: 'list',
    type: 'list',
    value: [
      { type: 'object', value: 4 },
      { type: 'list', value: [{ type: 'int', value: 1 }] },
    ],
  };
  const colour = { name: 'colour', type: 'color', value: '#ff102030' };
  expect(
    one({ properties: [...properties({ to: { id: 9 }, none: { id: 0 }, Stats: { hp: 1 }, text: '5' }), list, colour] })
      .properties,
  ).toEqual({
    to: { objectId: 9 },
    none: null,
    Stats: { hp: 1 },
    text: '5',
    list: [{ objectId: 4 }, [1]],
    colour: '#ff102030',
  });
});

test('one level saved by Tiled 1.0, 1.8, 1.9 and 1.10 gives the same objects', () => {
  const object = { id: 1, gid: 8, ...BOX };
  const typed = properties({ open: true });
  const old = {
    ...TILESET,
    tiles: { 7: { type: 'Coin' } },
    tileproperties: { 7: { worth: 1, from: 'tile' } },
    tilepropertytypes: { 7: { worth: 'int' } },
  };
  const renamed = { ...TILESET, tiles: [{ id: 7, class: 'Coin', properties: TILESET.tiles[0].properties }] };
  const [first, ...others] = [
    mapOf(
      [
        { ...object, type: '', properties: { open: true }, propertytypes: { open: 'bool' } },
        { id: 2, type: 'Door' },
      ],
      { version: 1, tilesets: [old] },
    ),
    mapOf(
      [
        { ...object, type: '', properties: typed },
        { id: 2, type: 'Door' },
      ],
      { version: '1.8' },
    ),
    mapOf(
      [
        { ...object, class: '', properties: typed },
        { id: 2, class: 'Door' },
      ],
      { version: '1.9', tilesets: [renamed] },
    ),
    mapOf(
      [
        { ...object, type: '', properties: typed },
        { id: 2, type: 'Door' },
      ],
      { version: '1.10' },
    ),
  ].map((map) => readTiledObjects(map));
  expect(first).toMatchObject([
    { class: 'Coin', properties: { worth: 1, from: 'tile', open: true } },
    { class: 'Door' },
  ]);
  expect(others).toEqual([first, first, first]);
});

test('templates and external tilesets are read once, in JSON and XML, and only when needed', () => {
  const read = jest.fn((path) => FILES[path]);
  const map = { ...WITH_FILES, layers: [...WITH_FILES.layers, ...WITH_FILES.layers] };
  const [gem, path, crate, twin] = readTiledObjects(map, read);
  expect(gem).toMatchObject({ name: 'gem', class: 'Gem', x: 102, y: 52, tile: { tileset: 'gems', id: 2, gid: 52 } });
  expect(gem.properties).toEqual({
    worth: 5,
    from: 'template',
    shiny: true,
    note: 'two\nlines',
    owner: null,
    steps: [1, 'b'],
    Glow: { size: 1.5 },
  });
  expect(path).toMatchObject({
    shape: 'polyline',
    visible: false,
    angle: 90,
    points: [
      { x: 0, y: 0 },
      { x: 4, y: -2.5 },
    ],
  });
  expect(crate).toMatchObject({
    name: 'mine',
    class: 'Crate',
    x: 15,
    y: 80,
    width: 30,
    height: 40,
    properties: { from: 'object' },
  });
  expect(twin.properties.Glow).not.toBe(gem.properties.Glow);
  expect(read.mock.calls.flat().sort()).toEqual(Object.keys(FILES).sort());
});

test("a template's tile gets the gid of its tileset in a map that was exported with them embedded", () => {
  const files = {
    'a.tx': '<template><tileset firstgid="1" source="sets/gems.tsx"/><object gid="5"/></template>',
    'sets/gems.tsx': '<tileset name="gems" tilewidth="8" tileheight="8"><image source="../art/gems.png"/></tileset>',
  };
  const gidAmong = (...tilesets) =>
    readTiledObjects(mapOf([{ template: 'a.tx' }], { tilesets: [TILESET, ...tilesets] }), (path) => files[path])[0].tile
      .gid;
  const gems = { ...TILESET, firstgid: 101, name: 'gems', image: 'art/gems.png' };
  expect([gidAmong(gems), gidAmong({ ...gems, firstgid: 51, image: 'old.png' }, gems)]).toEqual([105, 105]);
});

test("a file property is a path from the map's folder, wherever it was saved", () => {
  const file = (name, value) => `<property name="${name}" type="file" value="${value}"/>`;
  const files = {
    'templates/door.tx': `<template><tileset firstgid="1" source="../sets/a/doors.tsj"/><object gid="1"><properties>
      ${file('to', '../cave.tmj')} ${file('near', 'x.png')} ${file('none', '')} ${file('far', 'https://example.com/a')}
      <property name="text" value="../cave.tmj"/>
      <property name="list" type="list"><item type="file" value="../../up.tmj"/></property>
      <property name="Exit" type="class"><properties>${file('to', '../cave.tmj')}</properties></property>
    </properties></object></template>`,
    'sets/a/doors.tsj': {
      ...TILESET,
      tiles: [{ id: 0, properties: [{ name: 'tile', type: 'file', value: '../b.ogg' }] }],
    },
  };
  const own = [{ name: 'own', type: 'file', value: '../as/written' }];
  const [door] = readTiledObjects(mapOf([{ template: 'templates/door.tx', properties: own }]), (path) => files[path]);
  expect(door.properties).toEqual({
    to: 'cave.tmj',
    near: 'templates/x.png',
    none: '',
    far: 'https://example.com/a',
    text: '../cave.tmj',
    list: ['../up.tmj'],
    Exit: { to: 'cave.tmj' },
    tile: 'sets/b.ogg',
    own: '../as/written',
  });
});

test.each([
  ['https://example.com/a/b.tx?v=1/2', '../../s.tsx', 'https://example.com/s.tsx'],
  ['//example.com/a/b.tx', '/s.tsx', '//example.com/s.tsx'],
  ['/a/b.tx', '../../s.tsx', '/s.tsx'],
  ['../a/b.tx', '../../s.tsx', '../../s.tsx'],
])('the template %s finds the tileset %s', (template, source, path) => {
  const files = { [template]: { tileset: { firstgid: 1, source }, object: { gid: 8 } }, [path]: TILESET };
  expect(readTiledObjects(mapOf([{ template }]), (path) => files[path])[0].class).toBe('Coin');
});

test('text and opacity are there where the map has them', () => {
  const objects = [{ text: { text: 'Hi' }, opacity: 0.5 }, { template: 'a.tx' }, { text: {} }, {}];
  const layers = [{ objects }, { opacity: 0.5, layers: [{ opacity: 0.5, objects: [{}, { opacity: 0.5 }] }] }];
  const read = () => '<template><object opacity="0.25"><text wrap="1">Two\nlines &amp; more</text></object></template>';
  expect(readTiledObjects({ layers }, read).map(({ text, opacity }) => [text, opacity])).toEqual([
    ['Hi', 0.5],
    ['Two\nlines & more', 0.25],
    ['', undefined],
    [undefined, undefined],
    [undefined, 0.25],
    [undefined, 0.125],
  ]);
});

test('isometric and oblique maps are projected, and hexagonal ones are not', () => {
  const isometric = {
    orientation: 'isometric',
    tilewidth: 32,
    tileheight: 16,
    tilesets: [{ ...TILESET, tileheight: 20 }],
  };
  expect(one({ point: true, x: 40, y: 8 }, isometric)).toMatchObject(near(48, 28));
  expect(one({ x: 32, y: 0, width: 16, height: 16 }, isometric)).toMatchObject({ ...near(48, 28), width: 16 });
  expect(one({ gid: 1, x: 40, y: 8, width: 10, height: 10 }, isometric)).toMatchObject(near(48, 23));
  expect(one({ polygon: [{ x: 16, y: 0 }] }, isometric).points).toEqual([{ x: 16, y: 8 }]);
  expect(one({ point: true, x: 16, y: 32 }, { orientation: 'oblique', skewx: 4 })).toMatchObject(near(24, 32));
  expect(one({ point: true, x: 16, y: 32 }, { orientation: 'hexagonal' })).toMatchObject(near(16, 32));
});

test('a map as people save and type it gives the same objects', () => {
  const clean = readTiledObjects(WITH_FILES, (path) => FILES[path]);
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`;
  const typed = JSON.stringify(WITH_FILES, (_, value) => (typeof value === 'number' ? ` ${value} ` : value), 2)
    .replace('objectgroup', 'ObjectGroup')
    .replaceAll('"x"', '"X"');
  expect(readTiledObjects(windows(typed), (path) => windows(FILES[path]))).toEqual(clean);
});

const using = (template) => mapOf([{ id: 17, template }]);
const nested = (depth) => (depth ? [{ type: 'group', name: 'g', layers: nested(depth - 1) }] : []);
test.each([
  ['<?xml version="1.0"?><map/>', undefined, 'invalid-file', 'Export As'],
  [JSON.stringify(WITH_FILES).slice(0, 99), undefined, 'invalid-file', 'cut short'],
  [{ format: 1 }, undefined, 'invalid-file', 'no Tiled map'],
  [using('a.tx'), undefined, 'missing-file', 'map / objects / #17: The template "a.tx" is a file of its own'],
  [using('a.tx'), () => undefined, 'missing-file', '#17: The template "a.tx" is missing'],
  [using('a.tx'), boom, 'missing-file', 'boom'],
  [
    using('crate.tj'),
    (path) => (path === 'crate.tj' ? FILES[path] : null),
    'missing-file',
    '#17: The tileset "crates.tsj"',
  ],
  [using('a.tx'), () => '<template><object', 'invalid-file', '#17 / a.tx: This is not valid XML'],
  [using('a.tx'), () => '<html></html>', 'invalid-file', '<html>'],
  [using('a.tx'), () => '<template><object template="a.tx"/></template>', 'cycle', 'a.tx'],
  [using('a.tx'), () => '<template><object template="in/a.tx"/></template>', 'limit-exceeded', '100'],
  [mapOf([{ id: 17, x: '1,5' }]), undefined, 'wrong-type', '#17: "x" must be a number, but is "1,5"'],
  [mapOf([{ id: 17, x: null }]), undefined, 'wrong-type', '"x" must be a number, but is null'],
  [mapOf([{ id: 17, propertes: [] }]), undefined, 'unknown-key', '"properties"'],
  [' ', undefined, 'invalid-file', 'empty'],
  [mapOf([{ id: 17, gid: 5 }], { tilesets: [] }), undefined, 'invalid-file', 'gid 5'],
  [mapOf([], { orientation: 'isometrc' }), undefined, 'wrong-type', '"isometric"'],
  [mapOf([], { layers: nested(60) }), undefined, 'limit-exceeded', 'nested'],
  [
    mapOf([], { layers: Array(2).fill({ objects: Array(500_001).fill({}) }) }),
    undefined,
    'limit-exceeded',
    '1,000,000',
  ],
])('bad map %# is refused with its cause', (map, read, code, part) => {
  refusal(() => readTiledObjects(map, read), code, part);
});

test('mutated maps and side files give objects or an EntitiesError', () => {
  const map = {
    ...WITH_FILES,
    orientation: 'isometric',
    layers: [
      {
        type: 'group',
        name: 'g',
        layers: [
          ...WITH_FILES.layers,
          ...mapOf([{ gid: 8, properties: properties({ a: { b: 1 } }) }, { polygon: [{ x: 1, y: 2 }] }]).layers,
        ],
      },
    ],
  };
  survivesMutation(map, (text) =>
    readTiledObjects(text, (path) => (Object.hasOwn(FILES, path) ? FILES[path] : undefined)),
  );
  for (const name of ['crate.tj', 'crates.tsj']) {
    survivesMutation(
      JSON.parse(FILES[name]),
      (text) => readTiledObjects(using('crate.tj'), (path) => (path === name ? text : FILES[path])),
      400,
    );
  }
});
