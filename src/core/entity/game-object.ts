import type { Component } from '../component/component.js';
import { toKey } from '../component/component-type.js';
import { fail, show } from '../support/errors.js';
import { type Fields, isObjectLike } from '../support/values.js';
import type { Entity } from '../types.js';
import { findWorld, type World } from '../world.js';
import { addComponent, addComponents } from './add.js';
import { findBinding } from './binding.js';
import { wrapDestroy } from './destroy-watch.js';
import { installMembers, recordOf, setMethods } from './members.js';
import { EntityRecord, Life } from './record.js';
import { removeComponent } from './remove.js';
import { markDestroyed } from './transaction.js';

/** The entity's manager, or the one that a game object joins by being in its scene. */
function worldFor(record: EntityRecord): World | undefined {
  return record.world ?? (record.isGameObject ? findWorld(record.target.scene) : undefined);
}

function recordOfThis(target: unknown): EntityRecord {
  const record = recordOf(target);
  if (record) return record;
  const hint = isObjectLike(target) ? " Behind a Proxy, it must be of a class. Or use Vue's markRaw." : '';
  return fail('invalid-target', `A component method was called without its entity. Call it on the entity.${hint}`);
}

setMethods({
  addComponent(entry: unknown, props?: unknown): Component {
    const record = recordOfThis(this);
    return addComponent(record, entry, props, worldFor(record));
  },
  getComponent(ref: unknown): Component | undefined {
    return recordOfThis(this).find(toKey(ref))?.component;
  },
  checkComponent(ref: unknown): boolean {
    return recordOfThis(this).find(toKey(ref)) !== undefined;
  },
  removeComponent(ref: unknown): boolean {
    const record = recordOfThis(this);
    const given = typeof ref === 'object' ? findBinding(ref) : undefined;
    return given ? given.record === record && removeComponent(record, given.type) : removeComponent(record, toKey(ref));
  },
});

/** This goes by shape, since the core cannot ask Phaser. A Group and a Layer count, though they are no `GameObject`. */
function isGameObject(target: Fields): boolean {
  return (
    'removeAllListeners' in target && 'scene' in target && ('ignoreDestroy' in target || 'runChildUpdate' in target)
  );
}

/** The target's record, which is made if it has none. */
export function extend(target: unknown): EntityRecord {
  const known = recordOf(target);
  if (known) {
    if (known.isGameObject && !known.target.scene && known.life !== Life.SetAside) markDestroyed(known);
    return known;
  }
  if (!isObjectLike(target)) fail('invalid-target', `An entity must be an object, but got ${show(target)}.`);
  const record = new EntityRecord(target);
  const canBeDestroyed = typeof record.target.destroy === 'function';
  if (canBeDestroyed) {
    record.isGameObject = isGameObject(record.target);
    if (record.isGameObject && !record.target.scene) {
      fail('destroyed-target', `Nothing can be added to ${record.label}: it is destroyed. Make a new object.`);
    }
  }
  if (!installMembers(record))
    fail('invalid-target', 'An entity must take new members, and this object is frozen or sealed.');
  if (canBeDestroyed) wrapDestroy(record);
  return record;
}

/** Gives objects components without a manager's `add`. */
export const GameObject = {
  /**
   * Gives any object `addComponent`, `getComponent`, `checkComponent` and `removeComponent`, and returns it.
   * A game object whose scene has the plugin also joins that scene's entities.
   */
  extend<T extends object>(target: T): Entity<T> {
    const record = extend(target);
    if (!record.world) addComponents(record, [], worldFor(record));
    return target as Entity<T>;
  },
};
