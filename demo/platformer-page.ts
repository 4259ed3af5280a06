// The tutorial's game as a page. It is a Phaser game of its own, so that its code is exactly the tutorial's.
import * as Phaser from 'phaser';
import { config } from './platformer/config';
import { whenCreated, whenReady } from './shell/downloads';
import { fitParent } from './shell/fit-parent';
import type { Page } from './shell/router';

/** Only one game may listen to the keys, since Phaser passes over a key that another game has captured. */
function handOver(from: Phaser.Game, to: Phaser.Game): void {
  from.pause();
  for (const { input } of from.scene.getScenes()) input.keyboard?.resetKeys();
  if (from.input.keyboard) from.input.keyboard.enabled = false;
  if (to.input.keyboard) to.input.keyboard.enabled = true;
  to.resume();
}

/** `stage` is the game of the other pages, which waits while this one is shown. */
export async function openPlatformer(stage: Phaser.Game): Promise<Page> {
  await whenReady(stage);
  const game = new Phaser.Game({ ...config, audio: { noAudio: true } });
  fitParent(game);
  await whenReady(game);
  await whenCreated(game.scene.getScene('level')).catch((error: unknown) => {
    game.destroy(true);
    throw error;
  });
  // For the browser's console.
  Object.assign(window, { platformer: game });
  return { game, show: (): void => handOver(stage, game), hide: (): void => handOver(game, stage) };
}
