import { reactive } from '@vue/reactivity';
import { Component, EntityManager, field, prefab, Prefabs, Registry } from '../../src';
import { component } from '../support/components';
import { startGame } from '../support/game';
import { boom, refusal } from '../support/reports';

const Prey = Component.define('Prey');
const Hunter = Component.define('Hunter', { props: { home: field.entity() }, state: { prey: field.entity(Prey) } });
const create = (scene) => scene.physics.add.sprite(0, 0, 'box', 0);

describe('with plain objects', () => {
  let entities, hunter;
  beforeEach(() => {
    entities = new EntityManager();
    hunter = entities.add({}, [Hunter]).getComponent(Hunter);
  });

  test.each([[undefined], [{ destroy: false }]])('it is null after remove with %j, and in the next life', (options) => {
    const prey = (hunter.prey = entities.add({}, [Prey]));
    expect(hunter.prey).toBe(prey);
    entities.remove(prey, options);
    entities.add(prey, [Prey]);
    expect(hunter.prey).toBeNull();
    hunter.prey = prey;
    expect(hunter.prey).toBe(prey);
  });

  test('it holds through the hooks of the end, and through the loss of the component', () => {
    const seen = [];
    const prey = entities.add({}, [Prey, component('Last', { onUnbind: () => seen.push(hunter.prey === prey) })]);
    hunter.prey = prey;
    prey.removeComponent(Prey);
    entities.remove(prey);
    expect([seen, hunter.prey]).toEqual([[true], null]);
  });

  test('an object that is assigned before it is an entity is followed through its first life', () => {
    const prey = (hunter.prey = {});
    expect(hunter.prey).toBe(prey);
    entities.remove(entities.add(prey, [Prey]));
    entities.add(prey, [Prey]);
    expect(hunter.prey).toBeNull();
  });

  test('each field of each instance is its own, and undefined reads null', () => {
    const [a, b] = [entities.add({}, [Prey]), entities.add({}, [Prey])];
    const other = entities.add({}, [Hunter.with({ home: b })]).getComponent(Hunter);
    Object.assign(hunter, { prey: a, home: undefined });
    expect([hunter.prey === a, hunter.home, other.prey, other.home === b]).toEqual([true, null, null, true]);
  });

  class WithFields extends Hunter {
    prey = null;
    home;
  }
  class Heir extends WithFields.define('Heir', { state: { prey: null } }) {}
  test.each([
    ['a class', (home) => WithFields.with({ home })],
    ['its subclass', (home) => Heir.with({ home })],
    ['an instance', (home) => Object.assign(new WithFields(), { home })],
  ])('class fields of the same names do not undo it, in %s', (_, entryFor) => {
    for (let i = 0; i < 2; i++) {
      const prey = entities.add({}, [Prey]);
      const own = entities.add({}, [entryFor(prey)]).getComponent(Hunter);
      own.prey = prey;
      expect([own.prey === prey, own.home === prey]).toEqual([true, true]);
      entities.remove(prey);
      expect([own.prey, own.home]).toEqual([null, null]);
    }
  });

  test("it works through Vue's proxies", () => {
    const prey = entities.add(new (class Thing {})(), [Prey]);
    const proxy = reactive(hunter);
    proxy.prey = reactive(prey);
    expect(hunter.prey).toBe(prey);
    entities.remove(prey);
    expect([proxy.prey, hunter.prey]).toEqual([null, null]);
  });
});

