// The properties that objects of any class may have. Each object has those whose field it has, so a game's own class
// and a plain object take part too.
import type { Fields } from '../../core/support/values.js';
import { Phaser } from '../../phaser.js';
import { resize } from '../body.js';
import { makeCut } from '../frames.js';
import { fields, inFormat1, inside, isNumberOrString, isString, numbers, orNull } from './property.js';
import { property, type Property, references, type Wanted } from './property.js';

type Sprite = Phaser.GameObjects.Sprite;
type Frame = Phaser.Textures.Frame;
const WHITE = 0xffffff;

/** A TileSprite of Phaser 3 keeps the frame that it repeats apart from the one that it draws. */
const frameOf = (object: Sprite): Frame => (object as { displayFrame?: Frame }).displayFrame ?? object.frame;

/** A texture that the game lacks is passed over. */
function setTexture(object: Sprite, _: unknown, wanted: Wanted): void {
  const [texture, frame] = [wanted('texture'), wanted('frame')];
  const { textures } = object.scene.sys;
  if (!textures.exists(texture as string)) return;
  makeCut(textures.get(texture as string), frame);
  object.setTexture(texture as string, frame as string);
}

/** This is only for the classes that show a texture of the game's. Text and its kin draw one of their own. */
export const TEXTURE: readonly Property[] = inFormat1<Sprite>([
  property('texture', { fits: isString, get: (object) => frameOf(object).texture.key, set: setTexture }),
  property('frame', { fits: isNumberOrString, get: (object) => frameOf(object).name, set: setTexture }),
]);

/** Makes the pair of properties that one method sets. A plain object has no such method. */
function pair(
  keys: [string, string],
  method: keyof Sprite,
  call: (object: Sprite, first: number, second: number) => unknown,
): Property<Sprite>[] {
  return keys.map((key) =>
    property(key, {
      set(object, value, wanted) {
        if (typeof object[method] !== 'function') return Reflect.set(object, key, value);
        const [first, second] = keys.map((one) => (wanted(one) ?? Reflect.get(object, one)) as number);
        return call(object, first, second);
      },
    }),
  );
}

function showsFrame(object: object): boolean {
  const { Image, RenderTexture, Sprite } = Phaser.GameObjects;
  return object instanceof Sprite || (object instanceof Image && !(object instanceof RenderTexture));
}

function hasNaturalSize(object: Sprite): boolean {
  const { width, height, frame } = object;
  if (showsFrame(object)) return width === frame.realWidth && height === frame.realHeight;
  if (!(object instanceof Phaser.GameObjects.Text)) return false;
  const fits = (size: number, pixels: number): boolean => Math.abs(size * object.style.resolution - pixels) <= 1;
  return fits(width, frame.width) && fits(height, frame.height);
}

/** The `setSize` of an Arcade sprite is that of its body. */
function setSize(object: Sprite, width: number, height: number): void {
  if (showsFrame(object)) Object.assign(object, { width, height }).updateDisplayOrigin();
  else resize(object, width, height);
}

const SIZE = pair(['width', 'height'], 'setSize', setSize).map((one): Property<Sprite> => ({
  ...one,
  has: (object) => one.has(object) && !(object instanceof Phaser.GameObjects.BitmapText),
  isNatural: hasNaturalSize,
  makeNatural(object) {
    if (showsFrame(object)) object.setSizeToFrame().updateDisplayOrigin();
    else if (object instanceof Phaser.GameObjects.Text) object.updateText();
  },
}));

const ROTATION = property<Sprite>('rotation', {
  set(object, value: number) {
    if (typeof object.setRotation !== 'function') return Reflect.set(object, 'rotation', value);
    object.setRotation(value);
    // Phaser wraps the angle by arithmetic that changes its last digits.
    return Math.abs(value) <= Math.PI && Reflect.set(object, '_rotation', value);
  },
});

/** A Rectangle's is that of its corners, and does not redraw them by itself. */
const RADIUS = property<{ isRounded?: boolean; updateData(): unknown }>('radius', {
  set: (object, value) => Reflect.set(object, 'radius', value) && object.isRounded && object.updateData(),
});

