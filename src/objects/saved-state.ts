// The saved part of the object itself: appearance, animation and motion.
import { fail, show } from '../core/support/errors.js';
import { type Fields, hasOwn } from '../core/support/values.js';
import { Phaser } from '../phaser.js';
import { applyAppearance, DEFAULT_VALUES, readAppearance, SET_BY_METHOD, showsFrame } from './appearance.js';
import { arcadeBodyOf, isDynamic, isMatter, putInWorld, takeOutOfWorld } from './body.js';

type Animated = Partial<Pick<Phaser.GameObjects.Sprite, 'anims' | 'scene'>>;

export const OBJECT_FIELDS: Readonly<Fields> = {
  ...DEFAULT_VALUES,
  ...SET_BY_METHOD,
  texture: '',
  frame: '',
  animation: '',
  color: '',
  fontSize: '',
};
export const BODY_FIELDS: Readonly<Fields> = { velocityX: 0, velocityY: 0, angularVelocity: 0, enable: true };
/** Phaser takes a number or a string for these. */
const NUMBER_OR_STRING = ['state', 'frame', 'blendMode', 'fontSize'];

/** A size that comes from the art or the font is not saved, since a later game may have other art or fonts. */
function hasNaturalSize(object: object): boolean {
  if (!showsFrame(object))
    return object instanceof Phaser.GameObjects.Text || object instanceof Phaser.GameObjects.BitmapText;
  return object.width === object.frame.realWidth && object.height === object.frame.realHeight;
}

export function saveObject(object: object): [string, unknown][] {
  const { anims } = object as Animated;
  const appearance = readAppearance(object);
  if (hasNaturalSize(object)) appearance.width = appearance.height = undefined;
  if (object instanceof Phaser.GameObjects.Text) {
    const { color, fontSize } = object.style;
    Object.assign(appearance, { color: typeof color === 'string' ? color : undefined, fontSize });
  }
  const fields = Object.entries(appearance).filter(([key, value]) => value !== DEFAULT_VALUES[key]);
  return anims?.isPlaying && anims.currentAnim ? [...fields, ['animation', anims.currentAnim.key]] : fields;
}

export function saveBody(object: object): [string, unknown][] {
  const arcade = arcadeBodyOf(object);
  const moving = isMatter(object) ? object.body : isDynamic(arcade) ? arcade : undefined;
  const { velocity = { x: 0, y: 0 }, angularVelocity = 0 } = moving ?? {};
  const fields = { velocityX: velocity.x, velocityY: velocity.y, angularVelocity, enable: arcade?.enable ?? true };
  return Object.entries(fields).filter(([key, value]) => value !== BODY_FIELDS[key]);
}

/** Checks saved fields against an example of each. A plain object may use these names for values of other types. */
export function checkFields(fields: Fields, examples: Fields, isStrict: boolean): Fields {
  for (const [key, value] of Object.entries(fields)) {
    if (!hasOwn(examples, key)) fail('invalid-file', `The save is damaged: format 1 has no field ${show(key)} here.`);
    const types = !isStrict
      ? ['number', 'string', 'boolean']
      : NUMBER_OR_STRING.includes(key)
        ? ['number', 'string']
        : [typeof examples[key]];
    if (!types.includes(typeof value))
      fail('wrong-type', `"${key}" must be a ${types.join(' or ')}, but is ${show(value)}.`);
  }
  return fields;
}

/** Call this inside `withBody`. */
export function restoreLook(object: object, saved: Fields): void {
  restoreAnimation(object, saved);
  if (object instanceof Phaser.GameObjects.Text) {
    const { color = object.style.color, fontSize = object.style.fontSize } = saved;
    if (color !== object.style.color) object.setColor(color as string);
    if (fontSize !== object.style.fontSize) object.setFontSize(fontSize as string);
  }
  if (showsFrame(object) && !hasNaturalSize(object)) object.setSizeToFrame().updateDisplayOrigin();
  applyAppearance(object, { ...DEFAULT_VALUES, ...saved });
  // A plain object may have gained the field since it was made.
  if (!('scene' in object))
    for (const key of Object.keys(saved))
      if ((object as Fields)[key] === undefined) Reflect.set(object, key, saved[key]);
}

export function restoreMotion(object: object, savedBody: Fields): void {
  const { velocityX, velocityY, angularVelocity, enable } = { ...BODY_FIELDS, ...savedBody } as Record<string, number>;
  const arcade = arcadeBodyOf(object);
  if (arcade && enable && !arcade.enable) {
    // `world.disable` takes a body out of the world as well.
    takeOutOfWorld(object);
    putInWorld(object);
  }
  if (arcade) arcade.enable = Boolean(enable);
  if (isDynamic(arcade)) arcade.setVelocity(velocityX, velocityY).setAngularVelocity(angularVelocity);
  if (isMatter(object)) {
    object.setVelocity(velocityX, velocityY);
    object.setAngularVelocity(angularVelocity);
    // Matter works these out again from positions, which changes their last digits.
    Object.assign(object.body.velocity, { x: velocityX, y: velocityY });
    object.body.angularVelocity = angularVelocity;
  }
}

function restoreAnimation(object: Animated, { animation, frame }: Fields): void {
  const { anims, scene } = object;
  if (typeof anims?.play !== 'function') return;
  if (typeof animation !== 'string') return void (anims.isPlaying && anims.stop());
  if (!anims.exists(animation) && !scene?.sys.anims.exists(animation)) return;
  anims.play(animation, true);
  const current = anims.currentAnim?.frames.find((candidate) => candidate.frame.name === frame);
  if (current) anims.setCurrentFrame(current);
}
