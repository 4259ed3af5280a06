// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// An exhibit is one object, with the values that it had when it was saved:
// - `create` makes it.
// - `prepare` makes the changes that need a method of Phaser's.
// - `values` are its fields, by path. Those of `recent` need Phaser 3.90, and `three` and `four` that major version.
// A save holds each exhibit twice: spawned and changed, and as a named entity that was never changed.
import * as Phaser from 'phaser';
import { prefab } from 'phaser-entities';
import { round } from './game';

export const MAJOR = parseInt(Phaser.VERSION);
const IS_RECENT = !Phaser.VERSION.startsWith('3.6');

/** The values that this Phaser has, of a save that was made on that major version. */
export function valuesOf({ values, recent, three, four }, savedOn = MAJOR) {
  return { ...values, ...(IS_RECENT && recent), ...(savedOn === MAJOR && (MAJOR === 3 ? three : four)) };
}

const follow = (object, keys) => keys.reduce((holder, key) => holder?.[key], object);

export function read(object, paths) {
  return Object.fromEntries(paths.map((path) => [path, round(follow(object, path.split('.')))]));
}

/** Gives an object the exhibit's values, by Phaser alone. */
export function change(object, exhibit) {
  exhibit.prepare?.(object);
  for (const [path, value] of Object.entries(valuesOf(exhibit))) {
    const keys = path.split('.');
    if (read(object, [path])[path] !== value) follow(object, keys.slice(0, -1))[keys.at(-1)] = value;
  }
  return object;
}

/** Registers each exhibit as a prefab, and returns the named entities. */
export function setUp({ scene, entities }, exhibits) {
  return Object.entries(exhibits).map(([key, { create }]) => {
    entities.prefabs.add(prefab(key, { create }));
    return entities.add(create(scene).setName(`plain ${key}`), []);
  });
}

export const spawnedOf = (entities, key) => [...entities].find((one) => entities.getPrefab(one) === key);

/** The paths of these fields of something that the object owns. */
export const under = (owner, values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`${owner}.${key}`, value]));
