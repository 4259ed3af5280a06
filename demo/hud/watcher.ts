import { Component } from 'phaser-entities';

/** The base of the HUD's components. */
export class Watcher extends Component.define('Watcher') {
  protected get arena(): Phaser.Scene {
    return this.scene.scene.get('arena');
  }
}
