import * as Phaser from 'phaser';
import { addLabel } from './label';

export class Ending extends Phaser.Scene {
  constructor() {
    super('ending');
  }

  create({ coins }: { coins: number }) {
    this.cameras.main.setBackgroundColor('rgba(21, 18, 44, 0.75)');
    this.add.image(448, 130, 'chest').setScale(3);
    addLabel(this, 448, 230, 'You found the treasure!', 44);
    addLabel(this, 448, 285, `Coins: ${coins} of 41`);

    const again = () => this.scene.start('level', {});
    const button = addLabel(this, 448, 365, 'Play again', 32).setPadding(20).setColor('#ffd84a');
    button.setInteractive({ useHandCursor: true }).on('pointerdown', again);
    this.input.keyboard?.on('keydown-ENTER', again);
  }
}
