import * as Phaser from 'phaser';

export class Knight extends Phaser.Physics.Arcade.Sprite {
  declare body: Phaser.Physics.Arcade.Body;

  constructor(scene: Phaser.Scene) {
    super(scene, 0, 0, 'knight');
    scene.add.existing(this);
    scene.physics.add.existing(this);
    this.body.setSize(18, 28).setOffset(7, 4).setMaxVelocityY(700).setCollideWorldBounds();
  }

  run(velocity: number) {
    this.setVelocityX(velocity);
    if (velocity !== 0) this.setFlipX(velocity < 0);
  }

  update() {
    const { blocked, velocity } = this.body;
    if (blocked.down) this.play(velocity.x === 0 ? 'knight-stand' : 'knight-run', true);
    else this.play(velocity.y < 0 ? 'knight-jump' : 'knight-fall', true);
  }
}
