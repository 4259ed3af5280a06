import { Positioned } from 'phaser-entities';
import { Timed } from './timed';

/** Health takes no damage while this is on its entity. */
export class Shield extends Timed.define('Shield', { on: Positioned, props: { lasts: 7000, icon: 'shield' } }) {
  private ring?: Phaser.GameObjects.Image;

  override onBind(): void {
    super.onBind();
    this.ring = this.scene.add.image(this.entity.x, this.entity.y, 'ring').setDepth(5);
    this.scope.add(this.ring);
    this.scope.tween({ targets: this.ring, scale: 1.1, duration: 350, yoyo: true, repeat: -1 });
  }

  override postUpdate(): void {
    this.ring?.setPosition(this.entity.x, this.entity.y).setAlpha(0.2 + this.life.remaining / 1750);
  }
}
