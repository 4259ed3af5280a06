import { Component } from 'phaser-entities';
import { Chase } from './chase';

/** Now and then stops, swells as a warning, and lunges. It ticks after Chase, and overrules its steering. */
export class Dash extends Component.define('Dash', {
  depends: [Chase],
  props: { every: 2600 },
  state: { clock: 0, aim: 0 },
  order: 1,
}) {
  override update(_time: number, delta: number): void {
    const { entity } = this;
    this.clock = (this.clock + delta) % this.every;
    const left = this.every - this.clock;
    entity.setScale(left < 1000 && left > 450 ? 1.25 : 1);
    if (left > 1000) return;
    if (left > 450) this.aim = entity.rotation;
    entity.setRotation(this.aim).steer(this.aim, left > 450 ? 0 : 5);
  }
}
