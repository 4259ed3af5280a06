import * as Phaser from 'phaser';
import { trackProgress } from './loading';

/** Resolves once a game has booted, and has made its scenes. */
export function whenReady(game: Phaser.Game): Promise<void> {
  return new Promise((resolve) => (game.isRunning ? resolve() : game.events.once('ready', resolve)));
}

/**
 * Shows the progress of a scene that has just been started, and resolves after its `create`.
 * If a file is missing or damaged, the scene is stopped without its `create`, and the promise rejects.
 */
export function whenCreated({ sys, load, scene }: Phaser.Scene): Promise<void> {
  if (sys.getStatus() !== Phaser.Scenes.LOADING) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const arrived: Phaser.Loader.File[] = [];
    const lost: Phaser.Loader.File[] = [];
    load.on('progress', trackProgress());
    load.on('load', (file: Phaser.Loader.File) => arrived.push(file));
    load.on('loaderror', (file: Phaser.Loader.File) => lost.push(file));
    load.once('postprocess', () => {
      // Phaser emits no `loaderror` for a file that arrives and cannot be read.
      lost.push(...arrived.filter(({ state }) => state === Phaser.Loader.FILE_ERRORED));
      if (lost.length === 0) return void sys.events.once('create', resolve);
      // Phaser would go on to `create` without the files.
      load.removeAllListeners('complete');
      scene.manager.stop(scene.key);
      reject(new Error(`These files did not load: ${lost.map(({ url }) => url).join(', ')}`));
    });
  });
}
