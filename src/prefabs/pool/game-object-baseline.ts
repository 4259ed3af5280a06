import { Disposal, endEntity, recordOf } from '../../core/internal.js';
import { deepCopy, type Fields } from '../../core/support/values.js';
import { putInWorld, takeOutOfWorld } from '../../objects/body.js';
import { effectsOf } from '../../objects/effects.js';
import { FieldBackup, isGeometry } from '../../objects/field-backup.js';
import { stopInput } from '../../objects/input.js';
import { addListeners, allListeners, type Listener } from '../../objects/listeners.js';
import { ObjectState } from '../../objects/object-state.js';
import { holdersOf } from '../../objects/place.js';
import { Phaser } from '../../phaser.js';

type GameObject = Phaser.GameObjects.GameObject;
type Holder = Phaser.GameObjects.Group | Phaser.GameObjects.Container | Phaser.GameObjects.Layer;

function holdersAndLayerOf(object: GameObject): Holder[] {
  const { displayList } = object;
  return displayList instanceof Phaser.GameObjects.Layer ? [...holdersOf(object), displayList] : holdersOf(object);
}

/** One game object as `create` left it, with its place in the scene and, for a Container, its children. */
export class GameObjectBaseline {
  private readonly state: ObjectState;
  private readonly body: GameObject['body'];
  private readonly effects: readonly unknown[];
  private readonly data: Fields | undefined;
  /** The vectors and shapes in `data`. They may be shared with other objects, so they cannot be put back. */
  private readonly geometry: FieldBackup | undefined;
  private readonly isDataFrozen: boolean;
  private readonly input: GameObject['input'];
  private readonly listeners: readonly Listener[];
  private readonly holders: readonly Holder[];
  private readonly isListed: boolean;
  private readonly container: Phaser.GameObjects.Container | undefined;
  private readonly children: readonly GameObjectBaseline[];

  constructor(readonly object: GameObject) {
    this.state = new ObjectState(object);
    this.body = object.body;
    this.effects = effectsOf(object);
    this.data = object.data ? deepCopy(object.data.getAll()) : undefined;
    this.geometry = this.data && new FieldBackup(new FieldBackup([this.data]).values.filter(isGeometry), true);
    this.isDataFrozen = object.data?.freeze === true;
    this.input = object.input;
    this.listeners = allListeners(object);
    this.holders = holdersAndLayerOf(object);
    this.isListed = object.displayList === object.scene.sys.displayList;
    this.container = object instanceof Phaser.GameObjects.Container ? object : undefined;
    this.children = this.container?.list.map((child) => new GameObjectBaseline(child)) ?? [];
  }

  /** This baseline, and those of the children at any depth. */
  all(): GameObjectBaseline[] {
    return [this, ...this.children.flatMap((child) => child.all())];
  }

  /** What a tween of this object may have as its target. */
  targets(): object[] {
    const { style, color } = this.object as { style?: object; color?: object };
    return [this.object, ...this.state.parts, ...[style, color].flatMap((part) => part ?? [])];
  }

  /** Says what the object has lost or changed that cannot be put back. */
  findChange(): string | undefined {
    const { object } = this;
    if (!object.scene) return 'it was destroyed';
    if (recordOf(object)?.world) return 'a child was an entity';
    if (object.body !== this.body) return 'its body was replaced';
    if (this.input && object.input !== this.input) return 'it lost its input';
    const effects = effectsOf(object);
    if (effects.length !== this.effects.length || effects.some((effect, i) => effect !== this.effects[i]))
      return 'its effects had changed';
    if (this.geometry?.hasChanged()) return 'a vector in data changed';
    if (this.holders.some((holder) => !holder.scene)) return 'its holder was destroyed';
    for (const child of this.children) {
      const change = child.object.parentContainer === object ? child.findChange() : 'it lost a child';
      if (change) return change;
    }
    return undefined;
  }

  putAway(): void {
    const { object } = this;
    if (!object.scene) return;
    stopInput(object);
    this.cutLinks();
    takeOutOfWorld(object);
    (object.setActive(false) as Partial<Phaser.GameObjects.Sprite>).setVisible?.(false);
    for (const child of this.children) if (child.object.parentContainer === object) child.putAway();
  }

  bringBack(): void {
    const { object } = this;
    // Again, since the code that removed it may have gone on to use it.
    this.cutLinks();
    this.restoreData();
    // A group that it has just joined again may have put the body back too early.
    if (this.holders.length > 0) takeOutOfWorld(object);
    this.state.restore();
    putInWorld(object);
    this.children.forEach((child, index) => {
      child.bringBack();
      this.container?.moveTo(child.object, index);
    });
  }

  /** Ends what has come to hold the object since `create`, and what the object has come to hold. */
  private cutLinks(): void {
    const { object, container } = this;
    const holders = holdersAndLayerOf(object);
    this.restoreListeners();
    if (object.input && !this.input) object.removeInteractive();

    const joined = holders.filter((holder) => !this.holders.includes(holder));
    const left = this.holders.filter((holder) => !holders.includes(holder) && holder.scene);
    for (const holder of joined) holder.remove(object);
    for (const holder of left) holder.add(object);
    if (this.isListed && !object.displayList) object.addToDisplayList();
    else if (!this.isListed && object.displayList === object.scene.sys.displayList) object.removeFromDisplayList();
    if (joined.length + left.length > 0) this.restoreListeners();

    for (const child of container?.list.filter((item) => !this.children.some((own) => own.object === item)) ?? []) {
      const record = recordOf(child);
      if (!container?.exclusive) container?.remove(child);
      else if (record?.world) endEntity(record, Disposal.Discard);
      else container.remove(child, true);
    }
  }

  private restoreListeners(): void {
    addListeners(this.object.removeAllListeners(), this.listeners);
  }

  private restoreData(): void {
    const { object, data } = this;
    if (!object.data) return;
    object.removeAllListeners().data.reset();
    if (data) object.data.set(deepCopy(data)).setFreeze(this.isDataFrozen);
    else Object.assign(object, { data: null });
    this.restoreListeners();
  }
}
