import type { Fields } from '../support/values.js';
import { overrideMethod, recordOf } from './members.js';
import { Disposal, type EntityRecord, Life } from './record.js';
import { beginDestroy, endEntity, isAtWork } from './transaction.js';

interface Emitter {
  on(event: string, listener: (target: object) => void): void;
  off(event: string, listener: (target: object) => void): void;
}

/**
 * Makes the target's `destroy()` end its entity first. Phaser's `destroy` event would not do: by then a
 * sprite has lost its `anims`, and `removeAllListeners()` drops the listener.
 */
export function wrapDestroy(record: EntityRecord): void {
  const { target } = record;
  const ownDestroy = target.destroy as (...args: unknown[]) => unknown;
  overrideMethod(target, 'destroy', function (this: Partial<Fields> | undefined, ...args: unknown[]): unknown {
    // A copy of the target, made by spreading it, has this function too.
    if (this?.destroy === target.destroy && recordOf(this) !== record) return ownDestroy.apply(this, args);
    if (record.life === Life.Destroying) return undefined;
    const self = this !== target && recordOf(this) === record && isUnlisted(target) ? this : target;
    if (beginDestroy(record)) return ownDestroy.apply(self, args);

    const survives = record.isGameObject && target.ignoreDestroy;
    // A Layer, and a scene of Phaser 3.60, destroy their first object until there is none.
    if (
      record.isGameObject &&
      (survives ? args[0] === true : record.depth > 0 || record.reprieve || isAtWork(record) || hasBusyChild(record))
    ) {
      (self as { removeFromDisplayList?(): void }).removeFromDisplayList?.();
    }
    if (survives) return undefined;
    let result: unknown;
    endEntity(record, Disposal.Destroy, () => void (result = ownDestroy.apply(self, args)));
    return result;
  });
}

function hasBusyChild({ family }: EntityRecord): boolean {
  return family?.tree(true).some(({ record }) => record.depth > 0 || isAtWork(record)) ?? false;
}

/** Phaser does not find a Proxy in its display list, so one that the game added must not be what is destroyed. */
function isUnlisted(target: Fields): boolean {
  return (target.displayList as { exists?(object: object): boolean } | undefined)?.exists?.(target) === false;
}

/** Catches a `destroy` that was taken as a callback before it was wrapped: `once('done', this.destroy, this)`. */
function onDestroyEvent(target: object): void {
  const record = recordOf(target);
  if (record && record.life <= Life.Ending) endEntity(record, Disposal.Destroy, () => undefined);
}

export function watchDestroyEvent(record: EntityRecord, watch: boolean): void {
  (record.target as unknown as Emitter)[watch ? 'on' : 'off']('destroy', onDestroyEvent);
}
