import * as Phaser from 'phaser';
import { addButtons } from './button';
import { Purse } from './coin';
import { Health } from './health';
import { addLabel } from './label';
import { Player } from './player';

export class Hud extends Phaser.Scene {
  constructor() {
    super('hud');
  }

  create() {
    const level = this.scene.get('level').entities;

    this.add.image(32, 32, 'coin');
    const score = addLabel(this, 52, 32, '').setOrigin(0, 0.5);
    this.entities.scope.watch(
      () => level.find(Purse)?.coins,
      (coins) => coins !== undefined && score.setText(`${coins}`),
    );

    const hearts = [0, 1, 2].map((i) => this.add.image(32 + 28 * i, 66, 'heart'));
    this.entities.scope.watch(
      () => level.find(Player)?.entity.getComponent(Health).hp ?? 0,
      (hp) => hearts.forEach((heart, i) => heart.setAlpha(i < hp ? 1 : 0.25)),
    );

    if (this.game.device.input.touch) addButtons(this);
    else addLabel(this, 448, 480, 'Arrow keys: run and jump. Space: sword.', 18);
  }
}
