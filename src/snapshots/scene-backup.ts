import {
  type Binding,
  cancelEnd,
  Disposal,
  endAll,
  endEntity,
  type EntityRecord,
  Held,
  Life,
  recordOf,
  rememberOrder,
} from '../core/internal.js';
import { EntitiesError, failure } from '../core/support/errors.js';
import { destroyInBulk } from '../objects/bulk-destroy.js';
import { FieldBackup } from '../objects/field-backup.js';
import { isDrawn, type Parent } from '../objects/place.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { EntityBackup } from './entity-backup.js';
import { KinBackup, withDependants } from './kin-backup.js';
import { link } from './link.js';
import { ListBackup } from './list-backup.js';
import { Newcomers } from './newcomers.js';
import { reenter } from './reentry.js';
import { StageBackup } from './stage-backup.js';

/**
 * A scene as it was before a load. Until `commit`, the covered entities that the load ends are only set aside, so
 * that `rollBack` can return the same objects with the same ids and components.
 */
export class SceneBackup {
  isCommitted: boolean = false;
  private readonly older: ReadonlySet<EntityRecord>;
  private readonly entities: readonly EntityBackup[];
  /** All that the props, the state and the data hold, since a hook may change a list in place. */
  private readonly values: readonly object[];
  private readonly contents: FieldBackup;
  private readonly kin: KinBackup;
  private readonly lists: ListBackup;
  private readonly partsOf: ReadonlyMap<EntityRecord, EntityBackup['parts']>;
  private readonly stage: StageBackup;
  private readonly restoreOrder: ReturnType<typeof rememberOrder>;
  /** What was made anew on the way back, by a hook or from a prefab, by the entity that it stands in for. */
  private readonly standIns = new Map<EntityRecord, EntityRecord>();

  /** `inPlace` are the entities that the save restores in place. */
  constructor(
    private readonly spawner: Spawner,
    inPlace: ReadonlySet<EntityRecord | undefined>,
  ) {
    const { world, scene } = spawner;
    this.older = new Set(world.liveRecords());
    this.kin = new KinBackup(world, this.older);
    const touched = withDependants(
      world,
      [...this.older].filter((one) => isCovered(one) || inPlace.has(one)),
    );
    this.entities = [...this.older].filter((one) => touched.has(one)).map((one) => new EntityBackup(one, spawner));
    for (const { record, reprieve } of this.entities) reprieve.isRestoredInPlace = inPlace.has(record);
    this.values = this.entities.flatMap(({ data, fields }) => [
      data,
      ...[...fields.values()].map(({ values }) => values),
    ]);
    this.partsOf = new Map(this.entities.map(({ record, parts }) => [record, parts]));
    this.contents = new FieldBackup(this.values);
    this.restoreOrder = rememberOrder(world);
    this.lists = new ListBackup(scene);
    this.stage = new StageBackup(
      scene,
      this.entities.flatMap(({ groups }) => groups),
    );
  }

  /** Destroys or pools all that was set aside. Nothing can be rolled back from here on. */
  commit(): void {
    this.isCommitted = true;
    for (const entity of this.entities) {
      entity.unhide();
      entity.reprieve.endScopes();
      entity.record.reprieve = undefined;
    }
    const doomed = new Set(this.entities.map((entity) => entity.doomedObject).filter(isDrawn));
    destroyInBulk(this.spawner.scene, doomed, () => {
      for (const { reprieve } of this.entities) reprieve.carryOut();
    });
  }

  /** `loaded` are the load's entities, which may be in no world. What a hook throws on the way back goes to `onError`. */
  rollBack(loaded: readonly EntityRecord[]): void {
    const { world } = this.spawner;
    const held = new Held(world);
    for (const entity of this.entities) entity.unhide();
    this.removeAllThatIsNew(loaded);
    for (const entity of this.entities) entity.unhide();
    const ended = new Set(this.entities.filter(({ record }) => !record.world));
    const lame = new Map<EntityRecord | undefined, EntityBackup>();
    for (const entity of this.entities) {
      if (entity.isGone || entity.hasLostScenery || entity.parts.some((part) => lame.has(part)))
        lame.set(entity.record, entity);
    }
    try {
      for (const { record, reprieve, isGone } of this.entities) {
        if (isGone) continue;
        held.hold(record);
        reprieve.rejoin();
      }
      // An owner comes after its parts, and makes them.
      for (const entity of [...lame.values()].reverse()) if (!entity.helperKey) this.makeAgain(entity, held);
      this.putBack(ended, held);
      this.kin.restoreSleep((record) => this.now(record));
      this.commit();
      for (const { record } of this.entities) cancelEnd(this.now(record));
      for (const record of this.standIns.keys()) if (record.life === Life.Live) endEntity(record, Disposal.Destroy);
      this.restoreOrder(this.standIns);
    } finally {
      this.spawner.isLoading = false;
      held.settle();
    }
    // What hooks and listeners have spawned or named meanwhile, the scene has already.
    const kept = new Set(this.standIns.values());
    endAll(world, Disposal.Discard, (record) => isCovered(record) && !this.older.has(record) && !kept.has(record));
    this.lists.restore((object) => this.swap(object));
    this.stage.restore((value) => this.swap(value));
  }

