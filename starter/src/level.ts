import * as Phaser from 'phaser';
import { Drift } from './drift';

export class Level extends Phaser.Scene {
  constructor() {
    super('level');
  }

  preload() {
    this.load.pack('art', 'assets/pack.json');
  }

  create() {
    this.add.image(0, 0, 'meadow').setOrigin(0);
    const bird = this.add.sprite(200, 200, 'bird').setScale(2).play('bird-fly');
    this.entities.add(bird, [Drift]);
  }
}
