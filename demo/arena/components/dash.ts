import { type Scope, StateMachine } from 'phaser-entities';
import { Chase } from './chase';

/** Now and then stops, swells as a warning, and lunges. It ticks after Chase, and overrules its steering. */
export class Dash extends StateMachine.define('Dash', {
  states: ['hunt', 'swell', 'dash'],
  depends: [Chase],
  order: 1,
}) {
  hunt(scope: Scope): void {
    scope.after(1600, () => this.go('swell'));
  }

  swell(scope: Scope): void {
    this.entity.setScale(1.25);
    scope.tick(() => this.entity.steer(0, 0));
    scope.after(550, () => this.go('dash'));
  }

  dash(scope: Scope): void {
    const aim = this.entity.setScale(1).rotation;
    scope.tick(() => this.entity.setRotation(aim).steer(aim, 5));
    scope.after(450, () => this.go('hunt'));
  }
}
