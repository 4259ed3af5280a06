import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { addLabel } from '../label';

/** Puts two of its methods on the sprite. */
export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  state: { hp: 10 },
  exports: ['damage', 'heal'],
}) {
  override onBind(): void {
    const label = addLabel(this.entity);
    this.scope.add(label);
    this.scope.watch(
      () => this.hp,
      (hp) => label.setText(`${hp} hp`),
    );
  }

  damage(): void {
    this.hp = Math.max(0, this.hp - 1);
  }

  heal(): void {
    this.hp = 10;
  }
}
