import type * as Phaser from 'phaser';
import { prefab } from 'phaser-entities';
import { Health } from './health';

export const foe = (key: string, create: (scene: Phaser.Scene) => Phaser.GameObjects.Sprite) =>
  prefab(key, { create, components: [Health.with({ regen: 5 })] });
