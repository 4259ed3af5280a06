import { Disposal, endEntity, type EntityRecord, Life } from '../../core/internal.js';
import type { PoolBaseline } from './pool-baseline.js';

export interface IdleObject {
  readonly record: EntityRecord;
  readonly baseline: PoolBaseline;
}

/** The idle objects of one prefab in one scene. */
export class Pool {
  /** How many spawns made a new object, and how many used one again. */
  created: number = 0;
  reused: number = 0;
  private ready: IdleObject[] = [];
  /** These were put away in this frame. The code that removed them may still be reading them. */
  private cooling: IdleObject[] = [];

  constructor(readonly capacity: number) {}

  get size(): number {
    return this.ready.length + this.cooling.length;
  }

  /** Returns `false` where the object should be destroyed instead. */
  put(idle: IdleObject, isReady: boolean): boolean {
    if (this.size >= this.capacity || !idle.baseline.canReturn()) return false;
    idle.baseline.putAway();
    (isReady ? this.ready : this.cooling).push(idle);
    return true;
  }

  take(): IdleObject | undefined {
    for (let idle: IdleObject | undefined; (idle = this.ready.pop());) {
      // The game may have destroyed or changed it while it was idle.
      if (idle.record.life === Life.Idle && idle.baseline.canReturn()) return idle;
      discard(idle, Disposal.Destroy);
    }
    return undefined;
  }

  nextFrame(): void {
    while (this.cooling.length > 0) this.ready.push(this.cooling.pop() as IdleObject);
  }

  destroy(): void {
    const objects = [...this.ready, ...this.cooling];
    this.ready = [];
    this.cooling = [];
    for (const idle of objects) discard(idle, Disposal.DestroyWithScene);
  }
}

function discard({ record }: IdleObject, disposal: Disposal): void {
  if (record.life === Life.Idle) endEntity(record, disposal);
}
