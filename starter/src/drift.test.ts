import { testScene } from 'phaser-entities/testing';
import { expect, test } from 'vitest';
import { Drift } from './drift';

test('a sprite drifts at its speed', async () => {
  const { scene, entities, step } = await testScene({
    textures: { bird: { width: 32, height: 32 } },
  });
  const bird = entities.add(scene.add.sprite(0, 0, 'bird'), [Drift.with({ speed: 100 })]);

  step(60); // One second.

  expect(bird.x).toBeCloseTo(100);
});
