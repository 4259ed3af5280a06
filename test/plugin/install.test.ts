import * as Phaser from 'phaser';
import { EntitiesPlugin, Registry } from '../../src';
import { component, Health, logging } from '../support/components';
import { listenerCounts, startGame } from '../support/game';
import { refusal, takeReport } from '../support/reports';

afterEach(() => Phaser.Plugins.PluginCache.remove('Late'));

test('the projects run the versions of Phaser that they are named for', () => {
  expect(['3.60.0', '3.90.0', jest.requireActual('phaser-4/package.json').version]).toContain(Phaser.VERSION);
});

const installs = {
  'game config': () => ({}),
  installScenePlugin: (create) => ({
    plugins: {},
    scene: {
      create() {
        if (!this.entities) this.plugins.installScenePlugin('Late', EntitiesPlugin, 'entities', this);
        create.call(this);
      },
    },
  }),
  'load.scenePlugin': (create) => ({
    plugins: {},
    scene: {
      preload() {
        this.load.scenePlugin('Late', EntitiesPlugin, 'Late', 'entities');
      },
      create,
    },
  }),
};

test.each(Object.keys(installs))(
  'installed by %s, it ticks once a frame and tears down whole, across restarts',
  async (how) => {
    const log = [];
    const A = logging(
      'A',
      log,
      ['update', 'onUnbind'],
      {},
      {
        onUnbind() {
          log.push(Boolean(this.scene.physics.world && this.scene.cameras.main));
        },
      },
    );
    function create() {
      const entity = this.entities.add(this.add.sprite(0, 0, 'box'), [A]);
      log.push(entity.getComponent(A).entities === this.entities && entity.getComponent(A).scene === this);
    }
    const { scene, step, restart } = await startGame({ scene: { create }, ...installs[how](create) });
    restart();
    expect(log).toEqual([true, 'A.onUnbind', true, true, 'A.update']);
    const counts = listenerCounts(scene.events);
    for (let i = 0; i < 5; i++) restart();
    log.length = 0;
    step();
    expect([log, listenerCounts(scene.events)]).toEqual([['A.update'], counts]);
  },
);

test('each of several scenes can install it from code', async () => {
  function init() {
    if (!this.entities) this.plugins.installScenePlugin('Late', EntitiesPlugin, 'entities', this, true);
  }
  const { game, scene, step } = await startGame({
    plugins: {},
    scene: { init },
    beforeBoot: (game) => game.scene.add('level', { init }),
  });
  scene.scene.start('level');
  step();
  const update = jest.fn();
  game.scene.getScene('level').entities.add({ update });
  step();
  expect(update).toHaveBeenCalledTimes(1);
});

test('a scene that was sealed can be removed', async () => {
  const { game, scene, entities } = await startGame();
  entities.add(Object.seal(scene).add.image(0, 0, 'box'));
  game.scene.remove('main');
  expect([entities.size, game.scene.scenes]).toEqual([0, []]);
});

test('two games run at once, apart', async () => {
  const log = [];
  const A = component('A', {
    update() {
      log.push(this.entity.name);
    },
  });
  const [one, two] = [await startGame(), await startGame()];
  one.entities.add({ name: 'one' }, [A]);
  const second = two.entities.add({ name: 'two' }, [A]);
  refusal(() => one.entities.add(second), 'foreign-entity');
  one.step();
  two.step();
  one.game.destroy(true);
  one.step();
  two.step();
  expect(log).toEqual(['one', 'two', 'two']);
});

test('a scene added before the game has booted, then removed, has one boot and one teardown', async () => {
  const log = [];
  const A = logging('A', log, ['onBind', 'update', 'onUnbind']);
  const early = {
    create() {
      this.entities.add({}, [A]);
    },
  };
  const { game, step } = await startGame({ beforeBoot: (game) => game.scene.add('early', early, true) });
  game.scene.getScene('early').entities.boot();
  step();
  game.scene.remove('early');
  step();
  expect(log).toEqual(['A.onBind', 'A.update', 'A.onUnbind']);
});

test('works in a scene whose own list of plugins has no others', async () => {
  const { scene, entities, step } = await startGame({ physics: null, scene: { plugins: ['EntitiesPlugin'] } });
  const update = jest.fn();
  entities.add({ update });
  step();
  expect([scene.load, update.mock.calls.length]).toEqual([undefined, 1]);
});

describe('load.components', () => {
  test('counts in the progress, and holds create back', async () => {
    const progress = [];
    let entity;
    const { until } = await startGame({
      scene: {
        preload() {
          this.entities.registry.addLoader(
            (name) => new Promise((resolve) => setTimeout(resolve, 5, name === 'Health' ? Health : component(name))),
          );
          this.load.on('progress', (value) => progress.push(value)).components(['Health', 'Loot']);
        },
        create() {
          entity = this.entities.add({}, ['Health', 'Loot']);
        },
      },
    });
    await until(() => entity);
    expect([progress, entity.isDead(), Registry.exists('Health')]).toEqual([[0, 0.5, 1], false, false]);
  });

  test('reports a failure, and does not hang the loader', async () => {
    const [create, onLoadError] = [jest.fn(), jest.fn()];
    const { until } = await startGame({
      scene: {
        preload() {
          this.load.on('loaderror', onLoadError).components('Nope');
        },
        create,
      },
    });
    await until(() => create.mock.calls.length);
    takeReport('unknown-component', 'Nope');
    expect(onLoadError).toHaveBeenCalledTimes(1);
  });

  test('a load that outlives its run leaves nothing in the next', async () => {
    const { entities, restart } = await startGame();
    entities.registry.addLoader(async () => Health);
    const loading = entities.registry.load('Health');
    restart();
    await loading;
    expect(entities.registry.exists('Health')).toBe(false);
  });
});
