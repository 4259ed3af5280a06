/**
 * Keeps a game's canvas in step with its parent element.
 *
 * When a phone turns, Phaser sizes the canvas from the parent's old size, and only then notes the new one. Its later
 * checks see no change, so the canvas would keep the old size for good.
 */
export function fitParent(game: Phaser.Game): void {
  const { scale, events } = game;
  const fit = (): void => {
    scale.getParentBounds();
    scale.refresh();
  };
  // Resizing clears the canvas, so it waits for the start of a frame.
  const observer = new ResizeObserver(() => events.once('prestep', fit));
  events.once('prestep', () => observer.observe(scale.parent));
  events.once('destroy', () => observer.disconnect());
}
