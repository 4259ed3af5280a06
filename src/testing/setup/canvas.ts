const ignore = (): void => undefined;
const gradient = (): object => ({ addColorStop: ignore });
const blank = (width: number = 1, height: number = 1): object => ({
  width,
  height,
  data: new Uint8ClampedArray(width * height * 4),
});

/** A 2D context that draws nothing, and answers the calls whose results Phaser reads. */
function contextOf(canvas: HTMLCanvasElement): object {
  const known: Record<string | symbol, unknown> = {
    canvas,
    createImageData: blank,
    createLinearGradient: gradient,
    createRadialGradient: gradient,
    getImageData: (_x: number, _y: number, width?: number, height?: number) => blank(width, height),
    measureText: (text: string) => ({
      width: 8 * text.length,
      actualBoundingBoxAscent: 8,
      actualBoundingBoxDescent: 2,
    }),
  };
  return new Proxy(known, { get: (_, key) => known[key] ?? (typeof key === 'string' ? ignore : undefined) });
}

/** A box of this size at the top left of the page. */
export function boxOf(width: number, height: number): DOMRect {
  return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height } as DOMRect;
}

/** jsdom's canvas has no context, which Phaser asks for as it is imported, and no box, by which it places the pointer. */
export function standInForCanvas(): void {
  const contexts = new WeakMap<HTMLCanvasElement, object>();
  // Phaser looks for this class to tell whether there is a canvas.
  Reflect.set(window, 'CanvasRenderingContext2D', window.CanvasRenderingContext2D ?? class {});
  HTMLCanvasElement.prototype.getBoundingClientRect = function (): DOMRect {
    return boxOf(this.width, this.height);
  };
  Reflect.set(HTMLCanvasElement.prototype, 'getContext', function (this: HTMLCanvasElement, kind: string) {
    if (kind !== '2d') return null;
    if (!contexts.has(this)) contexts.set(this, contextOf(this));
    return contexts.get(this);
  });
}
