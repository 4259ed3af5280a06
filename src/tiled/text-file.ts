import { Phaser } from '../phaser.js';

type Loader = Phaser.Loader.LoaderPlugin;
type File = Phaser.Loader.File;

/** Whether one of the loader's sets has a file. They are native in Phaser 4, and `null` once the scene is destroyed. */
export function holds(files: object | null, file: File): boolean {
  const set = files as Partial<Record<'has' | 'contains', (file: File) => boolean>> | null;
  return (set?.has ?? set?.contains)?.call(set, file) ?? false;
}

/** What a `TextFile` tells its owner. */
export interface Watcher {
  /** The file waits in the loader's queue until the owner completes it. One that was given as data has no text. */
  loaded(text: string | undefined): void;
  /** This runs before the loader checks whether it has anything left to do. */
  failed(): void;
  /** The file has arrived after the loader dropped it, as it does at a restart. */
  late?(text: string): void;
}

/** A text file that tells its owner how it went. Once the loader has dropped it, it leaves the loader alone. */
export class TextFile extends Phaser.Loader.File {
  /** Phaser 4 keeps the loader's here. Where this is set, it is used on Phaser 3 too. */
  declare baseURL: string | undefined;
  private isPage: boolean = false;

  constructor(
    loader: Loader,
    config: Phaser.Types.Loader.FileConfig & { cache?: Phaser.Cache.BaseCache },
    private readonly watcher: Watcher,
  ) {
    super(loader, config);
    this.xhrSettings.responseType = 'text';
  }

  get problem(): string {
    const status = this.xhrLoader?.status;
    return `${this.src} could not be loaded${this.isPage ? ' (it is an HTML page)' : status ? ` (HTTP ${status})` : ''}. Check that the file is there.`;
  }

  override load(): void {
    const { loader } = this;
    const { baseURL } = loader;
    if (this.state === Phaser.Loader.FILE_POPULATED) return super.load();
    loader.baseURL = this.baseURL ?? baseURL;
    try {
      super.load();
    } finally {
      loader.baseURL = baseURL;
    }
    // Phaser 3.60 would wait for ever for a request that has timed out.
    if (this.xhrLoader) this.xhrLoader.ontimeout ??= this.xhrLoader.onerror;
  }

  override onLoad(xhr: XMLHttpRequest, event: ProgressEvent): void {
    // A development server answers for a missing file with its index page.
    this.isPage = xhr.status === 200 && /^\s*<(!doctype )?html/i.test(xhr.responseText);
    const isWanted = this.settle(() => (this.isPage ? this.loader.nextFile(this, false) : super.onLoad(xhr, event)));
    if (!isWanted && xhr.status === 200) this.watcher.late?.(xhr.responseText);
  }

  override onError(xhr: XMLHttpRequest, event: ProgressEvent): void {
    this.settle(() => super.onError(xhr, event));
  }

  /** Phaser 4 calls this when the `signal` of the request's settings aborts it. */
  onAbort(...args: unknown[]): void {
    this.settle(() => Reflect.apply(Reflect.get(Phaser.Loader.File.prototype, 'onAbort'), this, args));
  }

  override onProcess(): void {
    this.state = Phaser.Loader.FILE_PROCESSING;
    this.watcher.loaded(this.xhrLoader?.responseText);
  }

  /** Hands the outcome of the request to the loader, if that still waits for it. Phaser tells a file of no failure. */
  private settle(tellLoader: () => void): boolean {
    const { loader } = this;
    if (!holds(loader?.inflight, this)) return false;
    const onFailure = (file: unknown): void => {
      // The owner emits this too, for a file that has arrived and is of no use.
      if (file === this && this.state !== Phaser.Loader.FILE_ERRORED) this.watcher.failed();
    };
    loader.on('loaderror', onFailure);
    try {
      tellLoader();
    } finally {
      loader.off('loaderror', onFailure);
    }
    return true;
  }
}
