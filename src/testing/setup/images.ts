import { warn } from '../../core/support/errors.js';
import { imageSize } from './image-size.js';
import { isLocal, type ProjectFiles } from './project-files.js';

/** This is the size of Phaser's own texture for a missing image. */
const UNKNOWN_SIZE = 32;

function load(image: HTMLImageElement, url: string, files: ProjectFiles): 'load' | 'error' {
  // A Blob cannot be read at once. Phaser answers the failure of an SVG by giving it again as a data URL.
  if (url.startsWith('blob:')) return 'error';
  const bytes = isLocal(url) ? files.read(url) : files.readData(url);
  if (!bytes) return 'error';
  const size = imageSize(bytes);
  if (!size) {
    const mend = 'Give its key and size in the "textures" of testScene.';
    warn(
      `The test cannot tell the size of the image "${url.slice(0, 80)}", and takes it as ${UNKNOWN_SIZE} pixels square. ${mend}`,
    );
  }
  [image.width, image.height] = size ?? [UNKNOWN_SIZE, UNKNOWN_SIZE];
  return 'load';
}

/** Phaser makes an object URL of each SVG. jsdom has none, and Vitest's fail on the Blobs of some versions of jsdom. */
function standInForObjectURLs(): void {
  const create = (URL as Partial<typeof URL>).createObjectURL?.bind(URL);
  URL.createObjectURL = (blob) => (create && !(blob as Blob).type?.startsWith('image/svg') ? create(blob) : 'blob:');
  URL.revokeObjectURL ??= (): void => undefined;
}

/** jsdom loads no images, and a game waits for its default ones. An image here gets its file's size and no pixels. */
export function standInForImages(files: ProjectFiles): void {
  standInForObjectURLs();
  const sources = new WeakMap<HTMLImageElement, string>();
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    configurable: true,
    get(this: HTMLImageElement): string {
      return sources.get(this) ?? this.getAttribute('src') ?? '';
    },
    set(this: HTMLImageElement, url: unknown) {
      sources.set(this, String(url));
      if (url === '') return;
      const event = new Event(load(this, String(url), files));
      // Fake timers hold back queueMicrotask, but not a promise.
      void Promise.resolve().then(() => this.dispatchEvent(event));
    },
  });
}
