import { Component } from 'phaser-entities';
import { Died } from '../signals';
import { Foe } from './foe';

export class Score extends Component.define('Score', { state: { points: 0 } }) {
  override onBind(): void {
    this.scope.on(Died, (_, foe) => (this.points += foe.getComponent(Foe).points), this.entities.query(Foe));
  }
}
