import { Component, EntityManager, GameObject, Positioned, Registry, trait } from '../../src/core';
import { Armored, component, Dead, Health, logging, Poison } from '../support/components';
import { boom, refusal } from '../support/reports';

let entities;
beforeEach(() => (entities = new EntityManager()));

describe('names', () => {
  test('belong to the result of define and to its direct subclass only', () => {
    class Tough extends Health {}
    class Spin extends Component {}
    expect([Dead, Health, Armored, Tough, Spin].map((cls) => new cls().getName())).toEqual([
      'Dead',
      'Health',
      'Armored',
      undefined,
      undefined,
    ]);
    entities.registry.add(Tough, 'Tough');
    expect(new Tough().getName()).toBe('Tough');
    expect(entities.add({}, [Tough]).getComponent(Tough).max).toBe(100);
  });

  test('getDepends lists names', () => {
    expect(new (Poison.define('Plague', { depends: ['Loot'] }))().getDepends()).toEqual(['Health', 'Loot']);
  });
});

describe('props and state', () => {
  test('are there for field initialisers, and a field never beats a given prop', () => {
    class Gun extends Component.define('Gun', { props: { max: 1, rate: 1 } }) {
      left = this.max;
      rate = 5;
    }
    expect(entities.add({}, [Gun.with({ max: 7, rate: 9 })]).getComponent(Gun)).toMatchObject({ left: 7, rate: 9 });
    expect(entities.add({}, [Gun]).getComponent(Gun)).toMatchObject({ left: 1, rate: 5 });
  });

  test('do not leak into a component that a field initialiser makes', () => {
    class Outer extends Component.define('Outer', { props: { max: 1 } }) {
      inner = new Health();
    }
    expect(entities.add({}, [Outer.with({ max: 7 })]).getComponent(Outer).inner.max).toBe(100);
  });

  test('defaults are deep-copied, and given values are used as given', () => {
    const shared = new Date();
    const Bag = Component.define('Bag', { props: { items: [{ n: 1 }], shared }, state: { seen: new Set([1]) } });
    const [one, other] = [new Bag(), new Bag()];
    one.items[0].n = 2;
    one.seen.add(2);
    expect([other.items, other.seen.size]).toEqual([[{ n: 1 }], 1]);
    expect(other.shared).toBe(shared);
    const items = [];
    expect(entities.add({}, [Bag.with({ items })]).getComponent(Bag).items).toBe(items);
  });

  test('a prop given as undefined keeps its default', () => {
    expect(entities.add({}, [Health.with({ max: undefined })]).getComponent(Health).max).toBe(100);
  });

  test('a subclass adds to the spec', () => {
    expect(
      entities
        .add({}, [Armored.with({ max: 3, armor: 2 })])
        .damage(1)
        .getComponent(Armored),
    ).toMatchObject({ hp: 2, armor: 2 });
  });

  test('unknown props are refused with the nearest name', () => {
    refusal(() => Health.with({ mxa: 1 }), 'unknown-prop', 'Health has no prop "mxa". Did you mean "max"?');
    refusal(() => Health.with({ hp: 1 }), 'unknown-prop', 'That is state');
    refusal(() => Health.with(5), 'invalid-argument');
    refusal(() => GameObject.extend({}).addComponent(Poison, { toString: 1 }), 'unknown-prop');
  });
});

describe('a bad spec', () => {
  test.each([
    [{ prop: {} }, 'unknown-key', 'Did you mean "props"?'],
    [{ props: { entity: 1 } }, 'invalid-spec', '"entity"'],
    [{ state: { enabled: 1 } }, 'invalid-spec', '"enabled"'],
    [{ exports: ['update'] }, 'invalid-spec', '"update"'],
    [{ props: { a: 1 }, state: { a: 1 } }, 'invalid-spec', '"a"'],
    [{ depends: [undefined] }, 'invalid-spec', 'import each other'],
    [{ depends: Health }, 'invalid-spec', 'a list'],
    [{ on: 'Sprite' }, 'invalid-spec', 'classes or traits'],
    [{ order: NaN }, 'invalid-spec', '"order"'],
    [{ version: 1.5 }, 'invalid-spec', '"version"'],
    [null, 'invalid-spec', 'must be an object'],
  ])('%j is refused', (spec, code, part) => {
    refusal(() => Component.define('Bad', spec), code, 'Bad', part);
  });

  test('an export that is no method is refused before any hook runs', () => {
    const log = [];
    const Typo = component('Typo', { damage() {} }, { exports: ['damge'] });
    refusal(() => entities.add({}, [logging('A', log), Typo]), 'invalid-export', 'Typo', 'damge');
    expect(log).toEqual([]);
  });

  test('a class field may set enabled or declare scene, but not replace a member', () => {
    class Off extends Component {
      enabled = false;
      entities;
      update = jest.fn();
    }
    const off = entities.add({}, [Off]).getComponent(Off);
    entities.update(0, 1);
    off.enabled = true;
    entities.update(1, 1);
    expect(off.update).toHaveBeenCalledTimes(1);
    expect(off.entities).toBe(entities);
    class Clash extends Component {
      scope = 'mine';
    }
    refusal(() => entities.add({}, [Clash]), 'invalid-spec', '"scope"');
  });
});

