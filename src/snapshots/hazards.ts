// Warns of what a save cannot hold, and a load would therefore spoil.
import type { Binding, ComponentType, ScopeItem } from '../core/internal.js';
import { findBinding, recordOf } from '../core/internal.js';
import { warn } from '../core/support/errors.js';
import { isSavedKey } from '../objects/saved-state.js';
import { driftingOf } from '../objects/tweens.js';
import { isCovered } from './coverage.js';

const warned = { lost: new WeakSet<ComponentType>(), drifting: new WeakSet<ComponentType>() };

function isSaved([target, key]: [target: object, key: string]): boolean {
  const binding = findBinding(target);
  const record = binding ? binding.record : recordOf(target);
  if (!record?.world || !isCovered(record) || typeof Reflect.get(target, key) !== 'number') return false;
  return binding ? binding.type.fieldNames.includes(key) : isSavedKey(target, key);
}

function warnOfItem(type: ComponentType, item: ScopeItem): void {
  if (item.lostAs && item.replayedBy?.isEnded !== false && !warned.lost.has(type)) {
    warned.lost.add(type);
    const mend = 'Use a timer in its state, or a state of a StateMachine. Or start it in onBind, onEnable or start.';
    warn(`${type.label} is waiting on ${item.lostAs}, which a save does not hold, so a load would lose it. ${mend}`);
  }
  const key = warned.drifting.has(type) ? undefined : driftingOf(item).find(isSaved)?.[1];
  if (key !== undefined) {
    warned.drifting.add(type);
    const mend = `Give it both ends, as in ${key}: { from: …, to: … }.`;
    warn(`${type.label} has a repeating tween of "${key}" with no "from", so it would drift with each load. ${mend}`);
  }
}

export function warnOfHazards({ type, scope }: Binding): void {
  for (const item of scope?.items() ?? []) warnOfItem(type, item);
}
