import { Disposal, type EntityRecord, findType, Life, LiveQuery, recordOf, type World } from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { behindVue } from '../core/support/proxies.js';
import { isObject } from '../core/support/values.js';
import { GroupMembers } from '../objects/group-members.js';
import { Phaser } from '../phaser.js';

/** A game object, a tilemap layer, a plain entity or a bare body. */
export interface Member {
  readonly active?: boolean;
  readonly body?: unknown;
}

/** A body of either engine. */
export interface AnyBody {
  readonly enable?: boolean;
  readonly gameObject?: unknown;
  readonly position: { readonly x: number; readonly y: number };
}

function isBody(value: object): value is AnyBody {
  const { isBody, type, parts } = value as { isBody?: unknown; type?: unknown; parts?: unknown };
  return isBody === true || (type === 'body' && Array.isArray(parts));
}

export function bodyOf(member: Member): AnyBody | undefined {
  return (member.body as AnyBody | null | undefined) ?? (isBody(member) ? member : undefined);
}

/** An entity drops out as it begins to end, so that `exit` finds it whole. One whose object is kept does not. */
function isAwake(member: Member, record: EntityRecord | undefined): boolean {
  if (member.active === false) return false;
  if (!record) return true;
  if (record.life === Life.Live) return !record.isAsleep;
  return record.life === Life.Ending && record.disposal <= Disposal.Keep && !record.isAsleep;
}

function hasLiveBody(member: Member, record: EntityRecord | undefined): boolean {
  const body = bodyOf(member);
  return body !== undefined && body.enable !== false && isAwake(member, record);
}

function isInRow(value: unknown, columns: readonly unknown[][], position: number): boolean {
  return columns.some((column) => column[position] === value);
}

/** One side of a rule, whatever it was given as. */
export abstract class CollisionSide {
  readonly query: LiveQuery | undefined = undefined;
  readonly group: Phaser.GameObjects.Group | undefined = undefined;
  readonly layer: Phaser.Tilemaps.TilemapLayer | undefined = undefined;
  /** The members whose bodies have no game object to tell whose they are. */
  private owners: Map<AnyBody, Member> | undefined = undefined;
  private knowsOwners: boolean = false;

  constructor(readonly label: string) {}

  abstract count(): number;
  /** It is safe to loop over these while members come and go. */
  abstract members(): Iterable<Member>;
  /** What callbacks get for this object, or `undefined` if it is no member. */
  abstract find(object: Member): unknown;
  /** As `find`, but also `undefined` for a member that takes no part now. */
  abstract hit(object: Member, record?: EntityRecord): unknown;

  beginStep(): void {
    this.knowsOwners = false;
  }

  endFrame(): void {}

  /** A quick look, which may say yes to a body that is no member's. The record is that of its game object. */
  mayOwn(body: AnyBody, _record: EntityRecord | undefined): boolean {
    return !body.gameObject || this.find(body.gameObject) !== undefined;
  }

  /** The only object of this side that the body may belong to. */
  ownerOf(body: AnyBody): Member | undefined {
    return (body.gameObject as Member | null | undefined) ?? this.plainOwnerOf(body);
  }

  private plainOwnerOf(body: AnyBody): Member | undefined {
    const known = this.owners?.get(body);
    if (known && bodyOf(known) === body && this.find(known)) return known;
    if (this.knowsOwners) return undefined;
    this.knowsOwners = true;
    this.owners = new Map();
    for (const member of this.members()) {
      const own = bodyOf(member);
      if (own && !own.gameObject) this.owners.set(own, member);
    }
    return this.owners.get(body);
  }
}

class QuerySide extends CollisionSide {
  private readonly list: LiveQuery['list'];
  private readonly world: World;

  constructor(
    override readonly query: LiveQuery,
    private readonly givesComponent: boolean,
  ) {
    super(query.label);
    this.list = query.list;
    this.world = query.index.world;
  }

  count(): number {
    return this.query.size;
  }

  members(): Iterable<Member> {
    return this.query as Iterable<Member>;
  }

  find(object: Member): unknown {
    const position = this.positionOf(recordOf(object));
    return position < 0 ? undefined : this.list.columns[Number(this.givesComponent)][position];
  }

