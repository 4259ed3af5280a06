import { type Routine, type Scope, StateMachine, wait } from 'phaser-entities';
import { Bullet } from '../components/bullet';
import { Mover } from '../components/mover';

/** The boss's ring of shots. No code imports this: foes.json names it, and a loader fetches it. */
export class Nova extends StateMachine.define('Nova', { states: ['roam', 'charge'], depends: [Mover], order: 1 }) {
  roam(scope: Scope): void {
    scope.after(1700, () => this.go('charge'));
  }

  *charge(scope: Scope): Routine {
    const { x, y } = this.entity;
    scope.tick(() => this.entity.steer(0, 0));
    yield* wait.tween({ targets: scope.spawn('ring', x, y), scale: { from: 5, to: 1.5 }, duration: 700 });
    for (let i = Math.random(); i < 14; i++)
      this.entities.spawn('spit', x, y, [Bullet.with({ angle: (i * Math.PI) / 7 })]);
    this.go('roam');
  }
}
