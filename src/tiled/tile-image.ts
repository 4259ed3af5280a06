// Finds the texture and frame that show a tile.
import { fail } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { read } from '../files/value-reader.js';
import { type Box, makeCut, nameOfCut } from '../objects/frames.js';
import type { Tile } from './tilesets.js';

type Textures = Phaser.Textures.TextureManager;
type Texture = Phaser.Textures.Texture;
type Frame = Phaser.Textures.Frame;

export function frameOfTile(textures: Textures, tile: Tile): Frame {
  const { node, tileset } = tile;
  if (node.image !== undefined) return frameInCollection(textures, tile);
  if (!textures.exists(tileset)) {
    const mend = suggest(tileset, textures.getTextureKeys(), "Load the tileset's image under that key.");
    fail('missing-file', `asDrawn needs a texture named as the tileset "${tileset}". ${mend}`);
  }
  return frameInSheet(textures.get(tileset), tile);
}

/** A sprite sheet has the frame already. A plain image, as tile layers use, has it cut out. */
function frameInSheet(texture: Texture, tile: Tile): Frame {
  const { id, width, height, set } = tile;
  const own = texture.has(String(id)) ? texture.get(String(id)) : undefined;
  if (own?.realWidth === width && own.realHeight === height) return own;
  const [margin, spacing] = ['margin', 'spacing'].map((key) =>
    read('number', set[key], `The "${key}" of a tileset`, 0),
  );
  const columns =
    read('number', set.columns, 'The "columns" of a tileset', 0) ||
    Math.floor((texture.source[0].width - margin + spacing) / (width + spacing));
  const [column, row] = [id % columns, Math.floor(id / columns)];
  return cut(texture.get('__BASE'), tile, [
    margin + column * (width + spacing),
    margin + row * (height + spacing),
    width,
    height,
  ]);
}

/** Each tile of a collection has an image of its own, which is a frame of the tileset's atlas or a whole texture. */
function frameInCollection(textures: Textures, tile: Tile): Frame {
  const { node, tileset, width, height } = tile;
  const path = read('string', node.image, 'The "image" of a tile');
  const file = path.replace(/.*[/\\]/, '');
  const stem = file.replace(/\.\w+$/, '');
  const names = [path, file, stem];
  const inAtlas = textures.exists(tileset) ? names.find((name) => textures.get(tileset).has(name)) : undefined;
  const key = inAtlas ? tileset : names.find((name) => textures.exists(name));
  if (key === undefined) {
    const mend = `Load it under the key "${stem}", or as that frame of an atlas named "${tileset}".`;
    fail('missing-file', `asDrawn needs the image "${path}" of the tileset "${tileset}". ${mend}`);
  }
  const frame = textures.get(key).get(inAtlas ?? '__BASE');
  // From Tiled 1.9 on, a tile may be a part of its image.
  if (node.width === undefined || (width === frame.realWidth && height === frame.realHeight)) return frame;
  const [x, y] = ['x', 'y'].map((axis) => read('number', node[axis], `The "${axis}" of a tile`, 0));
  return cut(frame, tile, [frame.cutX - frame.x + x, frame.cutY - frame.y + y, width, height]);
}

function cut({ texture, source }: Frame, { id, tileset }: Tile, box: Box): Frame {
  const [x, y, width, height] = box;
  const name = nameOfCut(box);
  if (x + width <= source.width && y + height <= source.height) makeCut(texture, name);
  if (texture.has(name)) return texture.get(name);
  return fail(
    'missing-file',
    `Tile ${id} of the tileset "${tileset}" lies outside the texture "${texture.key}", which is ${source.width} by ${source.height}. Load the image that Tiled uses.`,
  );
}
