import { Component } from 'phaser-entities';
import { Health } from './health';

/** Brings in Health, and calls its exported method. */
export class Clickable extends Component.define('Clickable', { depends: [Health] }) {
  override onBind(): void {
    this.scope.listen(this.entity.setInteractive(), 'pointerdown', () => this.entity.damage(1));
  }
}
