// How each prop shows in Tiled. A prop that Tiled has no control for gets no member.
import type { FieldKind, Step } from '../core/internal.js';
import { nearest } from '../core/support/spelling.js';
import { type Fields, hasOwn, isAlike } from '../core/support/values.js';
import { itemOf, shapeOf } from '../files/value-reader.js';
import type { TiledMember, TiledTypeList } from './tiled-type-list.js';

type Control = Omit<TiledMember, 'name'>;

/** Where a value stands. `name` is for the enum or class that it may need, and `outer` holds the objects around it. */
interface Place {
  readonly types: TiledTypeList;
  readonly name: string;
  readonly outer: readonly unknown[];
}

/** Tiled's `int` has 32 bits. */
const isInt = (value: unknown): boolean => value === ((value as number) | 0);

function simpleControl(value: unknown): Control | undefined {
  if (typeof value === 'boolean') return { type: 'bool', value };
  if (typeof value === 'string') return { type: 'string', value };
  if (typeof value !== 'number' || Number.isNaN(value)) return undefined;
  // JSON has no Infinity.
  return { type: 'float', value: Number.isFinite(value) ? value : Math.sign(value) * Number.MAX_SAFE_INTEGER };
}

function listControl(example: readonly unknown[], list: readonly unknown[]): Control | undefined {
  const shape = shapeOf(itemOf(example));
  if (shape === 'code' || shape === 'list' || shape === 'object') return undefined;
  const items = list.map((item) => (shape === 'any' || shape === shapeOf(item) ? simpleControl(item) : undefined));
  return items.includes(undefined) ? undefined : { type: 'list', value: items };
}

function classControl(example: Fields, fields: Fields, { types, name, outer }: Place): Control | undefined {
  if (outer.includes(fields)) return undefined;
  const members = Object.entries(fields).flatMap(([key, value]) => {
    const isKnown = hasOwn(example, key);
    // The reader of maps would take these for a reference, and for a typo.
    if (key === 'objectId' || (!isKnown && nearest(key, Object.keys(example)))) return [];
    const place = { types, name: `${name}.${key}`, outer: [...outer, fields] };
    const control = plainControl(isKnown ? example[key] : null, value, place);
    return control ? [{ name: key, ...control }] : [];
  });
  return members.length > 0 ? { type: 'class', propertyType: types.addClass(name, members), value: {} } : undefined;
}

/** The default says what a map may give. Where that is anything, the prefab's value is the only hint. */
function plainControl(example: unknown, given: unknown, place: Place): Control | undefined {
  const shape = shapeOf(example ?? given);
  const value = shapeOf(given) === shape ? given : example;
  if (shape === 'list') return listControl((example ?? []) as unknown[], value as unknown[]);
  if (shape === 'object') return classControl((example ?? {}) as Fields, value as Fields, place);
  return simpleControl(value);
}

function fieldControl(kind: FieldKind, example: unknown, given: unknown, place: Place): Control | undefined {
  // Code may give a value that no file could, and a member must hold one that a map may repeat.
  const value = kind.fits(given) ? given : example;
  switch (kind.name) {
    case 'number':
      return [value, kind.step, kind.min ?? 0, kind.max ?? 0].every(isInt)
        ? { type: 'int', value }
        : simpleControl(value);
    case 'oneOf':
      return { type: 'string', propertyType: place.types.addEnum(place.name, kind.values), value };
    case 'color':
      return { type: 'color', value: `#ff${(value as number).toString(16).padStart(6, '0')}` };
    case 'entity':
    case 'points':
      return { type: 'object', value: 0 };
  }
}

/** The members for one component of a prefab. `component` is the name by which a map reaches it. */
export function membersOf(
  { type, props }: Step,
  component: string,
  prefabKey: string,
  types: TiledTypeList,
): TiledMember[] {
  return Object.entries(type.spec.props).flatMap(([key, example]) => {
    const name = `${component}.${key}`;
    const kind = type.spec.kinds.get(key);
    const given = props && hasOwn(props, key) ? props[key] : example;
    // A class holds its members' values, so a prefab with values of its own needs a class of its own.
    const place = { types, name: kind || isAlike(given, example) ? name : `${prefabKey}.${name}`, outer: [] };
    const control = kind ? fieldControl(kind, example, given, place) : plainControl(example, given, place);
    return control ? [{ name, ...control }] : [];
  });
}
