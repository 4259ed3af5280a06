import type { ComponentType, Key } from '../component/component-type.js';
import { keepUnwrapped } from '../support/proxies.js';
import type { Fields } from '../support/values.js';
import type { World } from '../world.js';
import type { Step } from './bind-plan.js';
import { type Binding, Stage } from './binding.js';
import type { Export } from './exports.js';
import type { Family } from './family.js';
import type { Reprieve } from './reprieve.js';
import type { Backlog } from './transaction.js';

/** `docs/architecture.md` has a diagram of these states. */
export const enum Life {
  Live,
  /** Its components are being unbound. */
  Ending,
  /** It has ended, and its target has no `destroy`, so it may begin another life. */
  Ended,
  /** It has ended during a load, and its target is kept until the load has succeeded. */
  SetAside,
  /** It waits in a pool. */
  Idle,
  /** It has ended, and the target's `destroy` is about to be called. */
  Doomed,
  /** The target's own `destroy` is running. */
  Destroying,
  Destroyed,
}

/** What becomes of the target when its entity ends. Of two requests, the higher wins. */
export const enum Disposal {
  None,
  /** The target is kept, and is about to join again in the same life, as in a restore in place. */
  Rejoin,
  Keep,
  /** The target goes back to its pool if it has one, and is destroyed otherwise. */
  Discard,
  Destroy,
  DestroyWithScene,
}

/** How one life of an entity began, for the features that make it again. */
export interface Origin {
  /** The components that it began with: its prefab's, or a copy of the list given to `add`. */
  readonly entries: readonly unknown[];
  readonly prefab?: { readonly key: string; readonly save: boolean; readonly update?: boolean };
  /** Takes the target in place of `destroy`, or returns `false` to decline. */
  readonly release?: () => boolean;
}

/** The game's code that was running when an entity was made, where a load runs that code again. */
export interface Maker {
  /** `bind` stands for `onBind` and `onEnable`, and `create` is a prefab's. */
  readonly hook: 'bind' | 'start' | 'create';
  /** The id of the entity whose hook it was. A `create` has none yet. */
  readonly id?: number;
}

/** The listeners to the signals of one life of an entity, or of a world. `behaviour/` makes them. */
export interface Links {
  /** Call when that life is over. */
  close(): void;
}

const NO_BINDINGS: Binding[] = [];

/** All that the library knows about one extended object. */
export class EntityRecord {
  /** The components in bind order. All records share one empty list until their first bind. */
  bindings: Binding[] = NO_BINDINGS;
  exports: Export[] | undefined = undefined;
  world: World | undefined = undefined;
  /** The entity's index in its world's lists. Unlike `id`, it is used again. */
  key: number = -1;
  id: number = 0;
  save: boolean = true;
  /** The steps of the adds under way. */
  plan: readonly Step[] | undefined = undefined;
  /** Few entities ever have this, and leaving it out saves memory. */
  declare isUndoing?: boolean;
  isGameObject: boolean = false;
  /** How many of the shared export names the target has an accessor for. */
  sharedNames: number = 0;
  links: Links | undefined = undefined;
  family: Family | undefined = undefined;
  isAsleep: boolean = false;
  /** The option of that name, if this life was given it by `add`. Few are, and leaving it out saves memory. */
  declare update?: boolean;

  // What a save needs to know of this life's past. `World.join` begins these anew.
  maker: Maker | undefined = undefined;
  /** The keys of `data` that the target came with. */
  firstDataKeys: readonly string[] | undefined = undefined;
  /** The components that a bind hook or a prefab's `create` has added, and so would add again in a load. */
  addedByHooks: Set<ComponentType> | undefined = undefined;

  /** This is set while a load that may still fail replaces the entity. */
  reprieve: Reprieve | undefined = undefined;

  // Only `transaction.ts` changes these.
  readonly life: Life = Life.Live;
  readonly origin: Origin | undefined = undefined;
  readonly disposal: Disposal = Disposal.None;
  /** How often the target has been put away in a pool. */
  readonly timesPooled: number = 0;
  /** How many of its lives are over for good. A restore in place and a load that fails end none. */
  readonly livesEnded: number = 0;
  /** How many calls hold the entity. */
  readonly depth: number = 0;
  readonly backlog: Backlog | undefined = undefined;
  /** The rest of a `destroy()` call that waits for the entity to end. */
  readonly finishDestroy: (() => void) | undefined = undefined;

  constructor(readonly target: Fields) {}

  get prefab(): Origin['prefab'] {
    return this.origin?.prefab;
  }

  get label(): string {
    const { name, type } = this.target;
    const kind = this.prefab?.key ?? (this.isGameObject ? type : undefined);
    const what = this.id > 0 ? `entity #${this.id}` : 'an object';
    return `${what}${typeof name === 'string' && name ? ` "${name}"` : ''}${kind ? ` (${kind as string})` : ''}`;
  }

  /** The first component that answers to `key`, also one that is being unbound. */
  find(key: Key): Binding | undefined {
    const { bindings } = this;
    for (let i = 0; i < bindings.length; i++) if (bindings[i].type.answers(key)) return bindings[i];
    return undefined;
  }

  /** The first component that answers to `key` and is there to stay. */
  findStaying(key: Key): Binding | undefined {
    const { bindings } = this;
    for (let i = 0; i < bindings.length; i++) {
      if (bindings[i].type.answers(key) && bindings[i].stage !== Stage.Leaving) return bindings[i];
    }
    return undefined;
  }
}
keepUnwrapped(EntityRecord, 'EntityRecord');
