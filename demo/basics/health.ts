import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  props: { max: 3 },
  state: { hp: 0 },
  exports: ['damage'],
}) {
  override onBind(): void {
    this.hp = this.max;
  }

  damage(amount: number): this {
    this.hp -= amount;
    this.entity.setScale(0.8 + (0.8 * this.hp) / this.max);
    if (this.hp <= 0) this.entities.remove(this.entity);
    return this;
  }
}
