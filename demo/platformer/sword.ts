import { prefab, StateMachine, wait } from 'phaser-entities';

export class Sword extends StateMachine.define('Sword', { states: ['rest', 'swing'] }) {
  *rest() {
    yield* this.turnTo(-65);
  }

  *swing() {
    yield* this.turnTo(25);
    yield* wait.ms(80);
    this.go('rest');
  }

  private turnTo(angle: number) {
    return wait.tween({ targets: this.entities.getLink(this.entity), angle, duration: 100 });
  }
}

export const swordPrefab = prefab('sword', {
  create: (scene) => scene.physics.add.sprite(0, 0, 'sword').setOrigin(0.1, 0.5).setSize(48, 44),
  components: [Sword],
});
