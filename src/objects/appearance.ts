// An object's transform, size, look and frame, as flat data. Pools put it back, and snapshots save it.
import type { Fields } from '../core/support/values.js';
import { Phaser } from '../phaser.js';
import { resize } from './body.js';

type Sprite = Phaser.GameObjects.Sprite;
const WHITE = 0xffffff;

/**
 * The fields that are simply assigned, in the order to assign them, with the value that most objects have.
 * Saves leave that value out, so it is part of their format and must never change.
 */
export const DEFAULT_VALUES: Readonly<Fields> = {
  ...{ name: '', state: 0, active: true, visible: true, depth: 0, alpha: 1, blendMode: 0 },
  ...{ scaleX: 1, scaleY: 1, x: 0, y: 0, flipX: false, flipY: false, scrollFactorX: 1, scrollFactorY: 1 },
  ...{ tintTopLeft: WHITE, tintTopRight: WHITE, tintBottomLeft: WHITE, tintBottomRight: WHITE, tintFill: false },
  ...{ tint2TopLeft: 0, tint2TopRight: 0, tint2BottomLeft: 0, tint2BottomRight: 0, tintMode: 0 },
  ...{
    isFilled: true,
    fillColor: WHITE,
    fillAlpha: 1,
    isStroked: false,
    strokeColor: WHITE,
    strokeAlpha: 1,
    lineWidth: 1,
  },
  ...{ tilePositionX: 0, tilePositionY: 0 },
};
const ASSIGNED = Object.keys(DEFAULT_VALUES);

/** The fields that need a method, each with an example of its type. They are saved whenever the object has them. */
export const SET_BY_METHOD: Readonly<Fields> = {
  text: '',
  radius: 0,
  width: 0,
  height: 0,
  originX: 0,
  originY: 0,
  rotation: 0,
};
const READ = [...Object.keys(SET_BY_METHOD), ...ASSIGNED];

function isSimple(value: unknown): boolean {
  return typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string';
}

/** Text and its kin draw their own texture, which has a new key in every run. */
export function showsFrame(object: object): object is Sprite {
  const { Image, RenderTexture, Sprite } = Phaser.GameObjects;
  return object instanceof Sprite || (object instanceof Image && !(object instanceof RenderTexture));
}

/** A TileSprite of Phaser 3 keeps the frame that it repeats apart from the one that it draws. */
function frameOf(object: object): Phaser.Textures.Frame | undefined {
  if (showsFrame(object)) return object.frame;
  if (!(object instanceof Phaser.GameObjects.TileSprite)) return undefined;
  return (object as unknown as { displayFrame?: Phaser.Textures.Frame }).displayFrame ?? object.frame;
}

export function readAppearance(object: object): Fields {
  const frame = frameOf(object);
  const fields: Fields = frame ? { texture: frame.texture.key, frame: frame.name } : {};
  for (const key of READ) {
    const value = (object as Fields)[key];
    if (isSimple(value)) fields[key] = value;
  }
  return fields;
}

/** Sets what differs. A field that the object lacks is passed over, and so is a texture that the game lacks. */
export function applyAppearance(object: object, wanted: Fields): void {
  const fields = object as Fields;
  const sprite = object as Sprite;
  const differs = (key: string): boolean =>
    wanted[key] !== undefined && fields[key] !== wanted[key] && isSimple(fields[key]);
  const assign = (key: string): void => void (differs(key) && Reflect.set(object, key, wanted[key]));
  const number = (key: string): number => (wanted[key] ?? fields[key]) as number;

  const { texture, frame } = wanted as { texture?: string; frame?: string };
  const shown = frameOf(object);
  if (texture !== undefined && shown && (shown.texture.key !== texture || shown.name !== frame)) {
    if (sprite.scene.sys.textures.exists(texture)) sprite.setTexture(texture, frame);
  }
  assign('text');
  assign('radius');
  if (typeof sprite.setSize === 'function' && (differs('width') || differs('height'))) {
    resize(sprite, number('width'), number('height'));
  }
  if (differs('originX') || differs('originY')) sprite.setOrigin?.(number('originX'), number('originY'));
  for (let i = 0; i < ASSIGNED.length; i++) assign(ASSIGNED[i]);
  if (differs('rotation') && typeof sprite.setRotation === 'function') {
    sprite.setRotation(number('rotation'));
    // Phaser wraps the angle by arithmetic that changes its last digits.
    if (Math.abs(number('rotation')) <= Math.PI) fields._rotation = wanted.rotation;
  } else {
    assign('rotation');
  }
}
