// A restore that fails leaves the scene as it was.
import * as Phaser from 'phaser';
import { prefab } from '../../src';
import { component, Health } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal, takeReport } from '../support/reports';

let scene, entities, step, log;
beforeEach(async () => {
  ({ scene, entities, step } = await startGame());
  log = [];
  entities.prefabs.add(prefab('bomb', { create: image, components: [Bomb] }));
});

const image = () => scene.add.image(0, 0, 'box', 0);
const Bomb = component('Bomb', {
  onBind() {
    if (this.restored) boom();
  },
});
function spawn(components, create = image, pool = 0) {
  const kind = prefab(`kind ${entities.prefabs.names().length}`, { create, components, pool });
  entities.prefabs.add(kind);
  return entities.spawn(kind);
}
/** Loads the scene as it is, with one more entity whose `onBind` throws. */
function failToLoad() {
  const bomb = entities.spawn('bomb');
  const save = entities.snapshot();
  bomb.destroy();
  refusal(() => entities.restore(save), 'hook-failed', 'boom');
}

test('the same objects are there, with their ids, components, groups, tweens and rules', () => {
  const foe = spawn([Health], () => scene.physics.add.sprite(0, 0, 'box', 0), 2).setName('foe');
  const [id, health, { damage }] = [entities.getId(foe), foe.getComponent(Health), foe];
  const group = scene.physics.add.group([foe]);
  foe.setBounce(1);
  scene.tweens.add({ targets: foe, alpha: 0, duration: 50 });
  entities.overlap(foe, scene.physics.add.image(0, 0, 'box'), () => log.push('hit'));
  damage(7);
  failToLoad();
  step(9);
  expect([entities.getById(id) === foe, foe.getComponent(Health) === health, foe.damage === damage]).toEqual([
    true,
    true,
    true,
  ]);
  expect([health.hp, foe.name, foe.body.bounce.x, group.contains(foe), foe.alpha, log]).toEqual([
    93,
    'foe',
    1,
    true,
    0,
    ['hit'],
  ]);
});

test('a component with no clean-up of its own runs no hook, and its timers and listeners go on', () => {
  const Fuse = component('Fuse', {
    onBind() {
      if (this.restored) return void scene.events.emit('ping');
      this.scope.after(100, () => log.push('bang'));
      this.scope.listen(scene.events, 'ping', () => log.push('ping'));
    },
    start: () => log.push('start'),
  });
  spawn([Fuse]);
  step(3);
  failToLoad();
  step(4);
  scene.events.emit('ping');
  expect(log).toEqual(['start', 'bang', 'ping']);
});

test('one with clean-up is bound again, keeps its state, and stays even if its onBind throws again', () => {
  const Torch = component(
    'Torch',
    {
      onBind() {
        this.items.push('more');
        this.scope.add((this.glow = image()));
        if (this.restored) boom();
      },
    },
    { state: { items: [] } },
  );
  const torch = spawn([Torch]).getComponent(Torch);
  refusal(() => entities.restore(entities.snapshot()), 'hook-failed');
  takeReport('hook-failed', 'Torch.onBind');
  expect([torch.isBound, torch.items, torch.glow.scene === scene, scene.children.length]).toEqual([
    true,
    ['more'],
    true,
    2,
  ]);
});

test('a spawn that an unguarded onBind ties to its scope is there once, with its state', () => {
  entities.prefabs.add(prefab('sword', { create: image, components: [Health] }));
  const Armed = component('Armed', {
    onBind() {
      this.scope.add((this.sword = entities.spawn('sword')));
    },
  });
  const armed = spawn([Armed]).getComponent(Armed);
  const id = entities.getId(armed.sword.setX(5).damage(7));
  refusal(() => entities.restore(entities.snapshot()), 'spawn-during-restore');
  const { sword } = armed;
  expect([entities.size, entities.getById(id) === sword, sword.x, sword.getComponent(Health).hp]).toEqual([
    2,
    true,
    5,
    93,
  ]);
  armed.entity.destroy();
  expect([entities.size, scene.children.length]).toEqual([0, 0]);
});

test('it holds for a scene that could not be saved just then', () => {
  const bomb = entities.spawn('bomb');
  const save = entities.snapshot();
  bomb.setData('when', new Date());
  refusal(() => entities.restore(save), 'hook-failed');
  expect([[...entities][0] === bomb, bomb.getData('when') instanceof Date]).toEqual([true, true]);
});

test("a camera, and a field of the scene, that the load's onBind pointed at its own entity point at the old one", () => {
  const Hero = component('Hero', { onBind: (entity) => scene.cameras.main.startFollow((scene.hero = entity)) });
  const hero = spawn([Hero]);
  failToLoad();
  expect([scene.hero === hero, scene.cameras.main._follow === hero]).toEqual([true, true]);
});

