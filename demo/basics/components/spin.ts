import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** Turns its sprite a little in each frame. */
export class Spin extends Component.define('Spin', {
  on: Phaser.GameObjects.Sprite,
  props: { degreesPerSecond: 90 },
}) {
  override update(_time: number, delta: number): void {
    const seconds = delta / 1000;
    const turn = this.degreesPerSecond * seconds;
    this.entity.angle += turn;
  }
}
