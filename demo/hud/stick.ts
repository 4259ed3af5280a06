import * as Phaser from 'phaser';
import { STICK_RADIUS } from '../arena/components/pilot';
import { Watcher } from './watcher';

/** Draws the touch stick under the finger. */
export class Stick extends Watcher.define('Stick', { on: Phaser.GameObjects.Graphics }) {
  override update(): void {
    const { isDown, wasTouch, x, y, downX, downY } = this.scene.input.activePointer;
    const pen = this.entity.clear();
    if (!isDown || !wasTouch || !this.arena.sys.isActive()) return;
    const knob = new Phaser.Math.Vector2(x - downX, y - downY).limit(STICK_RADIUS);
    pen.lineStyle(2, 0xdce8ff, 0.35).strokeCircle(downX, downY, STICK_RADIUS);
    pen.fillStyle(0xdce8ff, 0.35).fillCircle(downX + knob.x, downY + knob.y, 22);
  }
}
