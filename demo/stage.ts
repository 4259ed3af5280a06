// The game that the arena, Basics and the swarm share, and each of them as a page.
import * as Phaser from 'phaser';
import { EntitiesPlugin } from 'phaser-entities';
import { Arena } from './arena/arena';
import { Basics } from './basics/basics';
import { Boot } from './boot';
import { Hud } from './hud/hud';
import { whenCreated, whenReady } from './shell/downloads';
import { fitParent } from './shell/fit-parent';
import type { Page } from './shell/router';
import { Swarm } from './swarm/swarm';

let art: Promise<void> | undefined;

export function createStage(): Phaser.Game {
  const game = new Phaser.Game({
    backgroundColor: '#080d1a',
    scale: { parent: 'stage', mode: Phaser.Scale.RESIZE },
    physics: { default: 'arcade' },
    audio: { noAudio: true },
    plugins: { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] },
  });
  // Phaser would start the first scene of a list in the config by itself.
  for (const scene of [Boot, Arena, Hud, Basics, Swarm]) game.scene.add('', scene);
  fitParent(game);
  return game;
}

function run(game: Phaser.Game, key: string, data?: object): Promise<void> {
  game.scene.start(key, data);
  return whenCreated(game.scene.getScene(key));
}

/** Starts a scene once the shared art is there. */
async function start(game: Phaser.Game, key: string, data?: object): Promise<void> {
  await whenReady(game);
  art ??= run(game, 'boot').catch((error: unknown) => {
    art = undefined;
    throw error;
  });
  await art;
  await run(game, key, data);
}

/** A page of one scene, which begins afresh at each visit. */
export async function openScene(game: Phaser.Game, key: string): Promise<Page> {
  await start(game, key);
  return {
    game,
    show(): void {
      if (!game.scene.isActive(key)) game.scene.start(key);
    },
    hide(): void {
      game.scene.stop(key);
    },
  };
}

/** The arena sleeps between visits, so a game is kept. Its menu pauses it. */
export async function openArena(game: Phaser.Game): Promise<Page> {
  await start(game, 'arena', { menu: true });
  const [arena, hud] = ['arena', 'hud'].map((key) => game.scene.getScene(key));
  let isShown = true;
  const putAway = ({ sys }: Phaser.Scene): void => {
    // Phaser puts only a running scene to sleep.
    if (sys.isPaused()) sys.resume();
    if (sys.isActive()) sys.sleep();
  };
  // A start or a restart may finish after the visitor has left.
  for (const scene of [arena, hud]) scene.events.on('create', () => isShown || putAway(scene));
  return {
    game,
    show(): void {
      isShown = true;
      for (const { sys } of [arena, hud]) if (sys.isSleeping()) sys.wake();
    },
    hide(): void {
      isShown = false;
      [hud, arena].forEach(putAway);
    },
  };
}
