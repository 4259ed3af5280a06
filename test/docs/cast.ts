// What the samples in the docs take for granted.
import * as Phaser from 'phaser';
import { ArcadeBody, Component, prefab } from 'phaser-entities';

export class Health extends Component.define('Health', { props: { max: 100 }, state: { hp: 0 }, exports: ['damage'] }) {
  damage(amount: number) {
    this.hp -= amount;
    return this;
  }
}

export class Mover extends Component.define('Mover', {
  on: [Phaser.GameObjects.Sprite, ArcadeBody],
  props: { speed: 100 },
  exports: ['runTo'],
}) {
  runTo(x: number, y: number) {
    this.entity.setPosition(x, y);
    return this;
  }
}

export const Poison = Component.define('Poison', { depends: [Health] });
export class Hurts extends Component.define('Hurts', { props: { amount: 1 } }) {}
export const Dead = Component.define('Dead');
export const Grunt = prefab('grunt', { create: (scene) => scene.add.sprite(0, 0, 'grunt') });

export declare const sprite: Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
export declare const walls: Phaser.Tilemaps.TilemapLayer;
export declare const water: Phaser.Tilemaps.TilemapLayer;
