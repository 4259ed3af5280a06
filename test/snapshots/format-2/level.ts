// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// The scene of `level.json` as its `create` leaves it, with all that only a save of a whole scene can hold.
import * as Phaser from 'phaser';
import { Component, field, prefab } from 'phaser-entities';
import { startGame } from './game';
import { registerHero, ticks } from './hero';

export const Lock = Component.define('Lock', { props: { code: 0, onOpen: null }, state: { isOpen: false } });
export const Rust = Component.define('Rust');
export const Lever = Component.define('Lever', { props: { door: field.entity(), rail: field.points() } });
export const Heavy = Component.define('Heavy');
export const Plate = Component.define('Plate', { state: { weight: 0 } });

export class Keeper extends Component.define('Keeper', { state: { steps: 0 } }) {
  onBind() {
    this.scope.add((this.halo = this.scene.add.image(0, 0, 'box', 0).setName('halo')));
    this.scope.add((this.chest = this.entities.add(this.scene.add.image(0, 0, 'box', 0).setName('chest'), [Lock])));
  }
  fixedUpdate() {
    this.steps++;
  }
  update() {
    ticks.push('Keeper');
  }
}

const points = [0, 1].map((i) => ({ x: i * 30, y: i * 40 }));
const pointAt = (name, value) => ({ name, type: 'object', value });
const lever = (id, door) => ({
  ...{ id, name: `lever ${id}`, type: 'lever', x: 0, y: 0, point: true },
  properties: [pointAt('Lever.door', door), pointAt('Lever.rail', 9)],
});
const layer = (name, objects) => ({ type: 'objectgroup', name, objects });
const MAP = {
  ...{ type: 'map', orientation: 'orthogonal', width: 8, height: 8, tilewidth: 16, tileheight: 16, tilesets: [] },
  layers: [
    layer(
      'doors',
      [1, 2].map((id) => ({ id, name: `door ${id}`, type: 'door', x: id * 10, y: 5, point: true })),
    ),
    layer('levers', [lever(3, 1), lever(4, 2)]),
    layer('rails', [{ id: 9, x: 1, y: 2, polyline: points }]),
  ],
};

/** Each rule has a crate of its own at this x, and tells `contacts` of each `enter` and `exit`. */
function addRules({ scene, entities }, contacts) {
  const pad = (name, x) => scene.physics.add.image(x, 400, 'box', 0).setName(name);
  const map = scene.make.tilemap({
    data: [
      [-1, -1, -1],
      [-1, -1, 0],
    ],
    tileWidth: 16,
    tileHeight: 16,
  });
  const water = map.createLayer(0, map.addTilesetImage('box'), 560, 376).setName('water');
  const sides = {
    plate: [Heavy, Plate],
    'plate again': [Heavy, Plate],
    query: [entities.query(Heavy).without(Rust), entities.query(Plate, Rust)],
    group: [scene.add.group([pad('far pad', 900), pad('near pad', 200)]), Heavy],
    object: [Heavy, pad('mat', 300)],
    body: [Heavy, Object.assign(scene.physics.add.body(392, 392, 16, 16), { name: 'bare body' })],
    holder: [Heavy, { name: 'holder', body: scene.physics.add.body(492, 392, 16, 16) }],
    layer: [Heavy, water],
  };
  const nameOf = (hit) => (hit.tileset ? `tile ${hit.x},${hit.y}` : (hit.entity ?? hit).name);
  const handlers = (rule) => ({
    enter: (a, b) => contacts.push(`enter ${rule}: ${nameOf(a)}, ${nameOf(b)}`),
    exit: (a, b) => contacts.push(`exit ${rule}: ${nameOf(a)}, ${nameOf(b)}`),
    filter: (_, b) => b.index !== -1,
    save: true,
  });
  for (const [rule, [a, b]] of Object.entries(sides)) entities.overlap(a, b, handlers(rule));
  entities.collide(Heavy, scene.physics.add.staticImage(700, 416, 'box', 0).setName('floor'), handlers('collide'));
}

export async function startLevel() {
  const game = await startGame();
  const { scene, entities } = game;
  const image = (name) => scene.add.image(0, 0, 'box', 0).setName(name);
  const withBody = () => scene.physics.add.image(0, 0, 'box', 0);
  registerHero(entities);
  entities.registry.add(Rust);
  entities.prefabs.add(
    prefab('door', { create: () => image('') }),
    prefab('lever', { create: () => image(''), components: [Lever] }),
    prefab('crate', { create: withBody, components: [Heavy] }),
    prefab('plate', { create: withBody, components: [Plate] }),
    prefab('keeper', { create: () => Object.assign(image('keeper'), { staff: image('staff') }), components: [Keeper] }),
    prefab('cloud', { create: () => scene.add.layer().setName('cloud') }),
  );
  scene.cache.tilemap.add('cave', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: MAP });

  const sky = scene.add.layer().setName('sky').setDepth(1);
  image('ground');
  const gate = entities.add(image('gate').setData({ sealed: true }), [Lock.with({ onOpen: startLevel }), Rust]);
  entities.add(image('apple'), [Rust]);
  entities.add(image('cursor'), [], { save: false });
  const contacts = [];
  addRules(game, contacts);
  entities.fixedStep = 100;
  return { ...game, sky, gate, contacts };
}
