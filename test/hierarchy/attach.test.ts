import { Component, signal } from '../../src';
import { names, placeOf, round, startCastle, Weapon } from '../support/family';
import { boom, refusal, takeReport } from '../support/reports';

test('attach returns the link, and the family can be looked up', async () => {
  const { entities, sprite } = await startCastle();
  const [hero, pot, lid, hat] = ['hero', 'pot', 'lid', 'hat'].map((name) => sprite(name, 100, 50));
  const link = entities.attach(pot, hero, { y: -16 });
  entities.attach(hat, hero);
  entities.attach(lid, pot);
  expect([link, placeOf(pot)]).toEqual([{ x: 0, y: -16, angle: 0, scale: 1 }, [100, 34]]);
  expect(entities.getLink(pot)).toBe(link);
  expect([entities.getParent(pot).name, names(entities.getChildren(hero))]).toEqual(['hero', ['pot', 'hat']]);

  const [deep] = [lid, hero].map((one) => one.addComponent(Weapon));
  expect(entities.findInChildren(hero, Weapon)).toBe(deep);
  const near = hat.addComponent(Weapon);
  expect(entities.findInChildren(hero, 'Weapon')).toBe(near);
  expect(entities.findInChildren(hat, Weapon)).toBeUndefined();

  expect([entities.detach(pot), entities.detach(pot), entities.detach(null)]).toEqual([true, false, false]);
  expect([entities.getParent(pot), entities.getLink(pot), entities.getChildren({})]).toEqual([
    undefined,
    undefined,
    [],
  ]);
});

test.each(['position', 'all'])('without x and y, a child that follows %s stays as it is', async (follow) => {
  const { entities, sprite, step } = await startCastle();
  const hero = sprite('hero', 100, 50).setAngle(30).setScale(2).setFlipX(true);
  const pot = sprite('pot', 130, 20).setAngle(75).setScale(3);
  entities.attach(pot, hero, { follow });
  step();
  expect(round(pot.x, pot.y, pot.angle, pot.scaleX)).toEqual([130, 20, 75, 3]);
  hero.x += 5;
  step();
  expect(placeOf(pot)).toEqual([135, 20]);
});

test('a second attach changes only what it names, or moves the child to another parent', async () => {
  const { entities, sprite, step } = await startCastle();
  const [a, b, pot] = [sprite('a'), sprite('b', 100), sprite('pot')];
  const link = entities.attach(pot, a, { x: 5, y: 6, angle: 10, follow: 'all' });
  expect(entities.attach(pot, a, { owned: false, y: undefined })).toBe(link);
  step();
  expect([link, round(pot.angle)]).toEqual([{ x: 5, y: 6, angle: 10, scale: 1 }, [10]]);
  entities.attach(pot, b, { x: 1 });
  expect([entities.getChildren(a), placeOf(pot)]).toEqual([[], [101, 0]]);
});

test('bad calls are refused, and change nothing', async () => {
  const { game, scene, entities, sprite } = await startCastle();
  const [a, b, c] = ['a', 'b', 'c'].map((name) => sprite(name));
  entities.attach(b, a);
  entities.attach(c, b);
  refusal(() => entities.attach(a, c), 'cycle', '"a"', '"b"', '"c"');
  refusal(() => entities.attach(a, a), 'cycle');
  refusal(() => entities.attach(c, a, { folow: 'all' }), 'unknown-key', 'follow');
  refusal(() => entities.attach(c, a, { follow: 'postion' }), 'invalid-argument', 'position');
  refusal(() => entities.attach(c, a, { x: NaN }), 'invalid-argument', 'number for x');
  refusal(() => entities.attach(scene.add.image(0, 0, 'box'), a), 'invalid-argument', 'as the child');
  refusal(() => entities.attach(c, undefined), 'invalid-argument', 'as the parent');
  const other = game.scene.add('other', {}, true);
  refusal(() => entities.attach(c, other.entities.add({})), 'foreign-entity');
  const dead = sprite('dead');
  dead.destroy();
  refusal(() => entities.attach(c, dead), 'destroyed-target', 'has ended');
  const bag = entities.add(scene.add.container(0, 0, [a]));
  refusal(() => entities.attach(bag, a), 'cycle', 'inside it');
  expect([a, b, c, bag].map((one) => entities.getParent(one)?.name)).toEqual([undefined, 'a', 'b', undefined]);
});

