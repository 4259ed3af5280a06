import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { Mover } from './mover';
import { Pilot } from './pilot';

/** Heads for the hero, round any wall, and circles once it is within `keepAway`. */
export class Chase extends Component.define('Chase', {
  depends: [Mover],
  props: { keepAway: 0 },
  state: { detour: 0, side: 1 },
}) {
  override update(_time: number, delta: number): void {
    const { entity } = this;
    const hero = this.entities.find(Pilot)?.entity;
    if (!hero) return void entity.steer(0, 0);

    this.detour = Math.max(0, this.detour - delta);
    if (!entity.body.blocked.none && this.detour === 0) {
      this.detour = 700;
      if (Phaser.Math.RND.frac() < 0.25) this.side *= -1;
    }
    const angle = Phaser.Math.Angle.BetweenPoints(entity, hero);
    const isNear = Phaser.Math.Distance.BetweenPoints(entity, hero) < this.keepAway;
    entity.setRotation(angle).steer(angle + this.side * (isNear ? 1.8 : this.detour > 0 ? 1.3 : 0), 1);
  }
}
