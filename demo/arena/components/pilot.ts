import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';
import { Foe } from './foe';
import { Gun } from './gun';
import { Health } from './health';
import { Mover } from './mover';

const { Angle, Distance } = Phaser.Math;
/** How far a finger drags for full speed. */
export const STICK_RADIUS = 48;

/** Flies the hero by keyboard, mouse or touch. */
export class Pilot extends Component.define('Pilot', { depends: [Health, Mover, Gun] }) {
  override onBind(): void {
    this.scene.cameras.main.startFollow(this.entity, false, 0.15, 0.15);
  }

  override onDisable(): void {
    this.entity.steer(0, 0);
  }

  override update(): void {
    const { entity } = this;
    const pointer = this.scene.input.activePointer;
    const isTouching = pointer.isDown && pointer.wasTouch;
    const x = isTouching
      ? (pointer.x - pointer.downX) / STICK_RADIUS
      : this.held('D', 'RIGHT') - this.held('A', 'LEFT');
    const y = isTouching ? (pointer.y - pointer.downY) / STICK_RADIUS : this.held('S', 'DOWN') - this.held('W', 'UP');
    entity.steer(Math.atan2(y, x), Math.min(1, Math.hypot(x, y)));

    const mouse =
      pointer.isDown && !isTouching ? this.scene.cameras.main.getWorldPoint(pointer.x, pointer.y) : undefined;
    const mark = mouse ?? (isTouching || this.held('SPACE') ? this.nearestFoe() : undefined);
    if (mark) entity.setRotation(Angle.BetweenPoints(entity, mark)).fire(entity.rotation);
    else if (x || y) entity.rotation = Angle.RotateTo(entity.rotation, Math.atan2(y, x), 0.25);
  }

  /** 1 while any of these keys is down, else 0. */
  private held(...keys: string[]): number {
    return Number(keys.some((key) => this.scene.input.keyboard?.addKey(key, false).isDown));
  }

  private nearestFoe(): Phaser.GameObjects.Sprite | undefined {
    let nearest: Phaser.GameObjects.Sprite | undefined;
    for (const foe of this.entities.query(Foe)) {
      if (!nearest || Distance.BetweenPoints(this.entity, foe) < Distance.BetweenPoints(this.entity, nearest))
        nearest = foe;
    }
    return nearest;
  }
}
