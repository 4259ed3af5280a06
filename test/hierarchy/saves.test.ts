import { Component, prefab, StateMachine, timer } from '../../src';
import { Health, isDrawn, names, placeOf, startCastle, Weapon, withBody } from '../support/family';
import { isInWorld } from '../support/game';
import { boom, refusal, warnings } from '../support/reports';

const treeOf = (entities) => Array.from(entities, (one) => `${one.name}<${entities.getParent(one)?.name ?? ''}`).sort();
const KNIGHT = ['bar<knight', 'gem<sword', 'knight<', 'sword<knight'];

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  test('children come back once, with their links and state, in this run and the next', async () => {
    const { scene, entities, Knight, register, restart, step, log } = await startCastle({ physics });
    const knight = entities.spawn(Knight, 100, 50).setFlipX(true).setDepth(3);
    const [sword] = entities.getChildren(knight);
    sword.setOrigin(0.25, 0.5).getComponent(Weapon).wear = 3;
    sword.body.setOffset?.(2, 0);
    Object.assign(entities.getLink(sword), { x: 20, angle: 45 });
    step();
    const text = JSON.stringify(entities.snapshot());
    expect([sword.originX, sword.depth]).toEqual([0.75, 3]);

    for (const isNewRun of [false, true]) {
      if (isNewRun) [restart, register].forEach((call) => call());
      log.length = 0;
      entities.restore(text);
      expect([treeOf(entities), JSON.stringify(entities.snapshot())]).toEqual([KNIGHT, text]);
      expect(log).toContain('bind gem of sword');
      const loaded = entities.find(Health).entity;
      const [blade, bar] = entities.getChildren(loaded);
      expect([blade.originX, placeOf(blade), placeOf(bar), bar.depth]).toEqual([0.75, [80, 50], [100, 26], 3]);
      loaded.setFlipX(false).setDepth(0);
      step();
      expect([
        blade.originX,
        blade.depth,
        blade.body.offset?.x ?? 2,
        placeOf(blade),
        blade.getComponent(Weapon).wear,
      ]).toEqual([0.25, 0, 2, [120, 50], 3]);
      expect(scene.children.list.filter((one) => one.visible).length).toBe(4);
    }
  });

  test('sleep is saved with the waking values, and a load wakes what was awake', async () => {
    const { scene, entities, Knight, sprite, step } = await startCastle({ physics });
    const hero = withBody(scene, sprite('hero', 300));
    entities.attach(sprite('glow', 0, 0, { save: false }), hero);
    const knight = entities.spawn(Knight, 100, 50);
    const awake = entities.snapshot();
    entities.sleep([knight, hero]);
    const asleep = entities.snapshot();
    expect(asleep.entities).toEqual(awake.entities.map((one) => ({ ...one, asleep: true })));
    const state = () =>
      new Set(
        Array.from(entities, (one) =>
          [entities.isAsleep(one), isDrawn(one), one.body ? isInWorld(scene, one.body) : isDrawn(one)].join(),
        ),
      );
    for (const save of [asleep, awake, asleep]) {
      entities.restore(save);
      step();
      expect(state()).toEqual(new Set([save === asleep ? 'true,false,false' : 'false,true,true']));
    }
    entities.wake(entities);
    expect(state()).toEqual(new Set(['false,true,true']));
  });

  test('a load that fails gives back the same children, links and sleep', async () => {
    const { scene, entities, Knight, sprite, step } = await startCastle({ physics });
    let isArmed = false;
    class Mine extends Component.define('Mine') {
      onBind() {
        if (!isArmed) return;
        isArmed = false;
        boom();
      }
    }
    entities.registry.add(Mine);
    const [hero, pot] = [sprite('hero'), sprite('pot')];
    entities.attach(pot, hero);
    const knight = entities.spawn(Knight, 100, 50, [Mine]);
    const save = entities.snapshot();
    const link = entities.attach(pot, knight, { y: -9 });
    entities.attach(sprite('moth', 0, 0, { save: false }), knight, { owned: false });
    entities.sleep(knight);
    step();
    const look = () =>
      Array.from(entities, (one) => [
        one.name,
        entities.getId(one),
        names(entities.getChildren(one)),
        entities.isAsleep(one),
        isDrawn(one),
        one.body && isInWorld(scene, one.body),
      ]);
    const [was, objects] = [look(), [...entities]];
    isArmed = true;
    refusal(() => entities.restore(save), 'hook-failed', 'boom');
    expect([look(), objects.every((one) => entities.has(one)), entities.getLink(pot) === link]).toEqual([
      was,
      true,
      true,
    ]);

    entities.restore(save);
    expect(treeOf(entities)).toEqual([...KNIGHT, 'hero<', 'moth<', 'pot<hero'].sort());
  });
});

