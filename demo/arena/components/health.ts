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
    // The inspector can set `hp` without a call of `damage`.
    this.scope.watch(
      () => this.hp <= 0,
      (isSpent) => isSpent && this.die(),
    );
  }

  damage(amount: number): this {
    if (!this.enabled || this.hp <= 0 || this.safe.isRunning) return this;
    if (this.entity.getComponent(Shield)?.enabled) return this;
    this.hp = Math.max(0, this.hp - amount);
    if (this.grace > 0) this.safe.start(this.grace);
    if (this.hp > 0) Hurt.emit(this.entity);
    else this.die();
    return this;
  }

  heal(amount: number): this {
    if (this.enabled) this.hp = Math.min(this.max, this.hp + amount);
    return this;
  }

  private die(): void {
    Died.emit(this.entity);
    this.entities.remove(this.entity);
  }
}
