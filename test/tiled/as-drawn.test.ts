import { prefab, Prefabs } from '../../src';
import { destroyGames, startGame } from '../support/game';
import { refusal } from '../support/reports';
import { mapOf, TILESET } from './maps';

const SHEET = { ...TILESET, tilewidth: 8, tileheight: 8, margin: 1, spacing: 2, columns: 3, tiles: [] };
const canvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });
const MAKERS = {
  none: (scene) => scene.add.sprite(0, 0, 'box', 0),
  arcade: (scene) => scene.physics.add.sprite(0, 0, 'box', 0),
  static: (scene) => scene.physics.add.staticImage(0, 0, 'box', 0),
  matter: (scene) => scene.matter.add.sprite(0, 0, 'box', 0),
};

let scene, entities, step;
async function start(body = 'none') {
  ({ scene, entities, step } = await startGame({
    width: 200,
    height: 100,
    physics: body === 'matter' ? body : 'arcade',
  }));
  scene.textures.addCanvas('things', canvas(30, 20));
  entities.prefabs.add(prefab('it', { create: MAKERS[body], pool: 9 }));
}
function spawn(objects, extra, options) {
  const map = mapOf(objects, { tilesets: [SHEET], ...extra });
  return entities.spawnTiledObjects(map, { asDrawn: true, prefab: ({ class: key }) => key || 'it', ...options })
    .entities;
}
/** Loads the save in a new game, whose textures have had no frame cut from them. */
async function reload(body) {
  const saved = JSON.stringify(entities.snapshot());
  destroyGames();
  await start(body);
  entities.restore(saved);
  return [...entities];
}
const imageOf = ({ texture, frame }) => [texture.key, frame.cutX, frame.cutY, frame.cutWidth, frame.cutHeight];
const drawn = () => (
  scene.children.depthSort(),
  scene.children.list
    .filter((one) => one.visible)
    .map(({ name }) => name)
    .join('')
);

test.each(Object.keys(MAKERS))(
  'with the body "%s", a tile object looks the same after a load, and not in its next life',
  async (body) => {
    await start(body);
    const objects = [{ gid: 5, x: 40, y: 40, width: 24, height: 8, opacity: 0.5 }];
    const [first] = spawn([], { layers: [{ opacity: 0.5, parallaxx: 0.5, objects }] });
    const sizeOf = ({ bounds, vertices, width, height }) =>
      (bounds && vertices ? [vertices[2].x - vertices[0].x, vertices[2].y - vertices[0].y] : [width, height]).map(
        Math.round,
      );
    const look = (one) => (
      step(),
      [...imageOf(one), one.alpha, one.scrollFactorX, one.displayWidth, ...(one.body ? sizeOf(one.body) : [])]
    );
    const wanted = ['things', 11, 11, 8, 8, 0.25, 0.5, 24, ...(first.body ? [24, 8] : [])];
    expect(look(first)).toEqual(wanted);
    if (first.body?.center) expect(first.body.center).toEqual({ x: first.x, y: first.y });
    const [loaded] = await reload(body);
    expect(look(loaded)).toEqual(wanted);
    entities.remove(loaded);
    step();
    expect(entities.spawn('it')).toBe(loaded);
    expect(look(loaded)).toEqual(['box', 0, 0, 16, 16, 1, 1, 16, ...(loaded.body ? [16, 16] : [])]);
  },
);

