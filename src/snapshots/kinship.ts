// Parents, children and sleep: how a save holds them, and how they are put back.
import type { Attachment, ChildLink, EntityRecord, World } from '../core/internal.js';
import { Disposal, Family, Life, MAX_GENERATIONS, refuseGenerations, setAsleep } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { read, readKeys } from '../files/value-reader.js';
import { ATTACH_OPTIONS, attachmentOf, LINK_KEYS, readAttachOptions } from '../prefabs/attach-options.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { SavedLink } from './format.js';

/** One child's tie to its parent, which is given as an index or as a record. */
export interface Tie<Parent> {
  readonly parent: Parent;
  readonly rank: number;
  readonly attachment: Attachment;
  /** The link's values, since the game may change the link itself. */
  readonly values: ChildLink;
}

const USUAL = attachmentOf({});

/** The ties of the children of these entities. */
export function tiesOf(parents: Iterable<EntityRecord>): Map<EntityRecord, Tie<EntityRecord>> {
  const ties = new Map<EntityRecord, Tie<EntityRecord>>();
  for (const parent of parents) {
    let rank = 0;
    for (const child of parent.family?.children ?? []) {
      const attachment = child.attachment as Attachment;
      ties.set(child.record, { parent, rank: rank++, attachment, values: { ...attachment.link } });
    }
  }
  return ties;
}

export function saveLink(
  { parent, rank, attachment, values }: Tie<EntityRecord>,
  indexes: ReadonlyMap<EntityRecord, number>,
): SavedLink {
  const { follow, owned, key } = attachment;
  const saved: SavedLink = { parent: indexes.get(parent) as number, rank };
  if (key !== undefined) saved.key = key;
  for (const name of LINK_KEYS) {
    const value = values[name];
    if (!Number.isFinite(value)) fail('unsaveable', `The ${name} of its link is ${show(value)}. Keep it a number.`);
    if (value !== USUAL.link[name]) saved[name] = value;
  }
  if (follow !== USUAL.follow) saved.follow = follow;
  if (!owned) saved.owned = false;
  return saved;
}

/** The children of its prefab that a load must not make: those that are gone, and saved ones that this save lacks. */
export function lostChildrenOf({ prefab, family }: EntityRecord, indexes: ReadonlyMap<EntityRecord, number>): string[] {
  const keys = new Set((prefab as Blueprint | undefined)?.children.keys());
  for (const { record, attachment, owner } of keys.size > 0 ? (family?.children ?? []) : []) {
    const comesBack = indexes.has(record) || owner !== undefined || !record.save;
    if (comesBack && record.disposal === Disposal.None) keys.delete(attachment?.key as string);
  }
  return [...keys];
}

export function readLink(given: unknown, entityCount: number): Tie<number> | undefined {
  if (given === undefined) return undefined;
  return at('link', () => {
    const fields = readKeys(read('object', given, 'It'), ['parent', 'rank', 'key', ...ATTACH_OPTIONS]);
    const parent = read('number', fields.parent, '"parent"');
    if (!Number.isInteger(parent) || parent < 0 || parent >= entityCount)
      fail('invalid-file', `The save is damaged: it has no entity at the index ${parent}.`);
    const key = fields.key === undefined ? undefined : read('string', fields.key, '"key"');
    const attachment = attachmentOf(readAttachOptions(fields), key);
    return { parent, rank: read('number', fields.rank, '"rank"', 0), attachment, values: { ...attachment.link } };
  });
}

/** Refuses a save whose links go round in a circle, or too deep. */
export function checkLinks(entities: readonly { path: string; link: Tie<number> | undefined }[]): void {
  entities.forEach(({ path, link }, index) => {
    for (let next = link, depth = 1; next; next = entities[next.parent].link, depth++) {
      if (next.parent === index) at(path, () => fail('cycle', 'The save is damaged: it is among its own parents.'));
      if (depth > MAX_GENERATIONS) at(path, refuseGenerations);
    }
  });
}

/** Refuses a snapshot of one entity that holds another which is neither its child nor its part, at any depth. */
export function checkBelonging(
  entities: readonly { path: string; link: Tie<number> | undefined; parts: readonly (number | null)[] }[],
  root: number,
): void {
  const held = entities.map(({ parts }) => parts.filter((part) => part !== null));
  entities.forEach(({ link }, index) => link && held[link.parent].push(index));
  const reached = new Set([root]);
  for (const index of reached) for (const other of held[index]) reached.add(other);
  const stray = entities.find((_, index) => !reached.has(index));
  if (stray) at(stray.path, () => fail('invalid-file', 'The save is damaged: this does not belong to its "root".'));
}

/** Gives each entity its tie, or no parent. One that has its parent already keeps its link, which a hook may hold. */
export function relink(world: World, ties: ReadonlyMap<EntityRecord, Tie<EntityRecord | undefined> | undefined>): void {
  const childrenOf = new Map<Family, [rank: number, child: Family][]>();
  for (const [{ family }, tie] of ties) if (family?.parent?.record !== tie?.parent) family?.detach();
  for (const [record, tie] of ties) {
    if (!tie?.parent || [record, tie.parent].some((one) => one.life !== Life.Live || !one.world)) continue;
    const [child, parent] = [Family.of(record, world), Family.of(tie.parent, world)];
    const { follow, owned, key } = tie.attachment;
    const present = child.attachment;
    const link = Object.assign((present ?? tie.attachment).link, tie.values);
    if (!present) child.checkParent(parent);
    if (present?.follow !== follow || present.owned !== owned || present.key !== key)
      child.attach(parent, { link, follow, owned, key });
    if (!childrenOf.has(parent)) childrenOf.set(parent, []);
    childrenOf.get(parent)?.push([tie.rank, child]);
  }
  childrenOf.forEach(putInOrder);
}

/** The children that have no rank fill the gaps. */
function putInOrder(ranked: [rank: number, child: Family][], parent: Family): void {
  const known = new Set(ranked.map(([, child]) => child));
  const others = [...parent.children].filter((child) => !known.has(child)).reverse();
  let count = 0;
  for (const [rank, child] of ranked.sort((a, b) => a[0] - b[0])) {
    for (; count < rank && others.length > 0; count++) others.pop()?.moveToEnd();
    child.moveToEnd();
    count++;
  }
  for (const child of others.reverse()) child.moveToEnd();
}

/** Gives each of `records` its state of sleep. An owned child that has none in `states` takes its parent's. */
export function restoreSleep(
  world: World,
  states: ReadonlyMap<EntityRecord, boolean>,
  records: readonly EntityRecord[],
): void {
  const due = new Map(records.map((record) => [record, states.get(record)]));
  for (const [{ family }, isAsleep] of due) {
    for (const { record, owner } of family?.children ?? []) if (owner && !states.has(record)) due.set(record, isAsleep);
  }
  for (const isAsleep of [true, false])
    setAsleep(
      world,
      [...due.keys()].filter((record) => record.world && due.get(record) === isAsleep),
      isAsleep,
    );
}
