// Warns of what a save cannot hold, and a load would therefore spoil.
import type { Binding, ComponentType, EntityRecord, ScopeItem } from '../core/internal.js';
import { findBinding, recordOf } from '../core/internal.js';
import { warn } from '../core/support/errors.js';
import { isSavedKey } from '../objects/saved-state.js';
import { driftingOf } from '../objects/tweens.js';
import { isCovered } from './coverage.js';

const warned = {
  lost: new WeakSet<ComponentType>(),
  drifting: new WeakSet<ComponentType>(),
  broken: new WeakSet<ComponentType>(),
};

function isSaved([target, key]: [target: object, key: string], owner: EntityRecord | undefined): boolean {
  // A tween of a link is most likely that of the child itself, or of its parent.
  const kin = owner?.family ? [owner.family, ...owner.family.children] : [];
  if (kin.some(({ attachment, record }) => attachment?.link === target && isCovered(record))) return true;
  const binding = findBinding(target);
  const record = binding ? binding.record : recordOf(target);
  if (!record?.world || !isCovered(record) || typeof Reflect.get(target, key) !== 'number') return false;
  return binding ? binding.type.fieldNames.includes(key) : isSavedKey(target, key);
}

function warnOfItem({ type, record }: Binding, item: ScopeItem): void {
  if (item.lostAs && item.replayedBy?.isEnded !== false && !warned.lost.has(type)) {
    warned.lost.add(type);
    const mend = 'Use a timer in its state, or a state of a StateMachine. Or start it in onBind, onEnable or start.';
    warn(`${type.label} is waiting on ${item.lostAs}, which a save does not hold, so a load would lose it. ${mend}`);
  }
  const key = warned.drifting.has(type) ? undefined : driftingOf(item).find((one) => isSaved(one, record))?.[1];
  if (key !== undefined) {
    warned.drifting.add(type);
    const mend = `Give it both ends, as in ${key}: { from: …, to: … }.`;
    warn(`${type.label} has a repeating tween of "${key}" with no "from", so it would drift with each load. ${mend}`);
  }
}

function warnIfBroken({ type, isBroken }: Binding): void {
  if (!isBroken || warned.broken.has(type)) return;
  warned.broken.add(type);
  const mend = 'Discard this save, or set its "enabled" to true after the load.';
  warn(`An error has disabled ${type.label}, and it will be disabled in a load even once the error is mended. ${mend}`);
}

export function warnOfHazards(binding: Binding): void {
  warnIfBroken(binding);
  for (const item of binding.scope?.items() ?? []) warnOfItem(binding, item);
}
