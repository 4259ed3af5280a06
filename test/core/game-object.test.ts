import { Component, EntityManager, GameObject } from '../../src/core';
import { Armored, component, Dead, Health, logging, Poison } from '../support/components';
import { boom, refusal, takeReport, warnings } from '../support/reports';

let entities, log;
beforeEach(() => {
  entities = new EntityManager();
  log = [];
});

class Thing {}
// Object literals and other objects get their members in different ways.
describe.each([
  ['a literal', (fields) => ({ ...fields })],
  ['an instance', (fields) => Object.assign(new Thing(), fields)],
  ['an object with no prototype', (fields) => Object.assign(Object.create(null), fields)],
])('%s', (_, make) => {
  test('extending twice keeps its components', () => {
    const target = make();
    const health = GameObject.extend(target).addComponent(Health);
    expect(GameObject.extend(target)).toBe(target);
    expect(target.getComponent(Health)).toBe(health);
  });

  test('shows nothing of ours in keys or JSON', () => {
    const entity = entities.add(make({ x: 1, destroy() {} }), [Health]);
    expect(Object.keys(entity)).toEqual(['x', 'destroy']);
    expect(JSON.stringify(entity)).toBe('{"x":1}');
    expect({ ...entity }.damage).toBeUndefined();
  });

  test('exported methods are bound, keep their identity and chain', () => {
    const entity = entities.add(make(), [Health]);
    const { damage } = entity;
    expect(damage(1)).toBe(entity);
    expect(entity.damage).toBe(damage);
    expect(entity.isDead()).toBe(false);
    expect(entity.getComponent(Health).hp).toBe(99);
    entity.removeComponent(Health);
    expect(entity.damage).toBeUndefined();
  });

  test('unbinding leaves a member that the target owned, falsy or not', () => {
    const Own = component('Own', { state() {}, jump() {} }, { exports: ['state', 'jump'] });
    const jump = () => 'mine';
    const entity = entities.add(make({ state: 0, jump }), [Own]);
    entities.add(make({ state: 0, jump }), [Own]);
    expect(warnings.splice(0)).toEqual([
      expect.stringMatching(/Own exports "state"/),
      expect.stringMatching(/Own exports "jump"/),
    ]);
    entity.removeComponent(Own);
    expect([entity.state, entity.jump]).toEqual([0, jump]);
  });

  test('a field that the game assigns under an exported name is its own', () => {
    const [bullet, hero] = [entities.add(make()), entities.add(make(), [Health])];
    bullet.damage = hero.damage = 7;
    hero.removeComponent(Health);
    expect([JSON.stringify(bullet), JSON.stringify(hero)]).toEqual(['{"damage":7}', '{"damage":7}']);
  });

  test('a destroyed entity keeps its methods, and one that is only removed does not', () => {
    const [dead, kept] = [entities.add(make({ destroy() {} }), [Health]), entities.add(make(), [Health])];
    expect(dead.damage(100).isDead()).toBe(true);
    entities.remove(kept, { destroy: false });
    expect(kept.damage).toBeUndefined();
  });

  test('exports work with hundreds of names', () => {
    const classes = Array.from({ length: 200 }, (_, i) =>
      component(`C${i}`, { [`m${i}`]: () => i }, { exports: [`m${i}`] }),
    );
    const early = entities.add(make());
    expect(classes.map((cls, i) => entities.add(make(), [cls])[`m${i}`]())).toEqual(classes.map((_, i) => i));
    expect(early.addComponent(classes[199]).entity.m199()).toBe(199);
    early.removeComponent(classes[199]);
    expect([early.m199, early.addComponent(classes[199]).entity.m199()]).toEqual([undefined, 199]);
  });
});

describe('exports', () => {
  test('of two components with one name, the warning names both, and the first hands it on', () => {
    const [First, Second] = ['First', 'Second'].map((name) =>
      component(name, { who: () => name }, { exports: ['who'] }),
    );
    const entity = entities.add({}, [First, Second]);
    entities.add({}, [First, Second]);
    expect(warnings.splice(0)).toEqual([expect.stringMatching(/Second exports "who", but First/)]);
    expect(entity.who()).toBe('First');
    entity.removeComponent(First);
    expect(entity.who()).toBe('Second');
  });

  test('a second exportMethods call keeps the names of the first', () => {
    const Tools = component('Tools', { saw: () => 1, drill: () => 2 });
    const entity = GameObject.extend({});
    const tools = entity.addComponent(Tools);
    expect(tools.exportMethods(['saw'])).toBe(entity);
    tools.exportMethods(['drill', 'saw']);
    expect([entity.saw(), entity.drill()]).toEqual([1, 2]);
    refusal(() => tools.exportMethods(['hammer']), 'invalid-export', 'hammer');
    entity.removeComponent(Tools);
    expect([entity.saw, entity.drill]).toEqual([undefined, undefined]);
    refusal(() => tools.exportMethods(['saw']), 'component-unbound');
  });

  test("never hide a method of the target's class", () => {
    class Tank {
      damage() {
        return 'mine';
      }
    }
    expect(entities.add(new Tank()).damage()).toBe('mine');
  });
});