test('a load leaves out a child that had ended or was detached, and adds one that the prefab has gained', async () => {
  const { entities, Knight, Gem, register, restart } = await startCastle();
  const [sword, bar] = entities.getChildren(entities.spawn(Knight));
  bar.destroy();
  entities.detach(sword);
  const save = entities.snapshot();
  restart();
  register();
  entities.restore(save);
  expect(treeOf(entities)).toEqual(['gem<sword', 'knight<', 'sword<']);

  restart();
  entities.prefabs.add(Knight.variant('knight', { children: { crest: Gem.at(0, -9) } }));
  entities.restore(save);
  expect(treeOf(entities)).toEqual(['crest<knight', 'gem<sword', 'knight<', 'sword<']);
});

test('a format 1 save gets the children that its prefab has now', async () => {
  const { entities } = await startCastle();
  entities.restore({ format: 1, entities: [{ prefab: 'knight', object: { name: 'knight', x: 7 }, components: [] }] });
  expect([treeOf(entities), entities.find(Weapon).entity.x]).toEqual([KNIGHT, 25]);
});

test('an owned child is saved only with its parent, and another one without it', async () => {
  const { entities, Gem, sprite } = await startCastle();
  const ghost = sprite('ghost', 0, 0, { save: false });
  const [owned, free] = [entities.spawn(Gem).setName('owned'), entities.spawn(Gem).setName('free')];
  entities.attach(owned, ghost);
  entities.attach(free, ghost, { owned: false });
  const save = entities.snapshot();
  expect(save.entities.map(({ object, link }) => [object.name, link])).toEqual([['free', undefined]]);
  entities.restore(save);
  expect([treeOf(entities), entities.has(owned)]).toEqual([['free<', 'ghost<', 'owned<ghost'], true]);
});

test('a child whose state is lost because its owner has no name gives a warning', async () => {
  const { entities, Sword, sprite } = await startCastle();
  entities.attach(entities.spawn(Sword), sprite(''));
  entities.snapshot();
  expect(warnings.splice(0)).toEqual([expect.stringMatching(/state of Weapon.*its owner.*Give the owner a name/)]);
});

test.each(['onBind', 'start'])(
  'a restore in place keeps unsaved children, and doubles none that %s makes',
  async (hook) => {
    const { entities, Bar, sprite, step } = await startCastle();
    class Maker extends Component.define('Maker') {
      [hook]() {
        entities.attach(entities.spawn(Bar).setName('always'), this.entity);
        entities.attach(this.scope.spawn(Bar).setName('scoped'), this.entity);
        if (!this.restored) entities.attach(sprite('once', 0, 0, { save: false }), this.entity);
      }
    }
    entities.registry.add(Maker);
    const hero = entities.add(sprite('hero'), [Maker]);
    entities.attach(sprite('halo', 0, 0, { save: false }), hero);
    for (let load = 0; load < 3; load++) {
      step();
      expect(names(entities.getChildren(hero)).sort()).toEqual(['always', 'halo', 'once', 'scoped']);
      expect(entities.size).toBe(5);
      entities.restore(entities.snapshot());
    }
  },
);

