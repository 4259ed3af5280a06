import type { Key } from '../component/component-type.js';
import type { LiveQuery } from '../query/query.js';
import { type EntitiesError, reportUncaught } from '../support/errors.js';
import type { Fields } from '../support/values.js';
import type { World } from '../world.js';
import type { Step } from './bind-plan.js';
import { type Binding, Stage } from './binding.js';
import type { Export } from './exports.js';

export const enum Life {
  Live,
  Ending,
  /** Put away in a pool. */
  Idle,
  /** Ended, with its `destroy` about to be called. */
  Doomed,
  /** Inside the target's own `destroy`. */
  Destroying,
  Destroyed,
}

/** What becomes of the target when its entity ends. Of two requests, the higher wins. */
export const enum Disposal {
  None,
  Keep,
  /** Back to its pool if it has one, else destroyed. */
  Discard,
  Destroy,
  DestroyWithScene,
}

/** What waits for the outermost call on an entity to return. */
export class Backlog {
  /** Queries that the entity entered or left, whose listeners have not heard of it. */
  readonly notices: LiveQuery[] = [];
  /** Places in queries that the entity left, held in case the call is undone. */
  readonly places: [LiveQuery, number][] = [];
  readonly removals: Binding[] = [];
}

/** What made an entity, for the features that need to make it again. */
export interface Source {
  readonly key: string;
}

const NO_BINDINGS: Binding[] = [];

/** All that the library knows about one extended object. */
export class EntityRecord {
  /** In bind order. The first bind replaces the empty list, which all records share. */
  bindings: Binding[] = NO_BINDINGS;
  exports: Export[] | undefined = undefined;
  world: World | undefined = undefined;
  /** Its index in its world. Unlike `id`, it is used again. */
  key: number = -1;
  id: number = 0;
  life: Life = Life.Live;
  disposal: Disposal = Disposal.None;
  /** How many calls that run this entity's hooks are under way. */
  depth: number = 0;
  backlog: Backlog | undefined = undefined;
  /** The steps of the adds under way. */
  plan: readonly Step[] | undefined = undefined;
  isUndoing: boolean = false;
  isGameObject: boolean = false;
  /** How many of the shared export names the target has an accessor for. */
  sharedNames: number = 0;
  /** The rest of a `destroy()` call that waits for the entity to end. */
  finishDestroy: (() => void) | undefined = undefined;
  /** The list of the `add` that registered it. */
  firstEntries: readonly unknown[] | undefined = undefined;
  save: boolean = true;
  prefab: Source | undefined = undefined;
  /** Takes the target in place of `destroy`, or returns `false` to decline. */
  release: (() => boolean) | undefined = undefined;

  constructor(readonly target: Fields) {}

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

  getBacklog(): Backlog {
    return (this.backlog ??= new Backlog());
  }

  report(error: EntitiesError): void {
    if (this.world) this.world.report(error);
    else reportUncaught(error);
  }
}
