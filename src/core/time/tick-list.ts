import type { Component } from '../component/component.js';
import type { ComponentType } from '../component/component-type.js';
import { type Binding, bindingOf } from '../entity/binding.js';
import { OrderedList } from '../support/ordered-list.js';
import { IdleBlocks } from './idle-blocks.js';
import { takeFixedLoop, takeTickLoop, type Tickable, type TickLoop } from './loops.js';

const TICK_HOOKS = ['fixedUpdate', 'update', 'postUpdate'] as const;

/**
 * The components of one class that have one tick hook, in the order bound.
 *
 * While a component is in a list of updates, its binding lets go of it. The collector moves a new object next to
 * whatever led to it, so the components of a class then lie side by side, and not each among its entity's objects.
 * That takes about a fifth off the time of many small ticks.
 */
export class TickList {
  /** The component while it may tick, so that the loop need not ask. */
  readonly rows: OrderedList = new OrderedList(1);
  private readonly idle = new IdleBlocks(this.rows);
  private readonly hook: string;
  private readonly loop: TickLoop;
  /** Where the rows ended when the phase began. */
  private limit: number = 0;

  constructor(
    readonly type: ComponentType,
    hookIndex: number,
  ) {
    this.hook = TICK_HOOKS[hookIndex];
    this.loop = type.loops[hookIndex] ??= this.hook === 'fixedUpdate' ? takeFixedLoop() : takeTickLoop();
  }

  add(key: number, binding: Binding): void {
    this.rows.append(key);
    this.refresh(key, binding);
  }

  refresh(key: number, binding: Binding): void {
    const position = this.rows.positionOf(key);
    if (position < 0) return;
    const { component } = binding;
    const isTicking = binding.isRunning && !binding.awaitsStart;
    this.rows.columns[0][position] = isTicking ? component : undefined;
    if (this.hook === 'update') binding.kept = isTicking ? undefined : component;
    this.idle.note(position, binding.record?.isAsleep);
  }

  get(key: number): Component {
    return this.rows.columns[0][this.rows.positionOf(key)] as Component;
  }

  remove(key: number): void {
    const position = this.rows.positionOf(key);
    if (position >= 0) this.rows.removeAt(position);
  }

  open(): void {
    this.limit = this.idle.lock();
  }

  close(): void {
    this.rows.unlock();
  }

  run(a: number, b: number, onError: (binding: Binding, hook: string, error: unknown) => void): void {
    const components = this.rows.columns[0] as (Tickable | undefined)[];
    const { idle, limit } = this;
    for (let from = idle.skip(0); from < limit;) {
      const to = idle.next(from, limit);
      const stop = this.loop(components, from, to, this.hook, a, b);
      if (stop) onError(bindingOf(stop.c as object), this.hook, stop.error);
      from = idle.skip(stop ? stop.i + 1 : to);
    }
  }
}
