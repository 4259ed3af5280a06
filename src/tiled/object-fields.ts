// What a map means for the props that have a kind, where that depends on its objects.
import { type ComponentType, ConfiguredEntry, type FieldKind, recordOf, type Step } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import { type Fields, hasOwn, isPlain } from '../core/support/values.js';
import { type Point, rotate } from './projection.js';
import type { TiledObject } from './types.js';

export const isReference = (value: unknown): value is { objectId: number } =>
  isPlain(value) && typeof value.objectId === 'number' && Object.keys(value).length === 1;

function worldPointsOf({ x, y, angle, points }: TiledObject): Point[] | undefined {
  return points?.map((point) => rotate(point, angle)).map((point) => ({ x: x + point.x, y: y + point.y }));
}

/**
 * Returns `undefined` for a colour or a line that was left empty in Tiled. A reference to an entity stays a reference,
 * until the entities are there.
 */
export function readMapField(
  kind: FieldKind,
  given: unknown,
  what: string,
  objects: ReadonlyMap<number, TiledObject>,
  isMember: boolean,
): unknown {
  if (kind.name === 'color' && given === '') return undefined;
  if (kind.name !== 'entity' && kind.name !== 'points') return kind.read(given, what);
  // A class's members carry no types, so a reference there is a bare id.
  const value = isMember && Number.isInteger(given) ? (given === 0 ? null : { objectId: given }) : given;
  if (kind.name === 'entity') return isReference(value) ? { ...value } : kind.read(value, what);
  if (value === null) return undefined;
  if (!isReference(value)) return kind.read(value, what);

  const line = objects.get(value.objectId);
  const start = `${what} points at object #${value.objectId}`;
  if (!line) fail('missing-entity', `${start}, which the map lacks. Point it at a polyline or a polygon.`);
  return (
    worldPointsOf(line) ??
    fail('wrong-type', `${start}, whose shape is "${line.shape}". Point it at a polyline or a polygon.`)
  );
}

/** The entries that give a polyline's or a polygon's own points to each prop of `steps` that `given` has none for. */
export function ownPoints(
  object: TiledObject,
  steps: readonly Step[],
  given: readonly ConfiguredEntry[],
): ConfiguredEntry[] {
  return (object.points ? steps : []).flatMap(({ type }) => {
    const props: Fields = {};
    for (const [key, { name }] of type.spec.kinds) {
      if (name !== 'points' || !hasOwn(type.spec.props, key)) continue;
      if (!given.some((entry) => type.answers(entry.key) && entry.props?.[key])) props[key] = worldPointsOf(object);
    }
    return Object.keys(props).length > 0 ? [new ConfiguredEntry(type, props)] : [];
  });
}

/** Refuses a reference of the map's whose entity lacks the component that its field asks for. Call once all are bound. */
export function checkReferences(entries: readonly ConfiguredEntry[]): void {
  for (const { key, props } of entries) {
    const type = key as ComponentType;
    for (const [prop, kind] of type.spec.kinds) {
      const [has, other] = [kind.name === 'entity' ? kind.has : undefined, recordOf(props?.[prop])];
      if (!has || !other?.world || other.find(has)) continue;
      const start = `${type.name}.${prop} points at ${other.label}`;
      fail('wrong-type', `${start}, which has no ${has.name}. Point it at an object that has one.`);
    }
  }
}
