import type { World } from '../core/internal.js';
import { at, EntitiesError, expectArgument, fail, place } from '../core/support/errors.js';
import { isObject } from '../core/support/values.js';
import { queueFiles } from '../files/loader-requests.js';
import { Phaser } from '../phaser.js';
import { cacheOf, FILE_TYPE } from './map-cache.js';
import { readLevel } from './map-reader.js';
import { addressOf, folderOf, originOf } from './paths.js';
import { holds, TextFile } from './text-file.js';

type Loader = Phaser.Loader.LoaderPlugin;
type XHRSettings = Phaser.Types.Loader.XHRSettingsObject;

interface MapRequest {
  readonly key: string;
  readonly url: string | object | undefined;
  readonly extension: string;
  readonly xhrSettings: XHRSettings | undefined;
}

/** Loads a map, then the templates and tilesets that its objects turn out to need. The map's file completes last. */
class MapDownload {
  readonly file: TextFile;
  private readonly cache: Phaser.Cache.BaseCache;
  /** Where the side files are looked for. A map that has no address of its own counts as lying in the loader's path. */
  private folder: string;
  private content: unknown = undefined;
  /** By path: a side file's text, or the file that failed. */
  private readonly sides = new Map<string, string | TextFile>();
  private waiting: number = 0;

  constructor(
    private readonly loader: Loader,
    private readonly world: World,
    private readonly request: MapRequest,
  ) {
    const { url } = request;
    const cache = (this.cache = cacheOf(loader.scene));
    const config = { ...request, type: FILE_TYPE, url: typeof url === 'string' ? url : undefined, cache };
    this.folder = (originOf(loader.path) ? '' : loader.baseURL) + loader.path;
    this.file = new TextFile(loader, config, {
      loaded: (text): void => {
        const { src } = this.file;
        if (src && !/^(data|blob):/.test(src)) this.folder = folderOf(src);
        this.content = text ?? url;
        this.advance();
      },
      failed: (): void => this.refuse(place(this.file.key, new EntitiesError('missing-file', this.file.problem))),
      late: (text): void => this.keepLate(text),
    });
    if (typeof url === 'object') this.file.state = Phaser.Loader.FILE_POPULATED;
    // One that failed may be tried again.
    if (cache.get(this.file.key) instanceof Error) cache.remove(this.file.key);
  }

  /** `isInFailure` says that a side file is failing now, after which the loader checks for the end by itself. */
  private advance(isInFailure: boolean = false): void {
    const { file, loader } = this;
    // A listener of the loader may have stopped the scene.
    if (!holds(loader.queue, file)) return;
    const missing = new Set<string>();
    let isAwaited = false;
    const read = (path: string): string | undefined => {
      const side = this.sides.get(path);
      isAwaited = side === undefined;
      if (isAwaited) missing.add(path);
      return typeof side === 'object' ? fail('missing-file', side.problem) : side;
    };
    try {
      file.data = at(file.key, () => readLevel(this.content, read, () => isAwaited));
    } catch (error) {
      this.refuse(error);
      file.state = Phaser.Loader.FILE_ERRORED;
      loader.emit('loaderror', file);
      return void (isInFailure ? loader.queue?.delete(file) : loader.fileProcessComplete(file));
    }
    if (missing.size === 0) return file.onProcessComplete();
    this.waiting = missing.size;
    for (const path of missing) if (holds(loader.queue, file)) this.fetch(path);
  }

  private fetch(path: string): void {
    const { loader, folder } = this;
    const url = addressOf(path, folder);
    // The settings may hold a password or a token, which is not for another host.
    const xhrSettings = [originOf(folder), ''].includes(originOf(url)) ? this.request.xhrSettings : undefined;
    const arrive = (outcome: string | TextFile): void => {
      this.sides.set(path, outcome);
      if (--this.waiting === 0) this.advance(outcome === side);
    };
    const side: TextFile = new TextFile(
      loader,
      { type: 'tiledFile', key: path, xhrSettings },
      { loaded: (text): void => (side.onProcessComplete(), arrive(text ?? '')), failed: (): void => arrive(side) },
    );
    // These are whole already, and the loader would put its prefix, path and base URL in front of them again.
    Object.assign(side, { key: `${this.file.key}/${path}`, url, baseURL: '' });
    // The loader drops in silence a file whose key it has queued.
    while (loader.keyExists(side)) side.key += '+';
    loader.addFile(side);
  }

  /** As with Phaser's own files, a map that arrives after its scene has stopped is there for the next scene. */
  private keepLate(text: string): void {
    const { cache, file } = this;
    try {
      if (!cache.exists(file.key)) cache.add(file.key, readLevel(text, undefined));
    } catch {
      // It needs side files or is damaged, or the game is gone. The next load of it will find that out.
    }
  }

  private refuse(error: unknown): void {
    this.cache.add(this.file.key, error);
    this.world.report(error as EntitiesError);
  }
}

function readRequest(given: unknown): MapRequest {
  expectArgument(isObject(given), 'load.tiledObjects needs a list of keys, or of objects such as { key, url }', given);
  const { key, url, extension = 'json', xhrSettings = undefined } = given;
  expectArgument(typeof key === 'string' && key !== '', 'load.tiledObjects needs a key', key);
  const name = `load.tiledObjects("${key}")`;
  const isSource = url === undefined || isObject(url) || typeof url === 'string';
  expectArgument(isSource, `${name} needs a URL or the map's JSON`, url);
  expectArgument(typeof extension === 'string', `${name} needs a string for "extension"`, extension);
  expectArgument(!xhrSettings || isObject(xhrSettings), `${name} needs an object for "xhrSettings"`, xhrSettings);
  return { key, url, extension, xhrSettings: xhrSettings as XHRSettings | undefined };
}

/** Takes the arguments of `load.tiledObjects`. */
export function queueTiledObjects(loader: Loader, world: World, [key, url, xhrSettings]: readonly unknown[]): void {
  const listed = (item: unknown): unknown => (typeof item === 'string' ? { key: item } : item);
  const requests = Array.isArray(key) ? key.map(listed) : [isObject(key) ? key : { key, url, xhrSettings }];
  queueFiles(loader, world, requests, (request) => new MapDownload(loader, world, readRequest(request)).file);
}
