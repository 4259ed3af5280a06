import { shareInput } from './shell/input';
import { showFailure } from './shell/loading';
import { startRouter } from './shell/router';
import { createStage, openArena, openScene } from './stage';

// Without its style sheet a page's stage has no size, and Phaser cannot start.
const links = document.querySelectorAll<HTMLLinkElement>('link[rel="stylesheet"]');
if (Array.from(links).every(({ sheet }) => sheet?.cssRules.length)) {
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
