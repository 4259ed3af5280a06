import * as Phaser from 'phaser';
import { Component, prefab } from '../../src';
import { describeObject, differences } from '../support/describe';
import { names, placeOf, startCastle, Weapon } from '../support/family';
import { survivesMutation } from '../support/mutation';
import { boom, refusal } from '../support/reports';

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  test('children spawn with their parent, named, in place and with a parent in onBind', async () => {
    const { entities, Knight, log, step } = await startCastle({ physics });
    const seen = [];
    class Lord extends Component.define('Lord') {
      start() {
        seen.push(entities.findInChildren(this.entity, Weapon).entity.name);
      }
    }
    entities.query(Lord).onAdd((one) => seen.push(names(entities.getChildren(one))));
    entities.spawn(Knight, 100, 50, [Lord]);
    expect(log).toEqual(['bind knight of undefined', 'bind sword of knight', 'bind gem of sword']);
    expect(Array.from(entities, placeOf)).toEqual([
      [100, 50],
      [118, 50],
      [122, 50],
      [100, 26],
    ]);
    step();
    expect(seen).toEqual([['sword', 'bar'], 'sword']);
  });

  test('pools work at any depth, and the next life is as a new one', async () => {
    const { entities, Knight, step } = await startCastle({ physics });
    const look = () =>
      [...entities].slice(1, 3).map((one) => describeObject(one, physics === 'matter' ? ['body'] : []));
    const knight = entities.spawn(Knight, 100, 50);
    const [first, was] = [[...entities], look()];
    knight.setFlipX(true).setAngle(40).setDepth(3).setScale(2).setVisible(false);
    entities.getLink(first[1]).x = 99;
    step();
    entities.sleep(knight);
    step();
    entities.remove(knight);
    step();
    entities.spawn(Knight, 100, 50);
    expect(Array.from(entities, (one, i) => one === first[i])).toEqual([true, true, true, false]);
    expect([differences(look(), was), entities.isAsleep(first[1]), entities.getLink(first[1]).x]).toEqual([
      [],
      false,
      18,
    ]);
  });

  test.each([
    ['create', { create: boom }, 'spawn-failed'],
    [
      'onBind',
      {
        components: [
          class extends Component.define('Bad') {
            onBind = boom;
          },
        ],
      },
      'hook-failed',
    ],
  ])("a child's %s that throws leaves nothing, and no listener hears", async (_, spec, code) => {
    const { scene, entities, Knight, Sword, Gem } = await startCastle({ physics });
    const Cursed = Sword.variant('cursed', { children: { rune: Gem.variant('rune', spec).at(0, 0) } });
    const heard = [];
    entities.query().onAdd((one) => heard.push(one));
    entities.query().onRemove((one) => heard.push(one));
    const Doomed = Knight.variant('doomed', { children: { spare: Cursed.at(0, 0) } });
    refusal(() => entities.spawn(Doomed), code, 'doomed / spare / rune', 'boom');
    expect([entities.size, scene.children.length, heard]).toEqual([0, 0, []]);
  });
});

test('a variant merges children by key, and null drops one', async () => {
  const { entities, Knight, Gem } = await startCastle();
  const Mage = Knight.variant('mage', { children: { sword: null, bar: Gem.at(1, 2), orb: Gem } });
  const children = entities.getChildren(entities.spawn(Mage));
  expect(children.map((one) => [one.name, entities.getPrefab(one), one.y])).toEqual([
    ['bar', 'gem', 2],
    ['orb', 'gem', 0],
  ]);
  refusal(() => Knight.variant('x', { children: { swrod: null } }), 'unknown-key', 'sword');
  refusal(() => Knight.variant('x', { children: { a: 'gem' } }), 'invalid-argument', '"a" needs a prefab');
  refusal(() => Gem.at(1), 'invalid-argument', 'x and y');
});

test('scope.spawn makes a prefab with children that no save holds', async () => {
  const { entities, Knight } = await startCastle();
  entities.scope.spawn(Knight);
  expect([entities.size, entities.snapshot().entities]).toEqual([4, []]);
});

