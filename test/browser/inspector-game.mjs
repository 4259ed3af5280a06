import * as Phaser from 'phaser';
import { Component, EntitiesPlugin, field, prefab, StateMachine, timer } from 'phaser-entities';
import { swap } from 'phaser-entities/hot';
import { inspect } from 'phaser-entities/inspector';

const Lamp = Component.define('Lamp', {
  props: {
    power: field.number(0.5, { min: 0, max: 1, step: 0.1 }),
    reach: field.number(100, { min: 0 }),
    tint: field.color(0xffcc00),
    note: '#fff',
    path: field.points(),
    door: field.entity(),
  },
  state: { mode: field.oneOf('steady', 'flicker', '<img src=x>') },
});
const Health = Component.define('Health', { state: { hp: 3, scars: [1], safe: timer(2000) } });

class Guard extends StateMachine.define('Guard', { states: ['patrol', 'chase'] }) {
  patrol() {}
  chase() {}
}

class Walk extends Component.define('Walk', { state: { steps: 0 } }) {
  update() {
    this.steps++;
  }
}

const box = (side, color) => (scene) => scene.add.rectangle(0, 0, side, side, color);
const Gem = prefab('gem', { create: box(6, 0xff5c8a) });
const Sword = prefab('sword', { create: box(12, 0xdce8ff), children: { pommel: Gem.at(10, 0) } });
const Knight = prefab('knight', {
  create: box(30, 0x6ff3ff),
  components: [Guard, Health, Walk],
  children: { blade: Sword.at(24, 0) },
});
const Foe = prefab('foe', { create: (scene) => scene.add.image(0, 0, '__DEFAULT'), components: [Health], pool: 4 });

window.game = new Phaser.Game({
  type: Phaser.CANVAS,
  parent: 'game',
  width: 320,
  height: 100,
  banner: false,
  audio: { noAudio: true },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
  scene: {
    key: 'yard',
    create() {
      const { entities } = this;
      const door = entities.add({ name: 'door' }, [Health]);
      const path = [new Phaser.Math.Vector2(), new Phaser.Math.Vector2(40, 12.5)];
      const lamp = entities.add({ name: 'lamp' }, [Lamp.with({ door, path })]).getComponent(Lamp);
      const [ann, bob] = ['ann', 'bob'].map((name, i) => entities.spawn(Foe, 40 + 60 * i, 50).setName(name));
      entities.prefabs.add(Foe, Knight);
      entities.spawn(Knight, 180, 50);
      entities.add(this.cameras.main.setBounds(0, 0, 320, 100), [], { save: false });
      this.input.keyboard.on('keydown', ({ key }) => window.keys.push(key));
      Object.assign(window, { scene: this, entities, lamp, door, ann, bob, keys: [], Component, Health, prefab, swap });
      window.inspector ??= inspect(this.game);
    },
  },
});
