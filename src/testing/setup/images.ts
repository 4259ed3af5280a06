import { warn } from '../../core/support/errors.js';
import { imageSize } from './image-size.js';
import { isLocal, type ProjectFiles } from './project-files.js';

/** This is the size of Phaser's own texture for a missing image. */
const UNKNOWN_SIZE = 32;

function load(image: HTMLImageElement, url: string, files: ProjectFiles): 'load' | 'error' {
  const encoded = /^data:.*?;base64,(.*)/s.exec(url)?.[1];
  const bytes = isLocal(url) ? files.read(url) : files.fromBase64(encoded ?? '');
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

/** jsdom loads no images, and a game waits for its default ones. An image here gets its file's size and no pixels. */
export function standInForImages(files: ProjectFiles): void {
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
