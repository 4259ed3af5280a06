import * as Phaser from 'phaser';
import { ArcadeBody, Component, field } from 'phaser-entities';

/** Eases the body towards the direction that it was last steered in. */
export class Mover extends Component.define('Mover', {
  on: [Phaser.GameObjects.Sprite, ArcadeBody],
  props: { speed: field.number(100, { min: 0, max: 600 }), radius: 15, weight: 1 },
  state: { wish: new Phaser.Math.Vector2() },
  exports: ['steer', 'shove'],
}) {
  override onBind(): void {
    this.shapeBody();
    // The inspector can change these in play.
    this.scope.watch(() => this.radius, this.shapeBody);
    this.scope.watch(() => this.weight, this.shapeBody);
  }

  override onDisable(): void {
    this.entity.body.stop();
  }

  override update(_time: number, delta: number): void {
    this.entity.body.velocity.lerp(this.wish, 1 - Math.exp(-delta / 110));
  }

  /** `pace` is a share of `speed`. */
  steer(angle: number, pace: number): this {
    this.wish.setToPolar(angle, this.speed * pace);
    return this;
  }

  shove(angle: number, force: number): this {
    if (this.enabled) this.entity.body.velocity.add(new Phaser.Math.Vector2().setToPolar(angle, force / this.weight));
    return this;
  }

  private shapeBody(): void {
    const { body, width, height } = this.entity;
    body.setSize(2 * this.radius, 2 * this.radius, false).setOffset(width / 2 - this.radius, height / 2 - this.radius);
    body.setMass(this.weight).setCollideWorldBounds(true);
  }
}
