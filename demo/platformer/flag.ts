import * as Phaser from 'phaser';
import { Component, prefab } from 'phaser-entities';

export class Flag extends Component.define('Flag', {
  on: Phaser.GameObjects.Sprite,
  state: { isRaised: false },
}) {
  raise() {
    this.isRaised = true;
    this.entity.play('flag-wave');
  }
}

export const flagPrefab = prefab('flag', {
  create: (scene) => scene.physics.add.staticSprite(0, 0, 'flag').setSize(32, 200),
  components: [Flag],
});
