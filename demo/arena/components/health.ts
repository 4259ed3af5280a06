import * as Phaser from 'phaser';
import { Component, field, timer } from 'phaser-entities';
import { Died, Hurt } from '../signals';
import { Shield } from './shield';

/** Emits `Hurt` and `Died`. `grace` is how many ms it is safe after a hit. */
export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  props: { max: field.number(1, { min: 1, step: 1 }), grace: 0 },
  state: { hp: 0, safe: timer() },
  exports: ['damage', 'heal'],
}) {
  override onBind(): void {
    this.hp = this.max;
  }

  damage(amount: number): this {
    if (this.hp <= 0 || this.safe.isRunning || this.entity.checkComponent(Shield)) return this;
    this.hp = Math.max(0, this.hp - amount);
    if (this.grace > 0) this.safe.start(this.grace);
    (this.hp > 0 ? Hurt : Died).emit(this.entity);
    if (this.hp <= 0) this.entities.remove(this.entity);
    return this;
  }

  heal(amount: number): this {
    this.hp = Math.min(this.max, this.hp + amount);
    return this;
  }
}
