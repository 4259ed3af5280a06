import { Phaser, pluginsOf } from '../phaser.js';

/** Gives an object a method of its own, and returns a function that takes it away again. */
function replaceMethod<T extends object, K extends keyof T>(object: T, key: K, method: T[K]): () => void {
  const own = Object.getOwnPropertyDescriptor(object, key);
  object[key] = method;
  return (): void => void (own ? Object.defineProperty(object, key, own) : Reflect.deleteProperty(object, key));
}

/** Holds a game's scenes still. Unlike `game.pause()` it goes on drawing, so that edits show, and it emits no event. */
export class Stepper {
  private stepsDue: number = 0;
  private release: (() => void) | undefined = undefined;
  /** The time of the last frame that ran. Steps go on from it, since Matter and some games measure frames by it. */
  private time: number | undefined = undefined;

  constructor(private readonly game: Phaser.Game) {}

  get paused(): boolean {
    return this.release !== undefined;
  }

  set paused(paused: boolean) {
    if (paused === this.paused) return;
    this.release?.();
    this.release = this.time = undefined;
    this.stepsDue = 0;
    if (!paused) {
      // Tweens read the wall clock, and would catch up with the pause.
      for (const tweens of this.tweenManagers()) tweens.getDelta(true);
      return;
    }

    const scenes = this.game.scene;
    const update = scenes.update.bind(scenes);
    this.release = replaceMethod(scenes, 'update', (time, delta): void => {
      this.time ??= time - delta;
      scenes.processQueue();
      if (this.stepsDue === 0) return this.stepLoaders(time, delta);
      this.stepsDue--;
      const undos = this.tweenManagers().map((tweens) => replaceMethod(tweens, 'getDelta', () => delta));
      try {
        update((this.time += delta), delta);
      } finally {
        for (const undo of undos) undo();
      }
    });
  }

  step(): void {
    this.paused = true;
    this.stepsDue++;
  }

  /** A loader starts its waiting files in its scene's frames, so a scene that got none might never reach `create`. */
  private stepLoaders(time: number, delta: number): void {
    for (const { sys } of [...this.game.scene.scenes]) {
      if (sys.settings.status === Phaser.Scenes.LOADING) sys.step(time, delta);
    }
  }

  private tweenManagers(): Phaser.Tweens.TweenManager[] {
    return this.game.scene.scenes.flatMap((scene) => (scene.sys.settings.active && pluginsOf(scene).tweens) || []);
  }
}
