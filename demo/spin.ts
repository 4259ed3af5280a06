import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

export class Spin extends Component.define('Spin', { on: Phaser.GameObjects.Sprite, props: { degreesPerSecond: 90 } }) {
  override update(_time: number, delta: number): void {
    this.entity.angle += (this.degreesPerSecond * delta) / 1000;
  }
}
