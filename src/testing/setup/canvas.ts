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

/** jsdom's canvas has no context, and Phaser asks for one as it is imported. */
export function standInForCanvas(): void {
  const contexts = new WeakMap<HTMLCanvasElement, object>();
  // Phaser looks for this class to tell whether there is a canvas.
  Reflect.set(window, 'CanvasRenderingContext2D', window.CanvasRenderingContext2D ?? class {});
  Reflect.set(HTMLCanvasElement.prototype, 'getContext', function (this: HTMLCanvasElement, kind: string) {
    if (kind !== '2d') return null;
    if (!contexts.has(this)) contexts.set(this, contextOf(this));
    return contexts.get(this);
  });
}
