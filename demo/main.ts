import { shareInput } from './shell/input';
import { showFailure } from './shell/loading';
import { startRouter } from './shell/router';
import { createStage, openArena, openScene } from './stage';

// Without style.css the stage has no size, and Phaser cannot start.
if (getComputedStyle(document.body).position === 'fixed') {
  const game = createStage();
  // For the browser's console.
  Object.assign(window, { game });
  shareInput();
  startRouter({
    arena: () => openArena(game),
    platformer: async () => (await import('./platformer-page')).openPlatformer(game),
    basics: () => openScene(game, 'basics'),
    swarm: () => openScene(game, 'swarm'),
  });
} else showFailure(() => location.reload());
