// jsdom draws nothing and loads no images. This is as much of both as a real HEADLESS game asks for.
window.focus = () => {};
window.requestAnimationFrame = () => 0;
window.CanvasRenderingContext2D ??= class {};

const contexts = new WeakMap();
HTMLCanvasElement.prototype.getContext = function (kind) {
  if (kind !== '2d') return null;
  const answers = {
    canvas: this,
    getImageData: (_x, _y, width = 1, height = 1) => ({
      width,
      height,
      data: new Uint8ClampedArray(width * height * 4),
    }),
    measureText: (text) => ({ width: 8 * text.length, actualBoundingBoxAscent: 8, actualBoundingBoxDescent: 2 }),
  };
  if (!contexts.has(this)) contexts.set(this, new Proxy(answers, { get: (known, key) => known[key] ?? (() => {}) }));
  return contexts.get(this);
};

Object.defineProperty(HTMLImageElement.prototype, 'src', {
  set(url) {
    // A PNG's size stands at bytes 16 and 20.
    const png = Buffer.from(url.split('base64,')[1] ?? '', 'base64');
    [this.width, this.height] = png.length > 24 ? [png.readUInt32BE(16), png.readUInt32BE(20)] : [32, 32];
    queueMicrotask(() => this.onload?.());
  },
});
