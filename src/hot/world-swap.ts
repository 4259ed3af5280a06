import type { Binding, EntityRecord, World } from '../core/internal.js';
import { cancelEnd, Disposal, dropComponents, endEntity, hold, inTickOrder, keepComponents } from '../core/internal.js';
import { settle, Stage, tickClassesLast, tickLast, whileRestoring, withOwned } from '../core/internal.js';
import { EntitiesError, failure } from '../core/support/errors.js';
import { isAlike } from '../core/support/values.js';
import { FieldBackup } from '../objects/field-backup.js';
import { findLink, type SceneLink } from '../plugin/scene-link.js';
import type { Blueprint } from '../prefabs/prefab.js';
import { aroundSnapshot } from '../snapshots/around.js';
import { link } from '../snapshots/link.js';
import { applyProgress, assignSaved, progressOf } from '../snapshots/progress.js';
import { reenter } from '../snapshots/reentry.js';
import { type Belongings, belongingsOf, type CarryOver } from './carry-over.js';
import { Lineup } from './lineup.js';
import { ObjectBackup, Shows } from './object-backup.js';
import { Renewal } from './renewal.js';
import type { Revision } from './revision.js';
import { Twins } from './twins.js';

type Guard = (action: () => void) => void;

/** What a swap does to the entities of one scene or manager. All of them are held, so that no hook ends one for good. */
export class WorldSwap {
  private readonly link: SceneLink | undefined;
  private readonly held: Set<EntityRecord>;
  private readonly ticks: readonly Binding[];
  /** There is one for each entity whose prefab or components have changed. */
  private readonly lineups = new Map<EntityRecord, Lineup>();
  /** What every component has, since a hook that runs again may change any of them. */
  private readonly former = new Map<Binding, Belongings>();
  private readonly next = new Map<Binding, Belongings>();
  private readonly contents: FieldBackup;
  private readonly objects = new Map<EntityRecord, ObjectBackup>();
  private readonly twins: Twins;
  /** The components that bind hooks had added. */
  private readonly addedByHooks: Map<EntityRecord, EntityRecord['addedByHooks']>;
  private renewals: Renewal[] = [];
  private made: EntityRecord[] = [];

  /** Notes how the world is, while the old versions are in force. */
  constructor(
    readonly world: World,
    private readonly revision: Revision,
  ) {
    const records = [...world.liveRecords()];
    this.link = findLink(world.host.entities as object);
    this.held = new Set(records);
    this.twins = new Twins(records);
    this.addedByHooks = new Map(records.map((record) => [record, new Set(record.addedByHooks)]));
    for (const record of records) {
      const isTouched =
        revision.prefabs.has(record.prefab as Blueprint) ||
        record.bindings.some(({ type }) => revision.types.has(type));
      if (isTouched) this.lineups.set(record, new Lineup(record));
      for (const binding of record.bindings) {
        const former = belongingsOf(binding, this.lineups.get(record)?.propsOf(binding, 'before'));
        this.former.set(binding, former);
        if (isTouched) this.renewals.push(new Renewal(binding, former));
      }
    }
    this.ticks = inTickOrder(world, this.former.keys());
    this.contents = new FieldBackup([...this.former.values()].flatMap(({ props, state }) => [props, state]));
  }

  /** Works out what each component is to have. Call while the new specs are in force. It changes nothing. */
  plan(carryOver: CarryOver): void {
    for (const lineup of this.lineups.values()) lineup.plan();
    this.renewals = this.renewals.filter(({ binding, record }) => {
      const former = this.former.get(binding) as Belongings;
      const next = carryOver.to(binding.type, former, this.lineups.get(record)?.propsOf(binding, 'after'));
      if (!this.revision.types.has(binding.type) && isAlike(next.props, former.props)) return false;
      return this.next.set(binding, next);
    });
  }

  /** Runs the swap as a load is run. What the hooks have left for later is done at the end. */
  around(action: () => void): void {
    const { world, link, held } = this;
    const classes = [...world.slots.values()];
    whileRestoring(world, () =>
      aroundSnapshot(link?.features ?? [], [...held], true, () => {
        for (const record of this.lineups.keys()) this.objects.set(record, new ObjectBackup(record.target));
        held.forEach(hold);
        if (link) link.spawner.isLoading = true;
        try {
          action();
        } finally {
          if (link) link.spawner.isLoading = false;
          world.newcomers = undefined;
          held.forEach(settle);
          tickLast(world, this.ticks);
          tickClassesLast(world, classes);
        }
      }),
    );
  }

