// The contacts of rules with `save: true`, on their way into a save and back. `docs/save-format.md` describes the rows.
import { type EntityRecord, type FeatureLoad, recordOf } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import { type Fields, isObject } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { bodyOf, type CollisionSide, type Member } from './collision-side.js';
import type { Contact } from './contact-table.js';
import type { Contacts } from './contacts.js';
import { contactsFor, type Rule } from './rule.js';

/** Where the body of a member that is not saved was, or the column and row of a layer's tile. */
type Point = [x: number, y: number];
/** A number is the index of a saved entity. */
type Row = [rule: string, nth: number, a: number | Point, b: number | Point];

/** A contact apart from its rule. */
interface Note {
  readonly savedAs: string;
  /** How many earlier rules of that name also have both ends as members. */
  readonly nth: number;
  readonly ends: readonly (Member | Point)[];
}

/** A rule that `start` makes is there by the end of the frame after the one of the load. */
const FRAMES_TO_WAIT = 2;

const isPoint = (end: unknown): end is Point => Array.isArray(end);

function isRow(row: unknown, entityCount: number): row is Row {
  if (!Array.isArray(row) || row.length !== 4 || typeof row[0] !== 'string' || !Number.isInteger(row[1])) return false;
  return row.slice(2).every((end: unknown) => {
    if (isPoint(end)) return end.length === 2 && end.every(Number.isFinite);
    return Number.isInteger(end) && (end as number) >= 0 && (end as number) < entityCount;
  });
}

function placeOf(member: Member): Point | undefined {
  const { x = NaN, y = NaN } = bodyOf(member)?.position ?? {};
  // Adding 0 turns -0, which JSON lacks, into 0.
  return Number.isFinite(x + y) ? [x + 0, y + 0] : undefined;
}

/** A member that is not saved has no name to go by, so the nearest that fits is taken for it. */
function nearest(side: CollisionSide, [x, y]: Point, fits: (member: Member) => boolean): Member | undefined {
  let best: Member | undefined;
  let least = Infinity;
  for (const member of side.members()) {
    const place = placeOf(member);
    const distance = place ? Math.hypot(place[0] - x, place[1] - y) : Infinity;
    if (distance < least && fits(member)) [best, least] = [member, distance];
  }
  return best;
}

export class SavedContacts {
  /** The contacts that are in no rule, each with how many more rules of its name it must pass over. */
  private readonly waiting = new Map<Note, number>();
  private framesLeft: number = 0;
  /** The entities of the last load, while any contact waits. */
  private loaded: ReadonlySet<object> = new Set();

  constructor(private readonly rules: ReadonlySet<Rule>) {}

  save(indexes: ReadonlyMap<EntityRecord, number>): Fields {
    const rows = [...this.open(), ...this.waiting.keys()].flatMap(({ savedAs, nth, ends }) => {
      const saved = ends.map((end) =>
        isPoint(end) ? [...end] : (indexes.get(recordOf(end) as EntityRecord) ?? placeOf(end)),
      );
      return saved.includes(undefined) ? [] : [[savedAs, nth, ...saved]];
    });
    return { contacts: rows.length > 0 ? rows : undefined };
  }

  load(snapshot: Fields): FeatureLoad {
    const entities = snapshot.entities as Fields[];
    const rows = read('list', snapshot.contacts, '"contacts"', []).map((row) => {
      if (isRow(row, entities.length)) return row;
      return fail('invalid-file', 'The save is damaged: "contacts" has a row that names no rule and two sides.');
    });
    let setAside: Note[] = [];
    return {
      begin: (): void => void (setAside = this.setAside(rows, entities)),
      finish: (records): void => {
        const notes = rows.map(([savedAs, nth, ...ends]): Note => {
          return { savedAs, nth, ends: ends.map((end) => (isPoint(end) ? [...end] : records[end].target)) };
        });
        this.resume(notes, rows.length > 0 ? records.map(({ target }) => target) : []);
      },
      undo: (swap): void => this.resume(setAside.map((note) => ({ ...note, ends: note.ends.map(swap) }))),
    };
  }

