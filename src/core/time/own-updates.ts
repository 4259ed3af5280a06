import type { EntityRecord } from '../entity/record.js';
import { failure } from '../support/errors.js';
import { OrderedList } from '../support/ordered-list.js';
import { isPromise, reportRejection } from '../support/rejections.js';
import type { World } from '../world.js';
import { IdleBlocks } from './idle-blocks.js';

/** The entities whose target has an `update` of its own for the manager to call. */
export class OwnUpdates {
  private readonly rows = new OrderedList(1);
  private readonly idle = new IdleBlocks(this.rows);
  /** Where the rows ended when the phase began. */
  private limit: number = 0;

  has(record: EntityRecord): boolean {
    return this.rows.positionOf(record.key) >= 0;
  }

  set(record: EntityRecord, isOn: boolean): void {
    const { rows } = this;
    const position = rows.positionOf(record.key);
    if (isOn && position < 0) rows.append(record.key);
    else if (!isOn && position >= 0) rows.removeAt(position);
    if (isOn) this.refresh(record);
  }

  /** A sleeper keeps its row, empty. */
  refresh(record: EntityRecord): void {
    const position = this.rows.positionOf(record.key);
    if (position < 0) return;
    this.rows.columns[0][position] = record.isAsleep ? undefined : record;
    this.idle.note(position, record.isAsleep);
  }

  open(): void {
    this.limit = this.idle.lock();
  }

  close(): void {
    this.rows.unlock();
  }

  run(time: number, delta: number, world: World): void {
    const records = this.rows.columns[0] as (EntityRecord | undefined)[];
    for (let i = this.idle.skip(0); i < this.limit; i = this.idle.skip(i + 1)) {
      const record = records[i];
      if (!record || record.target.active === false) continue;
      try {
        const result = (record.target as { update?(time: number, delta: number): unknown }).update?.(time, delta);
        if (isPromise(result)) reportLater(result, record, world);
      } catch (error) {
        if (!this.rows.isHole(i)) this.rows.removeAt(i);
        world.report(failure('hook-failed', `The update of ${record.label} threw, and is now off`, error));
      }
    }
  }
}

function reportLater(promise: Promise<unknown>, record: EntityRecord, world: World): void {
  const what = `The update of ${record.label} threw`;
  reportRejection(promise, [record], (cause) => world.report(failure('hook-failed', what, cause)));
}