describe('in a game', () => {
  let game, scene, entities, step, restart;
  beforeEach(async () => {
    ({ game, scene, entities, step, restart } = await startGame());
    for (const cls of [Hunter, Prey]) Registry.add(cls);
    Prefabs.add(
      prefab('prey', { create, components: [Prey], pool: 4 }),
      prefab('hunter', { create, components: [Hunter], pool: 4 }),
    );
  });
  const spawnHunter = (prey) =>
    Object.assign(entities.spawn('hunter', 0, 0, [Hunter.with({ home: prey })]).getComponent(Hunter), { prey });
  const unsavedHunter = (prey) =>
    Object.assign(entities.add({}, [Hunter], { save: false }).getComponent(Hunter), { prey });
  const addNamed = (name, components) => entities.add(create(scene).setName(name), components);
  const reuse = (prey) => {
    entities.remove(prey);
    step();
    expect(entities.spawn('prey')).toBe(prey);
  };

  test('it is null once the sprite is destroyed, also while disabled', () => {
    const hunter = spawnHunter(addNamed('prey', [Prey]));
    hunter.enabled = false;
    hunter.prey.destroy();
    expect([hunter.prey, hunter.home]).toEqual([null, null]);
  });

  test("it does not follow a pooled object into its next life, even if it wasn't read in between", () => {
    const prey = entities.spawn('prey');
    const hunter = spawnHunter(prey);
    reuse(prey);
    expect([hunter.prey, hunter.home]).toEqual([null, null]);
  });

  test('an object that is assigned while it waits in its pool is not followed either', () => {
    const prey = entities.spawn('prey');
    entities.remove(prey);
    const hunter = spawnHunter(prey);
    step();
    expect([entities.spawn('prey') === prey, hunter.prey, hunter.home]).toEqual([true, null, null]);
  });

  test("a pooled holder's next life begins with null", () => {
    const { entity } = spawnHunter(entities.spawn('prey'));
    entities.remove(entity);
    step();
    const next = entities.spawn('hunter');
    expect([next === entity, next.getComponent(Hunter).prey, next.getComponent(Hunter).home]).toEqual([
      true,
      null,
      null,
    ]);
  });

  test('a load points it at the loaded entity, and it ends with that', () => {
    const outsider = unsavedHunter(spawnHunter(entities.spawn('prey')).prey);
    entities.restore(JSON.stringify(entities.snapshot()));
    const prey = entities.find(Prey).entity;
    const hunter = [...entities].find((entity) => entities.getPrefab(entity) === 'hunter').getComponent(Hunter);
    expect([hunter.prey === prey, hunter.home === prey, outsider.prey]).toEqual([true, true, null]);
    entities.remove(prey);
    expect([hunter.prey, hunter.home]).toEqual([null, null]);
  });

  test('a reference whose life is over is saved as null', () => {
    reuse(spawnHunter(entities.spawn('prey')).prey);
    entities.restore(JSON.stringify(entities.snapshot()));
    expect([entities.find(Hunter).prey, entities.find(Hunter).home]).toEqual([null, null]);
  });

  test('a restore in place continues the same life', () => {
    const prey = addNamed('prey', [Prey]);
    const holder = addNamed('hunter', [Hunter.with({ home: prey })]);
    const outsider = unsavedHunter((holder.getComponent(Hunter).prey = prey));
    entities.restore(entities.snapshot());
    const { restored, prey: saved, home } = holder.getComponent(Hunter);
    expect([restored, ...[saved, home, outsider.prey].map((value) => value === prey)]).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test('a load that fails keeps it, even if it was read meanwhile', () => {
    const preys = [entities.spawn('prey'), addNamed('prey', [Prey])];
    const hunters = [...preys.map(spawnHunter), ...preys.map(unsavedHunter)];
    const seen = [];
    const Fragile = component('Fragile', {
      onBind() {
        if (!this.restored) return;
        seen.push(hunters[2].prey);
        boom();
      },
    });
    Prefabs.add(prefab('fragile', { create, components: [Fragile] }));
    entities.spawn('fragile');
    refusal(() => entities.restore(entities.snapshot()), 'hook-failed', 'boom');
    expect([seen, hunters.map(({ prey }) => preys.indexOf(prey))]).toEqual([[null], [0, 1, 0, 1]]);
    preys.forEach((prey) => entities.remove(prey));
    expect(hunters.map(({ prey }) => prey)).toEqual([null, null, null, null]);
  });

  test('a restart ends it for a holder in another scene, and a save brings it back in the next run', () => {
    const hud = game.scene.add('hud', {}, true);
    const thing = {};
    const preys = [entities.spawn('prey'), entities.add(create(scene), [Prey]), entities.add(thing, [Prey])];
    const watchers = preys.map((home) => hud.entities.add({}, [Hunter.with({ home })]).getComponent(Hunter));
    spawnHunter(preys[0]);
    const save = JSON.stringify(entities.snapshot());
    restart();
    entities.restore(save);
    expect(entities.find(Hunter).prey).toBe(entities.find(Prey).entity);
    entities.add(thing, [Prey]);
    expect(watchers.map(({ home }) => home)).toEqual([null, null, null]);
  });
});
