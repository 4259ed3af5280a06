// The `object` of a JSON prefab: Phaser's own `make` config, with `type` and `physics`.
import { fail, show, warn } from '../core/support/errors.js';
import { matchName, nearest, suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields, isObject } from '../core/support/values.js';
import { read, readKeys } from '../files/value-reader.js';
import { Phaser, pluginsOf } from '../phaser.js';

/** `amount` is a number, or an object of numbers. Phaser's `make` takes a list of any of these, and picks at random. */
export type Setting = 'amount' | 'boolean' | 'string' | 'object' | 'any';
export type Settings = Record<string, Setting>;

const PLACE: Settings = { type: 'any', physics: 'any', x: 'amount', y: 'amount' };
const SIZE: Settings = { width: 'amount', height: 'amount' };
export const COMMON: Settings = {
  ...PLACE,
  ...{ depth: 'amount', scale: 'amount', scrollFactor: 'amount', rotation: 'amount', angle: 'amount' },
  ...{ alpha: 'amount', origin: 'amount', flipX: 'boolean', flipY: 'boolean', visible: 'boolean' },
  ...{ add: 'boolean', blendMode: 'any' },
};
const IMAGE: Settings = { ...COMMON, key: 'string', frame: 'any' };

/** Phaser ignores a key that it does not know. For these types a typo is caught; other types get what is given. */
export const SETTINGS: Record<string, Settings | undefined> = {
  image: IMAGE,
  sprite: { ...IMAGE, anims: 'any' },
  tileSprite: { ...IMAGE, ...SIZE },
  text: { ...COMMON, text: 'any', style: 'object', padding: 'amount', autoRound: 'boolean', resolution: 'amount' },
  container: COMMON,
  zone: { ...PLACE, ...SIZE },
};

export const RANGES = ['randInt', 'randFloat'];
export const INNER_KEYS = [...RANGES, 'x', 'y', 'left', 'right', 'top', 'bottom'];

export const PHYSICS = ['arcade', 'static', 'matter'];

const NOT_GAME_OBJECTS = /^(constructor|boot|start|shutdown|destroy|group|tilemap|tween|tweenchain)$/;

/** The kinds of game object that this Phaser can make, with those that the game has registered. */
export function objectTypes(): string[] {
  return Object.keys(Phaser.GameObjects.GameObjectCreator.prototype).filter((key) => !NOT_GAME_OBJECTS.test(key));
}

function choose(what: string, value: unknown, known: readonly string[]): string {
  const typed = read('string', value, `"${what}"`);
  return matchName(typed, known) ?? fail('wrong-type', `There is no ${what} ${show(typed)}. ${suggest(typed, known)}`);
}

function readAmount(value: unknown, what: string): unknown {
  if (Array.isArray(value)) return value.map((item) => readAmount(item, what));
  if (!isObject(value)) return read('number', value, what);
  const entries = Object.entries(value).map(([typed, item]) => {
    const key = matchName(typed, INNER_KEYS) ?? typed;
    // These only warn, since stored files that have them must still open.
    if (RANGES.includes(key) && !(Array.isArray(item) && item.length >= 2))
      warn(`In prefab JSON, the "${key}" of ${what} must be a list of two numbers, such as [1, 5].`);
    const meant = INNER_KEYS.includes(key) ? undefined : nearest(key, RANGES);
    if (meant) warn(`In prefab JSON, ${what} has no key ${show(key)}. Did you mean "${meant}"?`);
    return [key, readAmount(item, what)];
  });
  return Object.fromEntries(entries);
}

function readSetting(setting: Exclude<Setting, 'any'>, value: unknown, what: string): unknown {
  const isRange = isObject(value) && Object.keys(value).some((key) => matchName(key, RANGES));
  if (setting === 'amount' || isRange) return readAmount(value, what);
  if (!Array.isArray(value) || value.length === 0) return read(setting, value, what);
  return value.map((item) => read(setting, item, `Each choice for ${what}`));
}

/** Checks an `object`, and merges it over its parent's key by key, unless it is of another type. */
export function readObjectConfig(value: unknown, inherited: Fields | undefined): Fields {
  const given = read('object', value, 'It');
  const types = objectTypes();
  const type = choose('type', given[matchName('type', Object.keys(given)) ?? 'type'] ?? inherited?.type, types);
  const settings = SETTINGS[type];
  const config = deepCopy(settings ? readKeys(given, Object.keys(settings)) : given);
  for (const [key, setting] of Object.entries(settings ?? COMMON)) {
    const item = config[key];
    if (item === undefined || setting === 'any') continue;
    config[key] = readSetting(setting, item, `"${key}"`);
  }
  if (config.physics !== undefined) config.physics = choose('physics', config.physics, PHYSICS);
  return { ...(inherited?.type === type ? inherited : {}), ...config, type };
}

export function createObject(scene: Phaser.Scene, { type, physics, ...config }: Fields): object {
  const { arcadePhysics, matterPhysics } = pluginsOf(scene);
  if (physics && !(physics === 'matter' ? matterPhysics : arcadePhysics)) {
    fail(
      'no-physics',
      `It asks for "${physics as string}" physics, which the scene lacks. Turn that on in the game's config.`,
    );
  }
  const make = scene.sys.make as unknown as Record<string, (config: Fields) => Phaser.GameObjects.GameObject>;
  const add: unknown = Phaser.Utils.Objects.GetAdvancedValue(config, 'add', true);
  // Phaser puts a Text's padding into its style, and throws if it has none.
  const object = make[type as string](deepCopy({ ...(type === 'text' && { style: {} }), ...config, add }));
  // A few creators, such as the Zone's, leave this out.
  if (add && !object.displayList) scene.sys.add.existing(object);
  if (physics === 'matter')
    addMatterBody(object as Phaser.Physics.Matter.Sprite, matterPhysics as Phaser.Physics.Matter.MatterPhysics);
  else if (physics) arcadePhysics?.add.existing(object, physics === 'static');
  return object;
}

/** Phaser gives an object an upright, unscaled body around its position, and puts the origin back in the middle. */
function addMatterBody(object: Phaser.Physics.Matter.Sprite, matter: Phaser.Physics.Matter.MatterPhysics): void {
  const { x, y, width, height, scaleX, scaleY, rotation, originX = 0.5, originY = 0.5 } = object;
  // Matter cannot scale a body back from nothing.
  const isScaled = scaleX * scaleY !== 0 && (scaleX !== 1 || scaleY !== 1);
  if (isScaled) object.setScale(1);
  matter.add.gameObject(object);
  if (originX !== 0.5 || originY !== 0.5) {
    // A Matter object is at its body's centre of mass, so that must be at the origin for the body to cover the picture.
    matter.body.setCentre(
      object.body as MatterJS.BodyType,
      { x: (originX - 0.5) * width, y: (originY - 0.5) * height },
      true,
    );
    object.setPosition(x, y).setOrigin?.(originX, originY);
  }
  if (isScaled) object.setScale(scaleX, scaleY);
  if (rotation) object.setRotation(rotation);
}