test('a group keeps its order, and a plain entity may have a field called input', () => {
  const all = [1, 2, 3].map((x) => spawn([]).setX(x));
  const group = scene.add.group([all[1], image().setX(9), all[0], all[2]]);
  entities.add({ name: 'pad', input: {} });
  failToLoad();
  expect(group.getChildren().map(({ x }) => x)).toEqual([2, 9, 1, 3]);
});

test('a start that had not run yet does not take the return for a load', () => {
  const Late = component('Late', {
    onUnbind() {},
    start() {
      log.push(this.restored);
    },
  });
  spawn([Late]);
  failToLoad();
  step();
  expect(log).toEqual([false]);
});

test.each([
  ['has a listener for destroy', () => image().on('destroy', () => {}), {}],
  [
    'has lost a part to a clean-up',
    () => scene.add.container(0, 0, [image()]),
    {
      onUnbind() {
        this.entity.list[0].destroy();
      },
    },
  ],
])('an object that %s is made again, with its id, its components, its parts and its place', (_, create, methods) => {
  entities.prefabs.add(prefab('gun', { create: image, components: [Health] }));
  const foe = spawn([Health, component('Own', methods)], () => Object.assign(create(), { gun: entities.spawn('gun') }));
  const group = scene.add.group([foe.setAlpha(0.5).setData('self', foe).damage(7)]);
  foe.gun.damage(3);
  const [id, health, save] = [entities.getId(foe), foe.getComponent(Health), entities.snapshot()];
  failToLoad();
  const again = entities.getById(id);
  expect([again === foe, again.getComponent(Health) === health, group.getChildren()[0] === again]).toEqual([
    false,
    true,
    true,
  ]);
  expect([again.gun.getComponent(Health).hp, again.list?.length ?? 1, scene.children.length]).toEqual([97, 1, 2]);
  expect(entities.snapshot()).toEqual(save);
});

test('a Matter body that onBind replaces keeps its size and speed, in a load and in one that fails', async () => {
  ({ scene, entities } = await startGame({ physics: 'matter' }));
  entities.prefabs.add(prefab('bomb', { create: image, components: [Bomb] }));
  const Round = component('Round', { onBind: (entity) => entity.setCircle(10) });
  const ball = entities
    .add(scene.matter.add.image(0, 0, 'box', 0).setName('ball'), [Round])
    .setScale(2)
    .setVelocityX(1);
  for (const load of [failToLoad, () => entities.restore(entities.snapshot())]) {
    load();
    expect([
      Math.round(ball.body.circleRadius),
      ball.body.velocity.x,
      scene.matter.world.getAllBodies().length,
    ]).toEqual([20, 1, 1]);
  }
});

describe('in a load that succeeds, the new onBind finds the old object gone', () => {
  test('from its scene, its groups, its Container and the names of the display list', () => {
    const [group, row] = [scene.add.group({ maxSize: 1 }), scene.add.container()];
    const Member = component('Member', {
      onBind(entity) {
        if (this.restored)
          log.push(boss.scene, group.getLength(), scene.children.getAll('name', 'boss').length, row.length);
        group.add(entity);
      },
    });
    const boss = spawn([Member]).setName('boss');
    row.add(spawn([]));
    entities.restore(entities.snapshot());
    expect([log, group.getChildren()[0] === [...entities][0], boss.scene]).toEqual([
      [undefined, 0, 1, 1],
      true,
      undefined,
    ]);
  });

  const onDestroy = (object) => log.push(`destroy in ${object.parentContainer?.name}`);
  class Own extends Phaser.GameObjects.Image {
    destroy() {
      onDestroy(this);
      super.destroy();
    }
  }

  test.each([
    ['a listener', () => image().once('destroy', onDestroy)],
    ['a destroy of its own', () => scene.add.existing(new Own(scene, 0, 0, 'box'))],
  ])("and the game's code in %s has run", (_, create) => {
    const foe = spawn([component('Hello', { onBind: () => log.push('bind') })], create);
    scene.add.container().setName('row').add(foe);
    entities.restore(entities.snapshot());
    expect(log).toEqual(['bind', 'destroy in row', 'bind']);
  });

  test('as has that of an unsaved entity inside it', () => {
    const cart = spawn([component('Hello', { onBind: () => log.push('bind') })], () => scene.add.container());
    cart.add(entities.add(image(), [component('Bye', { onUnbind: () => log.push('unbind') })]));
    entities.restore(entities.snapshot());
    expect(log).toEqual(['bind', 'unbind', 'bind']);
  });
});
