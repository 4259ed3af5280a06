import { type EntityRecord, recordOf } from '../core/internal.js';
import { canCollide } from '../objects/arcade-world.js';
import type { ArcadeStep, Separator } from './arcade-step.js';
import { Meeting, type Visitor } from './body-search.js';
import { bodyOf, type CollisionSide, type Member } from './collision-side.js';
import type { Contacts } from './contacts.js';

type World = Phaser.Physics.Arcade.World;
type Body = Phaser.Physics.Arcade.Body;
type Tile = Phaser.Tilemaps.Tile;
type Layer = Phaser.Tilemaps.TilemapLayer;

/** Phaser takes a group without physics for a plain list, which has no category. */
function physicsGroupOf({ group }: CollisionSide): object | undefined {
  return group && 'physicsType' in group ? group : undefined;
}

function emits(body: Body): boolean {
  return body.onCollide || body.onOverlap;
}

/** Runs a rule as one of the world's colliders. The broad phase finds the candidates, and Phaser decides. */
export class ArcadeRule implements Visitor, Separator {
  private readonly world: World;
  private readonly collider: Phaser.Physics.Arcade.Collider;
  private readonly groupA: object | undefined;
  private readonly groupB: object | undefined;
  /** The side whose members are searched for, and the member whose turn it is. */
  private few: CollisionSide;
  private one: Member | undefined = undefined;
  /** These are worked out once `one` has a candidate, which most have not. */
  private record: EntityRecord | undefined = undefined;
  private isOnBothSides: boolean | undefined = undefined;
  /** The members of both sides that have had their turn. Their pairs with each other are tested once. */
  private readonly done = new Set<Member>();
  private other: Member | undefined = undefined;
  /** For the pair being tested: whether it counts with `one` first, and with `other` first. */
  private forward: boolean = false;
  private backward: boolean = false;
  /** What the filter has refused in this step, so that it is not asked again when another rule separates the pair. */
  private readonly refused = new Map<object, Set<object>>();

  constructor(
    private readonly shared: ArcadeStep,
    private readonly contacts: Contacts,
    private readonly separates: boolean,
  ) {
    this.world = shared.world;
    this.groupA = physicsGroupOf(contacts.a);
    this.groupB = physicsGroupOf(contacts.b);
    this.few = contacts.a;
    this.collider = this.world.addCollider([], []);
    this.collider.update = (): void => this.step();
    if (separates) shared.separatorCount++;
  }

  destroy(): void {
    if (this.separates) this.shared.separatorCount--;
    if (this.collider.world) this.collider.destroy();
  }

  meet(otherBody: Body): Meeting {
    const { contacts, few, world } = this;
    const { a, b } = contacts;
    const many = few === a ? b : a;
    const one = this.one as Member;
    const other = many.ownerOf(otherBody);
    const otherHit = other && many.hit(other);
    if (!otherHit) return other && many.find(other) ? Meeting.Skipped : Meeting.Stranger;
    if (other === one || this.shared.broadPhase.hasLeft(otherBody)) return Meeting.Skipped;
    const oneHit = few.hit(one, (this.record ??= recordOf(one)));
    if (!oneHit || contacts.isOver) return Meeting.Over;
    // Both orders are settled at once, since a pair that has been separated no longer touches.
    this.isOnBothSides ??= many.hit(one) !== undefined;
    const isMutual = this.isOnBothSides && few.hit(other) !== undefined;
    const body = bodyOf(one) as Body;
    if ((isMutual && this.done.has(other)) || !canCollide(world, body, otherBody)) return Meeting.Skipped;
    this.forward = (few === a || isMutual) && this.groupsAllow(one, other);
    this.backward = a !== b && (few === b || isMutual) && this.groupsAllow(other, one);
    if (!this.forward && !this.backward) return Meeting.Skipped;

    const process = contacts.hasFilter ? this.filterPair : undefined;
    if (process) this.other = other;
    // A filter, a listener to the world or the callback for the other order may change who takes part.
    const areHitsGood = !process && !isMutual && !emits(body) && !emits(otherBody);
    if (!world.separate(body, otherBody, process, undefined, !this.separates)) return Meeting.Tested;
    const { forward, backward } = this;
    if (this.separates) this.shared.noteSeparation(one, other);
    if (areHitsGood && forward) contacts.touch(one, other, undefined, oneHit, otherHit);
    else if (areHitsGood) contacts.touch(other, one, undefined, otherHit, oneHit);
    else {
      if (forward) contacts.touch(one, other);
      if (backward) contacts.touch(other, one);
    }
    return Meeting.Tested;
  }

