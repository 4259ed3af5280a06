// A script with no imports. Its project names `phaser-entities/global` in `types`.
class Health extends PhaserEntities.Component.define('Health', { state: { hp: 3 }, exports: ['damage'] }) {
  damage(amount: number): void {
    this.hp -= amount;
  }
}

const Hurt: PhaserEntities.Signal<number> = PhaserEntities.signal<number>('Hurt');

function hit(target: PhaserEntities.Entity<Phaser.GameObjects.Sprite, Health>): number {
  target.setAlpha(0.5).damage(1);
  Hurt.emit(target, 1);
  return target.getComponent(Health).hp;
}

class Level extends Phaser.Scene {
  create(): void {
    const plugin: PhaserEntities.EntitiesPlugin = this.entities;
    hit(plugin.add(this.add.sprite(0, 0, 'hero'), [Health]));
  }
}

const pluginClass: typeof PhaserEntities.EntitiesPlugin = PhaserEntities;
new Phaser.Game({ scene: Level, plugins: { scene: [{ key: 'EntitiesPlugin', plugin: pluginClass }] } });
