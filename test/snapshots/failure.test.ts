// A restore that fails leaves the scene as it was.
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
  foe.setBounce(1).once('destroy', boom);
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
  foe.off('destroy', boom);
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

describe('in a load that succeeds, the new onBind finds the old object gone', () => {
  test('from its groups, its Container and the names of the display list', () => {
    const [group, row] = [scene.add.group({ maxSize: 1 }), scene.add.container()];
    const Member = component('Member', {
      onBind(entity) {
        log.push([
          group.getLength(),
          scene.children.getAll('name', 'boss').length,
          row.list.filter((one) => one !== entity).length,
        ]);
        group.add(entity);
      },
    });
    spawn([Member])
      .setName('boss')
      .on('destroy', ({ name }) => log.push(name));
    row.add(spawn([]));
    log.length = 0;
    entities.restore(entities.snapshot());
    expect([log, group.getChildren()[0] === [...entities][0]]).toEqual([[[0, 1, 1], 'boss'], true]);
  });

  test('and what the old onBind set to happen on destroy has happened, also after a load that failed', () => {
    const cells = new Map();
    const Cell = component('Cell', {
      onBind(entity) {
        cells.set(0, entity);
        entity.once('destroy', () => cells.delete(0));
      },
    });
    const first = spawn([Cell]);
    failToLoad();
    expect([cells.get(0) === first, first.listenerCount('destroy')]).toEqual([true, 2]);
    for (let i = 0; i < 2; i++) {
      entities.restore(entities.snapshot());
      expect(cells.get(0)).toBe([...entities][0]);
    }
  });
});
