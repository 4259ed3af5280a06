import { Component, Positioned } from 'phaser-entities';

/** Circles the origin. */
export class Orbit extends Component.define('Orbit', {
  on: Positioned,
  props: { radius: 100, speed: 1 },
  state: { turn: 0 },
}) {
  override update(_time: number, delta: number): void {
    this.turn += (this.speed * delta) / 1000;
    this.entity.x = Math.cos(this.turn) * this.radius;
    this.entity.y = Math.sin(this.turn) * this.radius;
  }
}
