// Which entities the list shows, and in what order.
import type { EntityRecord, World } from '../core/internal.js';
import { type EntityView, labelOf, viewOf } from './entity-view.js';

export interface Found {
  /** Children come right after their parent, if that matches too, and have a `depth` of one more. */
  readonly rows: { readonly entity: EntityView; readonly depth: number }[];
  readonly count: number;
}

/** A word may be a part of the label, of the object's type or of a component's name. `#1` is the entity of that id, and not #10 too. */
function matcherFor(world: World, word: string): (record: EntityRecord) => boolean {
  const fits = (name: unknown): boolean => typeof name === 'string' && name.toLowerCase().includes(word);
  if (/^#\d+$/.test(word)) return ({ id, target }) => `#${id}` === word || fits(target.name);
  const types = new Set(
    [...world.slots.keys()].filter((type) => type.lineage.some(({ name }) => fits(name)) || fits(type.label)),
  );
  return (record) =>
    record.bindings.some(({ type }) => types.has(type)) || fits(labelOf(record)) || fits(record.target.type);
}

/** The first `limit` entities that match every word of `text`. */
export function search(world: World, text: string, limit: number): Found {
  const matchers = (text.toLowerCase().match(/\S+/g) ?? []).map((word) => matcherFor(world, word));
  const isMatch = (record: EntityRecord): boolean => matchers.every((matches) => matches(record));
  const rows: Found['rows'] = [];
  const list = (record: EntityRecord, depth: number): void => {
    rows.push({ entity: viewOf(record), depth });
    for (const child of record.family?.children ?? []) {
      if (rows.length >= limit) return;
      if (isMatch(child.record)) list(child.record, depth + 1);
    }
  };

  let count = 0;
  for (const record of world.liveRecords()) {
    if (!isMatch(record)) continue;
    count++;
    const parent = record.family?.parent?.record;
    if (rows.length < limit && !(parent && isMatch(parent))) list(record, 0);
  }
  return { rows, count };
}
