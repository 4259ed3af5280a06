import type { Query } from '../core/internal.js';
import type { ComponentClass } from '../core/types.js';

type Body = Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody | MatterJS.BodyType;

/** One side of a collision rule: a component class, a query, a group, a tilemap layer, a body, or an object with one. */
export type Side =
  | ComponentClass
  | Pick<Query<object, never>, 'first' | 'has'>
  | Phaser.GameObjects.GameObject
  | Phaser.GameObjects.Group
  | Body
  | { readonly body: Body };

/** What a callback gets for a side: the component, the entity, the object or the tile. */
export type Hit<S> =
  S extends ComponentClass<infer C>
    ? C
    : S extends { tilemap: Phaser.Tilemaps.Tilemap; layerIndex: number }
      ? Phaser.Tilemaps.Tile
      : S extends Phaser.GameObjects.GameObject
        ? S
        : S extends Phaser.GameObjects.Group
          ? Phaser.GameObjects.GameObject
          : S extends Iterable<infer E>
            ? E
            : S extends Body | { readonly body: Body }
              ? S
              : never;

/** What to do about the contacts of a rule. Arguments come in the order in which the sides were written. */
export interface ContactHandlers<A, B> {
  /** Runs in the first step of a contact. */
  enter?: (a: A, b: B) => unknown;
  /** Runs in each later step of it. */
  stay?: (a: A, b: B) => unknown;
  /** Runs once for each `enter`, also when a side is removed, but not at shutdown. */
  exit?: (a: A, b: B) => unknown;
  /** Return `false` for a pair that should not count. Arcade does not separate it either. */
  filter?: (a: A, b: B) => boolean;
  /** With `true`, a snapshot holds the open contacts, so that a load brings no second `enter`. */
  save?: boolean;
}

export type Handlers<A, B> = ((a: Hit<A>, b: Hit<B>) => unknown) | ContactHandlers<Hit<A>, Hit<B>>;

/** A running `collide` or `overlap`. */
export interface CollisionRule {
  /** Ends the rule, with an `exit` for each open contact. Shutdown ends it too. */
  destroy(): void;
}

/** What `collide` and `overlap` return. `A` and `B` are what the callbacks get for the two sides. */
export interface ContactRule<A = unknown, B = unknown> extends CollisionRule {
  /**
   * What is in contact with an entity or object now, as the callbacks get it, in the order of their `enter`.
   *
   * @example
   * const isOnGround = ground.touching(hero).length > 0;
   */
  // As the sides are only a default here, one variable or list can hold rules of any sides.
  touching<T = A | B>(object: object | null | undefined): NoInfer<T>[];
}