test('children nest 100 deep, and no deeper', async () => {
  const { entities, step } = await startCastle();
  const line = Array.from({ length: 102 }, () => entities.add({ x: 0, y: 0 }));
  for (let i = 100; i > 0; i--) entities.attach(line[i], line[i - 1], { x: 1 });
  refusal(() => entities.attach(line[101], line[100]), 'limit-exceeded', '100');
  refusal(() => entities.attach(line[0], line[101]), 'limit-exceeded', '100');
  line[0].x = 50;
  step();
  expect(line[100].x).toBe(150);
  entities.remove(line[0]);
  expect(entities.size).toBe(1);
});

describe.each(['arcade', 'matter'])('the end of a parent, on %s', (physics) => {
  test.each([
    ['remove', (entities, knight) => entities.remove(knight)],
    ['destroy', (_, knight) => knight.destroy()],
    ['clear', (entities) => entities.clear()],
    ['a restart', (_, __, restart) => restart()],
  ])('%s ends owned children first, while their parent is whole', async (_, end) => {
    const { entities, Knight, log, restart } = await startCastle({ physics });
    const knight = entities.spawn(Knight);
    log.length = 0;
    end(entities, knight, restart);
    expect(log).toEqual(['unbind gem of sword', 'unbind sword of knight', 'unbind knight of undefined']);
    expect(entities.size).toBe(0);
  });

  test('a child that is not owned stays where it is, as do all under destroy: false', async () => {
    const { entities, Knight, sprite, step } = await startCastle({ physics });
    const [first, second] = [entities.spawn(Knight, 50, 50), entities.spawn(Knight, 200, 50)];
    const pot = sprite('pot');
    entities.attach(pot, first.setDepth(4).setVisible(false), { y: -16, owned: false });
    entities.remove(first);
    entities.remove(second, { destroy: false });
    second.x = 300;
    step();
    expect([placeOf(pot), pot.depth, pot.renderFlags]).toEqual([[50, 34], 0, 15]);
    expect(Array.from(entities, (one) => [one.name, one.x, entities.getParent(one)?.name])).toEqual([
      ['sword', 218, undefined],
      ['gem', 222, 'sword'],
      ['bar', 200, undefined],
      ['pot', 50, undefined],
    ]);
  });
});

test('the cascade finishes whatever listeners do', async () => {
  const { entities, sprite } = await startCastle();
  const [hero, a, b, c, late] = ['hero', 'a', 'b', 'c', 'late'].map((name) => sprite(name));
  const ended = [];
  for (const child of [a, b, c]) entities.attach(child, hero);
  entities.query().onRemove((one) => {
    ended.push(one.name);
    if (one !== a) return;
    hero.destroy();
    b.destroy();
    refusal(() => entities.attach(late, hero), 'ending-entity');
    boom();
  });
  entities.remove(hero);
  takeReport('callback-failed', 'boom');
  expect([ended, names(entities)]).toEqual([['c', 'b', 'a', 'hero'], ['late']]);
});

test('a child that removes its parent during its own emit still ends first', async () => {
  const { scene, entities, Knight, log } = await startCastle();
  const Hit = signal('Hit');
  const knight = entities.spawn(Knight);
  const [sword] = entities.getChildren(knight);
  entities.scope.on(Hit, () => knight.destroy());
  entities.scope.on(Hit, () => log.push(`heard ${entities.has(sword)}`));
  log.length = 0;
  Hit.emit(sword);
  expect(log).toEqual(['heard true', 'unbind gem of sword', 'unbind sword of knight', 'unbind knight of undefined']);
  expect([entities.size, knight.scene, scene.children.list.filter((one) => one.visible)]).toEqual([0, undefined, []]);
});

test('an add that fails takes the children that its hooks made', async () => {
  const { scene, entities, Gem } = await startCastle();
  class Smith extends Component.define('Smith') {
    onBind() {
      entities.attach(entities.spawn(Gem), this.entity);
      boom();
    }
  }
  refusal(() => entities.add(scene.add.image(0, 0, 'box'), [Smith]), 'hook-failed');
  expect(entities.size).toBe(0);
});
