import type { LiveScope, ScopeItem, Timers } from '../core/internal.js';

/** The polls of one clock. They share one place on it, which they take only while there are any. */
class Poller {
  due: number = 0;
  turn: number = 0;
  index: number = -1;
  readonly polls = new Set<Poll>();

  constructor(readonly clock: Timers) {}

  add(poll: Poll): void {
    this.polls.add(poll);
    if (this.index === -1) this.schedule();
  }

  fire(): void {
    const { polls, clock } = this;
    if (polls.size > 0) this.schedule();
    for (const poll of polls) if (poll.since < clock.frames) poll.check(clock.delta);
  }

  private schedule(): void {
    this.turn = 0;
    this.clock.schedule(this, this.clock.now);
  }
}

const pollers = new WeakMap<Timers, Poller>();

/** Calls `check` in each later frame, before the ticks, while its component is enabled. `check` must not throw. */
export class Poll implements ScopeItem {
  /** The frame in which it began. */
  since: number = 0;
  private poller: Poller | undefined = undefined;

  constructor(
    private readonly scope: LiveScope,
    readonly check: (delta: number) => void,
  ) {}

  setRunning(running: boolean): void {
    const clock = running ? this.scope.world?.timers : undefined;
    if (clock === this.poller?.clock) return;
    this.poller?.polls.delete(this);
    if (clock && !pollers.has(clock)) pollers.set(clock, new Poller(clock));
    this.poller = clock && pollers.get(clock);
    this.since = clock?.frames ?? 0;
    this.poller?.add(this);
  }

  end(): void {
    this.setRunning(false);
  }
}
