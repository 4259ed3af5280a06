import { Component, Positioned } from 'phaser-entities';
import { Bullet } from '../components/bullet';

/** The boss's ring of shots. No code imports this: foes.json names it, and a loader fetches it. */
export class Nova extends Component.define('Nova', { on: Positioned, props: { shots: 12, every: 2400 } }) {
  override onBind(): void {
    this.scope.every(this.every, () => {
      const turn = Math.random();
      for (let i = 0; i < this.shots; i++) {
        this.entities.spawn('spit', this.entity.x, this.entity.y, [
          Bullet.with({ angle: ((i + turn) * 2 * Math.PI) / this.shots }),
        ]);
      }
    });
  }
}
