import * as Phaser from 'phaser';
import { Component, EntitiesPlugin, field } from 'phaser-entities';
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

new Phaser.Game({
  width: 100,
  height: 50,
  audio: { noAudio: true },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
  scene: {
    create() {
      const door = this.entities.add({ name: 'door' }, []);
      const path = [new Phaser.Math.Vector2(), new Phaser.Math.Vector2(1, 1)];
      window.lamp = this.entities.add({ name: 'lamp' }, [Lamp.with({ door, path })]).getComponent(Lamp);
      inspect(this.game, { container: document.getElementById('inspector') });
    },
  },
});
