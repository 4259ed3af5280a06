import * as Phaser from 'phaser';
import { Component, EntitiesPlugin, Prefabs, Registry } from 'phaser-entities';

class Health extends Component.define('Health', { props: { max: 1 }, state: { hp: 0 }, exports: ['damage'] }) {
  onBind() {
    this.hp = this.max;
  }
  damage(amount) {
    this.hp -= amount;
  }
}

Registry.add(Health);
Prefabs.addJSON('{ "foe": { "object": { "type": "image" }, "components": { "Health": { "max": 7 } } } }');

new Phaser.Game({
  audio: { noAudio: true },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
  scene: {
    create() {
      window.entities = this.entities;
    },
  },
});
