// The `object` of a JSON prefab: Phaser's own `make` config, with `type` and `physics`.
import { fail, show } from '../core/support/errors.js';
import { matchName, suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields, isObject } from '../core/support/values.js';
import { read, readKeys } from '../files/value-reader.js';
import { Phaser, pluginsOf } from '../phaser.js';

/** `amount` is a number, or one of the objects and lists that Phaser takes in its place. */
type Setting = 'amount' | 'boolean' | 'string' | 'object' | 'any';
type Settings = Record<string, Setting>;

const PLACE: Settings = { type: 'string', physics: 'any', x: 'amount', y: 'amount' };
const SIZE: Settings = { width: 'amount', height: 'amount' };
const COMMON: Settings = {
  ...PLACE,
  ...{ depth: 'amount', scale: 'amount', scrollFactor: 'amount', rotation: 'amount', angle: 'amount' },
  ...{ alpha: 'amount', origin: 'amount', flipX: 'boolean', flipY: 'boolean', visible: 'boolean' },
  ...{ add: 'boolean', blendMode: 'any' },
};
const IMAGE: Settings = { ...COMMON, key: 'string', frame: 'any' };

/** Phaser ignores a key that it does not know. For these types a typo is caught; other types get what is given. */
const SETTINGS: Record<string, Settings | undefined> = {
  image: IMAGE,
  sprite: { ...IMAGE, anims: 'any' },
  tileSprite: { ...IMAGE, ...SIZE },
  text: { ...COMMON, text: 'any', style: 'object', padding: 'amount', autoRound: 'boolean', resolution: 'amount' },
  container: COMMON,
  zone: { ...PLACE, ...SIZE },
};

const NOT_GAME_OBJECTS = /^(constructor|boot|start|shutdown|destroy|group|tilemap|tween|tweenchain)$/;

function choose(what: string, value: unknown, known: readonly string[]): string {
  const typed = read('string', value, `"${what}"`);
  return matchName(typed, known) ?? fail('wrong-type', `There is no ${what} ${show(typed)}. ${suggest(typed, known)}`);
}

function readAmount(value: unknown, what: string): unknown {
  if (Array.isArray(value)) return value.map((item) => readAmount(item, what));
  if (!isObject(value)) return read('number', value, what);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, readAmount(item, what)]));
}

/** Checks an `object`, and merges it over its parent's key by key, unless it is of another type. */
export function readObjectConfig(value: unknown, inherited: Fields | undefined): Fields {
  const given = read('object', value, 'It');
  const creators = Object.keys(Phaser.GameObjects.GameObjectCreator.prototype);
  const types = creators.filter((key) => !NOT_GAME_OBJECTS.test(key));
  const type = choose('type', given[matchName('type', Object.keys(given)) ?? 'type'] ?? inherited?.type, types);
  const settings = SETTINGS[type];
  const config = deepCopy(settings ? readKeys(given, Object.keys(settings)) : given);
  for (const [key, setting] of Object.entries(settings ?? COMMON)) {
    const item = config[key];
    if (item === undefined || setting === 'any') continue;
    config[key] = setting === 'amount' ? readAmount(item, `"${key}"`) : read(setting, item, `"${key}"`);
  }
  if (config.physics !== undefined) config.physics = choose('physics', config.physics, ['arcade', 'static', 'matter']);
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
  const object = make[type as string](deepCopy(config));
  // A few creators, such as the Zone's, leave this out.
  if (config.add !== false && !object.displayList) scene.sys.add.existing(object);
  if (physics === 'matter') matterPhysics?.add.gameObject(object);
  else if (physics) arcadePhysics?.add.existing(object, physics === 'static');
  return object;
}
