import * as Phaser from 'phaser';
import { Component, Registry } from 'phaser-entities';
import { Hurt } from './signals';

export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  props: { max: 10, regen: 1 },
  state: { hp: 0 },
  exports: ['damage'],
}) {
  #word = 'first';

  onBind() {
    this.hp = this.max;
    this.scope.listen(this.scene.events, 'ping', () => undefined);
  }

  damage(amount: number) {
    this.hp -= amount;
    Hurt.emit(this.entity, amount);
  }

  describe() {
    return this.#word;
  }
}

Registry.add(Health);
