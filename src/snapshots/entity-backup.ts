import { type Binding, Disposal, type EntityRecord, Life, recordOf, Reprieve } from '../core/internal.js';
import { failure } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { arcadeBodyOf, isMatter, putInWorld, takeOutOfWorld } from '../objects/body.js';
import { getData, replaceData } from '../objects/data.js';
import { hasDestroyCode } from '../objects/destroy-code.js';
import { FieldBackup } from '../objects/field-backup.js';
import { ObjectState } from '../objects/object-state.js';
import { holdersOf, isDrawn, moveInto, type Parent, parentOf } from '../objects/place.js';
import { restoreState, type SavedState, saveSection } from '../objects/saved-state.js';
import { Phaser } from '../phaser.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { isCovered } from './coverage.js';
import { helperKeyOf } from './newcomers.js';
import { applyProgress, fieldsOf, type Progress, progressOf } from './progress.js';
import { isDead } from './stage-backup.js';

type GameObject = Phaser.GameObjects.GameObject;
type Group = Phaser.GameObjects.Group;

function groupsOf(object: object): Group[] {
  return isDrawn(object) ? holdersOf(object).filter((holder) => holder instanceof Phaser.GameObjects.Group) : [];
}

function isSaved(object: object): boolean {
  const record = recordOf(object);
  return record?.world !== undefined && isCovered(record);
}

function portableStateOf(target: object): SavedState {
  const [object, body] = (['object', 'body'] as const).map((part) => Object.fromEntries(saveSection(target, part)));
  return { object, body };
}

/** One covered entity as it was before a load. */
export class EntityBackup {
  readonly reprieve: Reprieve;
  /** This is set for an entity that a bind hook made, and may make again. */
  readonly helperKey: string | undefined;
  readonly data: Fields;
  /** The props and state of each component, and how far its timers and its machine have come. */
  readonly fields = new Map<Binding, { values: Fields; enabled: boolean; progress: Progress }>();
  readonly groups: readonly Group[];
  readonly prefab: Blueprint | undefined;
  readonly parts: readonly (EntityRecord | undefined)[];
  private readonly state: ObjectState;
  /** The state in a form that another object, or another body, can take. It is read only where that is likely. */
  private portable: SavedState | undefined = undefined;
  private readonly body: unknown;
  private readonly plainFields: FieldBackup | undefined;
  private readonly parent: Parent | undefined;
  private readonly scenery: readonly GameObject[];
  /** The game's code for its `destroy` must run before the next `onBind`, as it may undo that one's work. */
  private readonly mustEndAtOnce: boolean;
  /** This is set while the object is set aside. */
  private hidden: Partial<GameObject> | undefined = undefined;
  private hasLeftMatter: boolean = false;

  constructor(
    readonly record: EntityRecord,
    private readonly spawner: Spawner,
  ) {
    const { target, maker } = record;
    this.reprieve = new Reprieve(record, spawner.world, (disposal) => this.setAside(disposal));
    this.prefab = record.prefab as Blueprint | undefined;
    this.parts = spawner.parts.of(record);
    this.state = new ObjectState(target);
    this.body = target.body;
    this.plainFields = record.isGameObject ? undefined : new FieldBackup([target], true);
    this.data = { ...getData(target) };
    this.parent = parentOf(target);
    this.groups = groupsOf(target);
    this.scenery = spawner.parts.sceneryOf(record).filter(({ scene }) => scene);
    for (const binding of record.bindings) {
      const values = fieldsOf(binding);
      this.fields.set(binding, { values, enabled: binding.enabled, progress: progressOf(binding) });
    }
    this.helperKey = maker?.hook === 'bind' ? helperKeyOf(record) : undefined;
    this.mustEndAtOnce = this.prefab !== undefined && hasDestroyCode(target, isSaved);
    if (maker ?? (this.mustEndAtOnce || isMatter(target))) this.portable = portableStateOf(target);
  }

  /** Whether the object itself can no longer be given back. */
  get isGone(): boolean {
    const { life, isGameObject, target } = this.record;
    return life > Life.SetAside || (isGameObject && !target.scene) || (this.mustEndAtOnce && !this.record.reprieve);
  }

