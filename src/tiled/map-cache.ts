import { at, type EntitiesError, expectArgument, fail, show } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { Phaser } from '../phaser.js';
import { type Level, readLevel } from './map-reader.js';

export const FILE_TYPE = 'tiledObjects';

/** Holds a `Level` by key, or the error that kept it from loading. */
export function cacheOf(scene: Phaser.Scene): Phaser.Cache.BaseCache {
  return scene.sys.cache.addCustom(FILE_TYPE);
}

/** Tells a map's key from its text. */
export function isMapKey(map: unknown): map is string {
  return typeof map === 'string' && !/^\s*[{<]/.test(map);
}

/** Takes the key of either loader, or a map as text or parsed. Returns its name for errors too. */
export function findLevel(scene: Phaser.Scene, map: unknown): [name: string, level: Level] {
  if (!isMapKey(map)) {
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
