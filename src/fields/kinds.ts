// What each kind of field takes, as a default and from a file.
import type { ComponentType, FieldKind } from '../core/internal.js';
import { fail, show } from '../core/support/errors.js';
import { matchName, suggest } from '../core/support/spelling.js';
import { isObject } from '../core/support/values.js';
import { read, readKeys } from '../files/value-reader.js';
import { referenceAccessor } from './entity-reference.js';

interface Point {
  x: number;
  y: number;
}

function refuse(what: string, wanted: string, value: unknown, mend: string = ''): never {
  return fail('wrong-type', `${what} must be ${wanted}, but is ${show(value)}.${mend && ` ${mend}`}`);
}

function describeRange(min: number | undefined, max: number | undefined): string {
  if (min === undefined) return max === undefined ? 'a number' : `a number up to ${max}`;
  return max === undefined ? `a number from ${min} up` : `a number from ${min} to ${max}`;
}

export function numberKind(min: number | undefined, max: number | undefined, step: number | undefined): FieldKind {
  const wanted = describeRange(min, max);
  const fits = (value: unknown): boolean =>
    typeof value === 'number' && value >= (min ?? -Infinity) && value <= (max ?? Infinity);
  return {
    name: 'number',
    min,
    max,
    step,
    wanted,
    fits,
    read(value, what): number {
      const number = read('number', value, what);
      return fits(number) ? number : refuse(what, wanted, number);
    },
  };
}

export function oneOfKind(values: readonly string[]): FieldKind {
  return {
    name: 'oneOf',
    values,
    wanted: `one of ${values.map(show).join(', ')}`,
    fits: (value) => values.includes(value as string),
    read(value, what): string {
      const typed = typeof value === 'object' ? '' : String(value as string);
      const known = typeof value === 'object' ? undefined : matchName(typed, values);
      return known ?? fail('wrong-type', `${what} cannot be ${show(value)}. ${suggest(typed, values)}`);
    },
  };
}

const isColor = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= 0xffffff;

/** Tiled puts the alpha first. Phaser's colours have none, so it is dropped. A JSON Schema takes no flags. */
export const COLOR_TEXT = /^(?:#(?:[\da-fA-F]{2})?|0[xX])([\da-fA-F]{6})$/;

export const COLOR_KIND: FieldKind = {
  name: 'color',
  wanted: 'a colour from 0x000000 to 0xffffff',
  fits: isColor,
  read(value, what): number {
    if (isColor(value)) return value;
    const digits = typeof value === 'string' ? COLOR_TEXT.exec(value.trim())?.[1] : undefined;
    return digits ? parseInt(digits, 16) : refuse(what, 'a colour, as "#RRGGBB" or "#AARRGGBB"', value);
  },
};

export function entityKind(has: ComponentType | undefined): FieldKind {
  return {
    name: 'entity',
    get has(): ComponentType | undefined {
      return has?.current;
    },
    wanted: 'null',
    fits: (value) => value === null,
    // A map's references never come here, since only the map's reader knows what they point at.
    read: (value, what) =>
      value === null
        ? value
        : refuse(
            what,
            'an entity or null',
            value,
            'Only a map can name an entity, in a property of the type "object".',
          ),
    accessor: referenceAccessor,
  };
}

function readPoint(value: unknown, what: string): Point {
  const { x, y } = readKeys(read('object', value, what), ['x', 'y'], (key) =>
    fail('unknown-key', `${what} has no key ${show(key)}. A point has only x and y.`),
  );
  return { x: read('number', x, `${what}.x`), y: read('number', y, `${what}.y`) };
}

export const POINTS_KIND: FieldKind = {
  name: 'points',
  wanted: 'a list of points',
  fits: (value) =>
    Array.isArray(value) &&
    value.every((point) => isObject(point) && Number.isFinite(point.x) && Number.isFinite(point.y)),
  read: (value, what) =>
    Array.isArray(value)
      ? value.map((point, i) => readPoint(point, `${what}[${i}]`))
      : refuse(what, 'a list of points', value, 'In a map, use a property of the type "object" that points at a line.'),
};
