import { Component } from 'phaser-entities';

export class Score extends Component.define('Score', { state: { points: 0 } }) {
  add(points: number): void {
    this.points += points;
  }
}
