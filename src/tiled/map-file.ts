import type { World } from '../core/internal.js';
import { at, EntitiesError, expectArgument, fail, place, show } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { Phaser } from '../phaser.js';
import { type Level, readLevel } from './map-reader.js';

type Loader = Phaser.Loader.LoaderPlugin;

const TYPE = 'tiledObjects';

/** Holds a `Level` by key, or the error that kept it from loading. */
function cacheOf(scene: Phaser.Scene): Phaser.Cache.BaseCache {
  return scene.sys.cache.addCustom(TYPE);
}

/** A text file that tells its owner how it went, before the loader may find that it has nothing left to do. */
class WatchedFile extends Phaser.Loader.File {
  private isPage: boolean = false;
  private readonly onFailure = (file: unknown): void => {
    if (file === this) this.finish(undefined);
  };

  constructor(
    loader: Loader,
    config: Phaser.Types.Loader.FileConfig & { cache?: Phaser.Cache.BaseCache },
    private readonly onDone: (text: string | undefined) => void,
  ) {
    super(loader, { ...config, responseType: 'text' });
  }

  override load(): void {
    this.loader.off('loaderror', this.onFailure).on('loaderror', this.onFailure);
    super.load();
  }

  override onLoad(xhr: XMLHttpRequest, event: ProgressEvent): void {
    // A development server answers for a missing file with its index page.
    this.isPage = xhr.status === 200 && /^\s*<(!doctype )?html/i.test(xhr.responseText);
    if (this.isPage) this.loader.nextFile(this, false);
    else super.onLoad(xhr, event);
  }

  override onProcess(): void {
    this.state = Phaser.Loader.FILE_PROCESSING;
    this.finish(this.xhrLoader?.responseText);
  }

  get problem(): string {
    const status = this.xhrLoader?.status;
    return `${this.src} could not be loaded${this.isPage ? ' (it is an HTML page)' : status ? ` (HTTP ${status})` : ''}. Check that the file is there.`;
  }

  private finish(text: string | undefined): void {
    this.loader.off('loaderror', this.onFailure);
    this.onDone(text);
  }
}

/** Loads a map, then the templates and tilesets that its objects turn out to need. The map's file completes last. */
class MapDownload {
  readonly file: WatchedFile;
  private text: string = '';
  /** By path: a side file's text, or the file that failed. */
  private readonly sides = new Map<string, string | WatchedFile>();
  private waiting: number = 0;

  constructor(
    private readonly loader: Loader,
    private readonly world: World,
    key: string,
    url: string | undefined,
  ) {
    this.file = new WatchedFile(
      loader,
      { type: TYPE, key, url, extension: 'json', cache: cacheOf(loader.scene) },
      (text) => {
        if (text === undefined) return this.refuse(place(key, new EntitiesError('missing-file', this.file.problem)));
        this.text = text;
        this.advance();
      },
    );
  }

  private advance(): void {
    const missing = new Set<string>();
    let isAwaited = false;
    const read = (path: string): string | undefined => {
      const side = this.sides.get(path);
      isAwaited = side === undefined;
      if (isAwaited) missing.add(path);
      return typeof side === 'object' ? fail('missing-file', side.problem) : side;
    };
    try {
      const level = at(this.file.key, () => readLevel(this.text, read, () => isAwaited));
      if (missing.size > 0) return missing.forEach((path) => this.fetch(path));
      this.file.data = level;
    } catch (error) {
      this.refuse(error);
      this.loader.emit('loaderror', this.file);
      this.file.state = Phaser.Loader.FILE_ERRORED;
      // A side file that is finishing now will have the loader check for the end. A second check would end it twice.
      return void (this.sides.size > 0
        ? this.loader.queue.delete(this.file)
        : this.loader.fileProcessComplete(this.file));
    }
    this.file.onProcessComplete();
  }

  private fetch(path: string): void {
    const key = `${this.file.key}/${path}`;
    const side: WatchedFile = new WatchedFile(this.loader, { type: 'tiledFile', key }, (text) => {
      this.sides.set(path, text ?? side);
      if (--this.waiting === 0) this.advance();
      if (text !== undefined) side.onProcessComplete();
    });
    // Set here, since the constructor would put the loader's path in front of it a second time.
    const folder = path.startsWith('/') ? '' : (this.file.url as string).replace(/[^/?#]*([?#].*)?$/, '');
    side.url = folder + path.split('/').map(encodeURIComponent).join('/');
    this.waiting++;
    this.loader.addFile(side);
  }

  private refuse(error: unknown): void {
    cacheOf(this.loader.scene).add(this.file.key, error);
    this.world.report(error as EntitiesError);
  }
}

export function queueTiledObjects(loader: Loader, world: World, key: string, url: string | undefined): void {
  expectArgument(typeof key === 'string' && key !== '', 'load.tiledObjects needs a key', key);
  expectArgument(url === undefined || typeof url === 'string', 'load.tiledObjects needs a URL', url);
  const { file } = new MapDownload(loader, world, key, url);
  // One that failed may be tried again.
  const cache = cacheOf(loader.scene);
  if (cache.get(file.key) instanceof Error) cache.remove(file.key);
  loader.addFile(file);
}

/** Takes the key of either loader, or a map as text or parsed. Returns its name for errors too. */
export function findLevel(scene: Phaser.Scene, map: unknown): [name: string, level: Level] {
  if (typeof map !== 'string' || /^\s*[{<]/.test(map)) {
    expectArgument(
      !(map instanceof Phaser.Tilemaps.Tilemap),
      "spawnTiledObjects needs a Tilemap's key, since Phaser drops classes and templates",
      map,
    );
    return ['map', at('map', () => readLevel(map, undefined))];
  }
  const [own, tilemaps] = [cacheOf(scene), scene.sys.cache.tilemap];
  const loaded = own.get(map) as Level | EntitiesError | undefined;
  if (loaded instanceof Error) throw loaded;
  if (loaded) return [map, loaded];
  if (tilemaps.exists(map))
    return [map, at(map, () => readLevel((tilemaps.get(map) as { data: unknown }).data, undefined))];
  const mend = suggest(
    map,
    [...own.getKeys(), ...tilemaps.getKeys()],
    'Load it with this.load.tiledObjects in preload.',
  );
  return fail('missing-file', `No map has the key ${show(map)}. ${mend}`);
}
