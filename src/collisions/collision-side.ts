import { type EntityRecord, findType, LiveQuery, recordOf, type World } from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { behindVue } from '../core/support/proxies.js';
import { Phaser } from '../phaser.js';

export type Member = Phaser.GameObjects.GameObject;

/** One side of a rule, whatever it was given as. */
export interface CollisionSide {
  readonly label: string;
  readonly query?: LiveQuery;
  readonly layer?: Phaser.Tilemaps.TilemapLayer;
  /** Call before each step. */
  refresh?(): void;
  count(): number;
  /** Safe to loop over while members come and go. */
  members(): Iterable<Member>;
  /** What callbacks get for this object, or `undefined` if it is no member or takes no part now. */
  hit(object: Member): unknown;
}

function isAwake(object: Member, record: EntityRecord | undefined = recordOf(object)): boolean {
  return object.active !== false && !record?.isAsleep;
}

function hasLiveBody(object: Member, record?: EntityRecord): boolean {
  const { body } = object;
  return isAwake(object, record) && Boolean(body) && (body as { enable?: boolean }).enable !== false;
}

function querySide(query: LiveQuery, givesComponent: boolean): CollisionSide {
  const { world } = query.index;
  const { columns } = query.list;
  return {
    label: query.label,
    query,
    count: (): number => query.size,
    members: (): Iterable<Member> => query as Iterable<Member>,
    hit(object): unknown {
      const record = world.recordOf(object);
      const position = record ? query.list.positionOf(record.key) : -1;
      if (position < 0 || !hasLiveBody(object, record)) return undefined;
      for (let i = 1; i < columns.length; i++)
        if (!(columns[i][position] as { enabled: boolean }).enabled) return undefined;
      return givesComponent ? columns[1][position] : object;
    },
  };
}

function groupSide(group: Phaser.GameObjects.Group): CollisionSide {
  // A destroyed group has no `children`.
  const members = (): Member[] => (group.children ? group.getChildren().slice() : []);
  let lookUps = 0;
  let index: Set<Member> | undefined;
  // `contains` scans the group on Phaser 3. That is best for a few look-ups, and quadratic for many.
  const contains = (object: Member): boolean =>
    ++lookUps < 16 ? group.contains(object) : (index ??= new Set(members())).has(object);
  return {
    label: 'a group',
    refresh(): void {
      lookUps = 0;
      index = undefined;
    },
    count: (): number => (group.children ? group.getLength() : 0),
    members,
    hit: (object): unknown => (hasLiveBody(object) && group.children && contains(object) ? object : undefined),
  };
}

function objectSide(only: Member, world: World): CollisionSide {
  // A rule on a pooled object is for this life of it.
  const record = world.recordOf(only);
  const id = record?.origin?.release && record.id;
  const isHere = (): boolean => hasLiveBody(only) && (id === undefined || id === record?.id);
  const layer = (only as { isTilemap?: boolean }).isTilemap ? (only as Phaser.Tilemaps.TilemapLayer) : undefined;
  return {
    label: `a ${only.type}`,
    layer,
    count: (): number => 1,
    members: (): Member[] => [only],
    hit: (object): unknown => (object === only && (layer ? isAwake(only) : isHere()) ? only : undefined),
  };
}

export function sideOf(side: unknown, world: World): CollisionSide {
  if (findType(side)) return querySide(world.queries.get([side]), true);
  if (side instanceof LiveQuery) {
    if (side.index.world !== world)
      fail('foreign-entity', "That query is another scene's. Use this scene's entities.query.");
    return querySide(side, false);
  }
  const { GameObject, Group } = Phaser.GameObjects;
  const wanted = 'A side must be a component class, a query, a game object, a group or a tilemap layer';
  expectArgument(side instanceof Group || side instanceof GameObject, wanted, side);
  if (!side.scene) fail('destroyed-target', `The ${side.type} given as a side is destroyed. Give a live one.`);
  const real = behindVue(recordOf(side)?.target ?? side);
  return real instanceof Group ? groupSide(real) : objectSide(real as Member, world);
}
