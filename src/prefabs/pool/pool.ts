import { Disposal, endEntity, type EntityRecord, Life } from '../../core/internal.js';
import { warn } from '../../core/support/errors.js';
import type { Blueprint } from '../prefab.js';
import type { Flaw, PoolBaseline } from './pool-baseline.js';
import type { SlowClaims } from './slow-claims.js';

export interface IdleObject {
  readonly record: EntityRecord;
  readonly baseline: PoolBaseline;
}

const warned = new WeakSet<Blueprint>();

/** The idle objects of one prefab in one scene. An object that could be told from a new one is destroyed instead. */
export class Pool {
  readonly capacity: number;
  /** How many spawns made a new object, and how many used one again. */
  created: number = 0;
  reused: number = 0;
  /** How many objects were not reused, for each reason. */
  readonly refusals = new Map<string, number>();
  private ready: IdleObject[] = [];
  /** These were put away in this frame. The code that removed them may still be reading them. */
  private cooling: IdleObject[] = [];
  /** These were refused, and are destroyed as soon as that is safe. */
  private doomed: IdleObject[] = [];

  constructor(
    private readonly prefab: Blueprint,
    private readonly slowClaims: SlowClaims,
  ) {
    this.capacity = prefab.pool;
  }

  get size(): number {
    return this.ready.length + this.cooling.length;
  }

  /** Returns `false` where the object should be destroyed instead. */
  put(idle: IdleObject, isReady: boolean): boolean {
    const { baseline } = idle;
    const reason = this.size >= this.capacity ? 'the pool was full' : baseline.cutLoose();
    if (reason) this.count(reason);
    if (reason && !baseline.mustOutliveTween(this.slowClaims)) return false;
    baseline.putAway();
    (reason ? this.doomed : isReady ? this.ready : this.cooling).push(idle);
    return true;
  }

  take(): IdleObject | undefined {
    for (let idle: IdleObject | undefined; (idle = this.ready.pop());) {
      // The game may have destroyed or changed it while it was idle.
      const reason = idle.record.life === Life.Idle ? idle.baseline.cutLoose(this.slowClaims) : 'it was destroyed';
      if (!reason) return idle;
      this.count(reason);
      this.destroyOrKeep(idle);
    }
    return undefined;
  }

  warnOf({ reason, mend }: Flaw): void {
    if (!warned.has(this.prefab)) warn(`The prefab "${this.prefab.key}" cannot use its pool: ${reason}. ${mend}`);
    warned.add(this.prefab);
  }

  nextFrame(): void {
    while (this.cooling.length > 0) this.ready.push(this.cooling.pop() as IdleObject);
    if (this.doomed.length > 0) for (const idle of this.doomed.splice(0)) this.destroyOrKeep(idle);
  }

  destroy(): void {
    const objects = [...this.ready, ...this.cooling, ...this.doomed];
    this.ready = [];
    this.cooling = [];
    this.doomed = [];
    for (const { record } of objects) if (record.life === Life.Idle) endEntity(record, Disposal.DestroyWithScene);
  }

  private count(reason: string): void {
    this.refusals.set(reason, (this.refusals.get(reason) ?? 0) + 1);
  }

  private destroyOrKeep(idle: IdleObject): void {
    if (idle.record.life !== Life.Idle) return;
    if (idle.baseline.mustOutliveTween(this.slowClaims)) this.doomed.push(idle);
    else endEntity(idle.record, Disposal.Destroy);
  }
}
