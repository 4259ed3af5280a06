import { ArcadeBody, Component, prefab, signal, StateMachine, timer, trait } from '../../src';
import { swap } from '../../src/hot';
import { machine, startStage } from '../support/behaviour';
import { boom, refusal } from '../support/reports';
import { define } from './versions';

const SPEC = { props: { max: 3 }, state: { hp: 0, bag: [], life: timer(1000) }, exports: ['tag'] };
const Extra = define('Extra');
let binds = 0;

function version(tag, methods = {}, spec = {}) {
  const cls = machine(
    'Foe',
    { idle() {}, chase: (scope) => void scope.tick(() => void ticks.push(tag)) },
    {
      tag: () => tag,
      onBind() {
        this.hp = this.max;
        this.life.start();
        this.scope.listen(this.scene.events, 'ping', () => {});
      },
      ...methods,
    },
    { ...SPEC, ...spec },
  );
  return cls;
}
const ticks = [];

function vandal() {
  this.bag.push('junk');
  this.entity.setPosition(1, 1).setAlpha(0.2).addComponent(Extra);
  this.entities.add({}, []);
  this.entities.remove(this.entity);
  this.scope.listen(this.scene.events, 'ping', () => {});
  if (++binds % 2 === 0) boom();
}

test.each([
  ['onBind throws on the second entity', () => version('bad', { onBind: vandal }), 'hook-failed', 'Foe.onBind'],
  ['onEnable throws', () => version('bad', { onEnable: boom }, { depends: [Extra] }), 'hook-failed', 'boom'],
  [
    'a dependency throws',
    () => version('bad', {}, { depends: [define('X', {}, { onBind: boom })] }),
    'hook-failed',
    'X',
  ],
  ['a dependency is unknown', () => version('bad', {}, { depends: ['Nope'] }), 'unknown-component', 'Nope'],
  ['an export has no method', () => version('bad', {}, { exports: ['nope'] }), 'invalid-export', 'nope'],
  ['a state has no method', () => version('bad', {}, { states: ['idle', 'chase', 'nope'] }), 'invalid-spec', 'nope'],
  ['the target does not suit', () => version('bad', {}, { on: trait('wings', () => false) }), 'wrong-target', 'wings'],
  ['a prefab gives a prop that is gone', () => version('bad', {}, { props: {} }), 'unknown-prop', 'The prefab "foe"'],
  [
    'migrate throws',
    () => version('bad', {}, { version: 1, migrate: ({ bag }) => (bag.pop(), boom()) }),
    'migration-failed',
    'boom',
  ],
  [
    'a field initialiser throws',
    () =>
      class extends StateMachine.define('Foe', { ...SPEC, states: ['idle', 'chase'] }) {
        x = boom();
      },
    'hook-failed',
    'boom',
  ],
])('if %s, the old code goes on with nothing lost, and the next good version takes', async (_, bad, code, part) => {
  const { entities, register, step, scene, log } = await startStage();
  const Old = version('old', {}, { on: ArcadeBody });
  const Foe = register('foe', [Old.with({ max: 5 })]);
  const lives = [1, 2, 3].map((i) => entities.spawn(Foe, 10 * i, 0).getComponent(Old));
  step();
  for (const live of lives) Object.assign(live, { hp: 2, bag: ['key'] }).go('chase');
  step(3, 100);
  for (const query of [entities.query(), entities.query(Old), entities.query(Extra)]) {
    query.onRemove((entity) => entity.scene && log.push('onRemove'));
    query.onAdd((entity) => entity.scene && log.push('onAdd'));
  }
  const look = () => ({
    lives: lives.map(({ hp, bag, life, current, timeInState, enabled, entity }) => [
      ...[hp, [...bag], life.remaining, current, timeInState, enabled],
      ...[entity.x, entity.alpha, entities.getComponents(entity).length],
    ]),
    counts: [entities.size, scene.events.listenerCount('ping'), log.length],
  });
  const expectToRun = (tag) => {
    ticks.length = 0;
    step();
    expect([ticks, lives[2].entity.tag()]).toEqual([[tag, tag, tag], tag]);
  };
  binds = 0;
  let before = look();
  refusal(() => swap(Old, bad()), code, part);
  expect(look()).toEqual(before);
  expectToRun('old');
  before = look();
  swap(Old, version('good'));
  expect(look()).toEqual(before);
  expectToRun('good');
});

test('a component that a prefab has gained, and that throws, leaves the old prefab in force', async () => {
  const { entities, register } = await startStage();
  const Old = register('foe', []);
  const foe = entities.spawn(Old);
  const Bad = define('Bad', {}, { onBind: boom });
  refusal(() => swap(Old, prefab('foe', { create: () => ({}), components: [Extra, Bad] })), 'hook-failed');
  expect([foe, entities.spawn(Old)].map((one) => [one.type, entities.getComponents(one)])).toEqual(
    Array(2).fill(['Sprite', []]),
  );
});

test('things that are no versions of each other are refused', async () => {
  const { add } = await startStage();
  const Old = define('Foe');
  const Used = define('Foe');
  const create = () => ({});
  add(Used);
  refusal(() => swap(Old, define('Friend')), 'invalid-argument', "define('Foe')", "define('Friend')");
  refusal(() => swap(Old, machine('Foe', { idle() {} })), 'invalid-argument', 'another name or base class');
  refusal(() => swap(Old, Component), 'invalid-argument', 'another name or base class');
  refusal(() => swap(Old, Used), 'invalid-argument', 'on an entity already');
  refusal(() => swap(Old, signal('Foe')), 'invalid-argument', 'two component classes');
  refusal(() => swap(signal('A'), signal('B')), 'invalid-argument', 'has become B');
  refusal(() => swap(prefab('a', { create }), prefab('b', { create })), 'invalid-argument', 'has become "b"');
  expect(add(Old)).not.toBeInstanceOf(Used);
});
