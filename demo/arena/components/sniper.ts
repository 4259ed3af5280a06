import { Component } from 'phaser-entities';
import { Chase } from './chase';
import { Gun } from './gun';
import { Pilot } from './pilot';

/** Fires where Chase points it. */
export class Sniper extends Component.define('Sniper', { depends: [Chase, Gun], order: 1 }) {
  override onBind(): void {
    const gun = this.entity.getComponent(Gun);
    gun.reload.start(gun.interval);
  }

  override update(): void {
    if (this.entities.find(Pilot)) this.entity.fire(this.entity.rotation);
  }
}
