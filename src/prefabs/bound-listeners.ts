import type { EntityRecord } from '../core/internal.js';
import { type Listener, listenersOf } from '../objects/listeners.js';

type Emitter = Phaser.Events.EventEmitter;

/**
 * The listeners for `destroy` that a spawn's components added as they were bound. They are those components'
 * clean-up, so a load calls them when it unbinds the components, though it destroys the object only later.
 */
export class BoundListeners {
  private readonly byRecord = new WeakMap<EntityRecord, readonly Listener[]>();

  of(record: EntityRecord): readonly Listener[] {
    return this.byRecord.get(record) ?? [];
  }

  watch(record: EntityRecord, bind: () => void): void {
    if (!record.isGameObject) return bind();
    const emitter = record.target as unknown as Emitter;
    // Joining the world adds one listener, which is the library's own.
    const before = emitter.listenerCount('destroy') + (record.world ? 0 : 1);
    bind();
    if (emitter.listenerCount('destroy') > before)
      this.byRecord.set(record, listenersOf(emitter, 'destroy').slice(before));
  }
}
