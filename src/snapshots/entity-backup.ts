import { type Binding, Disposal, type EntityRecord, findBinding, Life, recordOf, Reprieve } from '../core/internal.js';
import { failure } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import { arcadeBodyOf, isMatter, putInWorld, takeOutOfWorld } from '../objects/body.js';
import { getData, replaceData } from '../objects/data.js';
import { FieldBackup } from '../objects/field-backup.js';
import { hasListener, removeListener } from '../objects/listeners.js';
import { ObjectState } from '../objects/object-state.js';
import { holdersOf, isDrawn, moveInto, type Parent, parentOf } from '../objects/place.js';
import { restoreState, type SavedState, saveSection } from '../objects/saved-state.js';
import { Phaser } from '../phaser.js';
import type { Spawner } from '../prefabs/spawner.js';
import { helperKeyOf } from './newcomers.js';

type GameObject = Phaser.GameObjects.GameObject;
type Group = Phaser.GameObjects.Group;

function groupsOf(object: object): Group[] {
  return isDrawn(object) ? holdersOf(object).filter((holder) => holder instanceof Phaser.GameObjects.Group) : [];
}

/** Whether a value is an entity, a component or a game object that has ended. */
function isDead(value: unknown): boolean {
  const binding = findBinding(value);
  if (binding) return !binding.record;
  return (isDrawn(value) && !value.scene) || (recordOf(value)?.life ?? Life.Live) !== Life.Live;
}

/** One covered entity as it was before a load. */
export class EntityBackup {
  readonly reprieve: Reprieve;
  /** This is set for an entity that a bind hook made, and may make again. */
  readonly helperKey: string | undefined;
  readonly data: Fields;
  /** The props and state of each component. */
  readonly fields = new Map<Binding, { values: Fields; enabled: boolean }>();
  private readonly state: ObjectState;
  private readonly forStandIn: SavedState | undefined;
  private readonly plainFields: FieldBackup | undefined;
  private readonly parent: Parent | undefined;
  private readonly groups: readonly Group[];
  /** This is set while the object is set aside. */
  private hidden: { name: string; active: boolean } | undefined = undefined;
  private hasLeftMatter: boolean = false;

  constructor(
    readonly record: EntityRecord,
    private readonly spawner: Spawner,
  ) {
    const { target } = record;
    this.reprieve = new Reprieve(record, spawner.world, (disposal) => this.setAside(disposal));
    this.state = new ObjectState(target);
    this.plainFields = record.isGameObject ? undefined : new FieldBackup([target], true);
    this.data = { ...getData(target) };
    this.parent = parentOf(target);
    this.groups = groupsOf(target);
    for (const binding of record.bindings) {
      const keys = binding.type.fieldNames;
      const values = Object.fromEntries(keys.map((key) => [key, Reflect.get(binding.component, key)]));
      this.fields.set(binding, { values, enabled: binding.enabled });
    }
    if (record.maker?.hook !== 'bind') return;
    const [object, body] = (['object', 'body'] as const).map((part) => Object.fromEntries(saveSection(target, part)));
    this.helperKey = helperKeyOf(record);
    this.forStandIn = { object, body };
  }

  /** Call before the object is destroyed or pooled after all, so that listeners find it as it was. */
  unhide(): void {
    if (this.hidden) Object.assign(this.record.target, this.hidden);
    this.hidden = undefined;
  }

  /** Puts the object back where it was. This comes before its components are. */
  bringBack(): void {
    const { target } = this.record;
    this.hidden = undefined;
    this.plainFields?.restore();
    const groups = groupsOf(target);
    for (const group of groups) if (!this.groups.includes(group)) group.remove(target as never);
    for (const group of this.groups) if (group.children && !groups.includes(group)) group.add(target as never);
    if (this.hasLeftMatter) putInWorld(target);
  }

  /** Gives the entity, or one that stands in for it, its parent, its look and its data. */
  restoreObject({ target }: EntityRecord, owed: (() => void)[], parentNow: (parent: Parent) => Parent): void {
    const parent = this.parent && parentNow(this.parent);
    if (isDrawn(target) && target.scene && (!parent || parent.scene)) moveInto(target, parent);
    replaceData(target, this.data, owed);
    if (target !== this.record.target) return restoreState(target, this.forStandIn as SavedState);
    // Arcade finds a static body by where it is, and the load may have enabled or disabled either kind.
    const isArcade = arcadeBodyOf(target) !== undefined;
    if (isArcade) takeOutOfWorld(target);
    this.state.restore();
    if (isArcade) putInWorld(target);
  }

  /** A field keeps what `onBind` has just given it where the old value has ended, as a helper that was made anew has. */
  restoreFields(guard: (action: () => void) => void): void {
    for (const [{ component }, { values, enabled }] of this.fields) {
      guard(() => {
        for (const [key, value] of Object.entries(values)) {
          const present: unknown = Reflect.get(component, key);
          if (!Object.is(present, value) && !(present && isDead(value))) Reflect.set(component, key, value);
        }
        component.enabled = enabled;
      });
    }
  }

  /** Makes a spawned object seem gone to the hooks of the entities that replace it, in ways that can be undone. */
  private setAside(disposal: Disposal): void {
    const { record, spawner } = this;
    const object = record.target as unknown as GameObject;
    if (!record.prefab || !isDrawn(object) || !object.scene) return;
    for (const group of groupsOf(object)) this.report(() => group.remove(object));
    // What an `onBind` set to happen on `destroy` must happen before the next `onBind`, as it may undo that one's work.
    const isPooled = disposal === Disposal.Discard && record.origin?.release;
    for (const listener of isPooled ? [] : spawner.boundListeners.of(record)) {
      if (listener.context === object.parentContainer || !hasListener(object, listener)) continue;
      this.reprieve.endScopes();
      if (!hasListener(object, listener)) continue;
      removeListener(object, listener);
      this.report(() => Reflect.apply(listener.fn, listener.context, [object, false]));
    }
    if (!recordOf(object.parentContainer)?.prefab?.save) object.parentContainer?.remove(object);
    const body = arcadeBodyOf(object);
    if (body) body.enable = false;
    this.hasLeftMatter = isMatter(object);
    if (this.hasLeftMatter) takeOutOfWorld(object);
    this.hidden = { name: object.name, active: object.active };
    Object.assign(object, { name: '', active: false });
  }

  private report(action: () => unknown): void {
    try {
      action();
    } catch (cause) {
      this.spawner.world.report(failure('callback-failed', `Destroying ${this.record.label} threw`, cause));
    }
  }
}
