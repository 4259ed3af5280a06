import type { Fields } from '../core/support/values.js';
import { pluginsOf } from '../phaser.js';
import { effectSettingsOf } from './effects.js';
import { FieldBackup } from './field-backup.js';
import { type Property, put } from './table/property.js';
import { classEntryOf } from './table/table.js';

type Sprite = Phaser.GameObjects.Sprite;

/**
 * All that the table knows of one game object, kept in memory to be put back on that same object. A pool does so for
 * each new life, and a load that fails for the entities that it was to replace.
 */
export class ObjectState {
  private readonly properties: readonly Property<object>[];
  private readonly values: readonly unknown[];
  private readonly insides: FieldBackup;
  private readonly isDraggable: boolean;

  constructor(private readonly object: object) {
    const { shallow, parts } = classEntryOf(object);
    const { body, anims, input } = object as Sprite;
    const fields = object as Fields;
    this.properties = (shallow as Property<object>[]).filter((property) => property.has(object));
    this.values = this.properties.map((property) => property.get(object));
    this.isDraggable = input?.draggable === true;
    const insides = [body, anims, (anims as unknown as Fields | undefined)?.anims, fields._crop, input, input?.hitArea];
    for (const key of parts) insides.push(fields[key]);
    this.insides = new FieldBackup(insides.concat(effectSettingsOf(object)));
  }

  /** What the object owns, such as its body and that body's velocity. */
  get parts(): object[] {
    return this.insides.objects;
  }

  /** The body must be out of its world meanwhile, since the world finds a static one by where it is. */
  restore(): void {
    const { object, properties, values } = this;
    for (let i = 0; i < properties.length; i++) {
      if (properties[i].get(object) === values[i]) continue;
      put(properties[i], object, values[i], this.wanted.bind(this));
    }
    const { input, scene } = object as Sprite;
    if (scene && input && (input.draggable === true) !== this.isDraggable)
      pluginsOf(scene).input?.setDraggable(object as Sprite, this.isDraggable);
    this.insides.restore();
  }

  private wanted(key: string): unknown {
    return this.values[this.properties.findIndex((property) => property.key === key)];
  }
}
