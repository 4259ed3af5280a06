import { Disposal, endEntity, recordOf } from '../../core/internal.js';
import { deepCopy, type Fields } from '../../core/support/values.js';
import { applyAppearance, readAppearance } from '../../objects/appearance.js';
import { putInWorld, takeOutOfWorld } from '../../objects/body.js';
import { FieldBackup } from '../../objects/field-backup.js';
import { addListeners, allListeners, type Listener, listenersOf } from '../../objects/listeners.js';
import { endTweensOf } from '../../objects/tweens.js';
import { Phaser, pluginsOf } from '../../phaser.js';

type GameObject = Phaser.GameObjects.GameObject;
type Holder = Phaser.GameObjects.Group | Phaser.GameObjects.Container | Phaser.GameObjects.Layer;

/** Parts of the look that no save holds. */
const EXTRAS = [
  ...['alphaTopLeft', 'alphaTopRight', 'alphaBottomLeft', 'alphaBottomRight', 'z', 'w', 'tileScaleX', 'tileScaleY'],
  ...['pathData', 'pathIndexes', 'isCropped', 'mask', 'cameraFilter', 'pipeline', 'lighting'],
];

/** What a Shape or a Graphics draws. */
const DRAWING = ['geom', 'pathData', 'pathIndexes', 'commandBuffer'];

/** An object as `create` left it, so that a pool can put it away and bring it back. */
export interface PoolBaseline {
  /** `false` once the object has lost or changed a part that cannot be put back. */
  canReturn(): boolean;
  putAway(): void;
  bringBack(): void;
}

export function baselineOf(object: object, scene: Phaser.Scene): PoolBaseline {
  if (object instanceof Phaser.GameObjects.GameObject) return new GameObjectBaseline(object);
  const backup = new FieldBackup([object], true);
  const endTweens = (): void => endTweensOf(object, pluginsOf(scene).tweens);
  return {
    // A Group or a Layer would keep its members on the stage.
    canReturn: (): boolean => !recordOf(object)?.isGameObject,
    putAway: endTweens,
    bringBack(): void {
      endTweens();
      backup.restore();
    },
  };
}

/** The groups, containers and layer that hold an object. The first two listen for its `destroy`. */
function holdersOf(object: GameObject): Holder[] {
  const { Container, Group, Layer } = Phaser.GameObjects;
  const holders = new Set<Holder>();
  for (const { context } of listenersOf(object, 'destroy')) {
    if (
      context instanceof Group
        ? context.children && context.contains(object)
        : context instanceof Container && context.exists(object)
    ) {
      holders.add(context as Holder);
    }
  }
  if (object.parentContainer) holders.add(object.parentContainer);
  if (object.displayList instanceof Layer) holders.add(object.displayList);
  return [...holders];
}

/** The body and the effects, which are not the pool's to make again. */
function partsOf(object: GameObject): unknown[] {
  type List = { list: unknown[] } | null | undefined;
  const { preFX, postPipelines, filters } = object as unknown as {
    preFX: List;
    postPipelines?: unknown[];
    filters?: { internal: List; external: List } | null;
  };
  const parts: unknown[] = [object.body ?? null];
  for (const list of [preFX?.list, postPipelines, filters?.internal?.list, filters?.external?.list])
    if (list?.length) parts.push(...list);
  return parts;
}

class GameObjectBaseline implements PoolBaseline {
  private readonly appearance: Fields;
  private readonly extras: readonly [key: string, value: unknown][];
  private readonly parts: readonly unknown[];
  private readonly insides: FieldBackup;
  private readonly textStyle: FieldBackup | undefined;
  private readonly data: Fields | undefined;
  private readonly input: GameObject['input'];
  private readonly isDraggable: boolean;
  private readonly listeners: readonly Listener[];
  private readonly holders: readonly Holder[];
  private readonly isListed: boolean;
  private readonly children: readonly GameObjectBaseline[];

  constructor(private readonly object: GameObject) {
    const fields = object as unknown as Fields;
    this.appearance = readAppearance(object);
    this.extras = EXTRAS.filter((key) => key in object).map((key) => [key, fields[key]]);
    this.parts = partsOf(object);
    this.insides = new FieldBackup([
      object.body,
      fields.anims,
      fields._crop,
      object.input,
      object.input?.hitArea,
      ...DRAWING.map((key) => fields[key]),
    ]);
    this.textStyle =
      object instanceof Phaser.GameObjects.Text ? new FieldBackup([object.style, object.padding]) : undefined;
    this.data = object.data ? deepCopy(object.data.getAll()) : undefined;
    this.input = object.input;
    this.isDraggable = object.input?.draggable === true;
    this.listeners = allListeners(object);
    this.holders = holdersOf(object);
    this.isListed = object.displayList === object.scene.sys.displayList;
    this.children = this.container?.list.map((child) => new GameObjectBaseline(child)) ?? [];
  }

  private get container(): Phaser.GameObjects.Container | undefined {
    return this.object instanceof Phaser.GameObjects.Container ? this.object : undefined;
  }

  canReturn(): boolean {
    const { object } = this;
    const parts = partsOf(object);
    return (
      object.scene !== undefined &&
      !recordOf(object)?.world &&
      (!this.input || object.input === this.input) &&
      parts.length === this.parts.length &&
      parts.every((part, i) => part === this.parts[i]) &&
      this.holders.every((holder) => holder.scene) &&
      this.children.every((child) => child.object.parentContainer === object && child.canReturn())
    );
  }

  putAway(): void {
    const { object } = this;
    this.cutLinks();
    takeOutOfWorld(object);
    if (object.input) object.disableInteractive();
    (object.setActive(false) as Partial<Phaser.GameObjects.Sprite>).setVisible?.(false);
    for (const child of this.children) child.putAway();
  }

  bringBack(): void {
    const { object } = this;
    const fields = object as unknown as Fields;
    // Again, since the code that removed it may have gone on to use it.
    this.cutLinks();
    this.restoreData();
    if (this.textStyle?.restore()) (object as Phaser.GameObjects.Text).updateText();
    applyAppearance(object, this.appearance);
    for (const [key, value] of this.extras) if (fields[key] !== value) fields[key] = value;
    if (object.input && object.input.draggable !== this.isDraggable)
      pluginsOf(object.scene).input?.setDraggable(object, this.isDraggable);
    // A group that it has just joined again may have put the body back too early.
    if (this.holders.length > 0) takeOutOfWorld(object);
    this.insides.restore();
    putInWorld(object);
    this.children.forEach((child, index) => {
      child.bringBack();
      this.container?.moveTo(child.object, index);
    });
  }

  /** Ends what has come to hold the object since `create`, and what the object has come to hold. */
  private cutLinks(): void {
    const { object, container } = this;
    const holders = holdersOf(object);
    endTweensOf(object, pluginsOf(object.scene).tweens);
    this.restoreListeners();
    if (object.input && !this.input) object.removeInteractive();

    const joined = holders.filter((holder) => !this.holders.includes(holder));
    const left = this.holders.filter((holder) => !holders.includes(holder));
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
    if (data) object.data.set(deepCopy(data));
    else Object.assign(object, { data: null });
    this.restoreListeners();
  }
}
