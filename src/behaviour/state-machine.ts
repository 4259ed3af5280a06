import { bindingOf, Component, isMember, MACHINE, typeOf } from '../core/internal.js';
import { fail, show } from '../core/support/errors.js';
import { checkOptions } from '../core/support/spelling.js';
import { isObject } from '../core/support/values.js';
import type * as T from '../core/types.js';
import { LiveMachine, MACHINE_ACCESSORS } from './machine.js';

/** A machine's states, as a type. They are flags, so that a subclass's add up under `&`. */
export interface States<Names extends string> {
  readonly __states: { readonly [K in Names]: true };
}

/** A name that a machine gave out, which `go` takes back. As a union of the names, it would bar subclasses with more. */
type StateName = string & { readonly __state: true };

/** A component that is in one state at a time. A state's method runs on entry, and all that it starts ends on exit. */
export interface StateMachine extends Component, States<never> {
  /** The name of the state. Before the first entry, it names the state that is to be entered. */
  readonly current: StateName;
  /** The state before the last change. */
  readonly previous: StateName | undefined;
  /** The ms of scaled time since the entry. They do not count while the component is disabled. */
  readonly timeInState: number;
  /** Whether a load has run the state's method again. It is `false` from the next change on. */
  readonly reentered: boolean;
  /** Whether the machine is in any of these states. */
  is(...states: (keyof this['__states'] | StateName)[]): boolean;
  /** Changes state. It returns `false` if `canGo` refuses, or if the machine is in that state and `again` is not set. */
  go(state: keyof this['__states'] | StateName, options?: { again?: boolean }): boolean;
  /** Write this to refuse changes, by returning `false`. */
  canGo?(state: string): boolean;
}

/** `StateMachine`, or a class that its `define` has returned. */
export interface MachineClass<Instance> extends T.ComponentClass<Instance>, Pick<typeof Component, 'with'> {
  /** As `Component.define`, with `states`. Each state needs a method of its name, and the first is entered first. */
  define<
    Base,
    Name extends string,
    Names extends string = never,
    Props = T.Empty,
    State = T.Empty,
    Deps extends T.Ref = never,
    Exports extends string = never,
    On extends T.Requirement = never,
  >(
    this: { prototype: Base },
    name: Name,
    spec?: T.Spec<Props, State, Deps, Exports, On> & { states?: readonly Names[] },
  ): MachineClass<InstanceType<T.Defined<Base & States<Names>, Name, Props, State, Deps, Exports, On>>>;
}

const MEMBERS = [...MACHINE_ACCESSORS, 'is', 'go', 'canGo'];

function readStates(name: string, given: unknown = []): string[] {
  const refuse = (problem: string): never => fail('invalid-spec', `The spec of ${name} ${problem}`);
  if (!Array.isArray(given)) return refuse(`needs a list for "states", but has ${show(given)}.`);
  for (const state of given as unknown[]) {
    if (typeof state !== 'string' || state === '') refuse(`needs method names in "states", but has ${show(state)}.`);
    else if (isMember(state) || MEMBERS.includes(state))
      refuse(`has a state "${state}", which is the name of a hook or a member. Choose another.`);
  }
  return given as string[];
}

class MachineComponent extends Component {
  declare readonly [MACHINE]: LiveMachine;

  constructor() {
    super();
    this[MACHINE] = new LiveMachine(bindingOf(this));
  }

  static override define(name: string, spec: unknown = {}): never {
    const { states: given, ...rest } = isObject(spec) ? spec : { states: undefined };
    const defined = super.define(name, (isObject(spec) ? rest : spec) as never);
    const type = typeOf(defined);
    type.given = spec;
    type.states = [...new Set([...(type.states ?? []), ...readStates(name, given)])];
    for (const key of [...MEMBERS, ...type.states]) {
      if (!type.fieldNames.includes(key)) continue;
      const what = MEMBERS.includes(key) ? 'a member of StateMachine' : 'one of its states';
      fail('invalid-spec', `The spec of ${name} has a field "${key}", which is ${what}. Choose another name.`);
    }
    return defined as never;
  }

  get current(): string {
    return this[MACHINE].current;
  }

  get previous(): string | undefined {
    return this[MACHINE].previous;
  }

  get timeInState(): number {
    return this[MACHINE].timeInState;
  }

  get reentered(): boolean {
    return this[MACHINE].reentered;
  }

  is(...states: string[]): boolean {
    for (const state of states) this[MACHINE].checkState(state);
    return states.includes(this.current);
  }

  go(state: string, options?: { again?: boolean }): boolean {
    if (options !== undefined) checkOptions('go', options, ['again']);
    return this[MACHINE].go(state, Boolean(options?.again));
  }
}

/**
 * The base class of components that are state machines.
 *
 * @example
 * class Door extends StateMachine.define('Door', { states: ['shut', 'open'], exports: ['go'] }) {
 *   shut() {}
 *   open(scope: Scope) {
 *     scope.after(3000, () => this.go('shut'));
 *   }
 * }
 */
export const StateMachine = MachineComponent as unknown as MachineClass<StateMachine>;