  hit(object: Member, record: EntityRecord | undefined = recordOf(object)): unknown {
    const position = this.positionOf(record);
    if (position < 0 || !hasLiveBody(object, record)) return undefined;
    const { columns } = this.list;
    // Asking the bindings is faster than asking components of many classes, and nearly all are enabled.
    const { bindings } = record as EntityRecord;
    for (let i = 0; i < bindings.length; i++) {
      if (!bindings[i].enabled && isInRow(bindings[i].component, columns, position)) return undefined;
    }
    return this.givesComponent ? columns[1][position] : object;
  }

  override mayOwn(_body: AnyBody, record: EntityRecord | undefined): boolean {
    return !record || this.list.positionOf(record.key) >= 0;
  }

  private positionOf(record: EntityRecord | undefined): number {
    return record?.world === this.world ? this.list.positionOf(record.key) : -1;
  }
}

class GroupSide extends CollisionSide {
  private readonly index: GroupMembers;

  constructor(override readonly group: Phaser.GameObjects.Group) {
    super('a group');
    this.index = GroupMembers.of(group);
  }

  override endFrame(): void {
    this.index.doubt();
  }

  // A destroyed group has no `children`.
  count(): number {
    return this.group.children ? this.group.getLength() : 0;
  }

  members(): Member[] {
    return this.group.children ? this.group.getChildren().slice() : [];
  }

  find(object: Member): unknown {
    return this.index.has(object) ? object : undefined;
  }

  hit(object: Member, record?: EntityRecord): unknown {
    return this.index.has(object) && hasLiveBody(object, record ?? recordOf(object)) ? object : undefined;
  }
}

class ObjectSide extends CollisionSide {
  override readonly layer: Phaser.Tilemaps.TilemapLayer | undefined;
  /** A rule on a pooled object is for this life of it. */
  private readonly id: number | undefined;

  constructor(
    private readonly only: Member & { type?: unknown; isTilemap?: boolean },
    label: string,
    world: World,
  ) {
    super(label);
    const record = world.recordOf(only);
    this.id = record?.origin?.release && record.id;
    this.layer = only.isTilemap ? (only as Phaser.Tilemaps.TilemapLayer) : undefined;
  }

  count(): number {
    return 1;
  }

  members(): Member[] {
    return [this.only];
  }

  override ownerOf(body: AnyBody): Member | undefined {
    return body === bodyOf(this.only) ? this.only : undefined;
  }

  find(object: Member): unknown {
    return object === this.only && (this.id === undefined || this.id === recordOf(object)?.id) ? object : undefined;
  }

  hit(object: Member): unknown {
    return this.find(object) && (this.layer ? isAwake : hasLiveBody)(object, recordOf(object)) ? object : undefined;
  }
}

/** The object itself, for an entity or a game object that may be behind a Proxy. */
export function unwrap<T extends object>(object: T): T {
  return behindVue((recordOf(object)?.target as T | undefined) ?? object);
}

export function sideOf(side: unknown, world: World): CollisionSide {
  if (findType(side)) return new QuerySide(world.queries.get([side]), true);
  if (side instanceof LiveQuery) {
    if (side.index.world !== world)
      fail('foreign-entity', "That query is another scene's. Use this scene's entities.query.");
    return new QuerySide(side, false);
  }
  const { GameObject, Group } = Phaser.GameObjects;
  if (side instanceof Group || side instanceof GameObject) {
    if (!side.scene) fail('destroyed-target', `The ${side.type} given as a side is destroyed. Give a live one.`);
    return side instanceof Group ? new GroupSide(unwrap(side)) : new ObjectSide(unwrap(side), `a ${side.type}`, world);
  }
  expectArgument(!Array.isArray(side), 'A side cannot be a list. Put its objects in a group', side);
  const body = isObject(side) ? bodyOf(side) : undefined;
  const wanted = 'a component class, a query, a game object, a group, a tilemap layer, a body or an object with a body';
  expectArgument(isObject(body) && isBody(body), `A side must be ${wanted}`, side);
  return new ObjectSide(unwrap(side as Member), body === side ? 'a body' : 'an object', world);
}
