import { type EntityRecord, Life, recordOf } from '../core/internal.js';
import { keepUnwrapped } from '../core/support/proxies.js';

/** Points at one life of an entity. */
class EntityReference {
  private target: unknown = null;
  private record: EntityRecord | undefined = undefined;
  /** How many lives the target had had before the one that is meant. */
  private earlierLives: number = 0;

  get(): unknown {
    if (this.target === null) return null;
    // An object that was no entity when it was assigned may have begun its first life since.
    const record = (this.record ??= recordOf(this.target));
    if (!record) return this.target;
    if (record.livesEnded !== this.earlierLives) this.set(null);
    // A target that a load has set aside is not forgotten, since it comes back if the load fails.
    return record.life > Life.Ending ? null : this.target;
  }

  set(value: unknown): void {
    const record = recordOf(value);
    // Without this, an object that waits in its pool would be taken for its next life.
    const isOver = record !== undefined && record.life > Life.Ending && record.life !== Life.SetAside;
    this.target = isOver ? null : (value ?? null);
    this.record = isOver ? undefined : record;
    this.earlierLives = record?.livesEnded ?? 0;
  }
}
keepUnwrapped(EntityReference, 'EntityReference');

type Holder = Record<symbol, EntityReference | undefined>;

/** The accessor of a field that reads `null` once its entity's life is over. */
export function referenceAccessor(key: string): PropertyDescriptor {
  const slot = Symbol(key);
  return {
    configurable: true,
    get(this: Holder): unknown {
      return this[slot]?.get() ?? null;
    },
    set(this: Holder, value: unknown): void {
      (this[slot] ??= new EntityReference()).set(value);
    },
  };
}
