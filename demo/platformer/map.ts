import * as Phaser from 'phaser';

/** Draws a map's background and tiles, and returns the layer of solid ground. */
export function addMap(scene: Phaser.Scene, key: string) {
  const map = scene.make.tilemap({ key });
  const { widthInPixels: width, heightInPixels: height } = map;
  scene.add.tileSprite(0, 0, width, height, key).setOrigin(0).setScrollFactor(0.3);
  scene.cameras.main.setBounds(0, 0, width, height);
  scene.physics.world.setBounds(0, 0, width, height, true, true, false, false);

  map.addTilesetImage('tiles');
  map.createLayer('plants', 'tiles');
  const ground = map.createLayer('ground', 'tiles');
  if (!ground) throw new Error(`The map "${key}" has no layer named "ground".`);
  ground.setCollisionByExclusion([-1]);
  return ground;
}
