import { endEntity, type EntityRecord, Fate, Life } from '../../core/internal.js';
import type { Likeness } from './pool-baseline.js';

export interface Spare {
  readonly record: EntityRecord;
  readonly likeness: Likeness;
}

/** The idle objects of one prefab in one scene. */
export class Pool {
  /** How many spawns made a new object, and how many used one again. */
  created: number = 0;
  reused: number = 0;
  private ready: Spare[] = [];
  /** Put away in this frame. The code that removed them may still be reading them. */
  private cooling: Spare[] = [];

  constructor(readonly capacity: number) {}

  get size(): number {
    return this.ready.length + this.cooling.length;
  }

  /** Returns `false` where the object should be destroyed instead. */
  put(spare: Spare, isReady: boolean): boolean {
    if (this.size >= this.capacity || !spare.likeness.canReturn()) return false;
    spare.record.life = Life.Idle;
    spare.likeness.putAway();
    (isReady ? this.ready : this.cooling).push(spare);
    return true;
  }

  take(): Spare | undefined {
    for (let spare: Spare | undefined; (spare = this.ready.pop());) {
      // The game may have destroyed or changed it while it was idle.
      if (spare.record.life === Life.Idle && spare.likeness.canReturn()) return spare;
      discard(spare, Fate.Destroy);
    }
    return undefined;
  }

  nextFrame(): void {
    while (this.cooling.length > 0) this.ready.push(this.cooling.pop() as Spare);
  }

  destroy(): void {
    const spares = [...this.ready, ...this.cooling];
    this.ready = [];
    this.cooling = [];
    for (const spare of spares) discard(spare, Fate.DestroyWithScene);
  }
}

function discard({ record }: Spare, fate: Fate): void {
  if (record.life === Life.Idle) endEntity(record, fate);
}
