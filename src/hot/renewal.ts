import type { Binding, ComponentType, EntityRecord, World } from '../core/internal.js';
import { bindSteps, checkRequirements, ConfiguredEntry, exportMethod, prepare } from '../core/internal.js';
import { runBindHooks, runUnbindHooks, Stage } from '../core/internal.js';
import { at } from '../core/support/errors.js';
import { type Fields, isAlike } from '../core/support/values.js';
import { type Belongings, keepGiven } from './carry-over.js';
import { noteConstructors, reconstruct } from './reconstruct.js';

/** The text of the methods that set an object up. */
function setUpCodeOf({ component }: Binding, { progress }: Belongings): string {
  return ['onBind', 'onEnable', progress.machine?.current].map((name) => name && Reflect.get(component, name)).join();
}

/** One component's way out and in again. It stays on its entity and in its queries meanwhile, so they hear nothing. */
export class Renewal {
  readonly record: EntityRecord;
  private readonly world: World;
  private readonly fields: Fields;
  private readonly code: string;
  /** The names that its spec exported. Any other that it exports came from `exportMethods`. */
  private exported: readonly string[];
  /** Whether the edit may have changed how it sets up its object. */
  isSetUpChanged: boolean = false;

  constructor(
    readonly binding: Binding,
    private readonly former: Belongings,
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
    this.isSetUpChanged = false;
    reconstruct(binding, belongings.props, this.fields);
    binding.markRestored(belongings.enabled);
    this.isSetUpChanged =
      setUpCodeOf(binding, belongings) !== this.code || !isAlike(belongings.props, this.former.props);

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
      this.isSetUpChanged = true;
      at(`${label} has a new dependency`, () => bindSteps(record, prepare(record, missing, world), world));
    }
    binding.needs = depends.map((key) =>
      typeof key === 'string' ? (record.findStaying(key)?.type.named(key) as ComponentType) : key,
    );
  }
}
