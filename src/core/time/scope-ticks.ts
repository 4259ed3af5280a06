// The callbacks of `scope.tick` and `scope.watch`.
import type { ComponentType } from '../component/component-type.js';
import type { Binding } from '../entity/binding.js';
import { OrderedList } from '../support/ordered-list.js';
import { IdleBlocks } from './idle-blocks.js';
import type { LiveScope } from './scope.js';
import type { Callback, ScopeItem, ScopeOwner } from './scope-item.js';

/** The values are the places of these lists in a slot, after those of the tick hooks. */
export const enum Phase {
  Update = 3,
  Post,
}

/** Only an arrow function's text begins like this. */
const ARROW = /^(\(|[\w$]+\s*=>)/;

class Tick implements ScopeItem {
  /** A plain call takes a fifth less time than one that passes `this`, which an arrow function does not need. */
  readonly call: Callback;

  constructor(
    readonly scope: LiveScope,
    readonly fn: Callback,
    private readonly ticks: Ticks,
    readonly turn: number,
  ) {
    this.call = ARROW.test(String(fn)) ? fn : fn.bind(scope.owner.component);
  }

  get what(): string {
    return this.ticks.phase === Phase.Post ? 'scope.watch' : 'scope.tick';
  }

  fail(error: unknown): void {
    this.scope.release(this);
    this.scope.report(this.what, error);
  }

  end(): void {
    this.ticks.all.delete(this);
    this.ticks.announce();
  }
}

/** The callbacks of one component, or of the scene, for one phase. */
export class Ticks {
  readonly all = new Set<Tick>();
  private turns: number = 0;

  constructor(
    private readonly owner: ScopeOwner,
    readonly phase: Phase,
  ) {}

  add(scope: LiveScope, fn: Callback): Tick {
    const tick = new Tick(scope, fn, this, ++this.turns);
    this.all.add(tick);
    this.announce();
    return tick;
  }

  announce(): void {
    const { owner } = this;
    owner.record?.world?.ticker.refreshScope(owner as Binding, this.phase);
  }

  /** One that is added meanwhile waits for the next frame. */
  run(time: number, delta: number): void {
    const { owner, turns } = this;
    for (const tick of this.all) {
      if (tick.turn > turns || !owner.isAwake) return;
      try {
        tick.scope.take(tick.what, tick.call(time, delta), tick.fn);
      } catch (error) {
        tick.fail(error);
      }
    }
  }
}

/**
 * The callbacks of one class's components for one phase. A component keeps its row when its callbacks change, so
 * machines tick in the order bound whatever their states. Most have one callback, which the row holds itself.
 */
export class ScopeTickList {
  /** The columns are the function to call, the entity, the `Tick` if there is just one, and the binding's turn. */
  readonly rows: OrderedList = new OrderedList(4);
  private readonly idle = new IdleBlocks(this.rows);

  constructor(
    readonly type: ComponentType,
    private readonly phase: Phase,
  ) {}

  add(key: number, binding: Binding): void {
    if (this.rows.positionOf(key) < 0) this.rows.append(key);
    this.refresh(key, binding);
  }

  refresh(key: number, { scope, isRunning, awaitsStart, record, turn }: Binding): void {
    const { columns } = this.rows;
    const position = this.rows.positionOf(key);
    if (position < 0) return;
    const ticks = scope?.ticks?.[this.phase];
    const count = isRunning && !awaitsStart ? ticks?.all.size : 0;
    const only = count === 1 ? ticks?.all.values().next().value : undefined;
    columns[0][position] = only ? only.call : count ? ticks?.run.bind(ticks) : undefined;
    columns[1][position] = record?.target;
    columns[2][position] = only;
    columns[3][position] = turn;
    this.idle.note(position, record?.isAsleep);
  }

  remove(key: number): void {
    const position = this.rows.positionOf(key);
    if (position >= 0) this.rows.removeAt(position);
  }

  /** Components that were bound after `lastTurn` wait for the next phase. */
  run(time: number, delta: number, _: unknown, lastTurn: number): void {
    const end = this.idle.lock();
    const { columns } = this.rows;
    const [fns, entities] = [columns[0] as Callback[], columns[1] as { active?: unknown }[]];
    const [ticks, turns] = [columns[2] as Tick[], columns[3] as number[]];
    for (let i = 0; i < end; i++) {
      const fn = fns[i] as Callback | undefined;
      if (fn === undefined) i = this.idle.skip(i + 1) - 1;
      if (fn === undefined || turns[i] > lastTurn || entities[i].active === false) continue;
      const tick = ticks[i];
      try {
        const result = fn(time, delta);
        if (result !== undefined && typeof result === 'object') tick.scope.take(tick.what, result, tick.fn);
      } catch (error) {
        tick.fail(error);
      }
    }
    this.rows.unlock();
  }
}
