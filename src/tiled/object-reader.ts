import { at, fail } from '../core/support/errors.js';
import { nearest } from '../core/support/spelling.js';
import { type Fields, isObject } from '../core/support/values.js';
import { MAX_DEPTH, refuseDepth } from '../files/json.js';
import { read } from '../files/value-reader.js';
import { readClass, readFlag, readName, readNode, readOpacity } from './node.js';
import { resolvePath } from './paths.js';
import { type Point, type Projection, projectionOf, rotate } from './projection.js';
import { readProperties } from './properties.js';
import type { SideFiles } from './side-files.js';
import { type Tile, Tileset, tilesetOf } from './tilesets.js';
import type { TiledObject } from './types.js';

/** An object layer, with its groups taken into account. */
export interface Layer extends Point {
  readonly path: string;
  readonly visible: boolean;
  readonly opacity: number;
  readonly parallax: Point;
  readonly drawOrder: string;
  /** Its place among the object layers, from the bottom. */
  readonly index: number;
}

/** What else it takes to draw an object as Tiled does. */
export interface Drawing {
  readonly layer: Layer;
  readonly tile: Tile | undefined;
  /** Top-down order goes by this. */
  readonly anchorY: number;
}

/** An object as one file has it: the map, or a template. */
interface Source {
  readonly node: Fields;
  /** The ones that its gid counts from. */
  readonly tilesets: readonly Tileset[];
  /** Of the template, from the map's folder. */
  readonly path: string;
}

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const GID_BITS = 0x0fffffff;
const SHAPES = ['polygon', 'polyline', 'text', 'point', 'ellipse', 'capsule'] as const;
const KEYS = [
  ...SHAPES,
  ...'id name type class x y width height rotation visible opacity gid template properties propertytypes'.split(' '),
];

/** A later Tiled may add keys, so an unknown one is refused only where it is a near miss of one that is not there. */
function checkSpelling(node: Fields): void {
  for (const key of Object.keys(node)) {
    const meant = key.length < 4 || KEYS.includes(key) ? undefined : nearest(key, KEYS);
    if (meant && !(meant in node)) fail('unknown-key', `An object has no key "${key}". Did you mean "${meant}"?`);
  }
}

/** Reads the objects of one map. */
export class ObjectReader {
  private readonly tilesets: readonly Tileset[];
  readonly projection: Projection;
  private readonly templates = new Map<string, Source>();

  constructor(
    map: Fields,
    private readonly files: SideFiles,
  ) {
    this.tilesets = read('list', map.tilesets, '"tilesets"', []).map(
      (entry) => new Tileset(readNode(entry, 'A tileset'), '', files),
    );
    this.projection = projectionOf(map, this.tilesets);
  }

  read(node: Fields, layer: Layer): [TiledObject, Drawing] {
    checkSpelling(node);
    const sources = this.sourcesOf(node);
    const pick = (key: string): unknown => sources.find((source) => source.node[key] !== undefined)?.node[key];
    const number = (key: string): number => read('number', pick(key), `"${key}"`, 0);

    const bits = number('gid');
    const [tile, gid] = bits === 0 ? [] : this.findTile(bits, sources);
    const shape = tile ? 'tile' : shapeOf(sources);
    const properties: Fields = {};
    if (tile) at('tile', () => readProperties(tile.node, properties, tile.path));
    for (const source of sources.slice(1).reverse())
      at(source.path, () => readProperties(source.node, properties, source.path));
    readProperties(node, properties, '');
    const opacity = pick('opacity');

    const object: TiledObject = {
      id: read('number', node.id, '"id"', 0),
      name: readName(pick('name'), '"name"'),
      class: [...sources, tile].map((source) => (source ? readClass(source.node) : '')).find(Boolean) ?? '',
      layer: layer.path,
      shape,
      x: 0,
      y: 0,
      width: number('width') || (tile?.width ?? 0),
      height: number('height') || (tile?.height ?? 0),
      angle: number('rotation'),
      flipX: (bits & FLIP_X) !== 0,
      flipY: (bits & FLIP_Y) !== 0,
      visible: readFlag(pick('visible'), '"visible"', true) && layer.visible,
      ...(opacity !== undefined || layer.opacity < 1 ? { opacity: readOpacity(opacity) * layer.opacity } : {}),
      ...(shape === 'text' ? { text: readText(pick('text')) } : {}),
      ...(shape === 'polygon' || shape === 'polyline' ? { points: this.readPoints(pick(shape), shape) } : {}),
      ...(tile ? { tile: { tileset: tile.tileset, id: tile.id, gid: gid as number } } : {}),
      properties,
    };
    const { origin } = this.projection;
    const anchor = this.projection.step(read('number', node.x, '"x"', 0), read('number', node.y, '"y"', 0));
    const centre = rotate(this.centreOf(object, tile), object.angle);
    object.x = layer.x + origin.x + anchor.x + centre.x;
    object.y = layer.y + origin.y + anchor.y + centre.y;
    if (!Number.isFinite(object.x + object.y)) fail('wrong-type', 'Its position is too large to be a number.');
    return [object, { layer, tile, anchorY: anchor.y }];
  }

