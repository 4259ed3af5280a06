import { fail } from '../support/errors.js';
import { type Binding, Stage } from './binding.js';
import type { EntityRecord } from './record.js';

/** Whether `dependent` has a need that, of `among`, only `provider` meets. */
function reliesOn(dependent: Binding, provider: Binding, among: readonly Binding[]): boolean {
  return (
    dependent !== provider &&
    dependent.needs.some(
      (need) => provider.type.answers(need) && !among.some((other) => other !== provider && other.type.answers(need)),
    )
  );
}

/** `start` and all that can be reached from it along `link`. */
function reach(start: Binding, among: readonly Binding[], link: (from: Binding, to: Binding) => boolean): Set<Binding> {
  const found = new Set([start]);
  for (const from of found) for (const to of among) if (link(from, to)) found.add(to);
  return found;
}

/** A component that needs `binding`, directly or not, and is in no cycle with it. */
function findDependent(binding: Binding, among: readonly Binding[]): Binding | undefined {
  if (!among.some((other) => reliesOn(other, binding, among))) return undefined;
  const needed = reach(binding, among, (from, to) => reliesOn(from, to, among));
  return [...dependentsOf(binding, among)].find((dependent) => !needed.has(dependent));
}

function dependentsOf(binding: Binding, among: readonly Binding[]): Set<Binding> {
  return reach(binding, among, (from, to) => reliesOn(to, from, among));
}

export function hasNeeds(bindings: readonly Binding[]): boolean {
  for (let i = 0; i < bindings.length; i++) if (bindings[i].needs.length > 0) return true;
  return false;
}

/** What goes when `binding` is removed: itself or its whole cycle, last bound first. Refuses if another needs it. */
export function removalOf(record: EntityRecord, binding: Binding): Binding[] {
  const removals = record.backlog?.removals;
  const staying = record.bindings.filter((other) => other.stage !== Stage.Leaving && !removals?.has(other));
  const dependent = findDependent(binding, staying);
  if (dependent) {
    const [needed, needing] = [binding.type.label, dependent.type.label];
    fail('component-needed', `${needing} needs ${needed} on ${record.label}. Remove ${needing} first.`);
  }
  const cycle = dependentsOf(binding, staying);
  return staying.filter((other) => cycle.has(other)).reverse();
}

/** The next to unbind when an entity ends: the last bound that no other needs. */
export function nextToUnbind(bindings: readonly Binding[]): Binding {
  let i = bindings.length - 1;
  if (hasNeeds(bindings)) while (i > 0 && findDependent(bindings[i], bindings)) i--;
  return bindings[i];
}
