import { Component, field } from 'phaser-entities';
import { Died, Hurt } from '../signals';
import { Health } from './health';
import { Sparks } from './sparks';

/** Shows hits and death. `shake` is how hard they shake the camera. */
export class Flinch extends Component.define('Flinch', {
  depends: [Health],
  props: { colour: field.color(0xffffff), shake: field.number(0, { min: 0, max: 0.02, step: 0.001 }) },
}) {
  override onBind(): void {
    this.scope.on(Hurt, () => {
      this.scope.tween({
        alpha: { from: 0.25, to: 1 },
        duration: 130,
        repeat: this.entity.getComponent(Health).grace > 0 ? 6 : 0,
      });
      this.jolt(5);
    });
    this.scope.on(Died, () => this.jolt(this.entity.width / 2));
    // A save may have caught it in the middle of a blink.
    this.scope.after(0, () => this.entity.setAlpha(1));
  }

  private jolt(sparks: number): void {
    this.entities.find(Sparks)?.burst(this.entity, this.colour, sparks);
    if (this.shake > 0) this.scene.cameras.main.shake(180, this.shake);
  }
}
