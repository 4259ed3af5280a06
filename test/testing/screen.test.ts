import * as Phaser from 'phaser';
import { testScene } from '../../src/testing';

const textures = { box: { width: 16, height: 16 } };

test.each(['NONE', 'FIT', 'RESIZE'])('a click reaches the top object at its place, in scale mode %s', async (mode) => {
  const scale = { mode: Phaser.Scale[mode], width: 800, height: 600, parent: 'game' };
  const { game, scene, step } = await testScene({ textures, scale });
  const hits = [];
  for (const depth of [1, 3, 2]) {
    const image = scene.add.image(100, 50, 'box').setDepth(depth).setInteractive();
    image.on('pointerdown', ({ x, y }) => hits.push([depth, x, y]));
  }
  step();
  game.canvas.dispatchEvent(new MouseEvent('mousedown', { clientX: 100, clientY: 50, buttons: 1, bubbles: true }));
  step();
  expect([hits, game.scale.width, game.scale.height]).toEqual([[[3, 100, 50]], 800, 600]);
});

test('a camera follows its target, and knows what it sees', async () => {
  const { scene, step } = await testScene({ textures, width: 200, height: 100 });
  const camera = scene.cameras.main;
  const image = scene.add.image(0, 0, 'box');
  camera.startFollow(image);
  image.x = 500;
  step(2);
  expect([camera.scrollX, camera.worldView.contains(500, 0), camera.worldView.contains(0, 0)]).toEqual([
    400,
    true,
    false,
  ]);
});

test('a key is held for the time that was stepped', async () => {
  const { scene, step } = await testScene();
  const key = scene.input.keyboard.addKey('SPACE');
  step(5, 100);
  window.dispatchEvent(new KeyboardEvent('keydown', { keyCode: 32 }));
  step(10, 100);
  expect(key.getDuration()).toBe(1000);
  window.dispatchEvent(new KeyboardEvent('keyup', { keyCode: 32 }));
  step();
  expect([key.isDown, key.duration]).toEqual([false, 1000]);
});

test("with the Canvas renderer, Phaser 4's filters are passed over", async () => {
  const { scene, step } = await testScene({ textures, type: Phaser.CANVAS });
  const image = scene.add.image(0, 0, 'box');
  image.enableFilters?.();
  step();
  expect(image.filters ?? null).toBe(null);
});
