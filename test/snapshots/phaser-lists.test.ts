// A load takes shortcuts through Phaser's lists. The lists and their events must be right all the same.
import { Component, prefab } from '../../src';
import { isInWorld, startGame } from '../support/game';
import { takeReport } from '../support/reports';

const namesOf = (objects) => objects.map(({ name }) => name);
const updated = (scene) => namesOf(scene.sys.updateList.getActive());

let isFailing = false;
afterEach(() => (isFailing = false));

class Fragile extends Component.define('Fragile') {
  onBind() {
    if (isFailing) throw new Error('boom');
  }
}

/** Three saved sprites, with scenery between them and on top. */
async function setUp(create = (scene) => scene.physics.add.sprite(0, 0, 'box', 0)) {
  const started = await startGame();
  const { scene, entities, step } = started;
  entities.prefabs.add(prefab('foe', { create, components: [Fragile] }));
  const spawn = (name) => entities.spawn('foe').setName(name);
  const scenery = (name) => scene.add.sprite(0, 0, 'box', 0).setName(name);
  const [a, tree, b, c, cloud] = [spawn('a'), scenery('tree'), spawn('b'), spawn('c'), scenery('cloud')];
  step();
  return { ...started, spawn, old: [a, b, c], tree, cloud, save: entities.snapshot() };
}

describe('the display list', () => {
  test('holds the loaded objects in their order, and goes on working', async () => {
    const { scene, entities, save, old, tree } = await setUp();
    entities.restore(save);
    entities.restore(save);
    expect(namesOf(scene.children.list)).toEqual(['a', 'tree', 'b', 'c', 'cloud']);
    expect(old.map(({ displayList }) => displayList)).toEqual([null, null, null]);
    tree.destroy();
    expect(namesOf(scene.children.list)).toEqual(['a', 'b', 'c', 'cloud']);
    expect(scene.children.exists).toBe(Object.getPrototypeOf(scene.children).exists);
    expect(scene.children.remove).toBe(Object.getPrototypeOf(scene.children).remove);
  });

  test('tells of each removal in turn, and has its true members meanwhile', async () => {
    const { scene, entities, save, old } = await setUp();
    const heard = [];
    scene.events.on('addedtoscene', () => heard.push(`added to ${scene.children.length}`));
    scene.events.on('removedfromscene', ({ name }) =>
      heard.push(`${name} leaves ${namesOf(old.filter((one) => scene.children.exists(one)))}`),
    );
    entities.restore(save);
    expect(heard).toEqual(['added to 6', 'added to 7', 'added to 8', 'a leaves b,c', 'b leaves c', 'c leaves ']);
  });

  test('stands a listener that destroys, adds and sorts', async () => {
    const { scene, entities, save, old, tree, step } = await setUp();
    scene.events.once('removedfromscene', () => {
      old[2].destroy();
      tree.destroy();
      scene.add.sprite(0, 0, 'box', 0).setName('smoke').setDepth(1);
      scene.children.depthSort();
    });
    entities.restore(save);
    step();
    expect(namesOf(scene.children.list).sort()).toEqual(['a', 'b', 'c', 'cloud', 'smoke']);
    expect(updated(scene).sort()).toEqual(['a', 'b', 'c', 'cloud', 'smoke']);
    expect(old.filter((one) => one.scene)).toEqual([]);
  });

  test('stands a listener that throws', async () => {
    const { scene, entities, save, old, step } = await setUp((scene) => scene.add.image(0, 0, 'box'));
    scene.events.once('removedfromscene', () => {
      throw new Error('boom');
    });
    entities.restore(save);
    takeReport('callback-failed', 'boom');
    step();
    expect(namesOf(scene.children.list)).toEqual(['a', 'tree', 'b', 'c', 'cloud']);
    expect(old.slice(1).filter((one) => one.scene)).toEqual([]);
  });

  test('stands a listener that stops the scene', async () => {
    const { game, scene, entities, save, old } = await setUp();
    scene.events.once('removedfromscene', () => game.scene.stop('main'));
    entities.restore(save);
    expect(old.filter((one) => one.scene)).toEqual([]);
    expect(updated(scene)).toEqual([]);
  });

  test.each(['layer', 'container'])('of a %s that stays has the loaded objects in their order', async (kind) => {
    const { scene, entities, old, tree, step } = await setUp();
    const holder = scene.add[kind]();
    holder.add([old[2], tree, old[0], old[1]]);
    entities.restore(entities.snapshot());
    step();
    expect(namesOf(holder.list)).toEqual(['c', 'tree', 'a', 'b']);
    expect(holder.list.filter((one) => old.includes(one))).toEqual([]);
    expect(updated(scene).sort()).toEqual(['a', 'b', 'c', 'cloud', 'tree']);
  });

  test.each(['layer', 'container'])('of a %s that is replaced goes with all that was in it', async (kind) => {
    const { scene, entities, old, step } = await setUp();
    entities.prefabs.add(prefab('holder', { create: () => scene.add[kind]() }));
    entities.spawn('holder').setName('holder').add([old[1], old[0]]);
    entities.restore(entities.snapshot());
    step();
    expect(namesOf(scene.children.list)).toEqual(['tree', 'c', 'cloud', 'holder']);
    expect(namesOf(scene.children.getByName('holder').list)).toEqual(['b', 'a']);
    expect(updated(scene).sort()).toEqual(['a', 'b', 'c', 'cloud', 'tree']);
    expect(old.filter((one) => one.scene)).toEqual([]);
  });
});

