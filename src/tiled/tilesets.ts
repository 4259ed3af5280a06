import { at, fail } from '../core/support/errors.js';
import { type Fields, isObject } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { readName, readNode, readWord } from './node.js';
import { resolvePath } from './paths.js';
import type { SideFiles } from './side-files.js';

/** What a tile object takes from its tile. */
export interface Tile {
  readonly tileset: string;
  readonly id: number;
  /** The tileset's own fields. */
  readonly set: Fields;
  /** Of the file that it is in, from the map's folder. It is empty for the map itself. */
  readonly path: string;
  /** Its class and properties. */
  readonly node: Fields;
  readonly width: number;
  readonly height: number;
  readonly offsetX: number;
  readonly offsetY: number;
  /** The anchor within the object, from 0 to 1 on each axis, if the tileset sets one. */
  readonly anchor: readonly [number, number] | undefined;
}

const ALIGNMENTS = ['topleft', 'top', 'topright', 'left', 'center', 'right', 'bottomleft', 'bottom', 'bottomright'];

/** One entry of a map's or template's tilesets. */
export class Tileset {
  readonly firstGid: number;
  /** Of an external one, from the map's folder. */
  readonly path: string | undefined;
  private tiles: Map<number, Fields> | undefined = undefined;

  constructor(
    readonly entry: Fields,
    private readonly ownerPath: string,
    private readonly files: SideFiles,
  ) {
    this.firstGid = read('number', entry.firstgid, 'The "firstgid" of a tileset');
    this.path =
      entry.source === undefined
        ? undefined
        : resolvePath(ownerPath, read('string', entry.source, 'The "source" of a tileset'));
  }

  private get fields(): Fields {
    return this.path === undefined ? this.entry : this.files.get(this.path, 'tileset');
  }

  /** The same tileset among a map's. One that an export has embedded has lost its path, and goes by name and image. */
  twinAmong(tilesets: readonly Tileset[]): Tileset | undefined {
    const { name, image } = this.fields;
    const fileOf = (path: unknown): unknown => (typeof path === 'string' ? path.replace(/.*[/\\]/, '') : path);
    const namesakes = tilesets.filter(({ path, entry }) => path === undefined && entry.name === name);
    return (
      tilesets.find(({ path }) => path !== undefined && path === this.path) ??
      namesakes.find(({ entry }) => fileOf(entry.image) === fileOf(image)) ??
      namesakes[0]
    );
  }

  tile(id: number): Tile {
    const set = this.fields;
    return at(this.path ?? 'tileset', () => {
      const node = (this.tiles ??= readTiles(set)).get(id) ?? {};
      const offset = readNode(set.tileoffset ?? {}, '"tileoffset"');
      const alignment = readWord(set.objectalignment, '"objectalignment"');
      const place = ALIGNMENTS.indexOf(alignment);
      if (place < 0 && alignment !== '' && alignment !== 'unspecified') {
        fail('wrong-type', `"objectalignment" is "${alignment}". Use one of: ${ALIGNMENTS.join(', ')}.`);
      }
      return {
        tileset: readName(set.name, '"name"'),
        id,
        set,
        path: this.path ?? this.ownerPath,
        node,
        width: read('number', node.width ?? node.imagewidth ?? set.tilewidth, '"tilewidth"'),
        height: read('number', node.height ?? node.imageheight ?? set.tileheight, '"tileheight"'),
        offsetX: read('number', offset.x, 'The x of "tileoffset"', 0),
        offsetY: read('number', offset.y, 'The y of "tileoffset"', 0),
        anchor: place < 0 ? undefined : [(place % 3) / 2, Math.floor(place / 3) / 2],
      };
    });
  }
}

function readTiles(set: Fields): Map<number, Fields> {
  const tiles = new Map<number, Fields>();
  if (isObject(set.tiles)) {
    // Before Tiled 1.2, tiles are keyed by id, and their properties stand apart.
    for (const [id, tile] of Object.entries(set.tiles)) tiles.set(Number(id), readNode(tile, 'A tile'));
  } else {
    for (const item of read('list', set.tiles, '"tiles"', [])) {
      const tile = readNode(item, 'A tile');
      tiles.set(read('number', tile.id, 'The "id" of a tile'), tile);
    }
  }
  const types = new Map(Object.entries(read('object', set.tilepropertytypes, '"tilepropertytypes"', {})));
  for (const [id, properties] of Object.entries(read('object', set.tileproperties, '"tileproperties"', {}))) {
    tiles.set(Number(id), { ...tiles.get(Number(id)), properties, propertytypes: types.get(id) });
  }
  return tiles;
}

/** The tileset with the largest first gid that is not above `gid`. */
export function tilesetOf(gid: number, tilesets: readonly Tileset[]): Tileset {
  let best: Tileset | undefined;
  for (const tileset of tilesets)
    if (tileset.firstGid <= gid && tileset.firstGid >= (best?.firstGid ?? 0)) best = tileset;
  return best ?? fail('invalid-file', `No tileset holds the gid ${gid}. Add its tileset in Tiled, and save again.`);
}
