import * as Phaser from 'phaser';
import { Component, prefab } from 'phaser-entities';
import { puff } from './puff';

export class Coin extends Component.define('Coin', {
  on: Phaser.GameObjects.Sprite,
  props: { value: 1 },
}) {}

export class Purse extends Component.define('Purse', { state: { coins: 0 } }) {
  take(coin: Coin) {
    this.coins += coin.value;
    puff(coin.entity, 0xffd84a);
    this.entities.remove(coin.entity);
  }
}

export const coinPrefab = prefab('coin', {
  create: (scene) => scene.physics.add.staticSprite(0, 0, 'coin').play('coin-spin'),
  components: [Coin],
});
