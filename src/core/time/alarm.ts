import type { LiveScope } from './scope.js';
import type { ScopeItem } from './scope-item.js';
import type { Timer, Timers } from './timers.js';

/** A timer of a scope. It is on its manager's clock only while its component is enabled and has a manager. */
export class Alarm implements ScopeItem, Timer {
  due: number = 0;
  turn: number = 0;
  index: number = -1;
  isCatchingUp: boolean = false;
  timesFired: number = 0;
  /** Whether it has been ended, or has fired and does not repeat. */
  isDone: boolean = false;
  lostAs: string | undefined = undefined;
  replayedBy: ScopeItem['replayedBy'] = undefined;
  /** The time to go while it is off the clock. */
  left: number;
  private clock: Timers | undefined = undefined;

  constructor(
    private readonly scope: LiveScope,
    readonly ms: number,
    readonly repeats: boolean,
    private readonly callback: () => void,
  ) {
    this.left = ms;
  }

  get remaining(): number {
    return this.clock ? this.due - this.clock.now : this.left;
  }

  fire(): void {
    this.timesFired++;
    this.isDone = !this.repeats;
    if (this.repeats) this.clock?.schedule(this, this.due + this.ms);
    else this.scope.release(this);
    this.callback();
  }

  setRunning(running: boolean): void {
    const clock = running && !this.isDone ? this.scope.world?.timers : undefined;
    if (clock === this.clock) return;
    this.left = this.remaining;
    this.clock?.cancel(this);
    this.clock = clock;
    clock?.schedule(this, clock.now + this.left);
  }

  end(): void {
    this.isDone = true;
    this.setRunning(false);
  }
}
