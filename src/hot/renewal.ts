import type { Binding, ComponentType, EntityRecord, World } from '../core/internal.js';
import { bindSteps, checkRequirements, ConfiguredEntry, exportMethod, prepare } from '../core/internal.js';
import { runBindHooks, runUnbindHooks, Stage } from '../core/internal.js';
import { at } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { type Belongings, keepGiven } from './carry-over.js';
import { Shows } from './object-backup.js';
import { noteConstructors, reconstruct } from './reconstruct.js';
import { SetUpCode } from './set-up-code.js';

function setUpCodeOf(
  binding: Binding,
  { props, progress: { machine } }: Belongings,
): Record<'hooks' | 'state', SetUpCode> {
  return {
    hooks: new SetUpCode(binding, ['onBind', 'onEnable'], props),
    state: new SetUpCode(binding, machine ? [machine.current] : [], props),
  };
}

/** One component's way out and in again. It stays on its entity and in its queries meanwhile, so they hear nothing. */
export class Renewal {
  readonly record: EntityRecord;
  private readonly world: World;
  private readonly fields: Fields;
  private readonly code: ReturnType<typeof setUpCodeOf>;
  /** The names that its spec exported. Any other that it exports came from `exportMethods`. */
  private exported: readonly string[];
  /** How much of the way that it sets up its object the edit may have changed. */
  shows: Shows = Shows.Nothing;

  constructor(
    readonly binding: Binding,
    former: Belongings,
  ) {
    this.record = binding.record as EntityRecord;
    this.world = this.record.world as World;
    this.fields = { ...binding.component };
    this.code = setUpCodeOf(binding, former);
    this.exported = binding.type.spec.exports;
    noteConstructors(binding);
  }

  /** This never throws. A component whose `onBind` has not returned gets no `onUnbind`. */
  leave(): void {
    const { binding, record } = this;
    if (!binding.record) return;
    const wasBound = binding.stage === Stage.Bound;
    binding.stage = Stage.Binding;
    binding.machine?.end();
    runUnbindHooks(binding, wasBound);
    binding.scope?.end();
    this.world.ticker.remove(record, binding);
  }

  construct(belongings: Belongings): void {
    const { binding, record } = this;
    binding.scope = undefined;
    keepGiven(binding, belongings);
    this.shows = Shows.Nothing;
    reconstruct(binding, belongings.props, this.fields);
    binding.markRestored(belongings.enabled);
    const { hooks, state } = setUpCodeOf(binding, belongings);
    if (state.differsFrom(this.code.state)) this.shows = Shows.LookAndVelocity;
    else if (hooks.differsFrom(this.code.hooks)) this.shows = Shows.Look;

    // The entries stay the same objects, so a method that the game holds reaches the new code.
    const { exports } = binding.type.spec;
    const isLost = (name: string): boolean =>
      !exports.includes(name) &&
      (this.exported.includes(name) || typeof Reflect.get(binding.component, name) !== 'function');
    record.exports = record.exports?.filter((entry) => entry.binding !== binding || !isLost(entry.name));
    for (const entry of record.exports ?? []) entry.own = undefined;
    for (const name of exports) exportMethod(record, binding, name);
    this.exported = exports;
  }

  bind(): void {
    const { binding, record, world } = this;
    this.addDependencies();
    checkRequirements(record, binding);
    world.ticker.add(record, binding);
    world.binder = record;
    try {
      runBindHooks(binding);
    } finally {
      world.binder = undefined;
    }
  }

  private addDependencies(): void {
    const { binding, record, world } = this;
    const { depends, label } = binding.type;
    const missing = depends.filter((key) => !record.findStaying(key)).map((key) => new ConfiguredEntry(key, undefined));
    if (missing.length > 0) {
      this.shows ||= Shows.Look;
      at(`${label} has a new dependency`, () => bindSteps(record, prepare(record, missing, world), world));
    }
    binding.needs = depends.map((key) =>
      typeof key === 'string' ? (record.findStaying(key)?.type.named(key) as ComponentType) : key,
    );
  }
}
