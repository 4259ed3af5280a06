import type { Component } from '../component/component.js';
import type { ComponentType } from '../component/component-type.js';
import { type EntitiesError, failure, report, warn } from '../support/errors.js';
import { isWrapped, keepUnwrapped, readUnwrapped, sharesField } from '../support/proxies.js';
import { isPromise, reportRejection } from '../support/rejections.js';
import { hasOwn, isObjectLike, isRoutine } from '../support/values.js';
import { MACHINE, type Machine } from '../time/progress.js';
import type { LiveScope } from '../time/scope.js';
import type { TickList } from '../time/tick-list.js';
import type { ClassSlot } from '../world.js';
import { recordOf } from './members.js';
import type { EntityRecord } from './record.js';

export const enum Stage {
  Unbound,
  /** On the entity, with `onBind` yet to return. */
  Binding,
  Bound,
  /** Out of ticks and queries, but still readable on the entity. */
  Leaving,
}

/** The place of `update` among a class's tick lists. */
export const UPDATE = 1;
export const BINDING: unique symbol = Symbol('binding');
/** An engine keeps a number of this many bits in the field itself. */
export const GIVEN_BITS = 30;
const warned = new WeakSet<ComponentType>();
const NO_NEEDS: readonly ComponentType[] = [];

/**
 * The library's side of one component. Components come in as many shapes as there are classes, and engines
 * are slow on code that meets many shapes. Bindings have one, so the library works on these.
 */
export class Binding {
  record: EntityRecord | undefined = undefined;
  /** Outlives the binding, since `entities` and `scene` stay readable. */
  slot: ClassSlot | undefined = undefined;
  scope: LiveScope | undefined = undefined;
  /** The dependencies, with names resolved. */
  needs: readonly ComponentType[] = NO_NEEDS;
  stage: Stage = Stage.Unbound;
  /** Rises with every bind in a manager. */
  turn: number = 0;
  enabled: boolean = true;
  /** Whether `onEnable` was the last of the two hooks to be due. */
  toldEnabled: boolean = false;
  awaitsStart: boolean = false;
  restored: boolean = false;
  /** Has a bit for each of the first props that the component was made with. An edited default passes those over. */
  givenProps: number = 0;
  /** Whether an error, and not the game, has disabled it. Few ever have this, and leaving it out saves memory. */
  declare isBroken?: boolean;

  constructor(
    /** This is `undefined` while the component's list of updates holds it instead. `TickList` says why. */
    public kept: Component | undefined,
    readonly type: ComponentType,
  ) {}

  get component(): Component {
    return this.kept ?? ((this.slot as ClassSlot).ticks[UPDATE] as TickList).get((this.record as EntityRecord).key);
  }

  /** Whether time passes for it: it is enabled, and its entity does not sleep. */
  get isRunning(): boolean {
    return this.enabled && this.record?.isAsleep !== true;
  }

  /** Whether the callbacks of its scopes may run. A scope that a load has spared is silent. */
  get isAwake(): boolean {
    return this.isRunning && this.record !== undefined;
  }

  get machine(): Machine | undefined {
    return this.type.states && (this.component as { [MACHINE]?: Machine })[MACHINE];
  }

  /** Call before the component is bound, so that `onEnable` is not called for one that was saved as disabled. */
  markRestored(enabled: boolean = this.enabled): void {
    this.restored = true;
    this.enabled = enabled;
  }

  /** The error for a hook or callback of this component that threw `cause`. */
  failure(what: string, cause: unknown, record: EntityRecord | undefined = this.record): EntitiesError {
    return failure('hook-failed', `${this.type.label}.${what} threw${record ? ` on ${record.label}` : ''}`, cause);
  }

  /** Sends that error to `onError`, also once the component is unbound. */
  report(what: string, cause: unknown, record: EntityRecord | undefined = this.record): void {
    report(this.slot?.world, this.failure(what, cause, record));
  }

  /** Takes what a hook or the callback `fn` returned, in case it was async. The component stays enabled. */
  watch(what: string, result: unknown, fn?: { name: string }): void {
    if (isPromise(result)) this.reportLater(result, what, fn);
    else if (!fn && isRoutine(result)) this.warnOfRoutine(what);
  }

  private warnOfRoutine(hook: string): void {
    if (warned.has(this.type)) return;
    warned.add(this.type);
    warn(`${this.type.label}.${hook} is a generator, which nothing runs. Call this.scope.run in an ordinary ${hook}.`);
  }

  private reportLater(promise: Promise<unknown>, what: string, fn?: { name: string }): void {
    const record = recordOf(this.component.entity);
    reportRejection(promise, [this, what, fn?.name, fn], (cause) => this.report(what, cause, record));
  }
}
keepUnwrapped(Binding, 'Binding');

export interface WithBinding {
  [BINDING]: Binding;
}

export function bindingOf(component: object): Binding {
  const binding = (component as WithBinding)[BINDING];
  return isWrapped(binding) ? (readUnwrapped(component, BINDING) as Binding) : binding;
}

/** The binding of a component or of a Proxy of one, or `undefined` for any other value. */
export function findBinding(value: unknown): Binding | undefined {
  if (!isObjectLike(value) || !hasOwn(value, BINDING)) return undefined;
  const binding = bindingOf(value);
  const { component } = binding;
  return component === (value as object) || sharesField(value, component, BINDING) ? binding : undefined;
}
