import { tellEnabled } from './bind.js';
import { type Binding, Stage } from './binding.js';
import type { EntityRecord } from './record.js';
import { hold, settle } from './transaction.js';

function applyEnabled(record: EntityRecord, binding: Binding, enabled: boolean): void {
  binding.enabled = enabled;
  record.world?.ticker.refresh(record, binding);
  binding.scope?.refresh();
}

/** A component whose `onEnable` or `onDisable` throws ends up disabled, and the error reaches the caller. */
export function setEnabled(binding: Binding, enabled: boolean): void {
  const { record } = binding;
  if (binding.isBroken) binding.isBroken = false;
  if (!record || binding.enabled === enabled) {
    binding.enabled = enabled;
    return;
  }
  const { world } = record;
  const outer = world?.enabler;
  hold(record);
  try {
    if (world) world.enabler = record;
    applyEnabled(record, binding, enabled);
    if (binding.stage === Stage.Bound && binding.toldEnabled !== binding.enabled) tellEnabled(binding, binding.enabled);
  } catch (error) {
    applyEnabled(record, binding, false);
    binding.isBroken = enabled;
    throw error;
  } finally {
    if (world) world.enabler = outer;
    settle(record);
  }
  if (binding.isAwake) binding.scope?.catchUp();
}
