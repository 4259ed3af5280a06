import * as imported from 'phaser';

/**
 * Phaser's run-time half. Its ES builds have named exports only, while Node gives the CommonJS build of 3.x a
 * default export only. The key is looked up by `Reflect`, so that bundlers do not warn of a missing export.
 */
export const Phaser: typeof imported = 'Plugins' in imported ? imported : Reflect.get(imported, 'default');

/** The plugins of a scene, where Phaser keeps them whatever names the scene maps them to. Each may be missing. */
export function pluginsOf(scene: Phaser.Scene): {
  tweens?: Phaser.Tweens.TweenManager;
  input?: Phaser.Input.InputPlugin;
  load?: Phaser.Loader.LoaderPlugin;
  arcadePhysics?: Phaser.Physics.Arcade.ArcadePhysics;
  matterPhysics?: Phaser.Physics.Matter.MatterPhysics;
} {
  return scene.sys as object;
}

/** An Arcade world's broad phase, whose methods Phaser's typings leave out. */
export interface Tree {
  insert(body: object): void;
  remove(body: object): void;
}