describe('on', () => {
  class Ship {}
  const Fuelled = trait('fuel', (target) => target.fuel > 0);

  test('takes classes and traits that must all hold', () => {
    const Engine = Component.define('Engine', { on: [Ship, Fuelled] });
    refusal(() => entities.add({ fuel: 1 }, [Engine]), 'wrong-target', 'Engine', 'is a Ship');
    refusal(() => entities.add(new Ship(), [Engine]), 'wrong-target', 'has fuel');
    refusal(() => entities.add({ x: 1 }, [Component.define('Drift', { on: Positioned })]), 'wrong-target', 'x and y');
    expect(entities.size).toBe(0);
    expect(entities.add(Object.assign(new Ship(), { fuel: 1 }), [Engine]).checkComponent(Engine)).toBe(true);
  });

  test('may be met by a dependency', () => {
    const Tank = component('Tank', { onBind: (target) => (target.fuel = 5) });
    expect(
      entities.add({}, [Component.define('Engine', { on: Fuelled, depends: [Tank] })]).checkComponent('Engine'),
    ).toBe(true);
  });
});

describe('hooks', () => {
  const ALL = ['onBind', 'onEnable', 'start', 'fixedUpdate', 'update', 'postUpdate', 'onDisable', 'onUnbind'];

  test('run in order', () => {
    const log = [];
    const entity = entities.add({}, [logging('A', log, ALL)]);
    entities.update(0, 17);
    entities.postUpdate(0, 17);
    entities.remove(entity);
    expect(log).toEqual(ALL.map((hook) => `A.${hook}`));
  });

  test('onEnable and onDisable follow changes only, and start waits', () => {
    const log = [];
    const A = logging(
      'A',
      log,
      ALL,
      {},
      {
        onBind() {
          this.enabled = false;
        },
      },
    );
    const a = entities.add({}, [A]).getComponent(A);
    entities.update(0, 1);
    a.enabled = true;
    a.enabled = true;
    entities.update(1, 1);
    a.enabled = false;
    entities.clear();
    expect(log).toEqual(['onBind', 'onEnable', 'start', 'update', 'onDisable', 'onUnbind'].map((hook) => `A.${hook}`));
  });

  test('an onEnable that throws leaves the component disabled', () => {
    const a = Object.assign(new (component('A', { onEnable: boom }))(), { enabled: false });
    entities.add({}, [a]);
    refusal(() => (a.enabled = true), 'hook-failed', 'A.onEnable', 'boom');
    expect(a.enabled).toBe(false);
  });

  test('members are set from onBind on, and stay readable', () => {
    const health = new Health();
    expect([health.entity, health.entities, health.isBound, health.restored]).toEqual([
      undefined,
      undefined,
      false,
      false,
    ]);
    refusal(() => health.scope, 'component-unbound');
    const entity = entities.add({}, [health]);
    expect(health.isBound).toBe(true);
    entities.remove(entity);
    expect(health.getTarget()).toBe(entity);
    expect(health.entities).toBe(entities);
    expect([health.isBound, health.scene]).toEqual([false, undefined]);
  });

  test('a constructor that throws is named', () => {
    class Broken extends Component.define('Broken') {
      value = boom();
    }
    expect(refusal(() => entities.add({}, [Broken]), 'hook-failed', 'Broken').cause.message).toBe('boom');
    expect(Registry.exists('Broken')).toBe(false);
  });
});

test.each(['scene', 'entities', 'entity'])(
  'a field initialiser that reads this.%s is told to move to onBind',
  (member) => {
    class Early extends Component.define('Early') {
      keys = this[member].input;
    }
    refusal(() => new EntityManager().add({}, [Early]), 'hook-failed', 'Early', 'move it to onBind');
  },
);

test('another error in a field initialiser gets no such advice', () => {
  class Broken extends Component.define('Broken') {
    keys = JSON.parse('{');
  }
  expect(refusal(() => new EntityManager().add({}, [Broken]), 'hook-failed').message).not.toContain('onBind');
});
