import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { Health } from './health';
import { Mover } from './mover';
import { Score } from './score';

const DROPS = ['shield', 'rapid', 'flame', 'heart'];

/** Hurts the hero by touch, and pays out when it dies. `splitsInto` holds prefab keys. */
export class Foe extends Component.define('Foe', {
  depends: [Health, Mover],
  props: { points: 10, dropChance: 0.12, splitsInto: new Array<string>() },
}) {
  override onBind(): void {
    this.scope.listen(this.entity, 'died', this.payOut);
  }

  bite(victim: Health): void {
    const angle = Phaser.Math.Angle.BetweenPoints(this.entity, victim.entity);
    this.entity.shove(angle + Math.PI, 260);
    victim.damage(1);
  }

  private payOut(): void {
    const { x, y } = this.entity;
    const { RND } = Phaser.Math;
    this.entities.find(Score)?.add(this.points);
    if (RND.frac() < this.dropChance) this.entities.spawn(RND.pick(DROPS), x, y);
    for (const key of this.splitsInto) this.entities.spawn(key, x + RND.between(-8, 8), y + RND.between(-8, 8));
  }
}
