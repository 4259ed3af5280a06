import { Component, randomInts, scaled, startScene, sum, times } from '../support.js';

function groupOf(scene, team) {
  if (team.isTilemap) return team;
  const group = team[0].body.moves ? scene.physics.add.group() : scene.physics.add.staticGroup();
  // A group would give its members' bodies its own settings.
  group.defaults = {};
  return group.addMultiple(team);
}

/**
 * Each contender takes the scene and the teams, which are lists of images or a layer, and returns `connect(kind, a, b, count)`.
 * That makes a rule or a collider between two teams, given by their indexes.
 */
function phaserGroups(scene, teams) {
  const groups = teams.map((team) => groupOf(scene, team));
  return (kind, a, b, count) => scene.physics.add[kind === 'collide' ? 'collider' : kind](groups[a], groups[b], count);
}

function rulesOnGroups(scene, teams) {
  const groups = teams.map((team) => groupOf(scene, team));
  return (kind, a, b, count) => scene.entities[kind](groups[a], groups[b], { enter: count, stay: count });
}

function rules({ entities }, teams) {
  const classes = teams.map((team, k) => {
    if (team.isTilemap) return team;
    const Team = Component.define(`Team${k}`);
    for (const image of team) entities.add(image, [Team]);
    return Team;
  });
  return (kind, a, b, count) => entities[kind](classes[a], classes[b], { enter: count, stay: count });
}

/** Images of many sizes that bounce about a square world. */
function movers(scene, random, count, sizeOf = () => 8 + random(17)) {
  const { width } = scene.physics.world.bounds;
  return times(count, (i) => {
    const size = sizeOf(i);
    const place = () => size / 2 + random(width - size);
    return scene.physics.add
      .image(place(), place(), 'box')
      .setDisplaySize(size, size)
      .setVelocity(random(400) - 200, random(400) - 200)
      .setBounce(1)
      .setCollideWorldBounds(true);
  });
}

/** Each gives the world's width, makes the teams, and lists the rules. */
const worlds = {
  field: {
    width: 3000,
    teams(scene, random) {
      const sizeOf = (i) => (i < 3 ? 300 + random(500) : i % 20 === 0 ? 32 + random(64) : 4 + random(21));
      return times(2, () => movers(scene, random, scaled(1000), sizeOf));
    },
    rules: [['overlap', 0, 1]],
  },
  pile: {
    width: 800,
    teams: (scene, random) =>
      times(2, () => times(scaled(200), () => scene.physics.add.image(100 + random(24), 100 + random(24), 'box'))),
    rules: [['overlap', 0, 1]],
  },
  teams: {
    width: 3000,
    teams: (scene, random) => times(20, () => movers(scene, random, scaled(100))),
    rules: times(50, (i) => ['overlap', i % 20, (i + 1 + Math.floor(i / 20)) % 20]),
  },
  // A hero, foes, shots and pickups, in a maze of walls.
  small: {
    width: 2000,
    teams: (scene, random) => [
      ...[1, 20, 20, 9].map((count) => movers(scene, random, count, () => 12)),
      times(2000, (i) => {
        const [line, along] = [100 + 200 * (Math.floor(i / 100) % 10), 200 + 16 * (i % 100)];
        return scene.physics.add.staticImage(...(i < 1000 ? [line, along] : [along, line]), 'box');
      }),
    ],
    rules: [
      ['collide', 0, 4],
      ['collide', 1, 4],
      ['overlap', 2, 4],
      ['overlap', 2, 1],
      ['overlap', 0, 3],
    ],
  },
  tiles: {
    width: 3200,
    teams(scene, random) {
      const data = times(200, () => times(200, () => (random(12) === 0 ? 0 : -1)));
      const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
      return [movers(scene, random, scaled(1000)), map.createLayer(0, map.addTilesetImage('box')).setCollision(0)];
    },
    rules: [['collide', 0, 1]],
    // Phaser reports each tile, and a rule the layer.
    isSilent: true,
  },
  hero: {
    width: 3000,
    teams: (scene, random) => [movers(scene, random, 1, () => 200), movers(scene, random, scaled(2000))],
    rules: [['overlap', 0, 1]],
  },
};

async function setUp(world, install, useTree = true) {
  const { width } = world;
  const physics = { default: 'arcade', arcade: { width, height: width, useTree } };
  // Phaser alone pays nothing for the plugin.
  const scene = await startScene(install === phaserGroups ? { physics, plugins: {} } : { physics });
  const teams = world.teams(scene, randomInts());
  const connect = install(scene, teams);
  // The checksum tells which pairs met and where every body ends up.
  const bodyOf = (side) => (side.entity ?? side).body;
  let total = 1;
  let isChecking = false;
  const count = (a, b) => (total += isChecking ? Math.round(bodyOf(a).x + 3 * bodyOf(b).y) : 1);
  for (const [kind, a, b] of world.rules) connect(kind, a, b, world.isSilent ? undefined : count);
  const { events } = scene;
  const run = () => {
    events.emit('preupdate', 0, 1000 / 60);
    events.emit('update', 0, 1000 / 60);
    events.emit('postupdate', 0, 1000 / 60);
  };
  const checksum = () => {
    isChecking = true;
    times(60, run);
    return `${total} ${sum(teams.filter(Array.isArray).flat(), ({ x, y }) => x + 3 * y)}`;
  };
  return { run, checksum };
}

function against(title, world, repeats, goal, goalWithoutTree) {
  return {
    title: `Collisions: ${title}`,
    repeats,
    contenders: {
      "Phaser's colliders": () => setUp(world, phaserGroups),
      rules: () => setUp(world, rules),
      'rules, tree off': () => setUp(world, rules, false),
      'rules on groups': () => setUp(world, rulesOnGroups),
    },
    compare: [
      ['rules', "Phaser's colliders", goal],
      ['rules, tree off', "Phaser's colliders", goalWithoutTree],
      ['rules on groups', "Phaser's colliders"],
    ],
  };
}

export default [
  against('a field of 1,000 against 1,000 of mixed sizes, six of them huge', worlds.field, 20, 0.8, 0.5),
  against('a pile of 200 against 200, with enter and stay', worlds.pile, 4, 1.3),
  against('50 rules over 2,000 bodies in 20 teams', worlds.teams, 10, 0.6),
  against('a small game of 50 bodies, 5 rules and 2,000 static bodies', worlds.small, 400, 1),
  against('1,000 against a tilemap layer', worlds.tiles, 10),
  against('one hero against 2,000', worlds.hero, 20),
];
