import { type Fields, setField } from '../core/support/values.js';
import { read } from '../files/value-reader.js';

/** For these, `null` is a lost value and not a missing one, so it is left for the reader to refuse. */
const MEASURES = ['x', 'y', 'width', 'height', 'rotation', 'gid', 'offsetx', 'offsety'];

/** A part of a Tiled file. Tiled writes its own keys in lower case; one typed otherwise is not passed over. */
export function readNode(value: unknown, what: string): Fields {
  const given = read('object', value, what);
  const keys = Object.keys(given);
  if (!keys.some((key) => /[A-Z\s]/.test(key) || given[key] === null)) return given;
  const node: Fields = {};
  for (const key of keys)
    if (given[key] !== null || MEASURES.includes(key)) setField(node, key.trim().toLowerCase(), given[key]);
  return node;
}

/** XML and the oldest maps write flags as 0 and 1. */
export function readFlag(value: unknown, what: string, otherwise: boolean): boolean {
  return value === 0 || value === '0' ? false : value === 1 || value === '1' || read('boolean', value, what, otherwise);
}

/** A name that looks like a number may have been typed as one. */
export function readName(value: unknown, what: string): string {
  return typeof value === 'number' ? String(value) : read('string', value, what, '');
}

/** One of Tiled's own words, such as `isometric`. */
export function readWord(value: unknown, what: string): string {
  return read('string', value, what, '').trim().toLowerCase();
}

export function readOpacity(value: unknown): number {
  return Math.min(1, Math.max(0, read('number', value, '"opacity"', 1)));
}

/** Tiled 1.9 alone calls it `class`. */
export function readClass(node: Fields): string {
  return readName(node.type, '"type"') || readName(node.class, '"class"');
}
