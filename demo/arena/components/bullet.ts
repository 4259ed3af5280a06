import * as Phaser from 'phaser';
import { ArcadeBody, Component } from 'phaser-entities';
import { Burning } from './burning';
import type { Health } from './health';
import { Mover } from './mover';
import { Sparks } from './sparks';

export class Bullet extends Component.define('Bullet', {
  on: [Phaser.GameObjects.Sprite, ArcadeBody],
  props: { angle: 0, speed: 720, power: 1, ignites: false },
}) {
  override onBind(): void {
    this.entity.setRotation(this.angle).body.setSize(12, 12).velocity.setToPolar(this.angle, this.speed);
    if (this.ignites) this.entity.setTint(0xff9a3d);
    this.scope.after(8000, this.burst);
  }

  override onUnbind(): void {
    if (this.entities.status === 'running') this.entities.find(Sparks)?.burst(this.entity, 0xcff8ff, 3);
  }

  strike(victim: Health): void {
    victim.entity.getComponent(Mover)?.shove(this.angle, 170);
    if (this.ignites) victim.entity.addComponent(Burning).renew();
    victim.damage(this.power);
    this.burst();
  }

  burst(): void {
    this.entities.remove(this.entity);
  }
}
