import { Phaser } from '../phaser.js';

/** Whether Phaser updates and ends this object by itself, though it is no game object. */
export function drives(target: object): boolean {
  return [Phaser.Scene, Phaser.Cameras.Scene2D.BaseCamera, Phaser.Tweens.BaseTween, Phaser.Time.Timeline].some(
    (cls) => target instanceof cls,
  );
}
