import { Component, prefab, Prefabs } from '../../src';
import { swap } from '../../src/hot';
import { MAX_SIZE } from '../../src/inspector/history';
import { Rewind } from '../../src/inspector/rewind';
import { SceneView } from '../../src/inspector/scene-view';
import { Stepper } from '../../src/inspector/stepper';
import { destroyGames, listenerCounts, startGame } from '../support/game';
import { warnings } from '../support/reports';

class Clock extends Component.define('Clock', { state: { ms: 0, load: '' } }) {
  update(_time, delta) {
    this.ms += delta;
  }
}
const Ball = prefab('ball', { create: (scene) => scene.physics.add.sprite(0, 0, 'box').setVelocityX(100) });

/** How many ms each snapshot seems to take. */
let cost;
beforeEach(() => {
  let now = (cost = 0);
  jest.spyOn(performance, 'now').mockImplementation(() => (now += cost));
});
afterEach(() => jest.restoreAllMocks());

function create() {
  this.entities.add({ name: 'clock' }, [Clock]);
}

async function setUp() {
  const started = await startGame({ scene: { create } });
  const { game, scene, entities, step } = started;
  const stepper = new Stepper(game);
  const rewind = new Rewind(game, stepper);
  const view = SceneView.of(scene);
  Prefabs.add(Ball);
  return {
    ...started,
    stepper,
    rewind,
    view,
    history: () => rewind.historyOf(view),
    clock: () => entities.find(Clock),
    play(ms) {
      stepper.paused = false;
      step(ms / 50, 50);
    },
  };
}

test('while it is off it has no listener and takes no snapshot', async () => {
  const { game, scene, rewind, view, history, play } = await setUp();
  const save = jest.spyOn(view, 'save');
  const bare = await startGame();
  const listeners = () => listenerCounts(game.events, scene.events);
  const before = listeners();
  expect(before).toEqual(listenerCounts(bare.game.events, bare.scene.events));
  play(1000);
  expect(save).not.toHaveBeenCalled();
  rewind.isOn = true;
  play(1000);
  rewind.isOn = false;
  play(1000);
  expect([save.mock.calls.length, listeners(), history()]).toEqual([10, before, undefined]);
});

test('it keeps the last 30 seconds, and going back pauses the game', async () => {
  const { rewind, stepper, view, history, clock, play, step } = await setUp();
  rewind.isOn = true;
  play(40_050);
  expect([history().count, history().span]).toEqual([301, 30_000]);
  rewind.seek(view, 5020);
  step(10);
  expect([clock().ms, stepper.paused, history().position]).toEqual([35_050, true, 5000]);
  rewind.seek(view, 99_000);
  expect(clock().ms).toBe(10_050);
});

test('the present can be returned to with its edits, until playing on or a step drops the old future', async () => {
  const { rewind, stepper, view, history, clock, play, step } = await setUp();
  rewind.isOn = true;
  play(3050);
  clock().load = 'edited';
  rewind.seek(view, 2000);
  rewind.seek(view, 0);
  expect([clock().ms, clock().load]).toEqual([3050, 'edited']);

  rewind.seek(view, 2000);
  clock().load = 'another way';
  play(500);
  expect([history().span, history().count, history().position]).toEqual([1500, 16, undefined]);
  rewind.seek(view, 200);
  expect([clock().ms, clock().load]).toEqual([1350, 'another way']);
  stepper.step();
  step(5, 50);
  rewind.seek(view, 0);
  expect([clock().ms, history().span]).toEqual([1400, 1350]);
});

test('no time passes for it while the inspector or the game has paused the scene', async () => {
  const { scene, rewind, stepper, view, history, clock, play, step } = await setUp();
  rewind.isOn = true;
  play(1050);
  stepper.paused = true;
  step(50, 1000);
  scene.sys.pause();
  play(50_000);
  expect([history().span, history().count]).toEqual([1000, 11]);
  rewind.seek(view, 500);
  expect([clock().ms, scene.sys.isPaused()]).toEqual([550, true]);
});

test('bodies go on from where they were, and many loads in one pause leave nothing behind', async () => {
  const { scene, entities, rewind, view, play } = await setUp();
  entities.spawn(Ball);
  const x = () => [...entities][1].x;
  rewind.isOn = true;
  play(1050);
  const early = x();
  play(2000);
  const late = x();
  for (let back = 0; back <= 2000; back += 100) rewind.seek(view, back);
  expect(x()).toBe(early);
  play(2000);
  expect(x()).toBeCloseTo(late, -0.6);
  expect([scene.physics.world.bodies.size, scene.children.length, scene.sys.updateList.length]).toEqual([1, 1, 1]);
});

test('an entity is followed through loads, also past a moment at which it is not there', async () => {
  const { entities, rewind, view, history, play } = await setUp();
  rewind.isOn = true;
  const gone = entities.spawn(Ball);
  play(1000);
  const id = entities.getId(entities.spawn(Ball).setName('mine'));
  play(1000);
  entities.remove(gone);
  play(1000);
  const nameAt = (back) => (rewind.seek(view, back), entities.getById(history().presentIdOf(id))?.name);
  expect([500, 2500, 1500].map(nameAt)).toEqual(['mine', undefined, 'mine']);
  play(1000);
  expect(nameAt(300)).toBe('mine');
});

