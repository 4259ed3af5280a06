import { Component } from 'phaser-entities';
import { Health } from './health';

/** Brings in Health, and calls its exported method. */
export class Poison extends Component.define('Poison', {
  depends: [Health],
}) {
  override onBind(): void {
    this.scope.every(1000, () => this.entity.damage());
  }
}
