import * as Phaser from 'phaser';
import { ArcadeBody, Component, field, prefab } from 'phaser-entities';

export class Lift extends Component.define('Lift', {
  on: [Phaser.GameObjects.Image, ArcadeBody],
  props: { path: field.points(), speed: field.number(70, { min: 10, max: 200 }) },
  state: { next: 0 },
}) {
  update() {
    const target = this.path.at(this.next);
    if (!target) return;
    this.scene.physics.moveTo(this.entity, target.x, target.y, this.speed);
    if (Phaser.Math.Distance.BetweenPoints(this.entity, target) < 4) {
      this.next = (this.next + 1) % this.path.length;
    }
  }
}

export const liftPrefab = prefab('lift', {
  create(scene) {
    const lift = scene.physics.add.image(0, 0, 'lift').setImmovable();
    lift.body.setAllowGravity(false);
    return lift;
  },
  components: [Lift],
});
