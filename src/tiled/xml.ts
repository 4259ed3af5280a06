// Turns a `.tx` template or `.tsx` tileset into the shape of its JSON twin. Numbers stay text, which the readers take.
import { fail } from '../core/support/errors.js';
import { type Fields, setField } from '../core/support/values.js';
import { MAX_DEPTH, refuseDepth } from '../files/json.js';
import { resolveFileProperty } from './paths.js';

function childrenOf(element: Element | undefined, tag: string): Element[] {
  const found: Element[] = [];
  for (let child = element?.firstElementChild; child; child = child.nextElementSibling) {
    if (child.tagName.toLowerCase() === tag) found.push(child);
  }
  return found;
}

function attributesOf(element: Element | undefined): Fields {
  return Object.fromEntries(Array.from(element?.attributes ?? [], ({ name, value }) => [name.toLowerCase(), value]));
}

function propertiesOf(element: Element, path: string, depth: number): Fields[] {
  return childrenOf(childrenOf(element, 'properties')[0], 'property').map((property) =>
    typedValue(property, path, depth),
  );
}

function typedValue(element: Element, path: string, depth: number): Fields {
  if (depth > MAX_DEPTH) refuseDepth();
  const { name, type = 'string', value = element.textContent } = attributesOf(element);
  if (type === 'list')
    return { name, type, value: childrenOf(element, 'item').map((item) => typedValue(item, path, depth + 1)) };
  if (type !== 'class') return { name, type, value };
  // In JSON the members of a class are bare values.
  const members: Fields = {};
  for (const member of propertiesOf(element, path, depth + 1)) {
    const isNumber = ['int', 'float', 'object'].includes(member.type as string) && !Number.isNaN(Number(member.value));
    const bare = isNumber
      ? Number(member.value)
      : member.type === 'bool'
        ? /^\s*(true|1)\s*$/i.test(member.value as string)
        : member.value;
    setField(members, String(member.name), member.type === 'file' ? resolveFileProperty(path, bare) : bare);
  }
  return { name, type, value: members };
}

function objectOf(element: Element, path: string): Fields {
  const object: Fields = { ...attributesOf(element), properties: propertiesOf(element, path, 1) };
  for (const shape of ['ellipse', 'capsule', 'point']) if (childrenOf(element, shape).length > 0) object[shape] = true;
  for (const { textContent } of childrenOf(element, 'text')) object.text = { text: textContent };
  for (const shape of ['polygon', 'polyline']) {
    const points = attributesOf(childrenOf(element, shape)[0]).points as string | undefined;
    const pairs = points
      ?.trim()
      .split(/(?<!,)\s+(?![\s,])/)
      .filter(Boolean);
    if (pairs) object[shape] = pairs.map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] }));
  }
  return object;
}

function tilesetOf(element: Element, path: string): Fields {
  const tiles = childrenOf(element, 'tile').map((tile) => {
    const image = attributesOf(childrenOf(tile, 'image')[0]);
    return {
      ...attributesOf(tile),
      image: image.source,
      imagewidth: image.width,
      imageheight: image.height,
      properties: propertiesOf(tile, path, 1),
    };
  });
  const { source: image } = attributesOf(childrenOf(element, 'image')[0]);
  return { ...attributesOf(element), image, tiles, tileoffset: attributesOf(childrenOf(element, 'tileoffset')[0]) };
}

/** `path` is that of the file, from the map's folder. */
export function readXML(text: string, path: string): Fields {
  if (typeof DOMParser === 'undefined') {
    fail(
      'invalid-file',
      'This is XML, and there is no DOMParser here to read it. Provide one, or save the file as JSON.',
    );
  }
  const page = new DOMParser().parseFromString(text.trim(), 'application/xml');
  const problem = page.getElementsByTagName('parsererror')[0];
  if (problem)
    fail(
      'invalid-file',
      `This is not valid XML. It may be cut short. The parser says: ${problem.textContent?.slice(0, 300)}`,
    );
  const root = page.documentElement;
  const tag = root.tagName.toLowerCase();
  if (tag === 'tileset') return tilesetOf(root, path);
  if (tag !== 'template')
    fail('invalid-file', `Expected a template or a tileset, but got <${tag}>. Check the file's address.`);
  const [[object], [tileset]] = [childrenOf(root, 'object'), childrenOf(root, 'tileset')];
  return { object: object && objectOf(object, path), tileset: tileset && tilesetOf(tileset, path) };
}
