import { Component, field, Positioned, timer } from 'phaser-entities';
import { Bullet } from './bullet';
import { FireShots } from './fire-shots';
import { RapidFire } from './rapid-fire';

/** `ammo` is a prefab's key, and `interval` the ms between shots. */
export class Gun extends Component.define('Gun', {
  on: Positioned,
  props: { ammo: field.oneOf('bolt', 'spit'), interval: 210 },
  state: { reload: timer() },
  exports: ['fire'],
}) {
  fire(angle: number): void {
    const { entity } = this;
    if (!this.enabled || this.reload.isRunning) return;
    this.reload.start(this.interval / (entity.getComponent(RapidFire)?.enabled ? 2.5 : 1));
    const bullet = Bullet.with({ angle, ignites: entity.getComponent(FireShots)?.enabled });
    this.entities.spawn(this.ammo, entity.x + 18 * Math.cos(angle), entity.y + 18 * Math.sin(angle), [bullet]);
  }
}