  /** Whether a component's clean-up has destroyed something that `create` made. */
  get hasLostScenery(): boolean {
    return !this.record.world && this.scenery.some(({ scene }) => !scene);
  }

  /** The spawned object, if it is set aside and is sure to be destroyed when the load commits. */
  get doomedObject(): object | undefined {
    const { life, origin, target } = this.record;
    return life === Life.SetAside && this.prefab && !origin?.release && !target.ignoreDestroy ? target : undefined;
  }

  /** Call before the object is given back, destroyed or pooled. */
  unhide(): void {
    if (this.hidden) Object.assign(this.record.target, this.hidden);
    this.hidden = undefined;
  }

  /** Puts the entity, or one that stands in for it, back in its groups. This comes before its components are. */
  bringBack({ target }: EntityRecord): void {
    const isItself = target === this.record.target;
    if (isItself) this.plainFields?.restore();
    if (isItself && this.hasLeftMatter) putInWorld(target);
    const groups = groupsOf(target);
    for (const group of groups) if (!this.groups.includes(group)) group.remove(target as never);
    for (const group of this.groups) if (group.children && !groups.includes(group)) group.add(target as never);
  }

  /** Gives the entity, or one that stands in for it, its parent, its look and its data. */
  restoreObject({ target }: EntityRecord, owed: (() => void)[], parentNow: (parent: Parent) => Parent): void {
    const parent = this.parent && parentNow(this.parent);
    if (isDrawn(target) && target.scene && (!parent || parent.scene)) moveInto(target, parent);
    replaceData(target, this.data, owed);
    const isItself = target === this.record.target;
    if (isItself || (!this.portable && !this.isGone)) this.restoreItself();
    if (!isItself) this.portable ??= portableStateOf(this.record.target);
    if (this.portable && (!isItself || target.body !== this.body)) restoreState(target, this.portable);
  }

  private restoreItself(): void {
    const { target } = this.record;
    // Arcade finds a static body by where it is, and the load may have enabled or disabled either kind.
    const isArcade = arcadeBodyOf(target) !== undefined;
    if (isArcade) takeOutOfWorld(target);
    this.state.restore();
    if (isArcade) putInWorld(target);
  }

  /** A field keeps what `onBind` has just given it where the old value has ended, as a helper that was made anew has. */
  restoreFields(guard: (action: () => void) => void, failed?: ReadonlySet<Binding>): void {
    for (const [binding, { values, enabled, progress }] of this.fields) {
      const { component } = binding;
      guard(() => {
        for (const [key, value] of Object.entries(values)) {
          const present: unknown = Reflect.get(component, key);
          if (!Object.is(present, value) && !(present && isDead(value))) Reflect.set(component, key, value);
        }
        component.enabled = enabled && !failed?.has(binding);
        applyProgress(binding, progress);
      });
    }
  }

  /** Makes a spawned object seem gone to the hooks of the entities that replace it, in ways that can be undone. */
  private setAside(disposal: Disposal): void {
    const { record } = this;
    const object = record.target as unknown as GameObject;
    if (this.mustEndAtOnce) return this.reprieve.carryOut();
    if (!record.prefab || !isDrawn(object) || !object.scene) return;
    for (const group of groupsOf(object)) this.report(() => group.remove(object));
    if (!recordOf(object.parentContainer)?.prefab?.save) object.parentContainer?.remove(object);
    const { name, active, scene } = object;
    const isPooled = disposal === Disposal.Discard && record.origin?.release;
    const body = arcadeBodyOf(object);
    if (body) body.enable = false;
    this.hasLeftMatter = isMatter(object);
    if (this.hasLeftMatter) takeOutOfWorld(object);
    this.hidden = { name, active, scene };
    Object.assign(object, { name: '', active: false, scene: isPooled ? scene : undefined });
  }

  private report(action: () => unknown): void {
    try {
      action();
    } catch (cause) {
      this.spawner.world.report(failure('callback-failed', `Destroying ${this.record.label} threw`, cause));
    }
  }
}
