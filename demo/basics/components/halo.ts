import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** Its scope ends the ring and the tween with it. */
export class Halo extends Component.define('Halo', {
  on: Phaser.GameObjects.Sprite,
}) {
  override onBind(): void {
    const { x, y } = this.entity;
    const ring = this.scene.add.circle(x, y, 48);
    ring.setStrokeStyle(3, 0xffe14d);
    this.scope.add(ring);
    this.scope.tween({
      targets: ring,
      scale: 1.12,
      yoyo: true,
      repeat: -1,
    });
  }
}