describe('asDrawn', () => {
  beforeEach(() => start());

  test('changes nothing when it is off', () => {
    const layers = [
      {
        opacity: 0.5,
        parallaxx: 0.5,
        objects: [
          { name: 'a', gid: 1, y: 9 },
          { name: 'b', gid: 1 },
        ],
      },
    ];
    const [a] = spawn([], { layers }, { asDrawn: false });
    expect([a.texture.key, a.alpha, a.scrollFactorX, a.x, drawn()]).toEqual(['box', 1, 1, 4, 'ab']);
  });

  test("takes a sprite sheet's own frame, and leaves a plain image whole for the game's other uses", () => {
    const [fromSheet] = spawn([{ gid: 3 }], { tilesets: [{ ...TILESET, name: 'other' }] });
    const [fromImage] = spawn([{ gid: 5 }], { tilesets: [{ ...SHEET, columns: undefined }] });
    expect([
      fromSheet.texture.key,
      fromSheet.frame.name,
      imageOf(fromImage),
      scene.add.image(0, 0, 'things').width,
    ]).toEqual(['other', 2, ['things', 11, 11, 8, 8], 30]);
  });

  test.each([[[5]], [[1, 6]]])('leaves tile layers the same tiles after cutting %j from their image', (gids) => {
    const tilesOf = () => {
      const tilemap = scene.make.tilemap({ data: [[0]], tileWidth: 8, tileHeight: 8 });
      return tilemap.addTilesetImage('things', 'things', 8, 8, 1, 2).texCoordinates;
    };
    const before = tilesOf();
    spawn(gids.map((gid) => ({ gid })));
    expect([before.length, tilesOf()]).toEqual([6, before]);
  });

  test('finds the images of a collection in an atlas or by their names, also a part of one', () => {
    scene.textures.addCanvas('props', canvas(40, 40)).add('well.png', 0, 10, 20, 12, 14);
    scene.textures.addCanvas('tree', canvas(20, 30));
    const tiles = [
      { id: 0, image: '../art/well.png', imagewidth: 12, imageheight: 14 },
      { id: 1, image: 'art/tree.png', imagewidth: 20, imageheight: 30 },
      { id: 2, image: 'art/tree.png', x: 2, y: 3, width: 4, height: 5 },
      { id: 3, image: 'well.png', x: 2, y: 3, width: 4, height: 5 },
    ];
    const objects = [1, 2, 3, 4].map((gid) => ({ gid }));
    expect(spawn(objects, { tilesets: [{ firstgid: 1, name: 'props', tiles }] }).map(imageOf)).toEqual([
      ['props', 10, 20, 12, 14],
      ['tree', 0, 0, 20, 30],
      ['tree', 2, 3, 4, 5],
      ['props', 12, 23, 4, 5],
    ]);
  });

  test('keeps the share of the picture that a body covers', () => {
    entities.prefabs.add(
      prefab('foot', { create: (scene) => MAKERS.arcade(scene).setSize(8, 4).setOffset(4, 12) }),
      prefab('ball', { create: (scene) => MAKERS.arcade(scene).setCircle(6, 2, 2) }),
    );
    const bodies = spawn(['foot', 'ball'].map((type) => ({ type, gid: 1, y: 8 }))).map(({ body }) => body);
    expect(bodies).toMatchObject([
      { x: 2, y: 6, width: 4, height: 2, isCircle: false },
      { x: 1, y: 1, width: 6, height: 6, isCircle: true },
    ]);
  });

  test('needs no image for what shows none, and leaves an animation playing', () => {
    entities.prefabs.add(
      prefab('zone', { create: (scene) => scene.add.zone(0, 0, 1, 1) }),
      prefab('plain', { create: () => ({}) }),
      prefab('coin', { create: (scene) => MAKERS.none(scene).play('spin').setAlpha(0.5) }),
    );
    const objects = ['zone', 'plain', 'coin'].map((type) => ({ type, gid: 1, opacity: 0.5 }));
    const [zone, plain, coin] = spawn(objects, { tilesets: [{ ...SHEET, name: 'absent' }] });
    expect([zone.width, 'alpha' in plain, coin.texture.key, coin.alpha]).toEqual([8, false, 'other', 0.25]);
  });

  test.each([
    [
      { tilesets: [{ ...SHEET, name: 'thigns' }] },
      'missing-file',
      '#2: asDrawn needs a texture named as the tileset "thigns". Did you mean "things"?',
    ],
    [{ tilesets: [{ ...SHEET, columns: 1 }] }, 'missing-file', 'Tile 4 of the tileset "things" lies outside'],
    [{ tilesets: [{ ...SHEET, tiles: [{ id: 4, image: 'a/well.png' }] }] }, 'missing-file', 'under the key "well"'],
    [{ layers: [{ name: 'a', draworder: 'up', objects: [{}, {}] }] }, 'wrong-type', '"draworder" of the layer "a"'],
  ])('refuses %j, and the scene is as it was', (extra, code, part) => {
    refusal(() => spawn([{ id: 1 }, { id: 2, gid: 5 }], extra), code, part);
    expect([entities.size, scene.children.length]).toEqual([0, 0]);
  });

  test.each([
    ['the map', { x: 0, y: 0 }, {}, [0, 0]],
    ['a room', { x: 500, y: 70 }, { parallaxoriginx: 30, parallaxoriginy: 10 }, [30, 10]],
    ['an isometric map', { x: 0, y: 0 }, { orientation: 'isometric', height: 3, tileheight: 8 }, [-16, 0]],
  ])("a layer with parallax is unshifted when the view's middle is at the origin of %s", (_, offset, extra, [x, y]) => {
    const layer = { objects: [{ point: true, x: 40, y: 24 }] };
    const layers = [layer, { parallaxx: 0.5, layers: [{ ...layer, parallaxx: 0.5, parallaxy: 2 }] }];
    const [near, far] = spawn([], { layers, ...extra }, { offset });
    const { scrollX, scrollY } = scene.cameras.main.centerOn(offset.x + x, offset.y + y);
    const onScreen = (one) => [one.x - scrollX * one.scrollFactorX, one.y - scrollY * one.scrollFactorY];
    expect([far.scrollFactorX, far.scrollFactorY, onScreen(far)]).toEqual([0.25, 2, onScreen(near)]);
  });

  test('draws by layer, then top down or by index, from a pool and after a load', async () => {
    const at = (name, y, height = 8) => ({ name, gid: 1, y, height });
    const layers = [
      { name: 'same', objects: [at('d', 50, 48), at('a', 10), at('b', 30), at('c', 30)] },
      { name: 'same', draworder: 'index', objects: [at('e', 9), at('f', 1)] },
      { draworder: 'topdown', objects: [at('h', 9), at('g', 1)] },
    ];
    entities.prewarm('it', 5);
    scene.add.image(0, 0, 'box').setName('_');
    expect([
      spawn([], { layers })
        .map(({ name }) => name)
        .join(''),
      drawn(),
    ]).toEqual(['dabcefhg', '_abcdefgh']);
    await reload();
    expect(drawn()).toBe('abcdefgh');
  });

  test('keeps what create drew beneath an object with that object', () => {
    const create = (scene) => (scene.add.image(0, 0, 'box').setName('_'), MAKERS.none(scene));
    Prefabs.add(prefab('shaded', { create }));
    spawn([
      { type: 'shaded', name: 'b', y: 9 },
      { type: 'shaded', name: 'a', y: 1 },
    ]);
    expect(drawn()).toBe('_a_b');
  });
});

