import * as Phaser from 'phaser';
import { Component, timer } from 'phaser-entities';
import { Mover } from './mover';
import { Pilot } from './pilot';

/** Heads for the hero, round any wall, and circles once it is within `keepAway`. */
export class Chase extends Component.define('Chase', {
  depends: [Mover],
  props: { keepAway: 0 },
  state: { detour: timer(700), side: 1 },
}) {
  override onDisable(): void {
    this.entity.steer(0, 0);
  }

  override update(): void {
    const { entity } = this;
    const hero = this.entities.find(Pilot)?.entity;
    if (!hero) return void entity.steer(0, 0);

    if (!entity.body.blocked.none && !this.detour.isRunning) {
      this.detour.start();
      if (Phaser.Math.RND.frac() < 0.25) this.side *= -1;
    }
    const angle = Phaser.Math.Angle.BetweenPoints(entity, hero);
    const isNear = Phaser.Math.Distance.BetweenPoints(entity, hero) < this.keepAway;
    entity.setRotation(angle).steer(angle + this.side * (isNear ? 1.8 : this.detour.isRunning ? 1.3 : 0), 1);
  }
}
