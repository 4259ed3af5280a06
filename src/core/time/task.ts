import { beginWork, endWork } from '../entity/transaction.js';
import { EntitiesError, fail } from '../support/errors.js';
import type { LiveScope } from './scope.js';
import type { ScopeItem } from './scope-item.js';
import type { Routine } from './scope-api.js';

/** How a wait or a routine ended. */
export interface Outcome {
  readonly value?: unknown;
  readonly hasFailed?: boolean;
}

/** The one thing that a routine may yield. `begin` gives the task what it needs with `hold`, and calls `resume` once. */
export class Wait {
  constructor(readonly begin: (task: Task, resume: (outcome: Outcome) => void) => void) {}
}

/** A routine may pass this many waits in a row that are over as soon as they begin. */
const MAX_WAITS_AT_ONCE = 10_000;

let resumes = 0;

/** A routine that is being run. */
export class Task implements ScopeItem {
  lostAs: string | undefined = undefined;
  replayedBy: ScopeItem['replayedBy'] = undefined;
  resumedAt: number = 0;
  /** While `wait.ms` resumes it, how many ms late that is. Branches use that of their `root`. */
  lag: number | undefined = undefined;
  readonly root: Task;
  /** What the present wait consists of. */
  private readonly items: (ScopeItem & { resumedAt?: number })[] = [];
  /** What it does as soon as it may: begin a wait, or tell the routine how one ended. */
  private next: Wait | Outcome | undefined = {};
  private isStepping: boolean = false;
  private isEnded: boolean = false;

  /** `onEnd` is not called for one that is cancelled. */
  constructor(
    readonly scope: LiveScope,
    /** The routine. Its `finally` blocks are clean-up code. */
    readonly cleanup: Routine<unknown>,
    private readonly onEnd: (outcome: Outcome) => void,
    parent?: Task,
  ) {
    this.root = parent?.root ?? this;
  }

  hold(item: ScopeItem): void {
    this.items.push(item);
    item.setRunning?.(this.scope.owner.isRunning);
  }

  setRunning(running: boolean): void {
    for (const item of this.items) item.setRunning?.(running);
  }

  /** Runs the routine for as long as it can go on. */
  catchUp(): void {
    if (this.isStepping || this.isEnded) return;
    if (this.next) return this.work();
    // Of the branches that ended while the component was disabled, the first to do so goes first.
    for (const item of [...this.items].sort((a, b) => (a.resumedAt ?? 0) - (b.resumedAt ?? 0))) item.catchUp?.();
  }

  /** A generator cannot be stopped while it runs, so one that ends itself goes on to its next wait. */
  end(): void {
    if (this.isEnded) return;
    this.isEnded = true;
    if (!this.isStepping) this.work();
  }

  /** Runs the game's code. The entity and the state do not end before that is done. */
  private work(): void {
    const { scope } = this;
    const work = beginWork(scope.record);
    let outcome: Outcome | undefined;
    this.isStepping = true;
    scope.steps++;
    try {
      try {
        outcome = this.step();
      } catch (value) {
        outcome = { hasFailed: true, value };
      }
      const isCancelled = this.isEnded;
      if (outcome ?? isCancelled) this.close();
      if (outcome && !isCancelled) this.onEnd(outcome);
      else if (outcome?.hasFailed) scope.report('scope.run', outcome.value);
    } finally {
      this.isStepping = false;
      scope.steps--;
      endWork(work);
    }
    scope.afterSteps?.();
  }

  /** Returns the routine's result, if it got that far. */
  private step(): Outcome | undefined {
    const { scope, cleanup: routine } = this;
    for (let waits = 0; this.next && !this.isEnded;) {
      const { next } = this;
      if (next instanceof Wait) {
        if (scope.isClosing) break;
        if (++waits > MAX_WAITS_AT_ONCE)
          fail('limit-exceeded', 'Its waits are all over at once, without end. Put yield* wait.frame() in the loop.');
        this.begin(next);
      } else if (this.items.length > 0) {
        this.endWait();
      } else {
        if (!scope.isAwake) break;
        const { done, value } = next.hasFailed ? routine.throw(next.value) : routine.next(next.value);
        if (done) return { value };
        if (!(value instanceof Wait))
          fail('invalid-argument', 'A routine cannot use a plain yield. Write yield*, as in yield* wait.ms(500).');
        this.next = value;
      }
    }
    return undefined;
  }

  private begin(wait: Wait): void {
    let isOver = false;
    const resume = (outcome: Outcome): void => {
      if (isOver) return;
      isOver = true;
      this.next = outcome;
      this.resumedAt = ++resumes;
      this.catchUp();
    };
    this.next = undefined;
    try {
      wait.begin(this, resume);
    } catch (value) {
      resume({ hasFailed: true, value });
    }
  }

  private endWait(): void {
    while (this.items.length > 0) this.guard(() => this.items.pop()?.end());
  }

  private close(): void {
    this.isEnded = true;
    this.endWait();
    this.guard(() => {
      if (this.cleanup.return(undefined).done) return;
      // The error ends that `finally`, and lets the outer ones run.
      const mend = 'A routine that is cancelled cannot wait. Move the wait out of its finally block.';
      this.cleanup.throw(new EntitiesError('invalid-argument', mend));
    });
  }

  private guard(action: () => unknown): void {
    try {
      action();
    } catch (error) {
      this.scope.report('scope.run', error);
    }
  }
}
