import * as Phaser from 'phaser';
import { Spin } from '../spin';
import { Clickable } from './clickable';

/** The smallest use of the core. */
export class Basics extends Phaser.Scene {
  constructor() {
    super('basics');
  }

  create(): void {
    const { width, height } = this.scale;
    for (const share of [0.25, 0.5, 0.75]) this.addSprite(width * share, height * 0.45);

    this.input.on('pointerdown', (pointer: Phaser.Input.Pointer, under: unknown[]) => {
      if (under.length === 0) this.addSprite(pointer.x, pointer.y);
    });
    this.input.keyboard?.on('keydown-R', () => this.scene.restart());
  }

  private addSprite(x: number, y: number): void {
    const sprite = this.add.sprite(x, y, Phaser.Math.RND.pick(['grunt', 'dasher', 'spitter'])).setScale(1.6);
    this.entities.add(sprite, [Clickable, Spin.with({ degreesPerSecond: Phaser.Math.Between(-180, 180) })]);
  }
}