test('each scene has its own history, and what watches the loaded one sees it at once', async () => {
  const { game, entities, rewind, view, clock, play } = await setUp();
  const seen = [];
  class Door extends Component.define('Door') {
    start() {
      seen.push(`start at ${clock().ms}`);
    }
  }
  entities.add({ name: 'door' }, [Door]);
  rewind.isOn = true;
  play(1000);
  const hud = game.scene.add('hud', { create }, true);
  hud.entities.scope.watch(
    () => clock().ms,
    (ms) => seen.push(`hud shows ${ms}`),
  );
  play(1050);
  seen.length = 0;
  rewind.seek(view, 500);
  expect([seen, hud.entities.find(Clock).ms]).toEqual([['start at 1550', 'hud shows 1550'], 1050]);
  rewind.seek(SceneView.of(hud), 500);
  expect([clock().ms, hud.entities.find(Clock).ms]).toEqual([1550, 550]);
});

test('a history outlasts sleep, and ends with a restart, a stop or the game', async () => {
  const { game, scene, rewind, stepper, view, history, play, restart } = await setUp();
  rewind.isOn = true;
  play(1050);
  scene.sys.sleep();
  play(1000);
  scene.sys.wake();
  expect(history().span).toBe(1000);
  const listeners = listenerCounts(scene.events);
  rewind.seek(view, 500);
  restart();
  expect([history().span, history().position, stepper.paused]).toEqual([0, undefined, true]);
  expect(listenerCounts(scene.events)).toEqual(listeners);
  game.scene.stop('main');
  play(100);
  expect(history()).toBeUndefined();
  game.scene.start('main');
  play(150);
  expect(history().count).toBe(2);
  destroyGames();
  expect(history()).toBeUndefined();
});

test('a scene that cannot be saved says why, is tried once a second, and can still go back', async () => {
  const { entities, rewind, view, history, clock, play } = await setUp();
  rewind.isOn = true;
  play(1050);
  clock().load = () => {};
  const save = jest.spyOn(view, 'save');
  play(3000);
  expect([history().saveProblem, save.mock.calls.length]).toEqual([expect.stringContaining('Clock'), 3]);
  rewind.seek(view, 3500);
  expect([entities.find(Clock).ms, history().saveProblem]).toEqual([550, undefined]);
  play(200);
  expect([history().saveProblem, history().count]).toEqual([undefined, 8]);
});

test('a load that fails says why, and loses neither the scene nor the history', async () => {
  const { entities, rewind, view, history, clock, play } = await setUp();
  const key = entities.add({ name: 'key' }, []);
  rewind.isOn = true;
  play(1000);
  entities.remove(key);
  play(1050);
  rewind.seek(view, 1500);
  expect([history().loadProblem, history().position, clock().ms]).toEqual([
    expect.stringContaining('"key"'),
    undefined,
    2050,
  ]);
  rewind.seek(view, 500);
  expect([history().loadProblem, clock().ms]).toEqual([undefined, 1550]);
});

test('a warning comes once, however many snapshots and loads there are', async () => {
  const { scene, entities, rewind, view, play } = await setUp();
  const { warn } = console;
  const box = scene.add.container().setName('box');
  const first = entities.spawn(Ball);
  const ball = entities.spawn(Ball);
  box.add(ball);
  entities
    .add({ name: 'fuse' }, [Component.define('Fuse')])
    .getComponent('Fuse')
    .scope.after(9000, () => {});
  rewind.isOn = true;
  play(1000);
  entities.remove(first);
  play(1000);
  box.remove(ball).destroy();
  for (let back = 100; back < 2000; back += 100) rewind.seek(view, back);
  expect(warnings.splice(0)).toEqual([
    expect.stringContaining('Fuse is waiting'),
    expect.stringContaining('scene lacks'),
  ]);
  expect(console.warn).toBe(warn);
});

test('code that is swapped in the past plays on from there, and old snapshots load into it', async () => {
  const { entities, rewind, view, play } = await setUp();
  const version = (state, speed) =>
    class extends Component.define('Runner', { state }) {
      update() {
        this.metres += speed;
      }
    };
  const Runner = version({ metres: 0, old: 0 }, 1);
  entities.add({ name: 'runner' }, [Runner]);
  rewind.isOn = true;
  play(2050);
  rewind.seek(view, 500);
  swap(Runner, version({ metres: 0 }, 100));
  for (const back of [700, 1000]) rewind.seek(view, back);
  play(100);
  expect([entities.find(Runner).metres, warnings.splice(0)]).toEqual([221, [expect.stringContaining('Runner.old')]]);
});

test('a scene whose snapshots are slow gets fewer of them', async () => {
  const { rewind, history, play } = await setUp();
  cost = 100;
  rewind.isOn = true;
  play(10_150);
  expect(history().count).toBe(7);
});

test('the oldest snapshots give way to the cap, and one that is too large by itself is refused', async () => {
  const { game, rewind, history, clock, play } = await setUp();
  const small = SceneView.of(game.scene.add('small', { create }, true));
  clock().load = 'x'.repeat(MAX_SIZE / 4);
  rewind.isOn = true;
  play(650);
  expect([history().count, history().span, rewind.historyOf(small).count]).toEqual([3, 200, 7]);
  clock().load = 'x'.repeat(MAX_SIZE);
  play(100);
  expect([history().saveProblem, history().count]).toEqual([expect.stringContaining('32 MB'), 3]);
});
