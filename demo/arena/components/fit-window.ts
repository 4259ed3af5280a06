import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** Zooms a camera so that a phone and a desktop see about as much, and neither sees past the camera's bounds. */
export class FitWindow extends Component.define('FitWindow', { on: Phaser.Cameras.Scene2D.Camera }) {
  override onBind(): void {
    this.scope.listen(this.scene.scale, 'resize', this.fit);
    this.fit();
  }

  private fit(): void {
    const { width, height } = this.scene.scale;
    const bounds = this.entity.getBounds();
    this.entity.setZoom(Math.max(Math.sqrt(width * height) / 950, width / bounds.width, height / bounds.height));
  }
}
