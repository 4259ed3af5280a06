// The arithmetic of following. A negative scale is a mirror, as in Phaser's own transforms.
type Container = Phaser.GameObjects.Container;

/** What a parent or a child may have. A plain entity has only some of it. */
export type Thing = Partial<Omit<Phaser.GameObjects.Sprite, 'x' | 'y'>> & { x: number; y: number };

export class Pose {
  x: number = 0;
  y: number = 0;
  rotation: number = 0;
  scaleX: number = 1;
  scaleY: number = 1;

  set(x: number, y: number, rotation: number = 0, scaleX: number = 1, scaleY: number = 1): this {
    this.x = x;
    this.y = y;
    this.rotation = rotation;
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    return this;
  }

  read({ x, y, rotation, scaleX, scaleY }: Thing): this {
    return this.set(x, y, rotation, scaleX, scaleY);
  }

  /** Takes it from the space inside `frame` to the space that `frame` is in. */
  outOf({ x, y, rotation, scaleX, scaleY }: Pose | Container): this {
    const cos = rotation === 0 ? 1 : Math.cos(rotation);
    const sin = rotation === 0 ? 0 : Math.sin(rotation);
    const across = this.x * scaleX;
    const down = this.y * scaleY;
    return this.set(
      x + cos * across - sin * down,
      y + sin * across + cos * down,
      scaleX * scaleY < 0 ? rotation - this.rotation : rotation + this.rotation,
      this.scaleX * scaleX,
      this.scaleY * scaleY,
    );
  }

  /** The reverse of `outOf`. A frame that is shrunk to nothing counts as one of natural size. */
  into(frame: Pose | Container): this {
    const [scaleX, scaleY] = [frame.scaleX || 1, frame.scaleY || 1];
    const [cos, sin] = [Math.cos(frame.rotation), Math.sin(frame.rotation)];
    const [across, down] = [this.x - frame.x, this.y - frame.y];
    return this.set(
      (cos * across + sin * down) / scaleX,
      (cos * down - sin * across) / scaleY,
      Math.sign(scaleX * scaleY) * (this.rotation - frame.rotation),
      this.scaleX / scaleX,
      this.scaleY / scaleY,
    );
  }

  /** Takes it from the space of one Container to that of another. No Container stands for the world. */
  convert(from: Container | undefined, to: Container | undefined): this {
    if (from === to || (!from && !to)) return this;
    for (let outer = from; outer; outer = outer.parentContainer) this.outOf(outer);
    return to ? this.convert(undefined, to.parentContainer).into(to) : this;
  }
}

export function hasPosition(object: object): object is Thing {
  const { x, y } = object as Partial<Thing>;
  return typeof x === 'number' && typeof y === 'number';
}
