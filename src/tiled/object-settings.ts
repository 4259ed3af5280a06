// What a Tiled object's properties mean for its entity.
import { type ComponentType, ConfiguredEntry, type NameResolver, type Step } from '../core/internal.js';
import { warn } from '../core/support/errors.js';
import { matchName, nearest } from '../core/support/spelling.js';
import { deepCopy, type Fields, isPlain, setField } from '../core/support/values.js';
import { readProps } from '../files/value-reader.js';
import { checkDataKey } from '../objects/data.js';
import { isReference, readMapField } from './object-fields.js';
import type { TiledObject } from './types.js';

export interface Settings {
  readonly entries: ConfiguredEntry[];
  readonly data: Fields;
}

export interface Context {
  readonly names: NameResolver;
  /** The prefab's components. */
  readonly baseline: readonly Step[];
  /** Of the map's objects. */
  readonly ids: ReadonlySet<unknown>;
  /** All the map's objects by id, where they are in the world. */
  readonly objects: ReadonlyMap<number, TiledObject>;
}

/**
 * The component that a property is for, if any. Maps have properties such as `body.static` for other ends, so
 * an unknown name is an error only where it looks meant for a component.
 */
function componentFor(name: string, props: Fields, isDotted: boolean, names: NameResolver): ComponentType | undefined {
  const isCapitalised = /^\s*[A-Z]/.test(name);
  if (isDotted && isCapitalised) return names.require(name);
  const type = isCapitalised ? names.load(name) : names.find(name);
  const near = type ? undefined : names.find(nearest(name, names.all) ?? '');
  const keys = Object.keys(props);
  const isTypo = near && keys.length > 0 && keys.every((key) => matchName(key, Object.keys(near.spec.props)));
  return isTypo ? names.require(name) : type;
}

/** Tiled saves only the members of a class that were changed. */
function fillIn(value: unknown, defaults: unknown): void {
  if (!isPlain(value) || !isPlain(defaults) || isReference(value)) return;
  for (const key of Object.keys(defaults)) {
    if (key in value) fillIn(value[key], defaults[key]);
    else value[key] = deepCopy(defaults[key]);
  }
}

export function readSettings(properties: Fields, { names, baseline, ids, objects }: Context): Settings {
  const [whole, dotted]: ConfiguredEntry[][] = [[], []];
  const data: Fields = {};
  for (const [name, value] of Object.entries(properties)) {
    const dot = name.indexOf('.');
    const given =
      dot > 0 ? { [name.slice(dot + 1)]: value } : isPlain(value) && !isReference(value) ? value : undefined;
    const type = given && componentFor(dot > 0 ? name.slice(0, dot) : name, given, dot > 0, names);
    if (type) {
      const props = readProps(type, given, (kind, item, what) => readMapField(kind, item, what, objects, dot < 0));
      const inherited = { ...type.spec.props, ...baseline.find((step) => step.type.answers(type))?.props };
      for (const key of Object.keys(props)) {
        if (type.spec.kinds.has(key)) continue;
        fillIn(props[key], inherited[key]);
        // A class's members carry no types, so a reference there is a bare id. A default of `null` tells it from a number.
        const isId = dot < 0 && type.spec.props[key] === null && (props[key] === 0 || ids.has(props[key]));
        if (isId) props[key] = props[key] ? { objectId: props[key] } : null;
      }
      (dot > 0 ? dotted : whole).push(new ConfiguredEntry(type, props));
    } else {
      checkDataKey(name);
      data[name] = deepCopy(value);
    }
  }
  // `Health.max` is the more particular, so it beats the `max` of a class-typed `Health`.
  return { entries: [...whole, ...dotted], data };
}

/** Replaces references, at any depth, by the entities of the objects that they point at. */
export function linkReferences(holder: Fields | unknown[], entities: ReadonlyMap<number, object>, path: string): void {
  for (const [key, value] of Object.entries(holder)) {
    if (isReference(value)) {
      if (!entities.has(value.objectId))
        warn(`${path}: "${key}" points at object #${value.objectId}, which is not spawned, so it is null.`);
      setField(holder, key, entities.get(value.objectId) ?? null);
    } else if (Array.isArray(value) || isPlain(value)) {
      linkReferences(value, entities, path);
    }
  }
}