  /** Gives a rule the contacts that are its own. Call it for each new one, since that may be made after the load. */
  offer(rule: Rule): void {
    for (const [note, toPass] of this.waiting) {
      const contact = note.savedAs === rule.savedAs ? this.find(rule, note) : undefined;
      if (!contact) continue;
      this.waiting.set(note, toPass - 1);
      if (toPass > 0) continue;
      this.waiting.delete(note);
      contactsFor(rule, contact[0], contact[1]).resume(...contact);
    }
  }

  /** Call before a shutdown stops the rules, since the scene's scope may still save. */
  keepOpen(): void {
    for (const note of this.open()) this.waiting.set(note, Infinity);
  }

  endFrame(): void {
    if (this.framesLeft > 0 && --this.framesLeft === 0) this.clear();
  }

  clear(): void {
    this.waiting.clear();
    this.loaded = new Set();
  }

  private open(): (Note & { contacts: Contacts; contact: Contact })[] {
    const namesakes = new Map<string, Rule[]>();
    return [...this.rules].flatMap((rule) => {
      const { savedAs, parts } = rule;
      if (savedAs === undefined) return [];
      const earlier = namesakes.get(savedAs) ?? [];
      namesakes.set(savedAs, earlier);
      const open = parts.flatMap(({ contacts }) =>
        contacts.all.map((contact) => {
          const { a, b, tile } = contact;
          const nth = earlier.filter((other) => other.a.find(a.member) && other.b.find(b.member)).length;
          const ends = [a, b].map(({ side, member }): Member | Point =>
            tile && side.layer ? [tile.x, tile.y] : member,
          );
          return { savedAs, nth, ends, contacts, contact };
        }),
      );
      earlier.push(rule);
      return open;
    });
  }

  /**
   * An open contact that the save has too goes on, and so has no `exit` now. A spawned entity is made anew by a load,
   * so two are taken for the same if they are of one prefab. The other contacts end before any state is loaded.
   */
  private setAside(rows: readonly Row[], entities: readonly Fields[]): Note[] {
    const unmatched = new Map<string, number>();
    for (const [savedAs, , ...ends] of rows) {
      const kinds = ends.map((end) => {
        const { prefab, object } = isPoint(end) ? ({} as Fields) : entities[end];
        return prefab ?? (isObject(object) ? object.name : undefined);
      });
      const key = JSON.stringify([savedAs, ...kinds]);
      unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
    }
    const kept = [...this.waiting.keys()];
    const ending = this.open().filter((note) => {
      const kinds = note.ends.map((end) => {
        const record = recordOf(end);
        return record?.save ? (record.prefab?.key ?? (record.target.name || undefined)) : undefined;
      });
      const key = JSON.stringify([note.savedAs, ...kinds]);
      const left = unmatched.get(key) ?? 0;
      if (left === 0) return true;
      unmatched.set(key, left - 1);
      note.contacts.forget(note.contact);
      kept.push(note);
      return false;
    });
    this.clear();
    for (const { contacts, contact } of ending) contacts.close(contact);
    return kept;
  }

  private resume(notes: readonly Note[], loaded: readonly object[] = []): void {
    for (const note of notes) this.waiting.set(note, note.nth);
    this.loaded = new Set(loaded);
    this.framesLeft = FRAMES_TO_WAIT;
    for (const rule of this.rules) if (rule.savedAs !== undefined) this.offer(rule);
  }

  /** The rule's members that a note means, if it has them. */
  private find(rule: Rule, { ends }: Note): [Member, Member, Phaser.Tilemaps.Tile | undefined] | undefined {
    const sides = [rule.a, rule.b];
    let tile: Phaser.Tilemaps.Tile | undefined;
    const pair = sides.map((side, i): Member | undefined => {
      const end = ends[i];
      if (!isPoint(end)) return side.find(end) ? end : undefined;
      if (!side.layer?.tilemap) return undefined;
      tile = side.layer.getTileAt(end[0], end[1], true) ?? undefined;
      return tile && side.layer;
    });
    const isFree = ([a, b]: readonly (Member | undefined)[]): boolean =>
      !a || !b || (a !== b && !contactsFor(rule, a, b).has(a, b));
    sides.forEach((side, i) => {
      const end = ends[i];
      if (!isPoint(end) || side.layer) return;
      pair[i] = nearest(side, end, (one) => !this.loaded.has(one) && isFree(i ? [pair[0], one] : [one, pair[1]]));
    });
    const [a, b] = pair;
    return a && b && a !== b ? [a, b, tile] : undefined;
  }
}
