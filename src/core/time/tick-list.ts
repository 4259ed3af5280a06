import type { ComponentType } from '../component/component-type.js';
import { type Binding, bindingOf } from '../entity/binding.js';
import { OrderedList } from '../support/ordered-list.js';
import { takeFixedLoop, takeTickLoop, type Tickable, type TickLoop } from './loops.js';

const TICK_HOOKS = ['fixedUpdate', 'update', 'postUpdate'] as const;

/** The components of one class that have one tick hook, in the order bound. */
export class TickList {
  /** The component while it may tick, so that the loop need not ask. */
  readonly rows: OrderedList = new OrderedList(1);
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
    if (position >= 0)
      this.rows.columns[0][position] = binding.isRunning && !binding.awaitsStart ? binding.component : undefined;
  }

  remove(key: number): void {
    const position = this.rows.positionOf(key);
    if (position >= 0) this.rows.removeAt(position);
  }

  open(): void {
    this.limit = this.rows.lock();
  }

  close(): void {
    this.rows.unlock();
  }

  run(a: number, b: number, onError: (binding: Binding, hook: string, error: unknown) => void): void {
    const components = this.rows.columns[0] as (Tickable | undefined)[];
    for (let from = 0; from < this.limit;) {
      const stop = this.loop(components, from, this.limit, this.hook, a, b);
      if (!stop) return;
      onError(bindingOf(stop.c as object), this.hook, stop.error);
      from = stop.i + 1;
    }
  }
}
