// What a game can change on each of Phaser's game objects, and how to put it back. Pools and saves both go by this.
// `test/objects/table.test.ts` fails for a class or a setter of Phaser's that is not accounted for.
import { isObjectLike } from '../../core/support/values.js';
import { Phaser } from '../../phaser.js';
import { ANIMATION } from './animation.js';
import { BASIC, EXTRA, INPUT_AND_DATA, TEXTURE } from './common.js';
import { fields, inside, numbers, property, type Property, references, Saving } from './property.js';
import { ARC, GRID, ISOMETRIC, LINE, POLYGON, RECTANGLE, SHAPE, SMOOTHNESS, STAR, TRIANGLE } from './shapes.js';
import { BITMAP_TEXT, DYNAMIC_BITMAP_TEXT, TEXT } from './text.js';

type NineSlice = Phaser.GameObjects.NineSlice & { updateUVs(): void };

interface Row {
  /** The class's own properties. They are set before the common ones, since they may change the size. */
  readonly own?: readonly Property[];
  /** The fields that hold what the object owns, whose contents a pool copies whole. */
  readonly parts?: readonly string[];
  /** The class holds more than the table can put back, so a save has only these properties and no pool reuses it. */
  readonly isPartial?: true;
}

const shape = (own: readonly Property[]): Row => ({ own: [...own, ...SHAPE], parts: ['geom'] });
const SHOWS_TEXTURE: Row = { own: TEXTURE };

const NINE_SLICE = [
  ...TEXTURE,
  ...fields({ tint: 0xffffff }),
  ...fields<NineSlice>(
    { leftWidth: 10, rightWidth: 10, topHeight: 0, bottomHeight: 0, tileX: false, tileY: false },
    (object) => (object.updateVertices(), object.updateUVs()),
  ),
];

const POINT_LIGHT = [
  ...fields({ intensity: 1, attenuation: 0.1 }),
  ...inside(
    (light: Phaser.GameObjects.PointLight) => light.color,
    [
      property<Phaser.Display.Color>('lightColor', {
        fits: numbers(3),
        get: ({ red, green, blue }) => [red, green, blue],
        set: (color, [red, green, blue]: number[]) => color.setTo(red, green, blue),
      }),
    ],
  ),
];

const EMITTER = [
  ...fields({ frequency: 0, timeScale: 1, gravityX: 0, gravityY: 0 }),
  property<Phaser.GameObjects.Particles.ParticleEmitter>('emitting', {
    usual: true,
    set: (emitter, value: boolean) => (emitter.emitting = value),
  }),
];

/** By the class's name in Phaser. A game's subclass, and a class of a physics engine, go by the class that they extend. */
const TABLE: Readonly<Record<string, Row>> = {
  Image: SHOWS_TEXTURE,
  Sprite: SHOWS_TEXTURE,
  Stamp: SHOWS_TEXTURE,
  PathFollower: { own: [...TEXTURE, ...fields({ rotateToPath: false, pathRotationOffset: 0 }), ...references('path')] },
  TileSprite: { own: [...TEXTURE, ...fields({ tileScaleX: 1, tileScaleY: 1, tileRotation: 0 })] },
  NineSlice: { own: NINE_SLICE },
  Text: { own: TEXT },
  BitmapText: { own: BITMAP_TEXT },
  DynamicBitmapText: { own: DYNAMIC_BITMAP_TEXT },
  Container: { own: fields({ exclusive: true, maxSize: -1 }) },
  Zone: {},
  Graphics: {
    own: [
      ...fields({ displayOriginX: 0, displayOriginY: 0, hardEdges: false, cleanAlpha: false, pathDetailThreshold: -1 }),
      ...references('defaultFillColor', 'defaultFillAlpha', 'defaultMiterLimit', 'defaultLineJoin', '_lineWidth'),
      ...references('defaultStrokeWidth', 'defaultStrokeColor', 'defaultStrokeAlpha'),
    ],
    parts: ['commandBuffer'],
  },
  Rectangle: shape(RECTANGLE),
  Arc: shape(ARC),
  Ellipse: shape(SMOOTHNESS),
  // Its `geom` is the game's own curve, which other objects may share.
  Curve: { own: [...SMOOTHNESS, ...SHAPE] },
  Star: shape(STAR),
  Line: shape(LINE),
  Triangle: shape(TRIANGLE),
  Polygon: shape(POLYGON),
  Grid: shape(GRID),
  IsoBox: shape(ISOMETRIC),
  IsoTriangle: shape(ISOMETRIC),
  PointLight: { own: POINT_LIGHT },
  Rope: { own: TEXTURE, isPartial: true },
  ParticleEmitter: { own: EMITTER, isPartial: true },
};

/** What the table says of one class. */
export interface ClassEntry {
  /** Whether the table can put back all that a game can change. */
  readonly isWhole: boolean;
  /** Whether a class of the game's, between this one and Phaser's, has its own `destroy` or `preDestroy`. */
  readonly overridesDestroy?: boolean;
  readonly parts: readonly string[];
  /** In the order to set them. */
  readonly properties: readonly Property[];
  /** Those of them that are not inside a part, the animation state, the input or the data. */
  readonly shallow: readonly Property[];
}

/** `members` are those of the game's subclasses. An accessor of theirs that is called `w`, say, is not Phaser's field. */
function entryOf({ own = [], parts = [], isPartial }: Row, members: PropertyDescriptorMap = {}): ClassEntry {
  const shallow = [...own, ...BASIC, ...EXTRA].filter(
    ({ key, saving }) => saving === Saving.Always || !members[key]?.get,
  );
  const properties = [...ANIMATION, ...shallow, ...INPUT_AND_DATA];
  const overridesDestroy = 'destroy' in members || 'preDestroy' in members;
  return { isWhole: !isPartial, overridesDestroy, parts, properties, shallow };
}

const NO_GAME_OBJECT: ClassEntry = { isWhole: false, parts: [], properties: [...ANIMATION, ...BASIC], shallow: BASIC };
const entries = new WeakMap<object, ClassEntry>();

/** One of Phaser's classes with no row is not known, even if it extends one that is, as a RenderTexture does an Image. */
function lookUp(prototype: object | null): ClassEntry {
  const classes = Object.entries<unknown>({ ...Phaser.GameObjects, ...Phaser.GameObjects.Particles });
  const members: PropertyDescriptorMap = {};
  for (let next = prototype; next; next = Object.getPrototypeOf(next) as object | null) {
    const name = classes.find(([, cls]) => isObjectLike(cls) && cls.prototype === next)?.[0];
    if (name) return name === 'Group' ? NO_GAME_OBJECT : entryOf(TABLE[name] ?? { isPartial: true }, members);
    Object.assign(members, Object.getOwnPropertyDescriptors(next));
  }
  return NO_GAME_OBJECT;
}

export function classEntryOf(object: object): ClassEntry {
  const prototype = Object.getPrototypeOf(object) as object | null;
  if (!prototype) return NO_GAME_OBJECT;
  if (!entries.has(prototype)) entries.set(prototype, lookUp(prototype));
  return entries.get(prototype) as ClassEntry;
}

/** Every property of every class, for checking a save before its objects exist. */
export function allProperties(): Property[] {
  return [...new Set(Object.values(TABLE).flatMap((row) => entryOf(row).properties))];
}
