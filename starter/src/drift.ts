import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** Moves a sprite to the right, and brings it back in on the left. */
export class Drift extends Component.define('Drift', {
  on: Phaser.GameObjects.Sprite,
  props: { speed: 60 },
}) {
  update(_time: number, delta: number) {
    const x = this.entity.x + (this.speed * delta) / 1000;
    this.entity.x = Phaser.Math.Wrap(x, -40, this.scene.physics.world.bounds.width + 40);
  }
}
