// The first check of every file that the library reads: prefab JSON, maps and saves.
import { fail, failure, show } from '../core/support/errors.js';
import { type Fields, isObject } from '../core/support/values.js';

export const MAX_DEPTH = 100;
export const MAX_OBJECTS = 1_000_000;
/** Parsed data can hold one object many times over, so its size alone does not bound a walk through it. */
const MAX_VISITS = 10 * MAX_OBJECTS;

export function refuseCount(): never {
  return fail('limit-exceeded', 'There are more than 1,000,000 objects. Split the file.');
}

export function refuseDepth(): never {
  return fail('limit-exceeded', `The data is nested more than ${MAX_DEPTH} deep. Flatten it.`);
}

export function checkLimits(root: object): void {
  let visits = 0;
  const visit = (container: object, depth: number): void => {
    if (depth > MAX_DEPTH) refuseDepth();
    let objects = 0;
    for (const value of Array.isArray(container) ? (container as unknown[]) : Object.values(container)) {
      if (typeof value !== 'object' || value === null) continue;
      if (++objects > MAX_OBJECTS || ++visits > MAX_VISITS) refuseCount();
      visit(value, depth + 1);
    }
  };
  visit(root, 1);
}

function parse(text: string): unknown {
  if (text.trim() === '') fail('invalid-file', 'The file is empty. Check that it was saved whole.');
  try {
    // `trim` takes a BOM too.
    return JSON.parse(text.trim());
  } catch (error) {
    const hint = text.includes('\0')
      ? 'Save it as UTF-8'
      : /^\s*</.test(text)
        ? 'It is HTML or XML, so check its address'
        : 'It may be cut short, or have a comment, a trailing comma or the wrong quotes';
    throw failure('invalid-file', `This is not valid JSON. ${hint}. The parser says`, error);
  }
}

/** Takes JSON as text or parsed, and returns its top object. */
export function readJSON(input: unknown): Fields {
  const data = typeof input === 'string' ? parse(input) : input;
  if (!isObject(data) || data instanceof ArrayBuffer || ArrayBuffer.isView(data)) {
    fail('invalid-file', `Expected a JSON object, as text or parsed, but got ${show(data)}.`);
  }
  checkLimits(data);
  return data;
}

/** For hand-written JSON that has parsed: `JSON.parse` keeps the last of two equal keys and says nothing. */
export function checkUniqueKeys(text: string): void {
  const open: { keys: Set<string>; last: string }[] = [];
  for (const [token, quoted, colon] of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")\s*(:)?|[{}]/g)) {
    if (token === '{') open.push({ keys: new Set(), last: '' });
    else if (token === '}') open.pop();
    else if (colon) {
      const inner = open[open.length - 1];
      inner.last = JSON.parse(quoted) as string;
      if (inner.keys.has(inner.last)) {
        fail('duplicate-name', `${open.map(({ last }) => last).join(' / ')} is there twice. Remove or rename one.`);
      }
      inner.keys.add(inner.last);
    }
  }
}
