import type { EntitiesError } from '../support/errors.js';
import type { World } from '../world.js';
import { attach, bind } from './bind.js';
import type { Step } from './bind-plan.js';
import { type Binding, Stage } from './binding.js';
import type { Export } from './exports.js';
import { sortComponents } from './order.js';
import { Disposal, type EntityRecord, Life, type Origin } from './record.js';
import { dropComponents } from './remove.js';
import { disposeOfSetAside, revive, setOrigin } from './transaction.js';

type Flags = Pick<Binding, 'enabled' | 'toldEnabled' | 'awaitsStart' | 'restored'>;

/**
 * Lets an entity end in a way that can be taken back, for a load that may yet fail. Its hooks run as ever, but its
 * target is only set aside. A component with no clean-up code of its own also keeps its scope, silenced, and so
 * can return without any hook. The others have undone their `onBind`, and are bound again.
 */
export class Reprieve {
  readonly id: number;
  /** Whether the entity's end was asked for and then taken back. */
  wasPardoned: boolean = false;
  /** Whether the save has this very entity, which then outlasts its present parent. */
  isRestoredInPlace: boolean = false;
  private readonly bindings = new Map<Binding, Flags>();
  private readonly spared = new Map<Binding, Binding['scope']>();
  private readonly exports: Export[] | undefined;
  private readonly origin: Origin | undefined;
  private readonly hasOwnUpdate: boolean;
  private readonly past: Pick<EntityRecord, 'save' | 'maker' | 'firstDataKeys' | 'addedByHooks'>;
  private disposal: Disposal = Disposal.None;
  private finishDestroy: (() => void) | undefined = undefined;

  /** `onSetAside` is called when the target would have been destroyed or pooled. */
  constructor(
    readonly record: EntityRecord,
    private readonly world: World,
    private readonly onSetAside: (disposal: Disposal) => void,
  ) {
    const { save, maker, firstDataKeys, addedByHooks } = record;
    for (const binding of record.bindings) {
      const { enabled, toldEnabled, awaitsStart, restored } = binding;
      this.bindings.set(binding, { enabled, toldEnabled, awaitsStart, restored });
    }
    this.id = record.id;
    this.exports = record.exports?.slice();
    this.origin = record.origin;
    this.hasOwnUpdate = world.ticker.ownUpdates.has(record);
    this.past = { save, maker, firstDataKeys, addedByHooks: addedByHooks && new Set(addedByHooks) };
    record.reprieve = this;
  }

  /** Call as a component is unbound. Returns whether its scope is to stay. */
  spares(binding: Binding): boolean {
    const { component, scope } = binding;
    if (!this.bindings.has(binding) || component.onUnbind || component.onDisable || scope?.cleanups().length) {
      return false;
    }
    this.spared.set(binding, scope);
    return true;
  }

  /** Ends the scopes that were spared, so that their components too would be bound again. */
  endScopes(): void {
    for (const scope of this.spared.values()) scope?.end();
    this.spared.clear();
  }

  postpone(disposal: Disposal, finishDestroy: (() => void) | undefined): void {
    const isFirst = this.disposal === Disposal.None;
    if (disposal > this.disposal) this.disposal = disposal;
    this.finishDestroy ??= finishDestroy;
    if (isFirst) this.onSetAside(disposal);
  }

  /** Readies a target that was set aside to be an entity again. */
  pardon(): void {
    this.wasPardoned = true;
    this.disposal = Disposal.None;
    this.finishDestroy = undefined;
    revive(this.record);
  }

  /** From now on the entity ends as any other does. A target that was set aside is destroyed or pooled. */
  carryOut(): void {
    const { record, world } = this;
    this.endScopes();
    record.reprieve = undefined;
    if (record.life !== Life.SetAside) return;
    disposeOfSetAside(record, world, this.disposal, this.finishDestroy);
  }

  /** Makes the held entity a member of its world again, as yet without components. */
  rejoin(): void {
    const { record, world } = this;
    if (record.life === Life.SetAside) this.pardon();
    if (record.life !== Life.Live || record.world) return;
    world.join(record, this.id);
    setOrigin(record, this.origin);
    world.ticker.ownUpdates.set(record, this.hasOwnUpdate);
  }

  /** Puts the components back, on their own entity or on one that stands in for it. This never throws. */
  bindAgain(record: EntityRecord): void {
    const { world, bindings, spared } = this;
    if (record !== this.record) {
      this.endScopes();
      world.entityList.remove(record);
      world.entityList.add(record, this.id);
    }
    for (const [binding, flags] of bindings) {
      if (spared.has(binding)) this.resume(record, binding, flags);
      else if (!binding.record) binding.markRestored(flags.enabled);
    }
    // With the plan, a hook that adds a component gets the one that the entity had.
    record.plan = Array.from(bindings.keys(), (binding): Step => {
      return { type: binding.type, binding, props: undefined, needs: undefined };
    });
    world.binder = record;
    for (const binding of bindings.keys()) if (!record.findStaying(binding.type)) this.bindAnyway(record, binding);
    world.binder = record.plan = undefined;

    dropComponents(record, (binding) => !bindings.has(binding));
    sortComponents(record, [...bindings.keys()]);
    record.backlog?.removals.clear();
    if (record === this.record) record.exports = this.exports;
    Object.assign(record, this.past);
    // A `start` that has never run must still do what it skips in a load.
    for (const [binding, { awaitsStart, restored }] of bindings) if (awaitsStart) binding.restored = restored;
    spared.clear();
  }

  private resume(record: EntityRecord, binding: Binding, flags: Flags): void {
    const { ticker } = this.world;
    attach(record, binding);
    ticker.remove(record, binding);
    Object.assign(binding, flags, { scope: this.spared.get(binding), stage: Stage.Bound });
    ticker.add(record, binding, !flags.awaitsStart);
    binding.scope?.refresh();
  }

  /** The component stays even if its hook throws again, since the entity had it. */
  private bindAnyway(record: EntityRecord, binding: Binding): void {
    try {
      bind(record, binding);
    } catch (error) {
      if (!binding.record) attach(record, binding);
      binding.stage = Stage.Bound;
      this.world.report(error as EntitiesError);
    }
  }
}
