import { findType } from '../core/component-type.js';
import { expectArgument, fail } from '../core/errors.js';
import { LiveQuery } from '../core/query.js';
import type { World } from '../core/world.js';
import { Phaser } from '../phaser.js';

export type Member = Phaser.GameObjects.GameObject;

/** One side of a rule, whatever it was given as. */
export interface Party {
  readonly label: string;
  readonly query?: LiveQuery;
  readonly layer?: Phaser.Tilemaps.TilemapLayer;
  count(): number;
  /** Safe to loop over while members come and go. */
  members(): Iterable<Member>;
  /** What callbacks get for this object, or `undefined` if it is no member or takes no part now. */
  hit(object: Member): unknown;
}

function hasLiveBody({ active, body }: Member): boolean {
  return active !== false && Boolean(body) && (body as { enable?: boolean }).enable !== false;
}

function queryParty(query: LiveQuery, givesComponent: boolean): Party {
  const { world } = query.index;
  const { columns } = query.list;
  return {
    label: query.index.labelOf(query),
    query,
    count: (): number => query.size,
    members: (): Iterable<Member> => query as Iterable<Member>,
    hit(object): unknown {
      const record = world.recordOf(object);
      const position = record ? query.list.positionOf(record.key) : -1;
      if (position < 0 || !hasLiveBody(object)) return undefined;
      for (let i = 1; i < columns.length; i++)
        if (!(columns[i][position] as { enabled: boolean }).enabled) return undefined;
      return givesComponent ? columns[1][position] : object;
    },
  };
}

function groupParty(group: Phaser.GameObjects.Group): Party {
  // A destroyed group has no `children`.
  return {
    label: 'a group',
    count: (): number => (group.children ? group.getLength() : 0),
    members: (): Member[] => (group.children ? group.getChildren().slice() : []),
    hit: (object): unknown => (hasLiveBody(object) && group.children && group.contains(object) ? object : undefined),
  };
}

function objectParty(only: Member): Party {
  const layer = (only as { isTilemap?: boolean }).isTilemap ? (only as Phaser.Tilemaps.TilemapLayer) : undefined;
  return {
    label: `a ${only.type}`,
    layer,
    count: (): number => 1,
    members: (): Member[] => [only],
    hit: (object): unknown => (object === only && (layer ? only.active : hasLiveBody(only)) ? only : undefined),
  };
}

export function partyOf(side: unknown, world: World): Party {
  if (findType(side)) return queryParty(world.queries.get([side]), true);
  if (side instanceof LiveQuery) {
    if (side.index.world !== world)
      fail('foreign-entity', "That query is another scene's. Use this scene's entities.query.");
    return queryParty(side, false);
  }
  const { GameObject, Group } = Phaser.GameObjects;
  const wanted = 'A side must be a component class, a query, a game object, a group or a tilemap layer';
  expectArgument(side instanceof Group || side instanceof GameObject, wanted, side);
  if (!side.scene) fail('destroyed-target', `The ${side.type} given as a side is destroyed. Give a live one.`);
  return side instanceof Group ? groupParty(side) : objectParty(side);
}