test('prefabs that nest too deep, or multiply without bound, are refused when they are declared', () => {
  const nest = (times, children) => {
    let inner = prefab('leaf', { create: () => ({}) });
    for (let i = 0; i < times; i++) inner = prefab(`p${i}`, { create: () => ({}), children: children(inner) });
  };
  nest(100, (inner) => ({ inner }));
  refusal(() => nest(101, (inner) => ({ inner })), 'limit-exceeded', '100');
  refusal(() => nest(60, (inner) => ({ a: inner, b: inner })), 'limit-exceeded', '1,000,000');
});

describe('in JSON', () => {
  const FILE = {
    guard: {
      object: { type: 'sprite', key: 'box' },
      children: { pike: { prefab: 'pike', x: 18, follow: 'all', angle: 45 }, lamp: { prefab: 'pike', owned: false } },
    },
    captain: { extends: 'guard', children: { lamp: null, pike: { x: '20' }, squire: 'knight' } },
    pike: { object: { type: 'image', key: 'other' }, update: true },
  };

  test('children may name any prefab, and a variant may change, drop and add them', async () => {
    const { entities } = await startCastle();
    entities.prefabs.addJSON(FILE);
    entities.prefabs.addJSON(JSON.stringify(FILE));
    const children = entities.getChildren(entities.spawn('captain', 100, 0));
    expect(children.map(({ name, x, angle }) => [name, x, Math.round(angle)])).toEqual([
      ['pike', 120, 45],
      ['squire', 100, 0],
    ]);
  });

  const chain = (length) =>
    Object.fromEntries(
      Array.from({ length }, (_, i) => [`p${i}`, i + 1 < length ? { children: { c: `p${i + 1}` } } : {}]),
    );
  test.each([
    [{ a: { children: { x: 'b' } }, b: { children: { y: 'a' } } }, 'cycle', 'a / children / x', 'a → b → a'],
    [{ a: { children: { x: 'b' } }, b: { extends: 'a' } }, 'cycle', 'a → b → a'],
    [{ a: { children: { x: { prefab: 'knigt' } } } }, 'unknown-prefab', 'a / children / x', 'knight'],
    [{ a: { children: { x: { prefab: 'knight', folow: 'all' } } } }, 'unknown-key', 'follow'],
    [{ a: { children: { x: { prefab: 'knight', x: 'far' } } } }, 'wrong-type', 'a / children / x', '"x"'],
    [{ a: { children: ['knight'] } }, 'wrong-type', 'a / children'],
    [chain(20_000), 'limit-exceeded', '100 deep'],
  ])('a bad file is refused whole, with its path (%#)', async (file, ...error) => {
    const { entities } = await startCastle();
    refusal(() => entities.prefabs.addJSON(file), ...error);
    expect(entities.prefabs.names()).toEqual(['knight']);
  });

  test('a mutated file loads or gives an EntitiesError', async () => {
    const { entities } = await startCastle();
    survivesMutation(FILE, (text) => {
      for (const key of entities.prefabs.names()) if (key !== 'knight') entities.prefabs.remove(key);
      entities.prefabs.addJSON(text);
    });
  });
});

test('update: true calls a Sprite’s own update, from a prefab or from add, also after a load', async () => {
  const { entities, step } = await startCastle();
  class Bat extends Phaser.GameObjects.Sprite {
    updates = 0;
    update() {
      this.updates++;
    }
  }
  const Still = prefab('still', { create: (scene) => scene.add.existing(new Bat(scene, 0, 0, 'box')), pool: 2 });
  const Flying = Still.variant('flying', { update: true });
  entities.prefabs.add(Still, Flying);
  entities.spawn(Still);
  entities.spawn(Flying);
  entities.add(entities.spawn(Still), [], { update: true });
  entities.add(entities.spawn(Flying), [], { update: false });
  const count = () => {
    for (const bat of entities) bat.updates = 0;
    step(2);
    return Array.from(entities, ({ updates }) => updates);
  };
  expect(count()).toEqual([0, 2, 2, 0]);
  for (let load = 0; load < 2; load++) {
    entities.restore(entities.snapshot());
    expect(count()).toEqual([0, 2, 2, 0]);
  }
});
