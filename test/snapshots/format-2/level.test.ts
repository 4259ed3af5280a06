// Players keep their saves. Every release must pass these tests with no file of this folder edited.
import { namesOf, placeOf } from './game';
import { Heavy, Keeper, Lever, Lock, Plate, Rust, startLevel } from './level';
import { readSave } from './saves';

async function load() {
  const game = await startLevel();
  game.entities.restore(readSave('level'));
  return { ...game, the: (name) => [...game.entities].find((one) => one.name === name) };
}

const CRATES = [100, 200, 300, 400, 500, 600, 700].map((x) => `crate ${x}`);

test('a named entity is restored in place, and one that the save lacks is removed', async () => {
  const { entities, gate, the } = await load();
  const { code, isOpen, onOpen } = gate.getComponent(Lock);
  expect([the('gate') === gate, placeOf(gate), code, isOpen, onOpen]).toEqual([true, [7, 8], 42, true, startLevel]);
  expect([gate.checkComponent(Rust), Object.keys(gate.data.getAll())]).toEqual([false, ['opener']]);
  expect([gate.getData('opener') === the('hero'), entities.has(the('cursor')), the('apple')]).toEqual([
    true,
    true,
    undefined,
  ]);
});

test('a named entity follows a spawned parent that does not own it', async () => {
  const { entities, gate, the, play } = await load();
  the('keeper').x += 100;
  play(10);
  the('keeper').destroy();
  expect([placeOf(gate), entities.has(gate)]).toEqual([[107, 8], true]);
});

test('a named entity that a hook makes gets its saved state', async () => {
  const { the } = await load();
  const { chest } = the('keeper').getComponent(Keeper);
  const { code, isOpen } = chest.getComponent(Lock);
  expect([chest === the('chest'), code, isOpen]).toEqual([true, 9, true]);
});

test('the next fixed step comes when it was due', async () => {
  const { the, play } = await load();
  const keeper = the('keeper').getComponent(Keeper);
  expect([60, 10].map((ms) => (play(ms), keeper.steps))).toEqual([3, 4]);
});

test('all is drawn in the old order, and in the old Layers', async () => {
  const { scene, sky, the } = await load();
  scene.children.depthSort();
  expect(namesOf(scene.children.list)).toEqual([
    ...['far door 2', 'staff', 'ground', 'cursor', 'water', 'far pad', 'near pad', 'mat', 'floor', 7],
    ...['hero', 'sword', 'pet', 'pack', 'keeper', 'gate', 'halo', 'chest', 'pot', 'bar', 'lever 3', 'lever 4', 'cloud'],
    ...[...CRATES, 'plate', 'imp', 'sky'],
  ]);
  expect([namesOf(sky.list), namesOf(the('cloud').list)]).toEqual([['door 1'], ['far door 1']]);
});

test('a contact has no second enter, and one exit when the two part', async () => {
  const { entities, contacts, the, play } = await load();
  play(50);
  const plate = the('plate');
  expect([contacts, plate.getComponent(Plate).weight, placeOf(plate)]).toEqual([[], 1, [104, 400]]);
  expect(CRATES.map((name) => placeOf(the(name)).join())).toEqual(CRATES.map((name) => `${name.slice(-3)},400`));
  entities.query(Heavy).each((crate) => crate.body.reset(crate.x, 200));
  play(50);
  expect(contacts).toEqual([
    'exit plate: crate 100, plate',
    'exit plate again: crate 100, plate',
    'exit query: crate 100, plate',
    'exit group: near pad, crate 200',
    'exit object: crate 300, mat',
    'exit body: crate 400, bare body',
    'exit holder: crate 500, holder',
    'exit layer: crate 600, tile 2,1',
    'exit collide: crate 700, floor',
  ]);
});

test('a crate still stands on the floor', async () => {
  const { body } = (await load()).the('crate 700');
  expect([body.gravity.y, body.blocked.down, body.touching.down, body.wasTouching.down]).toEqual([
    500,
    true,
    true,
    true,
  ]);
});

test('what came from a map has its references and paths', async () => {
  const { the } = await load();
  const [third, fourth] = ['lever 3', 'lever 4'].map((name) => the(name).getComponent(Lever));
  expect([third.door === the('door 1'), fourth.door]).toEqual([true, null]);
  for (const { rail } of [third, fourth])
    expect(rail.map(placeOf)).toEqual([
      [1, 2],
      [31, 42],
    ]);
  expect(['door 1', 'far door 1', 'far door 2'].map((name) => placeOf(the(name)))).toEqual([
    [10, 5],
    [650, 37],
    [660, 37],
  ]);
});

test('objects of a map that are spawned after the load refer to those from before it', async () => {
  const { entities } = await load();
  const doorsAt = (offset) =>
    entities
      .spawnTiledObjects('cave', { layers: 'levers', offset })
      .entities.map((lever) => lever.getComponent(Lever).door?.name ?? null);
  expect(doorsAt({ x: 640, y: 32 })).toEqual(['far door 1', 'far door 2']);
  // No room was placed here, so the latest copy counts.
  expect(doorsAt({ x: 9, y: 9 })).toEqual(['far door 1', 'far door 2']);
  // The second door of this room had ended. The warning that says so may change its words.
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  expect(doorsAt({ x: 0, y: 0 })).toEqual(['door 1', null]);
  warn.mockRestore();
});
