// An object that the engine has turned into a hash table ticks many times slower. V8 can be asked, so nothing is timed.
import { setFlagsFromString } from 'node:v8';
import { runInThisContext } from 'node:vm';
import { Component, EntityManager } from '../../src/core';
import { component } from '../support/components';

setFlagsFromString('--allow-natives-syntax');
const isHashTable = runInThisContext('(object) => !%HasFastProperties(object)');
const haveSameShape = runInThisContext('(a, b) => %HaveSameMap(a, b)');

// Parsed, like a literal. Building it field by field would prepare the very shapes that are under test.
const fields = (prefix, count) => JSON.parse(`{${Array.from({ length: count }, (_, i) => `"${prefix}${i}": ${i}`)}}`);
const make = (entry) => {
  const entities = new EntityManager();
  return entities.getComponents(entities.add({}, [entry]))[0];
};

test('fields added by computed key make a hash table', () => {
  const object = {};
  for (const key in fields('control', 60)) object[key] = 1;
  expect(isHashTable(object)).toBe(true);
});

test.each([2, 15, 30, 60])('a component with %i props and as much state is no hash table', (count) => {
  const [props, state] = [fields('prop', count), fields('state', count)];
  class Wide extends Component.define('Wide', { props, state }) {}
  const wide = make(Wide.with({ prop1: -1 }));
  expect(wide).toMatchObject({ ...props, ...state, prop1: -1 });
  expect(isHashTable(wide)).toBe(false);
});

test('nor is the copy of a default with many fields', () => {
  const stats = fields('stat', 60);
  const sheet = make(Component.define('Sheet', { state: { stats } }));
  expect(sheet.stats).toEqual(stats);
  expect(isHashTable(sheet.stats)).toBe(false);
});

test('a setter named like a prop is called, however many props come before it', () => {
  const seen = [];
  class Wide extends Component.define('Wide', { props: fields('watched', 40) }) {
    set watched1(value) {
      seen.push(value);
    }
    set watched39(value) {
      seen.push(value);
    }
  }
  make(Wide);
  expect(seen).toEqual([1, 39]);
});

describe("Phaser's render loop sees one shape", () => {
  class Sprite {
    x = 0;
  }

  test('for targets with different exports', () => {
    const entities = new EntityManager();
    const classes = ['hop', 'fly'].map((name) => component(name, { [name]() {} }, { exports: [name] }));
    const [hopper, flier] = classes.map((cls) => entities.add(new Sprite(), [cls]));
    expect([haveSameShape(hopper, flier), haveSameShape(hopper, new Sprite())]).toEqual([true, false]);
  });

  test('also when a name is first exported after the targets were added', () => {
    const entities = new EntityManager();
    const [swimmer, bystander] = [entities.add(new Sprite()), entities.add(new Sprite())];
    swimmer.addComponent(component('Swim', { swim() {} })).exportMethods(['swim']);
    expect(haveSameShape(swimmer, bystander)).toBe(true);
  });
});
