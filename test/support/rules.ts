const nameOf = (side) => side.entity?.name ?? side.name ?? side.label ?? `tile ${side.x}`;

/** Handlers that write each of these events into `log`, with the names of its two sides. */
export function logTo(log, ...events) {
  return Object.fromEntries(events.map((event) => [event, (a, b) => log.push(`${event} ${nameOf(a)} ${nameOf(b)}`)]));
}

/** A layer of eight by three tiles of 16 pixels, whose bottom row is solid. */
export function makeFloor(scene) {
  const data = [Array(8).fill(-1), Array(8).fill(-1), Array(8).fill(1)];
  const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  return map.createLayer(0, map.addTilesetImage('box'), 0, 0).setCollision(1);
}

/** A sprite whose body stays where it is put, and passes through others on Matter. */
export function makeSprite(scene, x = 0, y = 0) {
  return scene.matter
    ? scene.matter.add.sprite(x, y, 'box', 0, { isSensor: true, frictionAir: 0 })
    : scene.physics.add.sprite(x, y, 'box', 0);
}

/** Adds so many bodies, far away, that Arcade's rules use their grid. */
export function addCrowd(scene) {
  for (let i = 0; i < 120; i++) scene.physics.add.image(5000 + 40 * i, 5000, 'box', 0);
}
