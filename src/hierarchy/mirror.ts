import { arcadeBodyOf, isDynamic, isMatter, withBody } from '../objects/body.js';
import { Loan } from './loan.js';
import type { Thing } from './pose.js';

const AXES = [
  { at: 'x', size: 'width', source: 'sourceWidth', origin: 'originX', pivot: 'displayOriginX', scale: 'scaleX' },
  { at: 'y', size: 'height', source: 'sourceHeight', origin: 'originY', pivot: 'displayOriginY', scale: 'scaleY' },
] as const;

type Sprite = Phaser.GameObjects.Sprite;

/** An object that cannot flip takes a negative scale. Bodies bear that badly, so one with a body does if it must. */
export function mirrorsByScale(object: Thing): boolean {
  return object.flipX === undefined && (!object.body || (!object.setOrigin && !isMatter(object)));
}

/**
 * Mirrors a follower's origin and its body's offset. Phaser flips a picture within its box and leaves the body, so a
 * sword would else be held by its tip.
 */
export class Mirror {
  x: boolean = false;
  y: boolean = false;
  /** What the object had when its origin was last seen to. */
  private frame: unknown = undefined;
  private originX: number | undefined = NaN;
  private originY: number | undefined = NaN;
  private readonly origins = [new Loan(), new Loan()];
  private readonly offsets = [new Loan(), new Loan()];

  constructor(private readonly object: Thing) {}

  /** Call in each frame while it is mirrored, since an animation or the game may have changed the values. */
  set(x: boolean, y: boolean): void {
    if (!x && !y && !this.x && !this.y) return;
    const { body, frame, originX, originY } = this.object;
    const isAsItWas = frame === this.frame && originX === this.originX && originY === this.originY;
    if (x !== this.x || y !== this.y || body || !isAsItWas) this.apply(x, y);
  }

  private apply(x: boolean, y: boolean): void {
    const object = this.object as Sprite;
    const byScale = mirrorsByScale(object);
    const byOrigin = !byScale && object.setOrigin !== undefined && !object.frame?.customPivot;
    this.x = x;
    this.y = y;
    if (!byScale && object.setOrigin) {
      const originX = this.originOn(0, x && byOrigin);
      const originY = this.originOn(1, y && byOrigin);
      if (originX !== object.originX || originY !== object.originY)
        withBody(object, () => object.setOrigin(originX, originY));
    }
    ({ frame: this.frame, originX: this.originX, originY: this.originY } = object);
    const body = arcadeBodyOf(object);
    if (!body) return;
    const offsetX = this.offsetOn(0, x, byScale, byOrigin);
    const offsetY = this.offsetOn(1, y, byScale, byOrigin);
    if (offsetX !== body.offset.x || offsetY !== body.offset.y) body.setOffset(offsetX, offsetY);
  }

  private originOn(axis: number, isMirrored: boolean): number {
    const own = this.origins[axis].ownOf((this.object as Sprite)[AXES[axis].origin]);
    return this.origins[axis].replace(own, isMirrored ? 1 - own : own);
  }

  private offsetOn(axis: number, isMirrored: boolean, byScale: boolean, byOrigin: boolean): number {
    const { at, size, source, pivot, scale } = AXES[axis];
    const object = this.object as Sprite;
    const body = object.body as Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody;
    const own = this.offsets[axis].ownOf(body.offset[at]);
    const span = byOrigin ? object[size] : 2 * (object[pivot] ?? 0);
    let given = own;
    // A static body's offset is in the pixels of the world, and a dynamic one's in those of the frame.
    if (isMirrored && isDynamic(body)) given = byScale ? own + body[source] : span - own - body[source];
    else if (isMirrored && !byScale) given = span * Math.abs(object[scale]) - own - body[size];
    return this.offsets[axis].replace(own, given);
  }
}
