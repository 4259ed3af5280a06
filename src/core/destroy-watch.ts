import { type EntityRecord, Fate, Life } from './entity-record.js';
import { overrideMethod, recordOf } from './members.js';
import { endEntity } from './removal.js';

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
  overrideMethod(target, 'destroy', (...args: unknown[]): void => {
    if (record.life === Life.Destroying) return;
    if (record.life === Life.Doomed) record.life = Life.Destroying;
    if (record.life >= Life.Destroying) return void ownDestroy.apply(target, args);

    const survives = record.isGameObject && target.ignoreDestroy;
    // Phaser 3.60 shuts a scene down by destroying its first object until there is none.
    if (record.isGameObject && args[0] === true && (survives || record.depth > 0)) {
      (target as { removeFromDisplayList?(): void }).removeFromDisplayList?.();
    }
    if (survives) return;
    record.finishDestroy = (): void => void ownDestroy.apply(target, args);
    endEntity(record, Fate.Destroy);
  });
}

/** Catches a `destroy` that was taken as a callback before it was wrapped: `once('done', this.destroy, this)`. */
function onDestroyEvent(target: object): void {
  const record = recordOf(target);
  if (!record || record.life > Life.Ending) return;
  record.finishDestroy = (): void => undefined;
  endEntity(record, Fate.Destroy);
}

export function watchDestroyEvent(record: EntityRecord, watch: boolean): void {
  (record.target as unknown as Emitter)[watch ? 'on' : 'off']('destroy', onDestroyEvent);
}
