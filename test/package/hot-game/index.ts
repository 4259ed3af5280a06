import * as Phaser from 'phaser';
import { EntitiesPlugin } from 'phaser-entities';
import { Level } from './level';

new Phaser.Game({
  type: Phaser.CANVAS,
  width: 200,
  height: 200,
  audio: { noAudio: true },
  scene: Level,
  physics: { default: 'arcade' },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
});