test('a child that onBind attaches keeps its saved link, as the object that the hook holds', async () => {
  const { entities, Gem, sprite } = await startCastle();
  const hero = sprite('hero');
  class Pet extends Component.define('Pet') {
    onBind() {
      this.link = entities.attach(this.entity, hero, { x: 1 });
    }
  }
  entities.registry.add(Pet);
  entities.spawn(Gem, 0, 0, [Pet]).getComponent(Pet).link.x = 9;
  entities.restore(entities.snapshot());
  const { link, entity } = entities.find(Pet);
  expect([link.x, link === entities.getLink(entity)]).toEqual([9, true]);
});

test('children in a Container come back in it', async () => {
  const { entities, Gem, Bar, step } = await startCastle();
  const Cart = prefab('cart', {
    create: (scene) => scene.add.container(),
    children: { bar: Bar.at(0, -5), load: Gem.at(3, 0) },
  });
  entities.prefabs.add(Cart);
  const data = entities.snapshotEntity(entities.spawn(Cart, 50, 50));
  entities.restore(entities.snapshot());
  const carts = [[...entities][0], entities.restoreEntity(data, { x: 200 })];
  step();
  for (const cart of carts)
    expect(cart.list.map((one) => [one.name, ...placeOf(one)]).sort()).toEqual([
      ['bar', 0, -5],
      ['load', 3, 0],
    ]);
  expect([names(carts[0].list), names(entities.getChildren(carts[1])), entities.size]).toEqual([
    ['bar', 'load'],
    ['bar', 'load'],
    6,
  ]);
});

test('a sleeping machine goes on from where it was saved, once it wakes', async () => {
  const { entities, Gem, step } = await startCastle();
  class Mind extends StateMachine.define('Mind', { states: ['calm', 'cross'], state: { fuse: timer(500) } }) {
    calm(scope) {
      this.fuse.start();
      scope.after(100, () => this.go('cross'));
    }
    cross() {}
  }
  entities.registry.add(Mind);
  const gem = entities.spawn(Gem, 0, 0, [Mind]);
  step(4, 20);
  entities.sleep(gem);
  const { remaining } = gem.getComponent(Mind).fuse;
  entities.restore(entities.snapshot());
  step(20, 20);
  const mind = entities.find(Mind);
  expect([mind.current, mind.fuse.remaining]).toEqual(['calm', remaining]);
  entities.wake(mind.entity);
  step(3, 20);
  expect(mind.current).toBe('cross');
});

test('a repeating tween of a link with no start gives the warning of drift', async () => {
  const { entities, Knight } = await startCastle();
  const weapon = entities.findInChildren(entities.spawn(Knight), Weapon);
  weapon.scope.tween({ targets: entities.getLink(weapon.entity), y: 5, yoyo: true, repeat: -1 });
  entities.snapshot();
  expect(warnings.splice(0)).toEqual([expect.stringContaining('would drift')]);
});

test.each([
  [(save) => (save.entities[0].link = { parent: 2 }), 'cycle', 'entity 1 (knight)'],
  [(save) => (save.entities[1].link.parent = 7), 'invalid-file', 'entity 2 (sword) / link'],
  [(save) => (save.entities[1].link.follow = 'al'), 'invalid-argument', 'link', '"all"'],
  [
    (save) =>
      (save.entities = Array.from({ length: 5000 }, (_, i) => ({
        ...save.entities[2],
        link: i ? { parent: i - 1 } : undefined,
      }))),
    'limit-exceeded',
    '100',
  ],
])('damaged links are refused before anything is made (%#)', async (damage, ...error) => {
  const { entities, Knight, log } = await startCastle();
  entities.spawn(Knight);
  const save = entities.snapshot();
  damage(save);
  log.length = 0;
  refusal(() => entities.restore(save), ...error);
  expect([log, treeOf(entities)]).toEqual([[], KNIGHT]);
});
