import { Component, prefab, Prefabs, Registry, StateMachine, timer } from '../../src';
import { Health, names, placeOf, startCastle, Weapon } from '../support/family';
import { survivesMutation } from '../support/mutation';
import { boom, refusal } from '../support/reports';

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  test('an entity travels to another scene with its children, and twice gives two', async () => {
    const { game, entities, Knight, sprite, step } = await startCastle({ physics });
    Prefabs.add(Knight);
    const knight = entities.spawn(Knight, 100, 50).setFlipX(true);
    const weapon = entities.findInChildren(knight, Weapon);
    const pot = sprite('pot');
    entities.attach(pot, knight, { owned: false });
    entities.attach(knight, sprite('horse', 90, 50));
    weapon.wear = 4;
    Object.assign(knight.getComponent(Health), { hp: 2, friend: [weapon, weapon.entity, pot] });
    step();
    const before = entities.snapshot();
    const data = entities.snapshotEntity(knight);
    expect([JSON.parse(JSON.stringify(data)), entities.snapshot()]).toEqual([data, before]);

    const cave = game.scene.add('cave', {}, true);
    const rock = cave.entities.add(cave.add.image(0, 0, 'box').setName('rock'));
    const heroes = [
      cave.entities.restoreEntity(data, { x: 300, y: 10 }),
      cave.entities.restoreEntity(JSON.stringify(data)),
    ];
    expect(Array.from(cave.entities, placeOf).slice(1, 5)).toEqual([
      [300, 10],
      [282, 10],
      [278, 10],
      [300, -14],
    ]);
    step();
    expect([cave.entities.size, cave.children.first === rock, placeOf(heroes[1])]).toEqual([9, true, [100, 50]]);
    for (const hero of heroes) {
      const [{ hp, friend, restored }, own] = [hero.getComponent(Health), cave.entities.findInChildren(hero, Weapon)];
      expect([hp, own.wear, restored, names(cave.entities.getChildren(hero))]).toEqual([2, 4, true, ['sword', 'bar']]);
      expect([friend[0] === own, friend[1] === own.entity, friend[2], cave.entities.getParent(hero)]).toEqual([
        true,
        true,
        null,
        undefined,
      ]);
    }
  });

  test('a restoreEntity that fails leaves the scene as it was', async () => {
    const { scene, entities, Knight } = await startCastle({ physics });
    class Mine extends Component.define('Mine') {
      onBind() {
        if (this.restored) boom();
      }
    }
    Registry.add(Mine);
    const knight = entities.spawn(Knight);
    entities.findInChildren(knight, Weapon).entity.addComponent(Mine);
    const heard = [];
    const [data, before] = [entities.snapshotEntity(knight), entities.snapshot()];
    entities.query().onAdd((one) => heard.push(one));
    heard.length = 0;
    refusal(() => entities.restoreEntity(data), 'hook-failed', 'entity snapshot / entity 2 (sword)', 'boom');
    expect([entities.snapshot(), entities.size, scene.children.length, heard, entities.status]).toEqual([
      before,
      4,
      4,
      [],
      'running',
    ]);
  });
});

test('machines and timers go on, or with resume: false begin anew', async () => {
  const { entities, Gem, step } = await startCastle();
  class Mind extends StateMachine.define('Mind', { states: ['calm', 'cross'], state: { fuse: timer(500), fits: 0 } }) {
    onBind() {
      this.fuse.start();
    }
    calm() {}
    cross() {
      this.fits++;
    }
  }
  Registry.add(Mind);
  const gem = entities.spawn(Gem, 0, 0, [Mind]);
  step(5, 20);
  gem.getComponent(Mind).go('cross');
  const data = entities.snapshotEntity(gem);
  const minds = [true, false].map((resume) => entities.restoreEntity(data, { resume }).getComponent(Mind));
  step(1, 20);
  expect(minds.map(({ current, fuse, fits }) => [current, fuse.remaining, fits])).toEqual([
    ['cross', 380, 1],
    ['calm', 480, 1],
  ]);
});

test('parts, lost children and sleep travel too, and so does an entity that no scene save holds', async () => {
  const { scene, entities, Knight, Sword, image } = await startCastle();
  const Tank = prefab('tank', {
    create: () => Object.assign(image(scene), { guns: [entities.spawn(Sword), entities.spawn(Sword)] }),
  });
  const Guest = Knight.variant('guest', { save: false });
  entities.prefabs.add(Tank, Guest);
  const [tank, guest] = [entities.spawn(Tank), entities.spawn(Guest)];
  tank.guns[0].destroy();
  tank.guns[1].getComponent(Weapon).wear = 1;
  entities.findInChildren(guest, Weapon).wear = 2;
  entities.getChildren(guest)[1].destroy();
  entities.sleep(guest);
  const data = [tank, guest].map((one) => entities.snapshotEntity(one));
  entities.clear();
  const [, back] = data.map((one) => entities.restoreEntity(one));
  expect(Array.from(entities.query(Weapon), (one) => [one.getComponent(Weapon).wear, entities.isAsleep(one)])).toEqual([
    [1, false],
    [2, true],
  ]);
  expect([entities.size, names(entities.getChildren(back)), entities.snapshot().entities.length]).toEqual([
    6,
    ['sword'],
    3,
  ]);
});