describe('adding', () => {
  test('a component twice returns the first, assigns props and runs no hook', () => {
    const A = logging('A', log, undefined, { props: { n: 1 } });
    const entity = GameObject.extend({});
    const a = entity.addComponent(A);
    expect(entity.addComponent(A, { n: 2 })).toBe(a);
    expect(entity.addComponent(new A())).toBe(a);
    entity.removeComponent(A);
    expect([a.n, log]).toEqual([2, ['A.onBind', 'A.onUnbind']]);
  });

  test.each([
    [[Poison, Health.with({ max: 5 })]],
    [[Health.with({ max: 5 }), Poison]],
    [['Health', Poison, Health.with({ max: 5 })]],
  ])('a list in any order makes one Health, bound first', (list) => {
    const components = entities.getComponents(entities.add({}, list));
    expect(components.map((one) => one.getName())).toEqual(['Health', 'Poison']);
    expect(components[0].hp).toBe(5);
  });

  test('a name finds a class that only a later name depends on', () => {
    entities.registry.add(Poison);
    expect(entities.getComponents(entities.add({}, ['Health', 'Poison']))).toHaveLength(2);
  });

  test('a subclass answers for its base, in the list and on the entity', () => {
    const entity = entities.add({}, [Poison, Health.with({ max: 5 }), Armored]);
    const armored = entity.getComponent(Armored);
    expect([entities.getComponents(entity).length, armored.hp]).toEqual([2, 5]);
    for (const found of [entity.getComponent(Health), entity.getComponent('Health'), entity.addComponent(Health)])
      expect(found).toBe(armored);
  });

  test('two subclasses share an entity, and the base finds the first bound', () => {
    const Base = Component.define('Base');
    const [One, Two] = [Base.define('One'), Base.define('Two')];
    const entity = entities.add({}, [One, Two, Component.define('User', { depends: [Base] })]);
    expect(entity.getComponent(Base)).toBeInstanceOf(One);
    entity.removeComponent(One);
    expect(entities.find(Base)).toBeInstanceOf(Two);
    refusal(() => entity.removeComponent(Two), 'component-needed');
  });

  test('a subclass where its base is attached is refused', () => {
    refusal(() => entities.add({}, [Health]).addComponent(Armored), 'base-attached', 'Armored', 'Health');
  });

  test('an instance serves one entity', () => {
    const health = entities.add({}, [new Health()]).getComponent(Health);
    refusal(() => entities.add({}, [health]), 'component-in-use');
  });

  test('a hook that asks for a later component of the list gets it with its props', () => {
    const Eager = component('Eager', { onBind: (target) => log.push(target.addComponent('Health').hp) });
    expect(entities.getComponents(entities.add({}, [Eager, Health.with({ max: 5 })]))).toHaveLength(2);
    expect(log).toEqual([5]);
  });

  test('an unknown name is no error for the other three methods', () => {
    const entity = GameObject.extend({});
    expect([entity.getComponent('X'), entity.checkComponent('X'), entity.removeComponent('X')]).toEqual([
      undefined,
      false,
      false,
    ]);
  });

  test.each([[null], [undefined], [5], ['hero'], [Object.freeze({})]])('to %p is refused', (target) => {
    refusal(() => entities.add(target, [Health]), 'invalid-target');
  });

  test.each([[class Plain {}], [undefined], [{}], [() => 1]])('%p, which is no component, is refused', (entry) => {
    refusal(() => entities.add({}, [entry]), 'invalid-component');
    expect(entities.size).toBe(0);
  });
});