describe('the update list', () => {
  test('has the loaded sprites, and none that was active or still waiting', async () => {
    const { scene, entities, save, spawn, step } = await setUp();
    spawn('late');
    entities.restore(save);
    entities.restore(save);
    step();
    expect(updated(scene)).toEqual(['tree', 'cloud', 'a', 'b', 'c']);
    expect(scene.sys.updateList.getActive().every((one) => one.scene)).toBe(true);
  });

  test('tells a listener of each removal in the next frame', async () => {
    const { scene, entities, save, old, step } = await setUp();
    const heard = [];
    scene.sys.updateList.on('remove', (object) => heard.push(old.indexOf(object)));
    entities.restore(save);
    expect(heard).toEqual([]);
    step();
    expect(heard).toEqual([0, 1, 2]);
  });

  test('goes on with its loop when a sprite in it begins a load', async () => {
    const { entities, save, tree, cloud, step } = await setUp();
    tree.preUpdate = jest.fn().mockImplementationOnce(() => entities.restore(save));
    cloud.preUpdate = jest.fn();
    step();
    expect(cloud.preUpdate).toHaveBeenCalledTimes(1);
  });
});

describe('the animation manager', () => {
  test('keeps no listener of a replaced sprite, and all others', async () => {
    const { scene, entities, save, tree } = await setUp();
    const [always, once] = [jest.fn(), jest.fn()];
    scene.anims.on('remove', always).once('remove', once);
    const count = scene.anims.listenerCount('remove');
    entities.restore(save);
    expect(scene.anims.listenerCount('remove')).toBe(count);
    const sprites = [tree, scene.children.getByName('a')].map((sprite) => sprite.play('walk'));
    scene.anims.remove('walk');
    scene.anims.remove('spin');
    expect(sprites.map(({ anims }) => anims.isPlaying)).toEqual([false, false]);
    expect([always.mock.calls.length, once.mock.calls.length]).toEqual([2, 1]);
  });

  test('tells no destroyed sprite of an animation that is removed during the load', async () => {
    const { scene, entities, save, old, tree } = await setUp();
    for (const sprite of [...old, tree]) sprite.play('walk');
    scene.events.once('removedfromscene', () => scene.anims.remove('walk'));
    entities.restore(save);
    expect(tree.anims.isPlaying).toBe(false);
  });
});

describe('an Arcade world', () => {
  test.each(['sprite', 'staticSprite'])(
    'has only the loaded bodies of each %s once the frame is over',
    async (kind) => {
      const { scene, entities, save, old, step } = await setUp((scene) => scene.physics.add[kind](0, 0, 'box', 0));
      const bodies = old.map(({ body }) => body);
      entities.restore(save);
      step();
      expect(bodies.filter((body) => isInWorld(scene, body) || body.world)).toEqual([]);
      const found = scene.physics.overlapRect(-50, -50, 100, 100, true, true);
      expect(namesOf(found.map(({ gameObject }) => gameObject)).sort()).toEqual(['a', 'b', 'c']);
    },
  );

  test('goes on with its step when a collision begins a load', async () => {
    const { scene, entities, save, old, step } = await setUp();
    const load = jest.fn().mockImplementationOnce(() => entities.restore(save));
    scene.physics.add.overlap(old[0], old[1], load);
    step(3);
    expect(load).toHaveBeenCalledTimes(1);
    expect(scene.physics.world.bodies.size).toBe(3);
  });
});

test('a load that fails leaves every list as it was', async () => {
  const { scene, entities, save, step } = await setUp();
  const look = () => ({
    drawn: [...scene.children.list],
    // Phaser 3.60 lists an Arcade sprite twice, and so keeps one that is destroyed in its first frame.
    updated: scene.sys.updateList.getActive().filter((one) => one.scene),
    bodies: scene.physics.world.bodies.size,
    listeners: scene.anims.listenerCount('remove'),
  });
  const before = look();
  isFailing = true;
  expect(() => entities.restore(save)).toThrow('boom');
  step();
  const after = look();
  for (const key of ['drawn', 'updated']) {
    expect(after[key].map((one) => before[key].indexOf(one))).toEqual([0, 1, 2, 3, 4]);
  }
  expect([after.bodies, after.listeners]).toEqual([before.bodies, before.listeners]);
});
