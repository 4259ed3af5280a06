type Size = [width: number, height: number];

/** An editor's comments and namespaces fit in this many bytes. */
const SVG_HEADER = 8192;

function jpegSize(view: DataView): Size {
  // Each segment gives its length. Those from C0 to CF begin a frame and hold its size, apart from three tables.
  for (let at = 2; ; at += 2 + view.getUint16(at + 2)) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker))
      return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
}

function webpSize(view: DataView, kind: string): Size {
  const bits = (at: number, from: number, count: number): number =>
    (view.getUint32(at, true) >>> from) & (2 ** count - 1);
  if (kind === 'VP8X') return [bits(23, 8, 24) + 1, bits(26, 8, 24) + 1];
  if (kind === 'VP8L') return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  return [bits(26, 0, 14), bits(26, 16, 14)];
}

function svgSize(text: string): Size | undefined {
  const [tag] = /<svg\b[^>]*>/.exec(text) ?? [''];
  const attribute = (name: string): string => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1] ?? '';
  const given = ['width', 'height'].map((name) => Number(attribute(name).replace(/px$/, '')));
  const box = attribute('viewBox')
    .trim()
    .split(/[\s,]+/)
    .slice(2)
    .map(Number);
  return [given, box].find((size) => size[0] > 0 && size[1] > 0)?.map(Math.round) as Size | undefined;
}

/** The size in the header of a PNG, JPEG, GIF, WebP or SVG file. Any other file, or one that is cut short, has none. */
export function imageSize(bytes: Uint8Array): Size | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  try {
    if (start.startsWith('\x89PNG')) return [view.getUint32(16), view.getUint32(20)];
    if (start.startsWith('\xff\xd8')) return jpegSize(view);
    if (start.startsWith('GIF8')) return [view.getUint16(6, true), view.getUint16(8, true)];
    if (start.startsWith('WEBP', 8)) return webpSize(view, start.slice(12));
    return svgSize(String.fromCharCode(...bytes.subarray(0, SVG_HEADER)));
  } catch {
    return undefined;
  }
}
