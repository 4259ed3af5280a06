import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { DEPTH } from './tuning';

const LABEL = 'Lämpchen 💡';
const GLOW = 0.25;

export const input = { presses: 0 };

// A comment may speak of import.meta.hot.
export class Lamp extends Component.define('Lamp', { on: Phaser.GameObjects.Image, exports: ['press'] }) {
  onBind() {
    this.entity.setAlpha(GLOW).setDepth(DEPTH).setName(LABEL);
  }

  press() {
    return (input.presses += 1);
  }
}