  share(one: Member, other: Member, tile: Tile | undefined): void {
    const { a, b } = this.contacts;
    if ((a.layer ?? b.layer) !== (tile && other)) return;
    this.report(one, other, tile);
    if (a !== b) this.report(other, one, tile);
  }

  private step(): void {
    const { contacts, shared } = this;
    const { a, b } = contacts;
    shared.beginTurn(this.collider);
    contacts.beginStep();
    if (this.refused.size > 0) this.refused.clear();
    if (a.layer) this.meetTiles(b, a.layer);
    else if (b.layer) this.meetTiles(a, b.layer);
    else if (a.count() <= b.count()) this.meetBodies(a, b);
    else this.meetBodies(b, a);
    if (this.separates) shared.exchange(this);
    contacts.endStep();
    if (contacts.hasCalled) shared.broadPhase.noteMoves();
  }

  private meetBodies(few: CollisionSide, many: CollisionSide): void {
    const { done, world } = this;
    if (few.count() === 0) return;
    this.few = few;
    this.shared.broadPhase.beginTurn(many, few.count());
    for (const one of few.members()) {
      const body = bodyOf(one) as Body | undefined;
      if (body?.world !== world || !body.enable) continue;
      this.one = one;
      this.record = undefined;
      this.isOnBothSides = few === many || undefined;
      this.shared.broadPhase.visitNear(body, this);
      if (this.isOnBothSides) done.add(one);
    }
    this.one = this.other = this.record = undefined;
    if (done.size > 0) done.clear();
  }

  private readonly filterPair = (): boolean => {
    const [one, other] = [this.one, this.other] as Member[];
    this.forward &&= this.accepts(one, other);
    this.backward &&= this.accepts(other, one);
    return this.forward || this.backward;
  };

  private meetTiles(side: CollisionSide, layer: Layer): void {
    const { contacts, world, shared, separates } = this;
    const isLayerFirst = contacts.a.layer === layer;
    let first: Tile | undefined;
    const onTouch = (one: Member, tile: Tile): void => {
      first ??= tile;
      if (separates) shared.noteSeparation(one, layer, tile);
    };
    // Phaser's overlap also offers the empty tiles.
    const process = (one: Member, tile: Tile): boolean =>
      tile.index !== -1 && (isLayerFirst ? this.accepts(layer, one, tile) : this.accepts(one, layer, tile));
    const test = (separates ? world.collide : world.overlap).bind(world) as (...args: unknown[]) => boolean;
    shared.broadPhase.noteMoves();
    for (const one of side.members()) {
      if (!layer.active) return;
      const a = isLayerFirst ? layer : one;
      const b = isLayerFirst ? one : layer;
      // Whether it takes part is asked once it touches a tile, which most do not.
      if ((bodyOf(one) as Body | undefined)?.world !== world || !this.groupsAllow(a, b)) continue;
      first = undefined;
      test(one, layer, onTouch, process);
      if (first) contacts.touch(a, b, first);
    }
  }

  private report(a: Member, b: Member, tile: Tile | undefined): void {
    const { contacts } = this;
    if (!contacts.covers(a, b) || contacts.isReported(a, b) || !this.groupsAllow(a, b)) return;
    if (this.refused.get(tile ?? a)?.has(contacts.b.layer ? a : b)) return;
    if (this.accepts(a, b, tile)) contacts.touch(a, b, tile);
  }

  private accepts(a: Member, b: Member, tile?: Tile): boolean {
    const { contacts, refused } = this;
    if (contacts.accepts(a, b, tile)) return true;
    if (!this.separates || this.shared.separatorCount < 2) return false;
    const refuse = (key: object, value: object): unknown =>
      refused.set(key, (refused.get(key) ?? new Set()).add(value));
    refuse(tile ?? a, contacts.b.layer ? a : b);
    if (contacts.a === contacts.b) refuse(b, a);
    return false;
  }

  /** A physics group has a category and a mask of its own, which count here as they do in Phaser's colliders. */
  private groupsAllow(a: Member, b: Member): boolean {
    const { world, groupA, groupB } = this;
    if (!groupB) return !groupA || canCollide(world, groupA, bodyOf(b) ?? b);
    const isBetweenGroups = groupA !== undefined && groupA !== groupB;
    return canCollide(world, bodyOf(a) ?? a, groupB) && (!isBetweenGroups || canCollide(world, groupA, groupB));
  }
}
