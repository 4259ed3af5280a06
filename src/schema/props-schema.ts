// The schema of one component's props.
import type { ComponentType, FieldKind } from '../core/internal.js';
import { deepCopy, type Fields } from '../core/support/values.js';
import { COLOR_TEXT } from '../fields/kinds.js';
import { itemOf, shapeOf } from '../files/value-reader.js';
import { closedObject, type JsonSchema, mapValues } from './json-schema.js';

/** `outer` holds the lists and objects around `example`, since a default may hold itself. */
function plainSchema(example: unknown, outer: readonly unknown[]): JsonSchema | false {
  const shape = outer.includes(example) ? 'any' : shapeOf(example);
  const inner = (value: unknown): JsonSchema | false => plainSchema(value, [...outer, example]);
  switch (shape) {
    case 'any':
      return {};
    case 'code':
      return false;
    case 'list':
      return { type: 'array', items: inner(itemOf(example as unknown[])) };
    case 'object':
      // The default may be a table that takes any key, so further keys are allowed.
      return { type: 'object', properties: mapValues(example as Fields, inner) };
    default:
      return { type: shape };
  }
}

function fieldSchema(kind: FieldKind): JsonSchema {
  switch (kind.name) {
    case 'number':
      return {
        type: 'number',
        ...(kind.min !== undefined && { minimum: kind.min }),
        ...(kind.max !== undefined && { maximum: kind.max }),
      };
    case 'oneOf':
      return { enum: [...kind.values] };
    case 'color':
      return {
        description: 'A colour, as "#RRGGBB".',
        anyOf: [
          { type: 'string', pattern: COLOR_TEXT.source },
          { type: 'integer', minimum: 0, maximum: 0xffffff },
        ],
      };
    case 'entity':
      return { description: 'An entity. Only a map or code can name one.', type: 'null' };
    case 'points':
      return {
        type: 'array',
        items: { ...closedObject({ x: { type: 'number' }, y: { type: 'number' } }), required: ['x', 'y'] },
      };
  }
}

/** Whether JSON can hold this value as it is. */
function isJSON(value: unknown, outer: readonly unknown[]): boolean {
  const shape = shapeOf(value);
  if (shape === 'list' || shape === 'object')
    return !outer.includes(value) && Object.values(value as object).every((item) => isJSON(item, [...outer, value]));
  return shape === 'number' ? Number.isFinite(value) : shape !== 'code' && value !== undefined;
}

export function propsSchema({ spec }: ComponentType): JsonSchema {
  return closedObject(
    mapValues(spec.props, (example, key) => {
      const kind = spec.kinds.get(key);
      const schema = kind ? fieldSchema(kind) : plainSchema(example, []);
      const value = kind?.name === 'color' ? `#${(example as number).toString(16).padStart(6, '0')}` : example;
      return schema && isJSON(value, []) ? { ...schema, default: deepCopy(value) } : schema;
    }),
  );
}
