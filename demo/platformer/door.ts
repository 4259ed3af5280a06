import { Component, field, prefab } from 'phaser-entities';

export class Door extends Component.define('Door', {
  props: { to: field.oneOf('meadow', 'cave') },
}) {}

export const doorPrefab = prefab('door', {
  create: (scene) => scene.physics.add.staticImage(0, 0, 'door').setSize(12, 64),
  components: [Door],
});
