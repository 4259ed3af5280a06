import * as Phaser from 'phaser';
import { EntitiesPlugin } from 'phaser-entities';
import { Ending } from './ending';
import { Hud } from './hud';
import { Level } from './level';

export const config: Phaser.Types.Core.GameConfig = {
  width: 896,
  height: 512,
  pixelArt: true,
  scale: { parent: 'game', mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  input: { activePointers: 3 },
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 1400 } } },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
  scene: [Level, Hud, Ending],
};
