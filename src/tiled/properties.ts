import { at } from '../core/support/errors.js';
import { type Fields, isObject, setField } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { readFlag, readName, readNode, readWord } from './node.js';
import { resolveFileProperty } from './paths.js';

function readValue(type: unknown, value: unknown, from: string): unknown {
  switch (readWord(type, 'Its type')) {
    case 'int':
    case 'float':
      return read('number', value, 'It');
    case 'bool':
      return readFlag(value, 'It', false);
    case 'object': {
      const objectId = value === '' ? 0 : read('number', value, 'It', 0);
      return objectId === 0 ? null : { objectId };
    }
    case 'file':
      return resolveFileProperty(from, value ?? '');
    default:
      return readUntyped(value ?? '', from);
  }
}

/** The members of a class carry no types. The items of a list do, wherever it stands. */
function readUntyped(value: unknown, from: string): unknown {
  if (Array.isArray(value)) {
    return value.map((item: unknown) =>
      isObject(item) && 'type' in item && 'value' in item
        ? readValue(item.type, item.value, from)
        : readUntyped(item, from),
    );
  }
  if (!isObject(value)) return value;
  const members: Fields = {};
  for (const [name, member] of Object.entries(value)) setField(members, name, readUntyped(member, from));
  return members;
}

/** Reads the properties of an object, template or tile over those in `into`. `from` is the path of its file. */
export function readProperties(node: Fields, into: Fields, from: string): void {
  const add = (name: string, type: unknown, value: unknown): void =>
    setField(
      into,
      name,
      at(`property "${name}"`, () => readValue(type, value, from)),
    );
  const { properties, propertytypes } = node;
  if (isObject(properties)) {
    // Before Tiled 1.2.
    const types = new Map(isObject(propertytypes) ? Object.entries(propertytypes) : []);
    for (const [name, value] of Object.entries(properties)) add(name, types.get(name), value);
    return;
  }
  for (const item of read('list', properties, '"properties"', [])) {
    const property = readNode(item, 'A property');
    add(readName(property.name ?? null, "A property's name"), property.type, property.value);
  }
}
