import { at, EntitiesError, fail, failure } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { readJSON } from '../files/json.js';
import { readNode } from './node.js';
import type { ReadFile } from './types.js';
import { readXML } from './xml.js';

/** The templates and external tilesets of one map, each read once, and only when an object needs it. */
export class SideFiles {
  private readonly parsed = new Map<string, Fields>();

  constructor(private readonly read: ReadFile | undefined) {}

  get(path: string, kind: 'template' | 'tileset'): Fields {
    const known = this.parsed.get(path);
    if (known) return known;
    const content = this.fetch(path, kind);
    const isXML = typeof content === 'string' && content.trimStart().startsWith('<');
    const node = at(path, () => readNode(isXML ? readXML(content, path) : readJSON(content), 'It'));
    this.parsed.set(path, node);
    return node;
  }

  private fetch(path: string, kind: string): string | object {
    const what = `The ${kind} "${path}"`;
    if (!this.read) {
      fail(
        'missing-file',
        `${what} is a file of its own. Load the map with this.load.tiledObjects, or give readTiledObjects a read function.`,
      );
    }
    let content: ReturnType<ReadFile>;
    try {
      content = this.read(path);
    } catch (error) {
      throw error instanceof EntitiesError ? error : failure('missing-file', `${what} could not be read`, error);
    }
    if (content instanceof Promise)
      fail('invalid-argument', `read must return the text of "${path}" itself, not a promise.`);
    return content ?? fail('missing-file', `${what} is missing. Put it at that path from the map's folder.`);
  }
}
