import { Health } from './health';
import { Sparks } from './sparks';
import { Timed } from './timed';

export class Burning extends Timed.define('Burning', { depends: [Health], props: { lasts: 3000 } }) {
  override onBind(): void {
    super.onBind();
    this.scope.every(70, () => this.entities.find(Sparks)?.burst(this.entity, 0xff8a3d, 1));
    this.scope.every(400, () => this.entity.damage(1));
  }
}
