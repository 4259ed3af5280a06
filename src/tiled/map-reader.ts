import { at, EntitiesError, expectArgument, fail } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { MAX_OBJECTS, readJSON, refuseCount } from '../files/json.js';
import { read } from '../files/value-reader.js';
import { readFlag, readName, readNode, readOpacity, readWord } from './node.js';
import { type Drawing, type Layer, ObjectReader } from './object-reader.js';
import type { Point } from './projection.js';
import { SideFiles } from './side-files.js';
import type { ReadFile, TiledObject } from './types.js';

/** A map, as far as spawning needs it. */
export interface Level {
  readonly objects: TiledObject[];
  /** There is one for each object. */
  readonly drawings: Drawing[];
  /** In the world. */
  readonly parallaxOrigin: Point;
  /** The paths of all object layers, the empty ones too. */
  readonly layers: string[];
}

interface FilledLayer {
  readonly layer: Layer;
  readonly objects: readonly unknown[];
}

const ROOT: Layer = {
  path: '',
  visible: true,
  x: 0,
  y: 0,
  opacity: 1,
  parallax: { x: 1, y: 1 },
  drawOrder: '',
  index: 0,
};

function readMap(input: unknown): Fields {
  if (typeof input === 'string' && /^\s*<(?!!doctype html|html)/i.test(input)) {
    fail(
      'invalid-file',
      'This map is XML (.tmx). In Tiled, choose File > Export As and "JSON map files", and load that.',
    );
  }
  const map = readNode(readJSON(input), 'The map');
  if (!Array.isArray(map.layers))
    fail('invalid-file', 'This is no Tiled map: it has no list of "layers". Check that it is the right file.');
  return map;
}

function collectLayers(nodes: unknown, group: Layer, into: FilledLayer[]): FilledLayer[] {
  const prefix = group.path && `${group.path}/`;
  for (const item of read('list', nodes, '"layers"')) {
    const node = readNode(item, 'A layer');
    let name = readName(node.name, 'The name of a layer');
    // Each `make.tilemap` writes the path into the names of the cached map's object layers.
    while (prefix && node.objects && name.startsWith(prefix)) name = name.slice(prefix.length);
    at(name || 'layer', () => {
      const type = readWord(node.type, '"type"');
      const layer: Layer = {
        path: prefix + name,
        visible: readFlag(node.visible, '"visible"', true) && group.visible,
        x: group.x + read('number', node.offsetx, '"offsetx"', 0),
        y: group.y + read('number', node.offsety, '"offsety"', 0),
        opacity: group.opacity * readOpacity(node.opacity),
        parallax: {
          x: group.parallax.x * read('number', node.parallaxx, '"parallaxx"', 1),
          y: group.parallax.y * read('number', node.parallaxy, '"parallaxy"', 1),
        },
        drawOrder: readWord(node.draworder, '"draworder"') || 'topdown',
        index: into.length,
      };
      if (type === 'objectgroup' || node.objects)
        into.push({ layer, objects: read('list', node.objects, '"objects"') });
      else if (type === 'group' || node.layers) collectLayers(node.layers ?? [], layer, into);
    });
  }
  return into;
}

/** How errors name an object: `objects / #17`. */
export function pathOf(layer: string, id: unknown, index: number): string {
  const isId = (typeof id === 'number' || typeof id === 'string') && id !== 0;
  return `${layer} / ${isId ? `#${id}` : `object ${index + 1}`}`;
}

/** Where `isAwaited` says that the file just missed is yet to come, its object is left out, so that one pass finds all such files. */
export function readLevel(input: unknown, readFile: ReadFile | undefined, isAwaited?: () => boolean): Level {
  const map = readMap(input);
  const layers = collectLayers(map.layers, ROOT, []);
  if (layers.reduce((count, layer) => count + layer.objects.length, 0) > MAX_OBJECTS) refuseCount();

  const reader = new ObjectReader(map, new SideFiles(readFile));
  const objects: TiledObject[] = [];
  const drawings: Drawing[] = [];
  for (const { layer, objects: items } of layers) {
    items.forEach((item, index) => {
      try {
        const [object, drawing] = at(pathOf(layer.path, (item as Fields | null)?.id, index), () =>
          reader.read(readNode(item, 'An object'), layer),
        );
        objects.push(object);
        drawings.push(drawing);
      } catch (error) {
        if (!(error instanceof EntitiesError && error.code === 'missing-file' && isAwaited?.())) throw error;
      }
    });
  }
  const { corner } = reader.projection;
  const parallaxOrigin = {
    x: corner.x + read('number', map.parallaxoriginx, '"parallaxoriginx"', 0),
    y: corner.y + read('number', map.parallaxoriginy, '"parallaxoriginy"', 0),
  };
  return { objects, drawings, parallaxOrigin, layers: layers.map(({ layer }) => layer.path) };
}

/**
 * Lists the objects of a Tiled JSON map, given as text or parsed, in file order.
 *
 * @param read Returns the text of a template or external tileset, JSON or XML, by its path from the map's folder.
 */
export function readTiledObjects(map: string | object, read?: ReadFile): TiledObject[] {
  expectArgument(
    read === undefined || typeof read === 'function',
    'read must be a function from a path to its text',
    read,
  );
  return at('map', () => readLevel(map, read).objects);
}
