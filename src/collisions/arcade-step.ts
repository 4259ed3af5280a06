import { beforeColliders } from '../objects/arcade-world.js';
import { BroadPhase } from './broad-phase.js';
import type { Member } from './collision-side.js';

type Collider = Phaser.Physics.Arcade.Collider;
type Tile = Phaser.Tilemaps.Tile;

/** A `collide` rule, as the others see it. */
export interface Separator {
  /** Reports a pair that another rule has separated, if this one covers it. With a tile, `other` is its layer. */
  share(one: Member, other: Member, tile: Tile | undefined): void;
}

interface Separation {
  readonly one: Member;
  readonly other: Member;
  readonly tile: Tile | undefined;
}

/**
 * What the rules of one Arcade world share during a step: the broad phase, and the pairs that have been separated.
 * Such a pair no longer touches, so no other `collide` rule would find it.
 */
export class ArcadeStep {
  readonly broadPhase: BroadPhase;
  separatorCount: number = 0;
  private colliders: readonly Collider[] = [];
  private nextCollider: number = 0;
  private separations: Separation[] = [];
  private sharedCount: number = 0;
  /** The `collide` rules that have had their turn. */
  private earlier: Separator[] = [];

  constructor(readonly world: Phaser.Physics.Arcade.World) {
    this.broadPhase = new BroadPhase(world);
    beforeColliders(world, (colliders) => {
      this.colliders = colliders;
      this.nextCollider = 0;
      this.forgetSeparations();
      this.earlier = [];
      this.broadPhase.beginStep();
    });
  }

  endFrame(): void {
    this.forgetSeparations();
    this.broadPhase.endFrame();
  }

  /** Call also after a load, which a callback may make in the middle of a step. */
  forgetSeparations(): void {
    if (this.separations.length > 0) this.separations = [];
    this.sharedCount = 0;
  }

  beginTurn(collider: Collider): void {
    // One of Phaser's own colliders has run since the last rule, unless this is the very next.
    const place = this.colliders.indexOf(collider, this.nextCollider);
    if (place !== this.nextCollider) this.broadPhase.noteMoves();
    this.nextCollider = place + 1;
  }

  noteSeparation(one: Member, other: Member, tile?: Tile): void {
    if (this.separatorCount > 1) this.separations.push({ one, other, tile });
  }

  /** Call once a `collide` rule has found its own pairs. It hears of the earlier rules' pairs, and they of its. */
  exchange(rule: Separator): void {
    const { separations, sharedCount, earlier } = this;
    this.sharedCount = separations.length;
    this.tell(rule, 0, sharedCount);
    if (sharedCount < separations.length) for (const other of earlier) this.tell(other, sharedCount, this.sharedCount);
    earlier.push(rule);
  }

  private tell(rule: Separator, from: number, to: number): void {
    for (let i = from; i < to && i < this.separations.length; i++) {
      const { one, other, tile } = this.separations[i];
      rule.share(one, other, tile);
    }
  }
}
