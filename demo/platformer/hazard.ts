import { Component, prefab } from 'phaser-entities';

export class Hazard extends Component.define('Hazard', { props: { amount: 1 } }) {}

export const spikesPrefab = prefab('spikes', {
  create(scene) {
    const spikes = scene.physics.add.staticImage(0, 0, 'spikes');
    spikes.body.setSize(24, 12).setOffset(4, 20);
    return spikes;
  },
  components: [Hazard],
});
