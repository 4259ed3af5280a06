// Plays the same random world under rules and under Phaser's own colliders. `SEEDS=500 npm test` plays more of them.
import * as Phaser from 'phaser';
import { Component } from '../../src';
import { destroyGames, startGame } from '../support/game';

const SEEDS = Number(process.env.SEEDS ?? 10);
const STEPS = 50;
const ALL = 2 ** 31 - 1;
const [STATIC, TILES] = [3, 4];
const Teams = [0, 1, 2, 3].map((team) => Component.define(`Team${team}`));
const randomOf = (...seed) => new Phaser.Math.RandomDataGenerator([seed.join()]);

/**
 * Where a body touches several at once, its path depends on their order. Phaser's is that of its groups with the tree
 * off, and that of the world while the tree has one leaf. In a larger tree it is arbitrary, so those worlds push bodies
 * only against static ones and tiles.
 */
const KINDS = {
  'a few bodies': { useTree: true, sizes: [2, 4, 8, 30], width: 160 },
  'a few bodies, with the tree off': { useTree: false, sizes: [5, 12, 25, 40], width: 240 },
  'many bodies': { useTree: true, sizes: [30, 70, 140, 200], width: 640, isUnordered: true },
  'many bodies, with the tree off': { useTree: false, sizes: [30, 70, 140, 200], width: 640 },
};

function makeObject(random, group, { width, isUnordered }, isStatic) {
  const object = group.create(random.realInRange(0, width), random.realInRange(0, width), 'box', 0);
  const isHuge = random.frac() < 0.02 && !isUnordered;
  const size = () => (isHuge ? random.between(width / 4, width / 2) : random.between(3, 26));
  object.setDisplaySize(size(), size()).refreshBody();
  if (random.frac() < 0.3) object.setCircle(8);
  if (object.setCollisionCategory && random.frac() < 0.4)
    object.setCollisionCategory(random.pick([1, 2, 4])).setCollidesWith(random.pick([[1], [1, 2], [2, 4], [1, 2, 4]]));
  if (isStatic) return object;
  object.setVelocity(random.between(-200, 200), random.between(-200, 200)).setCollideWorldBounds(true);
  object.setBounce(random.pick([0, 0.5, 1])).setMass(random.pick([1, 1, 3]));
  return object.setImmovable(random.frac() < 0.1).setPushable(random.frac() < 0.9);
}

function makeLayer(scene, random, width) {
  const cells = (make) => Array.from({ length: width / 16 }, make);
  const data = cells(() => cells(() => (random.frac() < 0.08 ? 1 : -1)));
  const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  return map.createLayer(0, map.addTilesetImage('box'), 0, 0).setCollision(1);
}

/** Each pair of sides has at most one rule, and the smaller side comes first. */
function drawRules(random, { useTree, isUnordered }) {
  const pairs = [0, 1, 2].flatMap((a) =>
    [0, 1, 2, 3, 4].filter((b) => b > a || (b === a && !useTree)).map((b) => [a, b]),
  );
  const rules = random
    .shuffle(pairs)
    .slice(0, 7)
    .map(([a, b]) => ({
      a,
      b,
      separates: random.frac() < 0.6 && (!isUnordered || b >= STATIC),
      hasFilter: random.frac() < 0.3,
      isReversed: random.frac() < 0.5,
      staysPhasers: random.frac() < 0.2,
    }));
  return isUnordered ? rules.sort((one, other) => one.separates - other.separates) : rules;
}

