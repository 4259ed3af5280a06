// An entity's `data`: Phaser's DataManager on a game object, and a plain field on any other.
import { fail } from '../core/support/errors.js';
import { type Fields, isPlain } from '../core/support/values.js';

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

/** Sets these keys, and with `only` removes all others. */
export function setData(object: object, values: Fields, only: boolean): void {
  const target = object as WithData;
  const present = getData(object);
  const stale = only ? Object.keys(present).filter((key) => !Object.keys(values).includes(key)) : [];
  const changed = Object.entries(values).filter(([key, value]) => present[key] !== value || value === undefined);
  if (stale.length + changed.length === 0) return;
  if (!target.setData) return void Object.assign(object, { data: only ? values : { ...present, ...values } });
  target.data?.remove(stale);
  for (const [key, value] of changed) target.setData(key, value);
}
