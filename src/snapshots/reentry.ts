import type { Binding, EntityRecord, World } from '../core/internal.js';
import { cancelEnd, Disposal, dropComponents, endEntity, keepComponents } from '../core/internal.js';
import { FieldBackup } from '../objects/field-backup.js';
import { getData } from '../objects/data.js';
import { isCovered } from './coverage.js';
import { assignSaved, fieldsOf } from './progress.js';

/**
 * Runs the method of each loaded machine's state again, so that the state has its timers, ticks and routines. Those
 * methods have done their work before the save, so what they do to the held `records` is taken back: fields, components,
 * and the saved entities that they spawn or remove. The caller puts back the objects, the timers and the machines.
 *
 * Returns the components whose method threw, or `undefined` if there was no method to run.
 */
export function reenter(world: World, records: readonly EntityRecord[]): Set<Binding> | undefined {
  const bindings = records.flatMap((record) => record.bindings);
  const turnOf = ({ machine }: Binding): number => machine?.reentryTurn as number;
  const machines = bindings.filter((binding) => turnOf(binding) !== undefined).sort((a, b) => turnOf(a) - turnOf(b));
  if (machines.length === 0) return undefined;
  const fields = bindings.map(fieldsOf);
  const contents = new FieldBackup([...fields, ...records.map(({ target }) => ({ ...getData(target) }))]);
  const known = new Set(bindings);
  const staying = new Set(records.filter(({ disposal }) => disposal === Disposal.None));
  const leaving = new Set(records.flatMap(({ backlog }) => [...(backlog?.removals ?? [])]));
  const failed = new Set<Binding>();
  const { newcomers } = world;
  const made: EntityRecord[] = (world.newcomers = []);

  world.isReentering = true;
  try {
    for (const binding of machines) {
      const record = binding.record as EntityRecord;
      const stay = (): void => keepComponents(record, (other) => !leaving.has(other));
      if (staying.has(record)) cancelEnd(record);
      stay();
      if (!binding.machine?.reenter()) failed.add(binding);
      // A routine that finds its work done may remove its own entity or component, and would never do so again.
      if (record.disposal !== Disposal.None) staying.delete(record);
      if (record.backlog?.removals.has(binding)) leaving.add(binding);
    }
    for (const record of made) if (record.world && isCovered(record)) endEntity(record, Disposal.Discard);
    for (const record of records) dropComponents(record, (binding) => !known.has(binding));
  } finally {
    world.isReentering = false;
    world.newcomers = newcomers;
  }
  staying.forEach(cancelEnd);
  for (const record of records) keepComponents(record, (binding) => !leaving.has(binding));
  contents.restore();
  bindings.forEach((binding, i) => assignSaved(binding, fields[i]));
  return failed;
}
