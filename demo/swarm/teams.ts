import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** Gives a mote its team's colour, or white while it touches one of the other team. */
export class Team extends Component.define('Team', { on: Phaser.GameObjects.Image, props: { colour: 0xffffff } }) {
  private touchedAt = -Infinity;

  flash(): void {
    this.touchedAt = this.scene.time.now;
  }

  override update(time: number): void {
    this.entity.setTint(time - this.touchedAt < 50 ? 0xffffff : this.colour);
  }
}

export class Warm extends Team.define('Warm', { props: { colour: 0xff7a3a } }) {}
export class Cold extends Team.define('Cold', { props: { colour: 0x3a8cff } }) {}
