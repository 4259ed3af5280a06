import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { Shield } from './shield';

/** Emits `hurt` and `died` on its entity. `grace` is how many ms it is safe after a hit. */
export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  props: { max: 1, grace: 0 },
  state: { hp: 0, safeFor: 0 },
  exports: ['damage', 'heal'],
}) {
  override onBind(): void {
    this.hp = this.max;
  }

  override update(_time: number, delta: number): void {
    this.safeFor = Math.max(0, this.safeFor - delta);
  }

  damage(amount: number): this {
    if (this.hp <= 0 || this.safeFor > 0 || this.entity.checkComponent(Shield)) return this;
    this.hp = Math.max(0, this.hp - amount);
    this.safeFor = this.grace;
    this.entity.emit(this.hp > 0 ? 'hurt' : 'died');
    if (this.hp <= 0) this.entities.remove(this.entity);
    return this;
  }

  heal(amount: number): this {
    this.hp = Math.min(this.max, this.hp + amount);
    return this;
  }
}
