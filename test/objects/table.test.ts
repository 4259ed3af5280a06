// Finds Phaser's classes and their setters by reflection, and tries each against pools and saves.
import * as Phaser from 'phaser';
import { prefab } from '../../src';
import { classEntryOf } from '../../src/objects/table/table';
import { describeObject, differences } from '../support/describe';
import { startGame } from '../support/game';
import { namesIn, NO_GAME_OBJECTS, PARTLY_KNOWN, SETTERS } from './left-out';
import { addFonts, BEFORE_SETTER, FACTORY_ARGUMENTS, OTHER_CHANGES, SETTER_ARGUMENTS, SMALL_NUMBERS } from './samples';

const FACTORIES = Object.keys(Phaser.GameObjects.GameObjectFactory.prototype).filter((name) => name !== 'constructor');

test("each method of Phaser's factory is tried here or is listed as left out", () => {
  const known = [...Object.keys(FACTORY_ARGUMENTS), ...namesIn(PARTLY_KNOWN), ...NO_GAME_OBJECTS.split(' ')];
  expect([FACTORIES.length > 40, FACTORIES.filter((name) => !known.includes(name))]).toEqual([true, []]);
});

test('the table takes as whole just the classes that are tried here', async () => {
  const { scene } = await startGame();
  addFonts(scene);
  const tried = FACTORIES.filter((name) => FACTORY_ARGUMENTS[name]).map(
    (name) => scene.add[name](...FACTORY_ARGUMENTS[name](scene)).constructor,
  );
  const classes = Object.entries({ ...Phaser.GameObjects, ...Phaser.GameObjects.Particles }).filter(
    ([, cls]) => cls.prototype,
  );
  const namesOf = (test) => classes.filter(([, cls]) => test(cls)).map(([name]) => name);
  expect(namesOf((cls) => classEntryOf(Object.create(cls.prototype)).isWhole)).toEqual(
    namesOf((cls) => tried.includes(cls)),
  );
});

