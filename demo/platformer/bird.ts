import { prefab } from 'phaser-entities';
import { Drift } from './drift';

export const birdPrefab = prefab('bird', {
  create: (scene) => scene.add.sprite(0, 0, 'bird').play('bird-fly'),
  components: [Drift],
});