/** In the order to set them, since text changes the size, and the size moves the origin. */
export const BASIC: readonly Property[] = inFormat1<never>([
  property('text', { fits: isString }),
  RADIUS,
  ...SIZE,
  ...pair(['originX', 'originY'], 'setOrigin', (object, x, y) => object.setOrigin(x, y)),
  ...fields({ name: '', active: true, visible: true, depth: 0, alpha: 1 }),
  ...['state', 'blendMode'].map((key) => property(key, { usual: 0, fits: isNumberOrString })),
  ...fields({ scaleX: 1, scaleY: 1, x: 0, y: 0, flipX: false, flipY: false, scrollFactorX: 1, scrollFactorY: 1 }),
  ...fields({ tintTopLeft: WHITE, tintTopRight: WHITE, tintBottomLeft: WHITE, tintBottomRight: WHITE }),
  ...fields({ tint2TopLeft: 0, tint2TopRight: 0, tint2BottomLeft: 0, tint2BottomRight: 0 }),
  ...fields({ tintFill: false, tintMode: 0, tilePositionX: 0, tilePositionY: 0 }),
  ...fields({ isFilled: true, fillColor: WHITE, fillAlpha: 1 }),
  ...fields({ isStroked: false, strokeColor: WHITE, strokeAlpha: 1, lineWidth: 1 }),
  ROTATION,
]);

/** It is `null` while the corners have the alpha of the whole. */
const CORNER_ALPHAS = property<Sprite>('cornerAlphas', {
  usual: null,
  fits: orNull(numbers(4)),
  has: (object) => 'alphaTopLeft' in object,
  get({ alpha, alphaTopLeft: a, alphaTopRight: b, alphaBottomLeft: c, alphaBottomRight: d }) {
    return a === alpha && b === alpha && c === alpha && d === alpha ? null : [a, b, c, d];
  },
  set: (object, corners: number[] | null) => object.setAlpha(...(corners ?? [object.alpha])),
});

/** It is `null` while it follows from the origin and the size. Phaser's `setSize` often leaves it behind. */
const DISPLAY_ORIGIN = property<Sprite>('displayOrigin', {
  usual: null,
  fits: orNull(numbers(2)),
  has: (object) => 'setDisplayOrigin' in object,
  get: ({ width, height, originX, originY, displayOriginX: x, displayOriginY: y }) =>
    x === originX * width && y === originY * height ? null : [x, y],
  set(object, point: number[] | null) {
    if (!point) return object.updateDisplayOrigin();
    const { originX, originY } = object;
    return Object.assign(object.setDisplayOrigin(point[0], point[1]), { originX, originY });
  },
});

const CROP = property<Sprite & { _crop: Phaser.Geom.Rectangle; resetCropObject(): object }>('crop', {
  usual: null,
  fits: orNull(numbers(4)),
  has: (object) => 'setCrop' in object,
  get: ({ isCropped, _crop: crop }) => (isCropped ? [crop.x, crop.y, crop.width, crop.height] : null),
  set: (object, box: number[] | null) =>
    box ? object.setCrop(...box) : Object.assign(object.setCrop()._crop, object.resetCropObject()),
});

/** Phaser 4 makes this object when it is first read, so the private field tells whether there is one. */
const SELF_SHADOW = property<{ _selfShadow: Fields | null; selfShadow: Fields | null }>('selfShadow', {
  usual: null,
  fits: orNull((value) => Array.isArray(value)),
  has: (object) => 'setSelfShadow' in object,
  get: ({ _selfShadow: shadow }) => shadow && [shadow.enabled, shadow.penumbra, shadow.diffuseFlatThreshold],
  set(object, values: unknown[] | null) {
    object.selfShadow = values && { enabled: values[0], penumbra: values[1], diffuseFlatThreshold: values[2] };
  },
});

/** These are for game objects alone, and are set after `BASIC`. */
export const EXTRA: readonly Property[] = [
  CORNER_ALPHAS,
  DISPLAY_ORIGIN,
  CROP,
  SELF_SHADOW,
  ...fields({ z: 0, w: 0, cameraFilter: 0, tabIndex: -1, lighting: false, vertexRoundMode: 'safeAuto' }),
  ...references('mask', 'pipeline', 'pipelineData', 'postPipelineData', 'maxFilterSize'),
  ...references('renderFilters', 'filtersAutoFocus', 'filtersFocusContext', 'filtersForceComposite'),
];

/** A pool copies the input and the data whole, so it has no need of these. */
export const INPUT_AND_DATA: readonly Property[] = [
  ...inside(
    (object: Sprite) => object.input,
    fields({ enabled: true }),
    () => 'inputEnabled',
  ),
  property<Sprite>('isDataFrozen', {
    usual: false,
    get: ({ data }) => data?.freeze === true,
    set: (object, value: boolean) => object.setDataEnabled().data.setFreeze(value),
  }),
];