/** The names of the `set` methods and of the accessors that can be assigned. */
function settersOf(object) {
  const names = new Set();
  for (let holder = object; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const [name, { set, value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (set || (typeof value === 'function' && /^set[A-Z]/.test(name))) names.add(name);
    }
  }
  return [...names];
}

function callSetter(owner, name, object) {
  const given = SETTER_ARGUMENTS[name] ?? SMALL_NUMBERS;
  const args = typeof given === 'function' ? given(object) : given;
  if (typeof owner[name] === 'function') owner[name](...args);
  else owner[name] = args[0];
}

/** These change only the order of the display list, which `placement.test.ts` covers. */
const ORDERING = ['setToTop', 'setToBack', 'setAbove', 'setBelow'];
/** These do nothing without WebGL. The browser tests try them. */
const NEED_WEBGL = ['setPipeline', 'setPostPipeline', 'setRenderNodeRole', 'setFilterSize'];
// Phaser 4 asks its renderer before it takes a mask.
if (Phaser.VERSION.startsWith('4')) NEED_WEBGL.push('setMask');

/** Phaser offers these on the class, but they do nothing there, or throw. */
const DUDS = {
  Zone: ['setAlpha', 'setBlendMode'],
  BitmapText: ['displayWidth', 'displayHeight'],
  DynamicBitmapText: ['displayWidth', 'displayHeight'],
  NineSlice: ['setSizeToFrame'],
};
const { Acceleration, Angular, Bounce, Drag, Friction, Gravity, Immovable, Pushable, Velocity } =
  Phaser.Physics.Arcade.Components;
const NOT_FOR_STATIC = [Acceleration, Angular, Bounce, Drag, Friction, Gravity, Immovable, Pushable, Velocity]
  .flatMap(Object.keys)
  .concat('setDirectControl');

function changesOf(sample) {
  const duds = [...(DUDS[sample.type] ?? []), ...(sample.body?.physicsType === 1 ? NOT_FOR_STATIC : [])];
  if (Phaser.VERSION.startsWith('4')) duds.push('setTintFill', sample.type === 'TileSprite' && 'setSizeToFrame');
  // On Phaser 3.60, this one accessor forgets the Matter body.
  if (sample.world && Phaser.VERSION === '3.60.0') duds.push('scale');
  const onObject = settersOf(sample)
    .filter((name) => ![...ORDERING, ...NEED_WEBGL, ...duds].includes(name))
    .map((name) => [name, (object) => callSetter(object, name, object)]);
  const onBody = (sample.body?.world ? settersOf(sample.body) : []).map((name) => [
    `body.${name}`,
    (object) => callSetter(object.body, name, object),
  ]);
  return [...onObject, ...onBody, ...Object.entries(OTHER_CHANGES).filter(([name]) => name in sample)];
}

const fromFactory = (name) => (scene) => scene.add[name](...FACTORY_ARGUMENTS[name](scene));
const sized = (object) => (object.type === 'Container' ? object.setSize(20, 20) : object);
const WITH_BODIES = ['sprite', 'text', 'bitmapText', 'rectangle', 'nineslice', 'tileSprite', 'container', 'zone'];
const KINDS = [
  ...FACTORIES.filter((name) => FACTORY_ARGUMENTS[name]).map((name) => [name, 'arcade', fromFactory(name)]),
  ...['sprite', 'image', 'staticSprite', 'staticImage'].map((name) => [
    `physics.add.${name}`,
    'arcade',
    (scene) => scene.physics.add[name](0, 0, 'box', 0),
  ]),
  ...['sprite', 'image'].map((name) => [
    `matter.add.${name}`,
    'matter',
    (scene) => scene.matter.add[name](0, 0, 'box', 0),
  ]),
  ...WITH_BODIES.flatMap((name) => [
    [`${name} with a dynamic body`, 'arcade', (scene) => scene.physics.add.existing(sized(fromFactory(name)(scene)))],
    [
      `${name} with a static body`,
      'arcade',
      (scene) => scene.physics.add.existing(sized(fromFactory(name)(scene)), true),
    ],
    [`${name} with a Matter body`, 'matter', (scene) => scene.matter.add.gameObject(sized(fromFactory(name)(scene)))],
  ]),
];

/** Where Arcade last saw the object, and where Matter last had it, which each works out again in its next step. */
const LAGGING = ['prev', 'prevFrame', 'autoFrame', 'transform', 'bounds'];
/** A Grid does not use these until `setAltFillStyle` gives them new values. */
const UNUSED = ['altFillColor', 'altFillAlpha'];

/** The object as it is once its body has caught up with it, which that does at the start of a step. */
function settled(object) {
  const { body } = object;
  if (body?.physicsType === 0) {
    body.updateFromGameObject();
    body.rotation = body.preRotation = object.angle;
  }
  body?.updateCenter?.();
  // Matter notes only the last factor that a body was scaled by.
  if (body?.parts) Object.assign(body.scale, { x: object.scaleX, y: object.scaleY });
  return describeObject(object, [...LAGGING, ...(object.showAltCells ? [] : UNUSED)]);
}

test.each(KINDS)('%s comes back from a pool and from a save, after each of its setters', async (_, physics, create) => {
  const [first, second] = [await startGame({ physics }), await startGame({ physics })];
  const Thing = prefab('thing', { create, pool: 1 });
  for (const { scene, entities } of [first, second]) {
    addFonts(scene);
    scene.mask = { name: 'a mask' };
    entities.prefabs.add(Thing);
  }
  const { scene, entities } = first;
  const faults = [];
  const compare = (what, a, b) =>
    faults.push(
      ...differences(a, b)
        .slice(0, 3)
        .map((text) => `${what} ${text}`),
    );
  const clear = () => [first, second].forEach((game) => [...game.entities].forEach((entity) => entity.destroy()));
  const changes = changesOf(create(scene));

  for (const [name, change] of changes) {
    const bare = name.replace('body.', '');
    const leftOut = SETTERS.find(({ names, on = physics }) => on === physics && names.split(' ').includes(bare));
    try {
      const used = entities.spawn(Thing, 50, 60);
      BEFORE_SETTER[name]?.(used);
      const before = describeObject(used);
      change(used);
      if (name !== 'setDataEnabled' && differences(before, describeObject(used)).length === 0)
        faults.push(`${name} changed nothing`);

      if (!leftOut) {
        second.entities.restore(JSON.stringify(entities.snapshot()));
        compare(`${name}, loaded in a new game:`, settled([...second.entities][0]), settled(used));
      }

      entities.remove(used);
      scene.events.emit('preupdate', 0, 0);
      const [next, fresh] = [entities.spawn(Thing, 10, 20), entities.spawn(Thing, 10, 20)];
      if ((next === used) !== (leftOut?.pools !== 'destroys')) faults.push(`${name}: reused is ${next === used}`);
      compare(`${name}, reused:`, describeObject(next), describeObject(fresh));
      clear();

      if (leftOut) continue;
      const named = entities.add(create(scene).setName('one'));
      const [save, original] = [entities.snapshot(), settled(named)];
      change(named);
      named.setName('one');
      entities.restore(save);
      compare(`${name}, undone in place:`, settled(named), original);
    } catch (error) {
      faults.push(`${name} threw ${error.stack.split('\n').slice(0, 2)}`);
    }
    clear();
  }
  expect([changes.length > 20, faults]).toEqual([true, []]);
});
