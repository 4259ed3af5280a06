import { Component, timer } from 'phaser-entities';
import { Button, Pressed } from './button';
import { Health, Hurt } from './health';
import { Knight } from './knight';
import { Sword } from './sword';

/** Steers a knight. */
export class Player extends Component.define('Player', {
  on: Knight,
  depends: [Health],
  props: { speed: 200, jumpSpeed: 560 },
  state: { footing: timer(100), wish: timer(120) },
}) {
  private keys?: Phaser.Types.Input.Keyboard.CursorKeys;

  onBind() {
    this.scene.cameras.main.startFollow(this.entity, true);
    this.scope.on(Pressed, this.press, this.hud);
    this.scope.on(Hurt, () => {
      this.entity.setVelocityY(-350);
      this.scene.cameras.main.shake(150, 0.006);
    });

    this.keys = this.scene.input.keyboard?.createCursorKeys();
    if (!this.keys) return;
    this.scope.listen(this.keys.up, 'down', () => this.press('jump'));
    this.scope.listen(this.keys.space, 'down', () => this.press('attack'));
  }

  update() {
    const direction = Number(this.holds('right')) - Number(this.holds('left'));
    this.entity.run(direction * this.speed);

    if (this.entity.body.blocked.down) this.footing.start();
    if (this.footing.isRunning && this.wish.isRunning) {
      this.entity.setVelocityY(-this.jumpSpeed);
      this.footing.stop();
      this.wish.stop();
    }
  }

  press(action: string) {
    if (action === 'jump') this.wish.start();
    if (action === 'attack') this.entities.findInChildren(this.entity, Sword)?.go('swing');
  }

  private holds(action: 'left' | 'right') {
    const isTouched = [...this.hud.query(Button)].some((button) => button.holds(action));
    return isTouched || (this.keys?.[action].isDown ?? false);
  }

  private get hud() {
    return this.scene.scene.get('hud').entities;
  }
}