  /** Unbinds the components. What their scopes and hooks had made ends, and any other end or removal is taken back. */
  leave(): void {
    const { held } = this;
    const owned = new Set(this.renewals.flatMap(({ binding }) => binding.scope?.cleanups() ?? []));
    for (const renewal of [...this.renewals].reverse()) renewal.leave();
    const ending = [...held].filter(({ disposal, maker, target }) => disposal && (maker ?? owned.has(target)));
    for (const record of ending.flatMap(withOwned)) if (held.delete(record)) settle(record);
    for (const record of held) {
      cancelEnd(record);
      keepComponents(record, ({ type }) => !this.addedByHooks.get(record)?.has(type));
    }
    this.renewals = this.renewals.filter(({ binding }) => binding.record);
  }

  /** Binds the components under the new versions. If this throws, call `abandon`. */
  enter(): void {
    this.bindAll(this.next, (action) => action());
    for (const [record, lineup] of this.lineups) if (this.isStaying(record)) lineup.addGains();
  }

  /** Takes back all that `enter` has done. */
  abandon(): void {
    for (const renewal of [...this.renewals].reverse()) renewal.leave();
    for (const { binding } of this.renewals) binding.needs = [];
    for (const record of this.made.splice(0)) if (record.world) endEntity(record, Disposal.Discard);
    for (const record of this.held) {
      dropComponents(record, (binding) => !this.former.has(binding));
      keepComponents(record, () => true);
      cancelEnd(record);
    }
    this.restoreObjects([], this.guard);
  }

  /** Binds the components under the old versions again. What they throw now is reported. */
  comeBack(): void {
    this.bindAll(this.former, this.guard);
    this.endReplaced();
  }

  /** Does what cannot be taken back. What fails from here on is reported. */
  commit(): void {
    const spawner = this.link?.spawner;
    this.endReplaced();
    for (const prefab of this.revision.prefabs) spawner?.forget(prefab);
    for (const [record, lineup] of this.lineups) if (this.isStaying(record)) this.guard(() => lineup.commit(spawner));
  }

  private isStaying(record: EntityRecord): boolean {
    return this.held.has(record) && record.disposal === Disposal.None;
  }

  private endReplaced(): void {
    for (const record of this.twins.replaced) endEntity(record, Disposal.Discard);
  }

  private bindAll(wanted: ReadonlyMap<Binding, Belongings>, guard: Guard): void {
    const { world, renewals, held } = this;
    world.newcomers = this.made = [];
    for (const renewal of renewals) guard(() => renewal.construct(wanted.get(renewal.binding) as Belongings));
    for (const renewal of renewals) {
      guard(() => renewal.bind());
      // One that the game had before stays, even if its hook throws this time.
      renewal.binding.stage = Stage.Bound;
    }
    // A component that a bind hook adds, and that the game has removed since, stays gone.
    for (const [record, types] of this.addedByHooks) {
      if (held.has(record)) dropComponents(record, (one) => !this.former.has(one) && types?.has(one.type) === true);
    }
    this.twins.match(this.made);
    this.putBack(wanted, guard);
    const failed = reenter(world, [...held]);
    if (failed) this.putBack(wanted, guard, failed);
  }

  /** Gives all components and the renewed ones' objects what they had, since hooks and states have set them anew. */
  private putBack(wanted: ReadonlyMap<Binding, Belongings>, guard: Guard, failed?: ReadonlySet<Binding>): void {
    this.contents.restore();
    this.restoreObjects(this.renewals, guard);
    for (const [binding, former] of this.former) {
      if (!binding.record) continue;
      const { props, state, progress, enabled, isBroken } = wanted.get(binding) ?? former;
      const values = { ...props, ...state };
      link([values], this.twins.swap);
      guard(() => {
        assignSaved(binding, values);
        if (!failed?.has(binding)) binding.component.enabled = enabled;
        if (isBroken) binding.isBroken = true;
        if (this.next.has(binding) || !isAlike(progress, progressOf(binding))) applyProgress(binding, progress);
      });
    }
  }

  private restoreObjects(renewals: readonly Renewal[], guard: Guard): void {
    const most = new Map<EntityRecord, Shows>();
    for (const { record, shows } of renewals) most.set(record, Math.max(shows, most.get(record) ?? Shows.Nothing));
    for (const [record, backup] of this.objects) {
      if (this.held.has(record)) guard(() => backup.restore(most.get(record) ?? Shows.Nothing));
    }
  }

  private readonly guard: Guard = (action) => {
    try {
      action();
    } catch (error) {
      this.world.report(error instanceof EntitiesError ? error : failure('callback-failed', 'A swap threw', error));
    }
  };
}
