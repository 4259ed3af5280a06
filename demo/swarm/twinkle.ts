import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

export class Twinkle extends Component.define('Twinkle', { on: Phaser.GameObjects.Image, props: { phase: 0 } }) {
  override update(time: number): void {
    this.entity.alpha = 0.6 + 0.4 * Math.sin(time / 300 + this.phase);
  }
}
