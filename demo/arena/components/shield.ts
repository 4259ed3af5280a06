import { Positioned, prefab } from 'phaser-entities';
import { Timed } from './timed';

const Halo = prefab('halo', { create: (scene) => scene.add.image(0, 0, 'ring') });

/** Health takes no damage while this is enabled on its entity. Its ring is a child, which follows by itself. */
export class Shield extends Timed.define('Shield', { on: Positioned, props: { lasts: 7000, icon: 'shield' } }) {
  private ring?: Phaser.GameObjects.Image;

  override onBind(): void {
    super.onBind();
    const ring = (this.ring = this.scope.spawn(Halo));
    this.entities.attach(ring, this.entity, { x: 0, y: 0 });
    this.scope.tween({ targets: ring, scale: 1.1, duration: 350, yoyo: true, repeat: -1 });
    this.scope.tick(() => ring.setAlpha(0.2 + this.life.remaining / 1750));
  }

  override onEnable(): void {
    this.ring?.setVisible(true);
  }

  override onDisable(): void {
    this.ring?.setVisible(false);
  }
}
