import { Component, EntityManager } from '../../src/core';
import { bindSteps, prepare, rebind, recordOf, worldOf } from '../../src/core/internal';
import { component, Health } from '../support/components';
import { boom, refusal } from '../support/reports';

let entities, log;
beforeEach(() => {
  entities = new EntityManager();
  log = [];
});

const ticking = (name) =>
  component(name, {
    update() {
      log.push(`${name} ${this.entity.name}`);
    },
  });
const frame = () => (entities.update(0, 16), log.splice(0));

function bindAgain(entity, classes) {
  const [world, record] = [worldOf(entities), recordOf(entity)];
  rebind(world, [record], { bind: () => bindSteps(record, prepare(record, classes, world), world) });
}

test('new components keep the id, and the exported methods that the game holds reach them', () => {
  const hero = entities.add({}, [Health]);
  const [id, old, { damage }] = [entities.getId(hero), hero.getComponent(Health), hero];
  damage(1);
  bindAgain(hero, [Health]);
  damage(5);
  expect([entities.getById(id) === hero, hero.damage === damage]).toEqual([true, true]);
  expect([old.isBound, old.hp, hero.getComponent(Health).hp]).toEqual([false, 99, 95]);
});

test('they tick where the old ones did', () => {
  const [A, B] = [ticking('A'), ticking('B')];
  const [, middle] = ['one', 'two', 'three'].map((name) => entities.add({ name }, [A, B]));
  const before = frame();
  bindAgain(middle, [B, A]);
  expect([before.length, frame()]).toEqual([6, before]);
});

test('the entity keeps its origin and the options of its add', () => {
  const hero = entities.add({ update: () => log.push('own') }, [Health], { update: false, save: false });
  const { origin } = recordOf(hero);
  bindAgain(hero, [Health]);
  expect([frame(), recordOf(hero).save, recordOf(hero).origin === origin]).toEqual([[], false, true]);
});

test('a bind that fails leaves the entity open to another try', () => {
  const hero = entities.add({}, [Health]);
  const id = entities.getId(hero);
  refusal(() => bindAgain(hero, [component('Bad', { onBind: boom })]), 'hook-failed');
  bindAgain(hero, [Component.define('Good')]);
  expect([entities.getId(hero), hero.checkComponent('Good'), entities.remove(hero)]).toEqual([id, true, true]);
});
