import { type Outcome, type Routine, type ScopeItem, Task } from '../core/internal.js';
import { expectArgument } from '../core/support/errors.js';
import { isRoutine } from '../core/support/values.js';

export function checkBranches(call: string, branches: readonly unknown[]): asserts branches is Routine<unknown>[] {
  for (const branch of branches)
    expectArgument(isRoutine(branch), `${call} needs waits or routines, with no yield* before them`, branch);
}

/**
 * Runs routines side by side as one wait of `task`. `decide` hears of each that returns, and gives the result of the
 * whole once there is one. The first error is the result too. The others are cancelled as the wait ends.
 */
export function runBranches(
  task: Task,
  resume: (outcome: Outcome) => void,
  routines: readonly Routine<unknown>[],
  decide: (index: number, value: unknown) => Outcome | undefined,
): void {
  let isDecided = false;
  const branches = routines.map((routine, index): Task => {
    const onEnd = (outcome: Outcome): void => {
      const whole = outcome.hasFailed ? outcome : decide(index, outcome.value);
      isDecided ||= whole !== undefined;
      if (whole) resume(whole);
    };
    return new Task(task.scope, routine, onEnd, task);
  });
  branches.forEach((branch: ScopeItem) => task.hold(branch));
  for (const branch of branches) if (!isDecided) branch.catchUp();
}
