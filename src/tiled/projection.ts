import { fail } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import type { Fields } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { readWord } from './node.js';
import type { Tileset } from './tilesets.js';

export interface Point {
  x: number;
  y: number;
}

/** From the pixels that Tiled saves to where Phaser draws the map. */
export interface Projection {
  /** Where the map's (0, 0) is. */
  readonly origin: Point;
  /** Where the top left corner of Tiled's picture of the map is. */
  readonly corner: Point;
  /** Projects a distance from any point. */
  step(x: number, y: number): Point;
  /** The anchor of a tile object whose tileset sets none, from 0 to 1 on each axis. */
  readonly tileAnchor: readonly [number, number];
}

const ORIENTATIONS = ['orthogonal', 'isometric', 'oblique', 'staggered', 'hexagonal'];
const FLAT: Projection = {
  origin: { x: 0, y: 0 },
  corner: { x: 0, y: 0 },
  step: (x, y) => ({ x, y }),
  tileAnchor: [0, 1],
};

export function projectionOf(map: Fields, tilesets: readonly Tileset[]): Projection {
  const orientation = readWord(map.orientation, '"orientation"') || 'orthogonal';
  if (!ORIENTATIONS.includes(orientation)) {
    fail('wrong-type', `There is no orientation "${orientation}". ${suggest(orientation, ORIENTATIONS)}`);
  }
  if (orientation !== 'isometric' && orientation !== 'oblique') return FLAT;

  const width = read('number', map.tilewidth, '"tilewidth"');
  const height = read('number', map.tileheight, '"tileheight"');
  if (width <= 0 || height <= 0) fail('wrong-type', '"tilewidth" and "tileheight" must be above 0.');
  if (orientation === 'oblique') {
    const [skewX, skewY] = [read('number', map.skewx, '"skewx"', 0), read('number', map.skewy, '"skewy"', 0)];
    return { ...FLAT, step: (x, y) => ({ x: x + (y * skewX) / height, y: y + (x * skewY) / width }) };
  }
  // Tiled draws a tile that is taller than the grid upward from its cell, and Phaser downward.
  const sheet = tilesets.find(({ entry }) => entry.image !== undefined)?.entry;
  const drop = read('number', sheet?.tileheight, 'The "tileheight" of a tileset', height) - height;
  return {
    origin: { x: width / 2, y: drop },
    corner: { x: ((1 - read('number', map.height, '"height"', 1)) * width) / 2, y: drop },
    step: (x, y) => ({ x: ((x - y) / height) * (width / 2), y: (x + y) / 2 }),
    tileAnchor: [0.5, 1],
  };
}

export function rotate({ x, y }: Point, degrees: number): Point {
  if (degrees === 0) return { x, y };
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
