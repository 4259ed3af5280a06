// What a load does when hooks reach other entities, or fail.
import { Component, prefab } from '../../src';
import { component, Dead, Health } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal } from '../support/reports';

let scene, entities, step, log;
beforeEach(async () => {
  ({ scene, entities, step } = await startGame());
  log = [];
});

function kind(key, components) {
  entities.prefabs.add(prefab(key, { create: () => scene.add.image(0, 0, 'box'), components }));
  return key;
}
const ticking = (name) =>
  component(name, {
    update() {
      log.push(`${name} ${this.entity.name}`);
    },
  });
const frame = () => (step(), log.splice(0));

test('a switch that is enabled again by the load does not move a later door twice', () => {
  class Switch extends Component.define('Switch', { props: { door: null } }) {
    onBind() {
      this.enabled = false;
    }
    onEnable() {
      this.door.y -= 32;
    }
  }
  const lever = entities.spawn(kind('lever', [Switch])).getComponent(Switch);
  lever.door = entities.spawn(kind('door', []), 0, 100);
  lever.enabled = true;
  entities.restore(entities.snapshot());
  expect(entities.find(Switch).door.y).toBe(68);
});

test("a listener to restored data finds an earlier entity's state restored", () => {
  const Hud = component('Hud', {
    onBind(entity) {
      entity.setData('shown', 0);
      this.scope.listen(entity, 'changedata-shown', () => log.push(entities.find(Health).hp));
    },
  });
  entities.spawn(kind('hero', [Health])).damage(7);
  entities.spawn(kind('hud', [Hud])).setData('shown', 3);
  log.length = 0;
  entities.restore(entities.snapshot());
  expect(log).toEqual([93]);
});

test("a component that another entity's onBind adds ticks in its saved turn", () => {
  const [Move, Buff, pet] = [ticking('Move'), ticking('Buff'), { name: 'pet' }];
  for (const cls of [Move, Buff]) entities.registry.add(cls);
  const hero = entities.add({ name: 'hero' }, [component('Owner', { onBind: () => pet.addComponent?.(Buff) })]);
  hero.addComponent(Move);
  entities.add(pet).addComponent(Buff);
  entities.restore(entities.snapshot());
  expect(frame()).toEqual(['Move hero', 'Buff pet']);
});

test('restored entities tick after what a replaced entity leaves behind', () => {
  const Tick = ticking('Tick');
  entities.add({ name: 'hero' }, [Tick]);
  const save = entities.snapshot();
  entities.add({ name: 'late' }, [component('Bye', { onUnbind: () => entities.add({ name: 'debris' }, [Tick]) })]);
  entities.restore(save);
  expect(frame()).toEqual(['Tick debris', 'Tick hero']);
});

test('a setter that refuses a saved reference leaves no object behind', () => {
  let isArmed = false;
  class Aim extends Component.define('Aim', { props: { at: null } }) {
    get at() {
      return this.kept;
    }
    set at(value) {
      if (isArmed && value instanceof Component) boom();
      this.kept = value;
    }
  }
  const foe = entities.spawn(kind('foe', [Aim, Dead]));
  foe.getComponent(Aim).at = foe.getComponent(Dead);
  const save = entities.snapshot();
  isArmed = true;
  expect(() => entities.restore(save)).toThrow('boom');
  expect([scene.children.length, entities.has(foe)]).toEqual([1, true]);
});

test('a spawn that would take a named entity with it leaves that entity, since the save has it', () => {
  entities.spawn(kind('owner', [component('Owner', { onUnbind: () => pet.destroy() })]), 40, 50).setData('gold', 1);
  const pet = entities.add(scene.add.image(0, 0, 'box').setName('pet'));
  entities.restore(entities.snapshot());
  const [owner, second] = entities;
  expect([owner.x, owner.y, owner.getData('gold'), second === pet]).toEqual([40, 50, 1, true]);
  expect(scene.children.list.map((object) => entities.has(object))).toEqual([true, true]);
});

test('a class whose name is registered for one of its dependents is not saved under that name', () => {
  entities.registry.add(component('Mine', {}, { depends: [Health] }), 'Health');
  entities.add({ name: 'hero' }).addComponent(Health);
  refusal(() => entities.snapshot(), 'unsaveable', 'Health');
});
