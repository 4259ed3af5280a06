// The saved part of an object itself, and of its body: which of the table's properties a save holds, and their way back.
import { fail, show } from '../core/support/errors.js';
import { type Fields, hasOwn, isAlike } from '../core/support/values.js';
import { arcadeBodyOf, isDynamic, isMatter, withBody } from './body.js';
import { ALL_BODY_PROPERTIES, bodyPropertiesOf } from './table/bodies.js';
import { isSimple, type Property, put, Saving } from './table/property.js';
import { allProperties, classEntryOf } from './table/table.js';

/** A save keeps the properties of an object apart from those of its body. */
export type Section = 'object' | 'body';
export type SavedState = Readonly<Record<Section, Fields>>;

const NOTHING: SavedState = { object: {}, body: {} };

function candidatesOf(object: object, section: Section): readonly Property<object>[] {
  return (section === 'body' ? bodyPropertiesOf(object) : classEntryOf(object).properties) as Property<object>[];
}

function propertiesOf(object: object, section: Section): Property<object>[] {
  return candidatesOf(object, section).filter((property) => property.saving !== Saving.Never && property.has(object));
}

/** A game may keep anything in `state`, or a gradient in a Text's `color`. Saves neither hold nor replace that. */
function canHold(property: Property<object>, value: unknown): boolean {
  if (isSimple(value) || property.fits(value)) return true;
  return property.saving === Saving.IfChanged && Array.isArray(value) && value.every(isSimple);
}

const isNothing = (value: unknown): boolean => value === null || value === undefined;

/** What a property is when the save leaves it out. With `undefined`, nothing is assumed, and a load leaves it alone. */
function assumed({ key, saving, usual }: Property<object>, sample: Fields): unknown {
  return saving === Saving.IfChanged && hasOwn(sample, key) ? sample[key] : usual;
}

/** The values that a save compares the later objects of a prefab with. */
export function sampleOf(object: object): SavedState {
  const read = (section: Section): Fields => {
    const properties = propertiesOf(object, section).filter(({ saving }) => saving === Saving.IfChanged);
    return Object.fromEntries(properties.map((property) => [property.key, property.get(object)]));
  };
  return { object: read('object'), body: read('body') };
}

/** Returns what differs from the sample or the usual value. `onOdd` hears of each value of an unusual type. */
export function saveSection(
  object: object,
  section: Section,
  sample: SavedState = NOTHING,
  onOdd?: (key: string) => void,
): [string, unknown][] {
  const saved: [string, unknown][] = [];
  for (const property of propertiesOf(object, section)) {
    const value = property.get(object);
    const other = assumed(property, sample[section]);
    if (value === other || isAlike(value, other) || property.isNatural?.(object)) continue;
    if (!canHold(property, value)) continue;
    // A setter such as `setTint` stores whatever it is given.
    if (!property.fits(value)) onOdd?.(property.key);
    saved.push([property.key, value]);
  }
  return saved;
}

/** Whether a save holds this property, itself or as those that it is worked out from. */
export function isSavedKey(object: object, key: string): boolean {
  const isDerived = ['angle', 'scale', 'displayWidth', 'displayHeight'].includes(key);
  return propertiesOf(object, 'object').some((one) => one.key === key || (isDerived && one.key === 'rotation'));
}

let known: Record<Section, Map<string, Property[]>> | undefined;

function byKey(properties: readonly Property[]): Map<string, Property[]> {
  const map = new Map<string, Property[]>();
  for (const one of properties) if (one.saving !== Saving.Never) map.set(one.key, [...(map.get(one.key) ?? []), one]);
  return map;
}

/** Checks the keys and types of a section of a save. `isOdd` tells a value that may be of any type. */
export function checkSection(
  fields: Fields,
  section: Section,
  isOdd: (key: string, value: unknown) => boolean,
): Fields {
  known ??= { object: byKey(allProperties()), body: byKey(ALL_BODY_PROPERTIES) };
  for (const key of Object.keys(fields)) {
    const value = fields[key];
    const properties =
      known[section].get(key) ?? fail('invalid-file', `The save is damaged: "${section}" has no field ${show(key)}.`);
    if (!properties.some((one) => one.fits(value)) && !isOdd(key, value))
      fail('wrong-type', `The save is damaged: "${key}" cannot be ${show(value)}.`);
  }
  return fields;
}

/** Without a sample, the save is of format 1, and only the properties of that format are touched. */
function restoreSection(object: object, section: Section, saved: Fields, sample: Fields | undefined): void {
  const properties = candidatesOf(object, section);
  const applies = (one: Property<object>): boolean =>
    (sample ? one.saving !== Saving.Never : one.saving === Saving.Always) && one.has(object);
  const valueOf = (one: Property<object>): unknown =>
    hasOwn(saved, one.key) ? saved[one.key] : assumed(one, sample ?? NOTHING[section]);
  const wanted = (key: string): unknown => {
    const property = properties.find((one) => one.key === key && applies(one));
    return property && valueOf(property);
  };
  for (const property of properties) {
    if (!applies(property)) continue;
    const { key } = property;
    const value = valueOf(property);
    if (value === undefined && !hasOwn(saved, key)) {
      if (property.isNatural?.(object) === false) property.makeNatural?.(object);
      continue;
    }
    const present = property.get(object);
    if (present === value) continue;
    const isGiven = hasOwn(saved, key) && !isNothing(value);
    // Format 1 left out a field that was `null` or `undefined`, which thus says nothing of its value.
    if (isGiven || (canHold(property, present) && (sample ?? (!isNothing(present) || property.usual === null)))) {
      put(property, object, value, wanted);
    }
  }
}

/**
 * Gives an object and its body the saved values. What the save leaves out becomes as in `sample`, or as usual.
 * With `isFormat1`, what that format could not hold stays as it is.
 */
export function restoreState(
  object: object,
  saved: SavedState,
  sample: SavedState = NOTHING,
  isFormat1?: boolean,
): void {
  // Matter scales a body along the world's axes, so a change of its proportions would skew it unless it is upright.
  const { scaleX = 1, scaleY = 1, rotation } = saved.object as Record<string, number | undefined>;
  if (isMatter(object) && rotation !== undefined && scaleX * object.scaleY !== scaleY * object.scaleX)
    object.rotation = 0;
  withBody(object, () => restoreSection(object, 'object', saved.object, isFormat1 ? undefined : sample.object));
  // A plain object may have gained the field since it was made, and `spawn` gives any object a position.
  for (const key of 'scene' in object ? ['x', 'y'] : Object.keys(saved.object)) {
    if (hasOwn(saved.object, key) && !(key in object)) Reflect.set(object, key, saved.object[key]);
  }
  restoreSection(object, 'body', saved.body, isFormat1 ? undefined : sample.body);
  if (isDynamic(arcadeBodyOf(object))) withBody(object, () => undefined);
}

/** Format 1 does not say whether a Matter body slept, and one that slept on would hang wherever the load put it. */
export function wake(object: object): void {
  if (isMatter(object)) object.setAwake();
}
