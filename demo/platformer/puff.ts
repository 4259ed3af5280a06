import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** Removes its entity after a while. */
export class Brief extends Component.define('Brief', { props: { ms: 300 } }) {
  onBind() {
    this.scope.after(this.ms, () => this.entities.remove(this.entity));
  }
}

/** Shows a little cloud where a sprite is. */
export function puff({ scene, x, y }: Phaser.GameObjects.Sprite, color: number) {
  scene.entities.add(scene.add.sprite(x, y, 'puff').setTint(color).play('puff'), [Brief]);
}
