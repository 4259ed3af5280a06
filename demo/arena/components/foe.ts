import * as Phaser from 'phaser';
import { Component, field } from 'phaser-entities';
import { Died } from '../signals';
import { Health } from './health';
import { Mover } from './mover';

const DROPS = ['shield', 'rapid', 'flame', 'heart'];

/** Hurts the hero by touch, and may leave something behind when it dies. `splitsInto` holds prefab keys. */
export class Foe extends Component.define('Foe', {
  depends: [Health, Mover],
  props: {
    points: field.number(10, { min: 0, step: 1 }),
    dropChance: field.number(0.12, { min: 0, max: 1, step: 0.01 }),
    splitsInto: new Array<string>(),
  },
}) {
  override onBind(): void {
    this.scope.on(Died, this.leaveRemains);
  }

  bite(victim: Health): void {
    const angle = Phaser.Math.Angle.BetweenPoints(this.entity, victim.entity);
    this.entity.shove(angle + Math.PI, 260);
    victim.damage(1);
  }

  private leaveRemains(): void {
    const { x, y } = this.entity;
    const { RND } = Phaser.Math;
    if (RND.frac() < this.dropChance) this.entities.spawn(RND.pick(DROPS), x, y);
    for (const key of this.splitsInto) this.entities.spawn(key, x + RND.between(-8, 8), y + RND.between(-8, 8));
  }
}
