import { Component, prefab } from 'phaser-entities';

export const Chest = Component.define('Chest');

export const chestPrefab = prefab('chest', {
  create: (scene) => scene.physics.add.staticImage(0, 0, 'chest'),
  components: [Chest],
});
