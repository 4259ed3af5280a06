// Children and sleep as this release saves them. Once released, every later one must pass this with the files unchanged.
import { readFileSync } from 'node:fs';
import { Health, names, placeOf, startCastle, Weapon } from '../support/family';

const read = (name) => readFileSync(`${__dirname}/format-2-${name}.json`, 'utf8');

function expectKnight(entities, knight) {
  const { entity: sword, wear } = entities.findInChildren(knight, Weapon);
  const { hp, friend } = knight.getComponent(Health);
  expect([placeOf(knight), knight.flipX, hp, friend === sword, wear]).toEqual([[100, 50], true, 2, true, 4]);
  expect({ ...entities.getLink(sword) }).toEqual({ x: 18, y: 0, angle: 30, scale: 1 });
  // The sword sleeps, and has lost its gem.
  expect([entities.isAsleep(knight), entities.isAsleep(sword), entities.getChildren(sword)]).toEqual([false, true, []]);
}

test('a format 2 snapshot of an entity opens whole', async () => {
  const { entities } = await startCastle({ physics: 'arcade' });
  const knight = entities.restoreEntity(read('entity'));
  expectKnight(entities, knight);
  expect(names(entities)).toEqual(['knight', 'sword', 'bar']);
});

test('a format 2 save of a family opens whole', async () => {
  const { entities, step } = await startCastle({ physics: 'arcade' });
  entities.restore(read('family'));
  const knight = entities.find(Health).entity;
  expectKnight(entities, knight);

  const carried = entities.getChildren(knight).find(({ name }) => name === '');
  knight.x = 200;
  step();
  knight.destroy();
  expect([placeOf(carried), entities.size, entities.has(carried)]).toEqual([[200, 34], 1, true]);
});
