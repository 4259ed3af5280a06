import * as Phaser from 'phaser';
import { Component, field, StateMachine, timer } from '../../src';
import { addressOf } from '../../src/inspector/entity-view';
import { fieldsOf } from '../../src/inspector/fields';
import { formatNumber } from '../../src/inspector/formats';
import { SceneView } from '../../src/inspector/scene-view';
import { startGame } from '../support/game';

async function setUp(state, Base = Component, spec = {}) {
  const game = await startGame();
  class Thing extends Base.define('Thing', { state, ...spec }) {
    idle() {}
    busy() {}
  }
  const thing = game.entities.add({ name: 'it' }, [Thing]).getComponent(Thing);
  const fields = () =>
    Object.fromEntries(fieldsOf(SceneView.of(game.scene).byId(1).components[0]).map((one) => [one.label, one]));
  const shown = () => Object.values(fields()).map(({ role, label, get }) => `${role} ${label}: ${get()}`);
  return { ...game, thing, fields, shown };
}

test('small values are edited member by member, and others are described', async () => {
  const { thing, shown } = await setUp({
    aim: new Phaser.Math.Vector2(1, 2),
    many: Array(9).fill(0),
    none: [],
    seen: null,
    odd: NaN,
    path: field.points(),
    life: timer(2500),
  });
  Object.assign(thing, { seen: new Set([1]), path: [{ x: 1 / 3, y: 2 }] }).life.start();
  expect(shown()).toEqual([
    'input enabled: true',
    'input aim.x: 1',
    'input aim.y: 2',
    'readout many: a list of 9',
    'readout none: an empty list',
    'readout seen: a Set of 1',
    'readout odd: NaN',
    'readout path: 1 point\n0.33, 2',
    'readout life: 2.5 s left',
  ]);
  expect([0.1 + 0.2, 1e-9, 12345678.5].map(formatNumber)).toEqual(['0.3', '1e-9', '12345678.5']);
});

test('a machine shows its state, the time in it and the one before', async () => {
  const { fields, shown, step } = await setUp({}, StateMachine, { states: ['idle', 'busy'] });
  step();
  fields().state.set('busy');
  step(30);
  expect(shown().slice(0, 3)).toEqual(['input state: busy', 'readout time in state: 0.5 s', 'readout previous: idle']);
});

test('an entity or a component is a reference, also in a list and without a kind', async () => {
  const { scene, entities, thing, fields } = await setUp({ friend: null, crew: [] });
  Object.assign(thing, { friend: entities.add({ name: 'pal' }, []), crew: [thing] });
  const references = Object.values(fields()).filter(({ role }) => role === 'reference');
  expect(references.map(({ label, get }) => [label, addressOf(get()).label, addressOf(get()).scene === scene])).toEqual(
    [
      ['friend', '#2 pal object', true],
      ['crew.0', 'Thing of #1 it object', true],
    ],
  );
});

test('a member is written to the list that the component has now, and is dropped if it has gone', async () => {
  const { thing, fields } = await setUp({ list: [1, 2] });
  const before = fields();
  thing.list = [5];
  before['list.0'].set(6);
  before['list.1'].set(7);
  expect(thing.list).toEqual([6]);
  thing.list = null;
  before['list.0'].set(8);
  expect(thing.list).toBeNull();
});
