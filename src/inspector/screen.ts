// Where entities are on the page, for picking and outlining. A rotated camera is not allowed for.
import { Phaser } from '../phaser.js';
import type { SceneView } from './scene-view.js';

/** The side of the square that stands for an object with a position and no size, in pixels of the game. */
const POINT_SIZE = 12;

/** The first camera that would draw it. A camera has a position and bounds too, but nothing draws one. */
function cameraOf(scene: Phaser.Scene, target: object): Phaser.Cameras.Scene2D.Camera | undefined {
  if (target instanceof Phaser.Cameras.Scene2D.BaseCamera) return undefined;
  const { cameraFilter = 0 } = target as Partial<Phaser.GameObjects.GameObject>;
  return scene.sys.cameras?.cameras.find(({ id }) => (cameraFilter & id) === 0);
}

/** `willRender` knows of sleep, of alpha and of a hidden Layer, but not of a hidden Container. */
function isDrawn(scene: Phaser.Scene, target: object): boolean {
  const object = target as Partial<Phaser.GameObjects.Sprite>;
  const camera = object.visible ? cameraOf(scene, target) : undefined;
  if (!camera || object.willRender?.(camera) === false) return false;
  return !object.parentContainer || isDrawn(scene, object.parentContainer);
}

/** In pixels of the viewport, as the first camera that draws it shows it. */
export function screenBox(scene: Phaser.Scene, target: object): DOMRect | undefined {
  const object = target as Partial<Phaser.GameObjects.Sprite>;
  const camera = cameraOf(scene, target);
  if (!camera || typeof object.x !== 'number' || typeof object.y !== 'number') return undefined;
  // An emitter's bounds take in all the floor between its particles.
  const bounds = object.type === 'ParticleEmitter' ? undefined : object.getBounds?.();
  const box = bounds?.width
    ? bounds
    : new DOMRect(object.x - POINT_SIZE / 2, object.y - POINT_SIZE / 2, POINT_SIZE, POINT_SIZE);

  const { canvas, scale } = scene.sys.game;
  const page = canvas.getBoundingClientRect();
  const [stretchX, stretchY] = [page.width / scale.baseSize.width, page.height / scale.baseSize.height];
  const [pivotX, pivotY] = [camera.width * camera.originX, camera.height * camera.originY];
  const left = camera.x + pivotX + (box.x - camera.scrollX * (object.scrollFactorX ?? 1) - pivotX) * camera.zoomX;
  const top = camera.y + pivotY + (box.y - camera.scrollY * (object.scrollFactorY ?? 1) - pivotY) * camera.zoomY;
  return new DOMRect(
    page.x + left * stretchX,
    page.y + top * stretchY,
    box.width * camera.zoomX * stretchX,
    box.height * camera.zoomY * stretchY,
  );
}

/** The smallest visible entity under a point, so that a backdrop does not hide what stands on it. */
export function pick(views: readonly SceneView[], x: number, y: number): { view: SceneView; id: number } | undefined {
  let best: { view: SceneView; id: number; area: number } | undefined;
  for (const view of views.filter(({ scene }) => scene.sys.isVisible())) {
    for (const [id, target] of view.targets()) {
      const box = isDrawn(view.scene, target) ? screenBox(view.scene, target) : undefined;
      if (!box || x < box.left || x > box.right || y < box.top || y > box.bottom) continue;
      if (!best || box.width * box.height <= best.area) best = { view, id, area: box.width * box.height };
    }
  }
  return best;
}

/** A frame drawn over the canvas, so that the game's own display lists stay as they are. */
export class Outline {
  private readonly element = document.createElement('div');

  constructor() {
    this.element.className = 'phaser-entities-outline';
    this.element.style.cssText = 'position:fixed;pointer-events:none;outline:2px solid #ffe14d;border-radius:3px';
  }

  show(box: DOMRect | undefined): void {
    if (!box) return this.element.remove();
    if (!this.element.isConnected) document.body.append(this.element);
    Object.assign(this.element.style, {
      left: `${box.x}px`,
      top: `${box.y}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
  }
}
