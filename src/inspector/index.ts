/**
 * A debugging panel, on Tweakpane.
 *
 * @module phaser-entities/inspector
 */
import { expectArgument } from '../core/support/errors.js';
import { checkKeys } from '../core/support/spelling.js';
import { Phaser } from '../phaser.js';
import { Panel } from './panel.js';

/** The options of `inspect`. */
export interface InspectOptions {
  /** The element to put the panel in. By default it floats at the top right of the page. */
  container?: HTMLElement;
  /** `false` starts it folded. While folded it does no work, unless rewind has been switched on. */
  expanded?: boolean;
}

/**
 * Shows a panel that lists, picks and edits the entities of a game's running scenes, and rewinds them.
 *
 * @example
 * const inspector = inspect(game);
 * inspector.destroy();
 */
export function inspect(game: Phaser.Game, options: InspectOptions = {}): { destroy(): void } {
  expectArgument(game instanceof Phaser.Game, 'inspect needs a Phaser.Game, such as this.game', game);
  checkKeys('The options object of inspect', options, ['container', 'expanded']);
  const panel = new Panel(game, options.container, options.expanded ?? true);
  return { destroy: (): void => panel.destroy() };
}
