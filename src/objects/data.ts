// An entity's `data`: Phaser's DataManager on a game object, and a plain field on any other.
import { fail } from '../core/support/errors.js';
import { type Fields, hasOwn, isPlain } from '../core/support/values.js';
import { holdEvents } from './listeners.js';

type WithData = Partial<Pick<Phaser.GameObjects.GameObject, 'setData' | 'data'>>;

/** Phaser keeps data in a plain object, which these keys would break. */
export function checkDataKey(key: string): void {
  if (key === '__proto__' || key === 'hasOwnProperty')
    fail('unknown-key', `"${key}" cannot be a key of data. Rename it.`);
}

export function getData(object: object): Fields {
  const { data, setData } = object as WithData;
  return (setData ? data?.getAll() : isPlain(data) ? data : undefined) ?? {};
}

export function dataKeysOf(object: object): string[] {
  return Object.keys(getData(object));
}

export function setData(object: object, values: Fields): void {
  const target = object as WithData;
  if (target.setData) for (const [key, value] of Object.entries(values)) target.setData(key, value);
  else if (Object.keys(values).length > 0) Object.assign(object, { data: { ...getData(object), ...values } });
}

/**
 * Sets these keys, even on frozen data, and removes all others but those that `keeps` picks. Listeners do not hear
 * of it yet: for each call that they are owed, a function is added to `owed`.
 */
export function replaceData(
  object: object,
  values: Fields,
  owed: (() => void)[],
  keeps?: (key: string) => boolean,
): void {
  const present = getData(object);
  const stale = Object.keys(present).filter((key) => !hasOwn(values, key) && !keeps?.(key));
  const changed = Object.keys(values).filter((key) => !hasOwn(present, key) || !Object.is(present[key], values[key]));
  if (stale.length + changed.length === 0) return;
  if (!(object as WithData).setData) {
    const data = { ...present, ...values };
    for (const key of stale) Reflect.deleteProperty(data, key);
    return void Object.assign(object, { data });
  }
  const { data } = (object as Phaser.GameObjects.GameObject).setDataEnabled();
  const { freeze } = data;
  const release = holdEvents(object as Phaser.GameObjects.GameObject, owed);
  data.setFreeze(false).remove(stale);
  for (const key of changed) data.set(key, values[key]);
  data.setFreeze(freeze);
  release();
}
