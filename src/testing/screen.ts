// What a game owes to being on a screen, though a test draws nothing.
import { Phaser } from '../phaser.js';
import { replaceUntilEnd } from './lifetime.js';
import { boxOf } from './setup/canvas.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;

/** jsdom lays nothing out, so a game that fits itself to its parent would have no size. Call it before the game boots. */
export function giveRoom({ config: { parent, width, height } }: Phaser.Game): void {
  const sizeOf = (given: number | string, whole: number): number => Number(given) || whole;
  const box = boxOf(sizeOf(width, window.innerWidth), sizeOf(height, window.innerHeight));
  // Phaser's typings give this function no result.
  const element = Phaser.DOM.GetTarget(parent) as unknown as HTMLElement;
  replaceUntilEnd(element, 'getBoundingClientRect', () => box);
}

/** Input tells by this list which of two objects is on top. */
function listInOrder(objects: readonly GameObject[], camera: Camera): void {
  for (const object of objects) {
    camera.addToRenderList(object);
    const inner = (object as Partial<Phaser.GameObjects.Container>).list;
    if (Array.isArray(inner)) listInOrder(inner, camera);
  }
}

const NO_RENDERER = {
  render: (_: unknown, objects: GameObject[], camera: Camera): void => listInOrder(objects, camera),
};

/** Runs the part of a frame that a headless step leaves out, in which cameras follow and objects are sorted by depth. */
export function showScenes(game: Phaser.Game): void {
  game.scene.render(NO_RENDERER as unknown as Phaser.Renderer.Canvas.CanvasRenderer);
}
