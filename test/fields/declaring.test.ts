import { Component, EntityManager, field, StateMachine, timer } from '../../src/core';
import { refusal } from '../support/reports';

const Lamp = Component.define('Lamp', {
  props: {
    power: field.number(3, { min: 1, max: 5, step: 1 }),
    mode: field.oneOf('steady', 'flicker'),
    tint: field.color(0xffcc00),
    path: field.points(),
    owner: field.entity(),
  },
  state: { heat: field.number(0), trail: field.points() },
});
const valuesOf = ({ power, mode, tint, path, owner, heat, trail }) => [power, mode, tint, path, owner, heat, trail];

test('a field is its plain default, and each instance has its own list', () => {
  const [a, b] = [new Lamp(), new Lamp()];
  a.path.push({ x: 1, y: 2 });
  a.trail.push({ x: 1, y: 2 });
  expect(valuesOf(b)).toEqual([3, 'steady', 0xffcc00, [], null, 0, []]);
});

test('code may give any value', () => {
  const lamp = new EntityManager().add({}, [Lamp.with({ power: 9, mode: 'off' })]).getComponent(Lamp);
  lamp.tint = -1;
  expect([lamp.power, lamp.mode, lamp.tint]).toEqual([9, 'off', -1]);
});

test('one declaration may serve two classes, and a state machine takes fields', () => {
  const props = { speed: field.number(2, { min: 0 }) };
  const Walker = Component.define('Walker', { props });
  class Guard extends StateMachine.define('Guard', { states: ['idle'], props, state: { rest: timer(1) } }) {
    idle() {}
  }
  expect([new Walker().speed, new Guard().speed]).toEqual([2, 2]);
});

test('a subclass may give another default inside the kind, or another kind', () => {
  const Torch = Lamp.define('Torch', { props: { power: 5, mode: 'flicker', path: [{ x: 1, y: 2 }], owner: null } });
  const Sun = Lamp.define('Sun', { props: { power: field.number(99), owner: field.oneOf('nobody') } });
  expect(valuesOf(new Torch())).toEqual([5, 'flicker', 0xffcc00, [{ x: 1, y: 2 }], null, 0, []]);
  expect([new Sun().power, new Sun().owner, new Lamp().power]).toEqual([99, 'nobody', 3]);
});

test.each([
  [{ power: 6 }, 'a number from 1 to 5 for "power"'],
  [{ mode: 'off' }, 'one of "steady", "flicker" for "mode"'],
  [{ tint: '#ffffff' }, 'a colour'],
  [{ path: [{ x: 1 }] }, 'a list of points'],
  [{ owner: {} }, 'null for "owner"'],
])("a subclass's default %j is refused", (props, words) => {
  refusal(() => Lamp.define('Torch', { props }), 'invalid-spec', 'Torch', words);
});

test.each([
  [{ props: { stats: { speed: field.number(1) } } }, 'field.number at props.stats.speed'],
  [{ state: { waves: [1, { kind: field.oneOf('a') }] } }, 'field.oneOf at state.waves[1].kind'],
  [{ state: { byName: new Map([['boss', field.entity()]]) } }, 'field.entity at state.byName.boss'],
  [{ props: { tints: new Set([field.color(0)]) } }, 'field.color at props.tints[0]'],
])('a nested field is refused with its path (%#)', (spec, words) => {
  refusal(() => Component.define('A', spec), 'invalid-spec', 'The spec of A', words, 'directly in props or state');
});

test('a field that is declared as a class field is refused, each time', () => {
  class Stray extends Component.define('Stray') {
    prey = field.entity();
  }
  for (let i = 0; i < 2; i++) refusal(() => new EntityManager().add({}, [Stray]), 'invalid-spec', 'Stray', '"prey"');
});

test('"kinds" is no key of a spec', () => {
  refusal(() => Component.define('A', { kinds: new Map() }), 'unknown-key', '"kinds"');
});

test.each([
  [() => field.number(6, { min: 1, max: 5 }), 'a number from 1 to 5, but got 6'],
  [() => field.number(-1, { min: 0 }), 'a number from 0 up'],
  [() => field.number(1, { max: 0 }), 'a number up to 0'],
  [() => field.number(NaN), 'a number, but got NaN'],
  [() => field.number('1'), 'a number, but got "1"'],
  [() => field.number(3, { min: 5, max: 1 }), 'above its "max"'],
  [() => field.number(3, { min: NaN }), 'a finite "min"'],
  [() => field.number(3, { step: 0 }), 'above 0'],
  [() => field.number(3, 5), 'must be an object'],
  [() => field.oneOf(), 'at least one'],
  [() => field.oneOf(['a', 'b']), 'an argument of its own'],
  [() => field.oneOf('a', 'b', 'a'), '"a" twice'],
  [() => field.color(0x1000000), 'a colour'],
  [() => field.color('#ffffff'), 'a colour'],
  [() => field.entity('Door'), 'a component class'],
])('%s is refused', (declare, words) => {
  refusal(declare, 'invalid-argument', words);
});

test('a misspelt option is refused', () => {
  refusal(() => field.number(1, { mxa: 2 }), 'unknown-key', '"max"');
});
