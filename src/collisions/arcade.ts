import type { Tree } from '../phaser.js';
import type { CollisionSide, Member } from './collision-side.js';
import type { Contacts } from './contacts.js';

type World = Phaser.Physics.Arcade.World;
type Body = Phaser.Physics.Arcade.Body;
type Tile = Phaser.Tilemaps.Tile;
type Test = (a: unknown, b: unknown, onTouch: unknown, process: unknown) => boolean;

/**
 * Runs a rule as one of the world's colliders. The world's trees find the candidates and its own `collide` or
 * `overlap` decides; handing it two arrays would test every pair.
 */
export class ArcadeRule {
  private readonly collider: Phaser.Physics.Arcade.Collider;
  private readonly test: Test;
  private readonly box = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  /** For the pair being tested: whether it counts as written, and the other way round. */
  private forward: boolean = false;
  private backward: boolean = false;

  constructor(
    private readonly world: World,
    private readonly contacts: Contacts,
    separates: boolean,
  ) {
    this.test = (separates ? world.collide : world.overlap).bind(world) as Test;
    this.collider = world.addCollider([], []);
    this.collider.update = (): void => this.step();
  }

  destroy(): void {
    if (this.collider.world) this.collider.destroy();
  }

  private step(): void {
    const { a, b } = this.contacts;
    this.contacts.beginStep();
    if (a.layer) this.meetTiles(b, a.layer);
    else if (b.layer) this.meetTiles(a, b.layer);
    else if (a.count() <= b.count()) this.meetBodies(a, b);
    else this.meetBodies(b, a);
    this.contacts.endStep();
  }

  private meetBodies(few: CollisionSide, many: CollisionSide): void {
    /** Members of both sides that have had their turn. Their pairs with each other are tested once. */
    const done = new Set<Member>();
    for (const one of few.members()) {
      if (!few.hit(one) || (one.body as Partial<Body>).world !== this.world) continue;
      const isOnBothSides = Boolean(many.hit(one));
      for (const body of this.near(one.body as Body, many)) {
        const other = body?.gameObject;
        if (!other || other === one || !many.hit(other) || (isOnBothSides && done.has(other))) continue;
        if (!this.test(one, other, undefined, this.process)) continue;
        const { forward, backward } = this;
        if (forward) this.contacts.touch(one, other);
        if (backward) this.contacts.touch(other, one);
        if (!few.hit(one)) break;
      }
      if (isOnBothSides) done.add(one);
    }
  }

  /** Both orders at once, since a pair that has been separated no longer touches. */
  private readonly process = (one: Member, other: Member): boolean => {
    const { contacts } = this;
    this.forward = contacts.accepts(one, other);
    this.backward = contacts.a !== contacts.b && contacts.accepts(other, one);
    return this.forward || this.backward;
  };

  private near(body: Body, side: CollisionSide): (Body | undefined)[] {
    const { world, box } = this;
    if (!world.useTree) return Array.from(side.members(), (member) => member.body as Body | undefined);
    box.minX = body.left;
    box.minY = body.top;
    box.maxX = body.right;
    box.maxY = body.bottom;
    const moving = (world.tree as Tree).search(box);
    return world.staticBodies.size > 0 ? moving.concat((world.staticTree as Tree).search(box)) : moving;
  }

  private meetTiles(side: CollisionSide, layer: Phaser.Tilemaps.TilemapLayer): void {
    const { contacts } = this;
    const isLayerFirst = contacts.a.layer === layer;
    let first: Tile | undefined;
    const onTouch = (_: Member, tile: Tile): void => void (first ??= tile);
    // Phaser's overlap also offers the empty tiles.
    const process = (one: Member, tile: Tile): boolean =>
      tile.index !== -1 && (isLayerFirst ? contacts.accepts(layer, one, tile) : contacts.accepts(one, layer, tile));
    for (const one of side.members()) {
      if (!layer.active) return;
      if (!side.hit(one) || (one.body as Partial<Body>).world !== this.world) continue;
      first = undefined;
      this.test(one, layer, onTouch, process);
      if (first) contacts.touch(isLayerFirst ? layer : one, isLayerFirst ? one : layer, first);
    }
  }
}