  /** The object, then its template. Tiled makes no template of a template, but a hand may. */
  private sourcesOf(node: Fields): Source[] {
    const sources: Source[] = [{ node, tilesets: this.tilesets, path: '' }];
    for (let last = sources[0]; last.node.template; sources.push(last)) {
      const path = resolvePath(last.path, read('string', last.node.template, '"template"'));
      if (sources.some((source) => source.path === path))
        fail('cycle', `The template "${path}" leads back to itself. Detach it.`);
      if (sources.length > MAX_DEPTH) refuseDepth();
      last = this.templates.get(path) ?? this.readTemplate(path);
    }
    return sources;
  }

  private readTemplate(path: string): Source {
    const { object, tileset } = this.files.get(path, 'template');
    const source = at(path, () => ({
      node: readNode(object, 'The "object" of a template'),
      tilesets: tileset === undefined ? [] : [new Tileset(readNode(tileset, '"tileset"'), path, this.files)],
      path,
    }));
    this.templates.set(path, source);
    return source;
  }

  /** The tile, and its gid in the map's numbering where the map has its tileset. */
  private findTile(bits: number, sources: readonly Source[]): [Tile, number] {
    const { tilesets } = sources.find((source) => source.node.gid !== undefined) as Source;
    const tileset = tilesetOf(bits & GID_BITS, tilesets);
    const id = (bits & GID_BITS) - tileset.firstGid;
    const twin = tilesets === this.tilesets ? tileset : tileset.twinAmong(this.tilesets);
    return [tileset.tile(id), (twin ?? tileset).firstGid + id];
  }

  /** From the anchor, before rotation. Tiles and text stand upright on the screen; other shapes lie on the map. */
  private centreOf({ shape, width, height }: TiledObject, tile: Tile | undefined): Point {
    if (shape === 'point' || shape === 'polygon' || shape === 'polyline') return { x: 0, y: 0 };
    if (shape === 'text') return { x: width / 2, y: height / 2 };
    if (!tile) return this.projection.step(width / 2, height / 2);
    const [anchorX, anchorY] = tile.anchor ?? this.projection.tileAnchor;
    return {
      x: (0.5 - anchorX) * width + tile.offsetX * (tile.width ? width / tile.width : 1),
      y: (0.5 - anchorY) * height + tile.offsetY * (tile.height ? height / tile.height : 1),
    };
  }

  private readPoints(value: unknown, shape: string): Point[] {
    return read('list', value, `"${shape}"`).map((item) => {
      const { x, y } = readNode(item, 'A point');
      return this.projection.step(read('number', x, 'The x of a point'), read('number', y, 'The y of a point'));
    });
  }
}

function readText(value: unknown): string {
  const text = isObject(value) ? readNode(value, '"text"').text : value;
  return typeof text === 'boolean' ? '' : readName(text, '"text"');
}

function shapeOf(sources: readonly Source[]): TiledObject['shape'] {
  for (const { node } of sources) {
    const shape = SHAPES.find(
      (key) => typeof node[key] === 'object' || (key === 'text' ? node.text : readFlag(node[key], `"${key}"`, false)),
    );
    if (shape) return shape;
  }
  return 'rectangle';
}
