import * as Phaser from 'phaser';
import { Component, signal } from 'phaser-entities';

export const Pressed = signal<string>('Pressed');

export class Button extends Component.define('Button', {
  on: Phaser.GameObjects.Image,
  props: { action: 'jump' },
  exports: ['holds'],
}) {
  onBind() {
    this.entity.setInteractive();
    this.scope.listen(this.entity, 'pointerdown', () => Pressed.emit(this.entity, this.action));
  }

  update() {
    this.entity.setAlpha(this.holds(this.action) ? 0.9 : 0.5);
  }

  holds(action: string) {
    const { pointers } = this.scene.input.manager;
    const area = this.entity.getBounds();
    return action === this.action && pointers.some((p) => p.isDown && area.contains(p.x, p.y));
  }
}

export function addButtons(scene: Phaser.Scene) {
  for (const [action, x] of Object.entries({ left: 76, right: 204, attack: 692, jump: 820 })) {
    const image = scene.add.image(x, 448, `button-${action}`).setScale(1.25);
    scene.entities.add(image, [Button.with({ action })]);
  }
}