  /** What stands for an old object once the load is rolled back. */
  swap(value: object): object {
    return this.standIns.get(recordOf(value) as EntityRecord)?.target ?? value;
  }

  private removeAllThatIsNew(loaded: readonly EntityRecord[]): void {
    const isNew = (record: EntityRecord): boolean => !this.older.has(record);
    // What came from a pool goes back there, and what was made for the load does not.
    for (const record of loaded) {
      if (isNew(record) && record.life === Life.Live)
        endEntity(record, record.timesPooled > 0 ? Disposal.Discard : Disposal.Destroy);
    }
    endAll(this.spawner.world, Disposal.Destroy, (record) => isNew(record) && record.timesPooled === 0);
    endAll(this.spawner.world, Disposal.Discard, isNew);
    for (const member of this.lists.newMembers()) {
      const record = recordOf(member);
      if (!record || (isNew(record) && record.life !== Life.Idle)) this.guard(() => member.destroy());
    }
  }

  /** Has the prefab make a stand-in for an object that cannot be given back, and for its parts. */
  private makeAgain({ record, prefab }: EntityBackup, held: Held): void {
    const { spawner } = this;
    const take = (old: EntityRecord, standIn: EntityRecord): void => {
      const parts = spawner.parts.of(standIn);
      this.standIn(old, standIn, held);
      this.partsOf.get(old)?.forEach((part, i) => part && parts[i] && take(part, parts[i]));
    };
    if (prefab && !this.standIns.has(record)) this.guard(() => take(record, spawner.make(prefab, true)));
  }

  private standIn(old: EntityRecord, standIn: EntityRecord, held: Held): void {
    if (old.life === Life.Live && old.world) held.undo(old);
    held.adopt(standIn);
    this.standIns.set(old, standIn);
  }

  private putBack(ended: ReadonlySet<EntityBackup>, held: Held): void {
    const newcomers = new Newcomers(this.spawner.world);
    const owed: (() => void)[] = [];
    const isThere = ({ record, isGone }: EntityBackup): boolean => !isGone || this.standIns.has(record);
    const bringBack = (entity: EntityBackup): void => this.guard(() => entity.bringBack(this.now(entity.record)));
    const restoreObject = (entity: EntityBackup): void =>
      this.guard(() => entity.restoreObject(this.now(entity.record), owed, (parent) => this.swap(parent) as Parent));
    let entities = this.entities.filter(isThere);
    const restoreAll = (): void => {
      this.contents.restore();
      if (this.standIns.size > 0) this.guard(() => link(this.values, (value) => this.swap(value)));
      this.guard(() => this.kin.relink((record) => this.now(record)));
      entities.forEach(restoreObject);
    };

    entities.forEach(bringBack);
    restoreAll();
    for (const entity of this.entities) {
      const { record, helperKey } = entity;
      if (helperKey && ended.has(entity)) {
        const twin = newcomers.take(helperKey);
        if (twin) this.standIn(record, twin, held);
        else if (entity.isGone) this.makeAgain(entity, held);
        if (this.standIns.has(record)) [bringBack, restoreObject].forEach((step) => step(entity));
      }
      if (isThere(entity)) entity.reprieve.bindAgain(this.now(record));
    }
    entities = this.entities.filter(isThere);
    const restoreWithFields = (failed?: ReadonlySet<Binding>): void => {
      restoreAll();
      for (const entity of entities) entity.restoreFields((action) => this.guard(action), failed);
    };
    // An `onBind` sets state, and so may a state's method, and a listener that hears of the data.
    restoreWithFields();
    const failed = reenter(
      this.spawner.world,
      entities.map(({ record }) => this.now(record)),
    );
    for (let pass = 0, isDue = true; isDue && pass < 2; pass++) {
      if (failed ?? pass > 0) restoreWithFields(failed);
      isDue = owed.length > 0;
      for (const call of owed.splice(0)) this.guard(call);
    }
  }

  private now(record: EntityRecord): EntityRecord {
    return this.standIns.get(record) ?? record;
  }

  private guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      const what = 'Putting the scene back after a failed restore threw';
      this.spawner.world.report(error instanceof EntitiesError ? error : failure('callback-failed', what, error));
    }
  }
}