test('it can be saved as the scene shuts down, and restored from a hook', async () => {
  const { entities, Knight, sprite, restart, register } = await startCastle();
  let data;
  const knight = entities.spawn(Knight);
  entities.scope.add(() => (data = entities.snapshotEntity(knight)));
  restart();
  register();
  class Gate extends Component.define('Gate') {
    onBind() {
      entities.restoreEntity(data);
    }
  }
  entities.add(sprite('gate'), [Gate]);
  expect(names(entities)).toEqual(['gate', 'knight', 'sword', 'gem', 'bar']);
});

test('what has no prefab, the other kind of data and bad options are refused', async () => {
  const { entities, Knight, sprite } = await startCastle();
  const knight = entities.spawn(Knight);
  const data = entities.snapshotEntity(knight);
  refusal(() => entities.restore(data), 'invalid-file', 'restoreEntity');
  refusal(() => entities.restoreEntity(entities.snapshot()), 'invalid-file', 'Give it to restore.');
  refusal(() => entities.restoreEntity({ hero: 1 }), 'invalid-file', 'snapshotEntity()');
  refusal(() => entities.restoreEntity({ ...data, format: 3 }), 'newer-format');
  refusal(() => entities.restoreEntity({ ...data, root: 9 }), 'invalid-file', '"root"');
  refusal(() => entities.restoreEntity({ ...data, root: 1 }), 'invalid-file', 'entity 1 (knight)', 'does not belong');
  const unlinked = data.entities.map((one) => ({ ...one, link: undefined }));
  refusal(() => entities.restoreEntity({ ...data, entities: unlinked }), 'invalid-file', 'entity 2 (sword)');
  refusal(() => entities.restoreEntity({ ...data, format: '2' }), 'invalid-file', 'the text "2"');
  refusal(
    () => entities.restoreEntity(JSON.stringify(data).replace('"sword"', '"axe"')),
    'unknown-prefab',
    'entity 2',
    'axe',
  );
  refusal(() => entities.restoreEntity(data, { resum: false }), 'unknown-key', 'resume');
  refusal(() => entities.restoreEntity(data, { x: '5' }), 'invalid-argument', 'x and y');
  expect(entities.size).toBe(4);

  const hat = sprite('hat');
  refusal(() => entities.snapshotEntity(hat), 'unsaveable', '"hat"', 'no prefab');
  refusal(() => entities.snapshotEntity({}), 'invalid-argument', 'live entity');
  entities.attach(hat, knight);
  refusal(() => entities.snapshotEntity(knight), 'unsaveable', '"hat"', '{ save: false }');
});

test('mutated data restores, or leaves the scene as it was and gives an EntitiesError', async () => {
  const { scene, entities, Knight } = await startCastle();
  const knight = entities.spawn(Knight, 5, 5);
  entities.sleep(knight);
  survivesMutation(entities.snapshotEntity(knight), (text) => {
    entities.clear();
    try {
      entities.restoreEntity(text, { x: 9 });
    } catch (error) {
      expect([entities.size, scene.children.list.filter((one) => one.visible)]).toEqual([0, []]);
      throw error;
    }
  });
});

test('what lies in a Container arrives in its order, among what its create made', async () => {
  const { scene, entities, Gem } = await startCastle();
  const image = (name) => scene.add.image(0, 0, 'box').setName(name);
  const Pack = prefab('pack', { create: () => scene.add.container(0, 0, ['back', 'flap', 'strap'].map(image)) });
  entities.prefabs.add(Pack);
  const [pack, gem] = [entities.spawn(Pack), entities.spawn(Gem).setName('gem')];
  entities.attach(gem, pack);
  pack.moveTo(gem, 1).swap(pack.getByName('flap'), pack.getByName('strap'));
  expect(names(entities.restoreEntity(entities.snapshotEntity(pack)).list)).toEqual(['back', 'gem', 'strap', 'flap']);
});

test("a family's components of one class tick in their old order, and the scene's order of classes stays", async () => {
  const { entities, Knight, sprite, step } = await startCastle();
  const ticks = [];
  const [Burn, Heal] = ['Burn', 'Heal'].map(
    (name) =>
      class extends Component.define(name) {
        update() {
          ticks.push(`${name} ${this.entity.name}`);
        }
      },
  );
  entities.registry.add(Burn);
  const rock = sprite('rock');
  rock.addComponent(Burn);
  rock.addComponent(Heal);
  const knight = entities.spawn(Knight);
  for (const one of [entities.getChildren(knight)[0], knight]) one.addComponent(Burn);
  const data = entities.snapshotEntity(knight);
  knight.destroy();
  entities.restoreEntity(data);
  step();
  expect(ticks).toEqual(['Burn rock', 'Burn sword', 'Burn knight', 'Heal rock']);
});
