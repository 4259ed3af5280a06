import * as Phaser from 'phaser';

const ART = [
  'hero',
  'grunt',
  'dasher',
  'spitter',
  'brute',
  'boss',
  'bolt',
  'spit',
  'spark',
  'ring',
  'gate',
  'shield',
  'rapid',
  'flame',
  'heart',
];

/** Loads the art that all pages share. */
export class Boot extends Phaser.Scene {
  constructor() {
    super('boot');
  }

  preload(): void {
    for (const key of ART) this.load.svg(key, `art/${key}.svg`);
  }

  create(): void {
    this.scene.stop();
  }
}
