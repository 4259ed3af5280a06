import * as Phaser from 'phaser';
import { Component, signal, timer } from 'phaser-entities';
import { puff } from './puff';

export const Hurt = signal('Hurt');
export const Died = signal('Died');

export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  props: { max: 3, safeTime: 1200 },
  state: { hp: 0, safe: timer() },
  exports: ['damage', 'heal'],
}) {
  onBind() {
    this.heal();
  }

  update() {
    this.entity.setAlpha(this.safe.remaining % 160 > 80 ? 0.3 : 1);
    if (this.entity.y > this.scene.physics.world.bounds.bottom + 32) this.die();
  }

  heal() {
    this.hp = this.max;
  }

  damage(amount: number) {
    if (this.safe.isRunning) return;
    this.safe.start(this.safeTime);
    this.hp -= amount;
    if (this.hp > 0) Hurt.emit(this.entity);
    else this.die();
  }

  private die() {
    Died.emit(this.entity);
    puff(this.entity, 0xffffff);
    this.entities.remove(this.entity);
  }
}