describe('a failed add', () => {
  test('with a missing dependency leaves nothing half added', () => {
    const entity = entities.add({});
    const Needy = logging('Needy', log, undefined, { depends: [logging('A', log), 'Helth'] });
    entities.registry.add(Health);
    refusal(
      () => entity.addComponent(Needy),
      'unknown-component',
      'Needy depends on "Helth"',
      'Did you mean "Health"?',
    );
    expect([entities.getComponents(entity), log]).toEqual([[], []]);
  });

  test('unbinds what it bound, nested adds too, and unregisters the target', () => {
    const Nested = logging('Nested', log);
    const Outer = logging('Outer', log, undefined, {}, { onBind: (target) => target.addComponent(Nested) });
    const Bad = logging(
      'Bad',
      log,
      undefined,
      {},
      {
        onBind() {
          this.scope.add(() => log.push('cleanup'));
          boom();
        },
      },
    );
    const listener = jest.fn();
    entities.query().onAdd(listener);
    entities.query(Outer).onRemove(listener);
    const target = { destroy: jest.fn() };
    const { destroy } = target;
    const error = refusal(() => entities.add(target, [Health, Outer, Bad]), 'hook-failed', 'Bad.onBind', 'boom');
    expect(error.cause.message).toBe('boom');
    expect(log).toEqual([
      'Outer.onBind',
      'Nested.onBind',
      'Bad.onBind',
      'cleanup',
      'Nested.onUnbind',
      'Outer.onUnbind',
    ]);
    expect([entities.size, target.damage, listener.mock.calls, destroy.mock.calls]).toEqual([0, undefined, [], []]);
  });

  test('puts back props and places in queries', () => {
    const living = entities.query(Health).without(Dead);
    const all = [1, 2, 3].map((n) => entities.add({ n }, [Health]));
    refusal(
      () => entities.add(all[0], [Health.with({ max: 1 }), Dead, component('Bad', { onBind: boom })]),
      'hook-failed',
    );
    expect([...living].map(({ n }) => n)).toEqual([1, 2, 3]);
    expect(all[0].getComponent(Health).max).toBe(100);
  });

  test('leaves the components that an unregistered object came with', () => {
    const target = GameObject.extend({});
    target.addComponent(logging('A', log, ['update', 'onUnbind']));
    refusal(() => entities.add(target, [component('Bad', { onBind: boom })]), 'hook-failed');
    entities.update(0, 1);
    expect(log).toEqual([]);
    entities.add(target);
    entities.update(0, 1);
    expect(log).toEqual(['A.update']);
  });
});

describe('removing', () => {
  test('a needed dependency is refused, naming both', () => {
    const entity = entities.add({}, [Poison]);
    refusal(() => entity.removeComponent(Health), 'component-needed', 'Poison needs Health');
    expect([entity.removeComponent(Poison), entity.checkComponent(Health), entity.removeComponent(Poison)]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('a cycle binds each once and goes as a whole', () => {
    const [Egg, Hen] = [
      logging('Egg', log, undefined, { depends: ['Hen'] }),
      logging('Hen', log, undefined, { depends: ['Egg'] }),
    ];
    const entity = entities.add({}, [Egg, Hen, Component.define('Farmer', { depends: [Hen] })]);
    refusal(() => entity.removeComponent(Egg), 'component-needed', 'Farmer');
    entity.removeComponent('Farmer');
    entity.removeComponent(Hen);
    expect(log).toEqual(['Hen.onBind', 'Egg.onBind', 'Egg.onUnbind', 'Hen.onUnbind']);
  });

  test('an end unbinds in reverse, and dependents before what they need', () => {
    const Base = Component.define('Base');
    const [One, Two] = ['One', 'Two'].map(
      (name) =>
        class extends Base.define(name) {
          onUnbind() {
            log.push(name);
          }
        },
    );
    const entity = entities.add({}, [
      logging('A', log, ['onUnbind']),
      One,
      logging('User', log, ['onUnbind'], { depends: [Base] }),
      Two,
    ]);
    entity.removeComponent(One);
    entities.remove(entity);
    expect(log).toEqual(['One', 'User.onUnbind', 'Two', 'A.onUnbind']);
  });

  test('adding to an ending entity is refused', () => {
    entities.remove(
      entities.add({}, [
        component('A', {
          onUnbind() {
            this.entity.addComponent(Dead);
          },
        }),
      ]),
    );
    expect(takeReport('hook-failed', 'A.onUnbind').cause.code).toBe('ending-entity');
  });

  test("from the entity's own hook takes effect when the outermost call returns", () => {
    const Quitter = logging(
      'Quitter',
      log,
      undefined,
      {},
      {
        onBind(target) {
          log.push(target.removeComponent('Quitter'), this.isBound);
        },
      },
    );
    const entity = entities.add({}, [Quitter, logging('B', log)]);
    expect(log).toEqual(['Quitter.onBind', true, true, 'B.onBind', 'Quitter.onUnbind']);
    expect(entities.getComponents(entity)).toHaveLength(1);
  });
});

test('a list that a hook adds keeps its props, whatever its own hooks ask for', () => {
  const Eager = component('Eager', { onBind: (target) => target.addComponent(Health) });
  const Outer = component('Outer', { onBind: (target) => entities.add(target, [Eager, Health.with({ max: 5 })]) });
  expect(entities.add({}, [Outer]).getComponent(Health).hp).toBe(5);
});

test('destroy keeps its result, and a copy of an entity destroys only itself', () => {
  const original = entities.add({
    name: 'original',
    destroy() {
      return this.name;
    },
  });
  const copy = { ...original, name: 'copy' };
  expect([copy.destroy(), entities.has(original), original.destroy(), entities.has(original)]).toEqual([
    'copy',
    true,
    'original',
    false,
  ]);
});

test('a component can be removed by itself, from its own entity only', () => {
  const [one, other] = [entities.add({}, [Health]), entities.add({}, [Health])];
  const health = one.getComponent(Health);
  expect([
    other.removeComponent(health),
    one.removeComponent(health),
    health.isBound,
    other.checkComponent(Health),
  ]).toEqual([false, true, false, true]);
});