async function play(kind, seed, contender) {
  const { useTree, sizes, width, isUnordered } = kind;
  const random = randomOf(seed);
  const arcade = { useTree, width, height: width, gravity: { x: 0, y: random.pick([0, 300]) } };
  const { scene, entities, step } = await startGame({ engines: { arcade } });
  const { physics } = scene;
  const byGroup = seed % 2 === 1;
  // These keep the box of Phaser's one leaf around whatever a callback moves.
  for (const far of [-1e4, 1e4]) physics.add.image(far, far, 'box', 0).body.setAllowGravity(false);
  const groups = sizes.map((_, team) => (team === STATIC ? physics.add.staticGroup() : physics.add.group()));
  const teams = groups.map((group, team) => {
    const mask = byGroup ? random.pick([ALL, ALL, 3, 5]) : ALL;
    Object.assign(group, { collisionCategory: byGroup ? random.pick([ALL, 1, 3]) : ALL, collisionMask: mask });
    return Array.from({ length: sizes[team] }, (_, i) =>
      makeObject(random, group, kind, team === STATIC).setName(`${team}.${i}`),
    );
  });
  if (contender === 'rules') teams.forEach((team, k) => team.forEach((object) => entities.add(object, [Teams[k]])));
  const layer = makeLayer(scene, random, width);

  let frame = 0;
  let contacts = [];
  const doomed = [];
  // So few are removed that the smaller side stays the smaller.
  const removalsLeft = sizes.map((size) => Math.floor(size / 4));
  const meddle = (rule, one, other) => {
    const dice = randomOf(seed, frame, one.name, other.name);
    const roll = dice.frac();
    const bystanders = teams.filter((_, team) => team < STATIC && team !== rule.a && team !== rule.b).flat();
    const target = dice.pick([one, other, dice.pick(bystanders)]);
    if (roll > 0.12 || !target.body?.enable) return;
    if (roll > 0.08) return void target.body.reset(dice.between(0, width), dice.between(0, width));
    if (roll > 0.04) return void (target.body.x += dice.between(-9, 9));
    if (removalsLeft[target.name[0]]-- <= 0) return;
    if (roll > 0.03 && useTree && target.body.moves) return void physics.world.remove(target.body);
    // Phaser's loop over a group skips a member after one that is destroyed, so the destroying waits.
    target.disableBody(true, true);
    if (roll < 0.02) doomed.push(target);
  };

  drawRules(random, kind).forEach((rule, index) => {
    const { a, b, separates, hasFilter } = rule;
    const nameOf = (side) => (b === TILES && !side.name ? `tile ${side.x},${side.y}` : side.name);
    const filter = (one, other) => (nameOf(one) + nameOf(other)).length % 3 !== frame % 3;
    const report = (one, other) => {
      const prefix = `${index} ${one.name} `;
      // A rule reports a layer once a step, with the first tile.
      if (b === TILES && contacts.some((line) => line.startsWith(prefix))) return;
      contacts.push(prefix + nameOf(other));
      if (b !== TILES && !isUnordered) meddle(rule, one, other);
    };
    if (contender === 'Phaser' || rule.staysPhasers) {
      const process = (one, other) => other.index !== -1 && (!hasFilter || filter(one, other));
      const second = b === TILES ? layer : a === b ? undefined : groups[b];
      return void physics.add[separates ? 'collider' : 'overlap'](groups[a], second, report, process);
    }
    const sides = [a, b].map((k) => (k === TILES ? layer : byGroup && a !== b ? groups[k] : entities.query(Teams[k])));
    const isReversed = rule.isReversed && !byGroup && a !== b;
    const inOrder = (fn) => (isReversed ? (one, other) => fn(other, one) : fn);
    const handler = inOrder(report);
    const handlers = { enter: handler, stay: handler, filter: hasFilter ? inOrder(filter) : undefined };
    entities[separates ? 'collide' : 'overlap'](...(isReversed ? sides.reverse() : sides), handlers);
  });

  const frames = [];
  for (; frame < STEPS; frame++) {
    contacts = [];
    step();
    for (const object of doomed.splice(0)) object.destroy();
    const places = teams.flat().map(({ name, x, y, scene }) => `${name} ${scene ? [x, y] : 'gone'}`);
    frames.push({ frame, contacts: isUnordered ? contacts.sort() : contacts, places });
  }
  destroyGames();
  return frames;
}

test.each(Object.keys(KINDS))("in worlds of %s, rules find Phaser's contacts and give its paths", async (name) => {
  let contactCount = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const expected = await play(KINDS[name], seed, 'Phaser');
    const frames = await play(KINDS[name], seed, 'rules');
    frames.forEach((frame, i) => expect({ seed, ...frame }).toEqual({ seed, ...expected[i] }));
    for (const { contacts } of frames) contactCount += contacts.length;
  }
  expect(contactCount).toBeGreaterThan(50 * SEEDS);
});
