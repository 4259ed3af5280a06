import type { EntitiesPlugin } from '../plugin/entities-plugin.js';

/** A blank texture that needs no file. */
export interface TestTexture {
  /** The width of one frame, in pixels. */
  width: number;
  /** The height of one frame, in pixels. */
  height: number;
  /** How many frames it has, numbered from 0, or their names as in an atlas. Without this it is a single image. */
  frames?: number | readonly string[];
}

type AnyScene = Phaser.Types.Scenes.SceneType;
type FirstScene<S> = S | (new (...args: never[]) => S);

/** Phaser's game config, with a few more keys. The physics engine is Arcade unless `physics` says otherwise. */
export interface TestSceneConfig<S extends Phaser.Scene = Phaser.Scene> extends Omit<
  Phaser.Types.Core.GameConfig,
  'scene'
> {
  /** The scene to test, or a list of scenes that begins with it. The default is an empty scene. */
  scene?: FirstScene<S> | readonly [FirstScene<S>, ...AnyScene[]] | Phaser.Types.Core.GameConfig['scene'];
  /** What the first scene's `init` and `create` are given. */
  data?: object;
  /** Textures by key. They exist before `preload`, so the loader skips files with these keys. */
  textures?: Readonly<Record<string, TestTexture>>;
  /** With `false`, the game is handed over while `preload` may still be loading, as for a test of a loading screen. */
  waitForLoad?: boolean;
}

/** A running game whose time moves only when the test says so. Its functions can be destructured. */
export interface TestScene<S extends Phaser.Scene = Phaser.Scene> {
  /** The game, which is destroyed when the test ends. */
  readonly game: Phaser.Game;
  /** The game's first scene. */
  readonly scene: S;
  /** That scene's entities. */
  readonly entities: EntitiesPlugin;
  /**
   * Runs `frames` frames of `delta` milliseconds each, which by default is one frame of a sixtieth of a second. It
   * stops after a frame in which an error went to the default `onError`, and throws that error.
   */
  readonly step: (frames?: number, delta?: number) => void;
  /** Restarts the scene, with this data for its `init` and `create`, and runs the frame in which that happens. */
  readonly restart: (data?: object) => void;
  /**
   * Runs frames until `test` holds, and lets files load and promises settle between them. It rejects once it has run
   * `maxFrames`, which is 2000 by default.
   *
   * @example
   * await until(() => game.scene.isActive('level'));
   */
  readonly until: (test: () => unknown, maxFrames?: number) => Promise<void>;
}
