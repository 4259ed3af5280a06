import * as Phaser from 'phaser';

export function addLabel(scene: Phaser.Scene, x: number, y: number, text: string, size = 26) {
  const style = { font: `bold ${size}px sans-serif`, stroke: '#221c35', strokeThickness: 6 };
  return scene.add.text(x, y, text, style).setOrigin(0.5).setScrollFactor(0);
}
