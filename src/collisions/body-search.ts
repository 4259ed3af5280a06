import type { Box } from './box-grid.js';
import type { CollisionSide } from './collision-side.js';

type Body = Phaser.Physics.Arcade.Body;

/** What came of offering a body to a rule. */
export const enum Meeting {
  /** It belongs to no member of the side that is searched for. */
  Stranger,
  Skipped,
  /** Phaser or the game's code may have moved bodies. */
  Tested,
  /** The body that was searched for takes no further part. */
  Over,
}

export interface Visitor {
  meet(other: Body): Meeting;
}

/** A way to find the dynamic bodies near a body. */
export interface BodySearch {
  /** Takes the world's bodies, in its order, for one step. */
  fill(bodies: readonly Body[]): void;
  /** Call when bodies may have been moved or sides changed, other than by a visitor of this search. */
  doubt(mover?: Body): void;
  /** Call before a rule makes `searches` for the members of `side`. */
  beginTurn(side: CollisionSide, searches: number): void;
  /**
   * Offers the bodies in their order, and returns whether `body` still takes part. With its tree, Phaser meets what
   * the body touched to begin with. Without it, it also meets what the body is pushed into meanwhile.
   */
  visit(body: Body, visitor: Visitor): boolean;
}

/** The fractions have the engine store these as numbers from the start. */
export function newBox(): Box {
  return { left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 };
}

/** Writes a body's bounds into `box`. A squashed circle reaches beyond them, where only Phaser's tree misses it. */
export function measure(body: Body, useTree: boolean, box: Box): Box {
  const { x, y } = body.position;
  box.left = x;
  box.top = y;
  box.right = x + body.width;
  box.bottom = y + body.height;
  if (!useTree && body.isCircle) addCircle(body, box);
  return box;
}

function addCircle({ center, halfWidth }: Body, box: Box): void {
  box.left = Math.min(box.left, center.x - halfWidth);
  box.top = Math.min(box.top, center.y - halfWidth);
  box.right = Math.max(box.right, center.x + halfWidth);
  box.bottom = Math.max(box.bottom, center.y + halfWidth);
}
