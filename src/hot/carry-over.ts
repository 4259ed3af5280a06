// What a live component has, and what becomes of that under a new version of its class or its prefab.
import { type Binding, type ComponentType, GIVEN_BITS, TimerField } from '../core/internal.js';
import { warn } from '../core/support/errors.js';
import { deepCopy, type Fields, hasOwn, isAlike } from '../core/support/values.js';
import { migrate } from '../snapshots/component-reader.js';
import { fieldsOf, isTimer, type Progress, progressOf, toFile } from '../snapshots/progress.js';
import { ProgressReader } from '../snapshots/progress-reader.js';

/** All that a component is given when it is bound again. */
export interface Belongings {
  readonly props: Fields;
  /** The state, but for its timers. */
  readonly state: Fields;
  readonly progress: Progress;
  readonly enabled: boolean;
  readonly isBroken: boolean;
  /** The props that were given to this component alone, whatever their values. */
  readonly given: ReadonlySet<string>;
  /** What each prop is where nobody has changed it: its prefab's value, or else the default. */
  readonly usual: Fields;
  /** The spec that they fit. */
  readonly spec: ComponentType['spec'];
}

const givenProps = new WeakMap<Binding, ReadonlySet<string>>();

/** Call when a component is bound again, which makes all its props look given. */
export function keepGiven(binding: Binding, { given }: Belongings): void {
  givenProps.set(binding, given);
}

/** A load gives an entity that stays all the props that it had, so there only their values tell. */
function givenOf(binding: Binding, listed: Fields): ReadonlySet<string> {
  const isGiven = (key: string, i: number): boolean =>
    !binding.restored && i < GIVEN_BITS && (binding.givenProps & (1 << i)) !== 0 && !hasOwn(listed, key);
  return givenProps.get(binding) ?? new Set(binding.type.fieldNames.filter(isGiven));
}

const pick = (fields: Fields, keep: (key: string) => boolean): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => keep(key)));

/** `listed` holds the props of the list that the entity began with. */
export function belongingsOf(binding: Binding, listed: Fields = {}): Belongings {
  const { type, enabled, isBroken = false } = binding;
  const { spec } = type;
  const { props, state } = spec;
  const fields = fieldsOf(binding);
  return {
    props: pick(fields, (key) => hasOwn(props, key)),
    state: pick(fields, (key) => hasOwn(state, key) && !isTimer(type, key)),
    progress: progressOf(binding),
    given: givenOf(binding, listed),
    usual: { ...props, ...listed },
    ...{ enabled, isBroken, spec },
  };
}

/** A repeating timer is never started again, so it takes an edited default length from its next round on. */
function followPeriods({ timers = {} }: Progress, before: Fields, after: Fields): void {
  for (const [key, timer] of Object.entries(timers)) {
    const [old, next] = [before[key], after[key]];
    if (old instanceof TimerField && next instanceof TimerField && next.repeats && timer.length === old.save().length)
      timer.length = next.save().length ?? timer.length;
  }
}

/** Makes each component's belongings fit its type as that is now. It warns once of each thing that it cannot keep. */
export class CarryOver {
  private readonly warnings = new Set<string>();

  to(type: ComponentType, former: Belongings, listed: Fields = {}): Belongings {
    const { spec } = type;
    const isOwn = (key: string): boolean => former.given.has(key) || !isAlike(former.props[key], former.usual[key]);
    const reader = new ProgressReader(
      { ...toFile(former.progress) },
      type,
      (message) => this.warnOnce(message),
      'game',
    );
    const needsMigrating = former.spec.version < spec.version && spec.migrate !== undefined;
    let fields = { ...pick(former.props, isOwn), ...former.state, ...reader.fields };
    // It works on a copy, so that a swap that fails has changed nothing.
    if (needsMigrating) fields = { ...migrate(type, deepCopy(fields), former.spec.version) };
    const progress = reader.take(fields, needsMigrating);
    followPeriods(progress, former.spec.state, spec.state);

    const usual = { ...spec.props, ...listed };
    const props = pick(fields, (key) => hasOwn(usual, key));
    for (const [key, value] of Object.entries(usual)) {
      const isUnchanged = hasOwn(former.props, key) && !isOwn(key) && isAlike(former.props[key], value);
      if (!hasOwn(props, key)) props[key] = isUnchanged ? former.props[key] : deepCopy(value);
    }
    return {
      ...{ props, progress, usual, spec, given: former.given },
      state: pick(fields, (key) => hasOwn(spec.state, key)),
      enabled: former.enabled || former.isBroken,
      isBroken: false,
    };
  }

  private warnOnce(message: string): void {
    if (!this.warnings.has(message)) warn(message);
    this.warnings.add(message);
  }
}