describe('a prefab’s children', () => {
  const layer = (name, object, extra) => ({
    type: 'objectgroup',
    name,
    objects: [{ gid: 1, name, ...object }],
    ...extra,
  });
  const layers = [layer('k', { id: 1, type: 'knight' }, { parallaxx: 0.5, opacity: 0.5 }), layer('r', { id: 2 })];
  const addKnight = () => {
    const Sword = prefab('sword', { create: MAKERS.none, children: { g: prefab('gem', { create: MAKERS.none }) } });
    entities.prefabs.add(prefab('knight', { create: MAKERS.none, children: { s: Sword.at(18, 0) } }));
  };

  test.each([true, false])('lie just above it, with asDrawn: %s', async (asDrawn) => {
    await start();
    addKnight();
    spawn([], { layers }, { asDrawn });
    step();
    expect(drawn()).toBe('ksgr');
  });

  test('take its opacity and parallax, also through a load', async () => {
    await start();
    addKnight();
    spawn([], { layers });
    const looks = () => {
      const [knight, sword, gem] = [...'ksg'].map((name) => scene.children.getByName(name));
      step();
      return [sword, gem].map(({ name, x, alpha, scrollFactorX }) => [name, x - knight.x, alpha, scrollFactorX]);
    };
    const expected = ['s', 'g'].map((name) => [name, 18, 0.5, 0.5]);
    expect(looks()).toEqual(expected);
    entities.restore(entities.snapshot());
    expect(looks()).toEqual(expected);
  });
});

test('a tile that is cut from a sprite sheet is no frame of its animations', async () => {
  await start();
  scene.textures.addSpriteSheet('wide', canvas(30, 20), { frameWidth: 15, frameHeight: 20 });
  const [sprite] = spawn([{ id: 1, gid: 1 }], { tilesets: [{ ...SHEET, name: 'wide' }] });
  const made = [scene.anims.generateFrameNames('wide'), scene.anims.generateFrameNumbers('wide')];
  expect([imageOf(sprite), made.map((frames) => frames.length)]).toEqual([
    ['wide', 1, 1, 8, 8],
    [2, 2],
  ]);
});

test.each([10, 16, 64])('the body of a TileSprite of %i pixels covers it after a resize', async (size) => {
  await start();
  const create = () => scene.physics.add.existing(scene.add.tileSprite(0, 0, size, size, 'box', 0));
  entities.prefabs.add(prefab('belt', { create }));
  const [{ body }] = spawn([{ id: 1, type: 'belt', x: 100, y: 50, width: 48, height: 24 }], {}, { resize: true });
  step();
  expect([body.x, body.y, body.width, body.height]).toEqual([100, 50, 48, 24].map((value) => expect.closeTo(value)));
});
