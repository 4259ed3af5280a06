import * as Phaser from 'phaser';
import { config } from './config';

export const game = new Phaser.Game(config);

// Phaser can miss the new size of a phone that is turned, so tell it of every change.
game.events.once('ready', () => {
  new ResizeObserver(() => {
    game.scale.getParentBounds();
    game.scale.refresh();
  }).observe(game.scale.parent);
});

// The inspector is left out of a production build.
if (import.meta.env.DEV) {
  import('phaser-entities/inspector').then(({ inspect }) => inspect(game, { expanded: false }));
}
