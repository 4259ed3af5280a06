// The contacts of rules with `save: true`, on their way into a save and back. `docs/save-format.md` describes the rows.
import { type EntityRecord, type FeatureLoad, recordOf } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import { type Fields, isObject } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { bodyOf, type CollisionSide, type Member } from './collision-side.js';
import type { Contact } from './contact-table.js';
import type { Contacts } from './contacts.js';
import { contactsFor, type Rule } from './rule.js';

type Point = [x: number, y: number];
/** The index of a saved entity, or else where the body was. For a layer it is the column and row of the tile. */
type SavedEnd = number | Point;
type Row = [rule: string, nth: number, a: SavedEnd, b: SavedEnd];

/** A contact that waits for its rule. `nth` counts among the rules of that name that have both ends as members. */
interface Waiting {
  readonly savedAs: string;
  nth: number;
  readonly ends: readonly (Member | Point)[];
}

/** A rule that `start` makes is there by the end of the frame after the one of the load. */
const FRAMES_TO_WAIT = 2;

function isRow(row: unknown, entityCount: number): row is Row {
  if (!Array.isArray(row) || row.length !== 4 || typeof row[0] !== 'string' || !Number.isInteger(row[1])) return false;
  return row.slice(2).every((end: unknown) => {
    if (Array.isArray(end)) return end.length === 2 && end.every(Number.isFinite);
    return Number.isInteger(end) && (end as number) >= 0 && (end as number) < entityCount;
  });
}

/** A member that is not saved has no name to go by, so the nearest such member is taken for it. */
function nearest(side: CollisionSide, [x, y]: Point, saved: ReadonlySet<object>): Member | undefined {
  let best: Member | undefined;
  let least = Infinity;
  for (const member of side.members()) {
    const position = saved.has(member) ? undefined : bodyOf(member)?.position;
    const distance = position ? (position.x - x) ** 2 + (position.y - y) ** 2 : Infinity;
    if (distance < least) [best, least] = [member, distance];
  }
  return best;
}

export class SavedContacts {
  private waiting: Waiting[] = [];
  private framesLeft: number = 0;
  /** The entities of the last load, while any contact waits. */
  private loaded: ReadonlySet<object> = new Set();

  constructor(private readonly rules: ReadonlySet<Rule>) {}

  save(indexes: ReadonlyMap<EntityRecord, number>): Fields {
    const rows = this.open().map(({ savedAs, nth, contact }) => {
      const ends = [contact.a, contact.b].map(({ side, member }): SavedEnd | undefined => {
        const index = side.layer ? undefined : indexes.get(recordOf(member) as EntityRecord);
        const place = side.layer ? contact.tile : bodyOf(member)?.position;
        return index ?? (place && Number.isFinite(place.x + place.y) ? [place.x + 0, place.y + 0] : undefined);
      });
      return [savedAs, nth, ...ends];
    });
    const whole = rows.filter((row) => !row.includes(undefined));
    return { contacts: whole.length > 0 ? whole : undefined };
  }

  load(snapshot: Fields): FeatureLoad {
    const entities = snapshot.entities as Fields[];
    const rows = read('list', snapshot.contacts, '"contacts"', []).map((row) => {
      if (isRow(row, entities.length)) return row;
      return fail('invalid-file', 'The save is damaged: "contacts" has a row that names no rule and two sides.');
    });
    let setAside: Waiting[] = [];
    return {
      begin: (): void => void (setAside = this.setAside(rows, entities)),
      finish: (records): void => {
        const waiting = rows.map(([savedAs, nth, ...ends]) => {
          return { savedAs, nth, ends: ends.map((end) => (Array.isArray(end) ? end : records[end].target)) };
        });
        this.resume(waiting, new Set(rows.length > 0 ? records.map(({ target }) => target) : []));
      },
      undo: (swap): void => {
        const waiting = setAside.map((one) => ({ ...one, ends: one.ends.map(swap) }));
        this.resume(waiting, new Set());
      },
    };
  }

  /** Gives a rule the contacts that are its own. Call it for each new one, since that may be made after the load. */
  offer(rule: Rule): void {
    if (rule.savedAs === undefined) return;
    this.waiting = this.waiting.filter((one) => one.savedAs !== rule.savedAs || !this.give(rule, one));
  }

  endFrame(): void {
    if (this.framesLeft > 0 && --this.framesLeft === 0) this.clear();
  }

  clear(): void {
    this.waiting = [];
    this.loaded = new Set();
  }

  private open(): { savedAs: string; nth: number; contacts: Contacts; contact: Contact }[] {
    const namesakes = new Map<string, Rule[]>();
    return [...this.rules].flatMap((rule) => {
      const { savedAs, parts } = rule;
      if (savedAs === undefined) return [];
      const earlier = namesakes.get(savedAs) ?? [];
      namesakes.set(savedAs, earlier);
      const open = parts.flatMap(({ contacts }) =>
        contacts.all.map((contact) => {
          const nth = earlier.filter(({ a, b }) => a.find(contact.a.member) && b.find(contact.b.member)).length;
          return { savedAs, nth, contacts, contact };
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
  private setAside(rows: readonly Row[], entities: readonly Fields[]): Waiting[] {
    const spare = new Map<string, number>();
    for (const [savedAs, , ...ends] of rows) {
      const kinds = ends.map((end) => {
        const { prefab, object } = Array.isArray(end) ? ({} as Fields) : entities[end];
        return prefab ?? (isObject(object) ? object.name : undefined);
      });
      const key = JSON.stringify([savedAs, ...kinds]);
      spare.set(key, (spare.get(key) ?? 0) + 1);
    }
    const ending: (() => void)[] = [];
    const kept = this.open().flatMap(({ savedAs, nth, contacts, contact }): Waiting[] => {
      const ends = [contact.a, contact.b];
      const kinds = ends.map(({ member, side }) => {
        const record = side.layer ? undefined : recordOf(member);
        return record?.save ? (record.prefab?.key ?? (record.target.name || undefined)) : undefined;
      });
      const key = JSON.stringify([savedAs, ...kinds]);
      const left = spare.get(key) ?? 0;
      spare.set(key, left - 1);
      if (left <= 0) return (ending.push(() => contacts.close(contact)), []);
      contacts.forget(contact);
      const { x = 0, y = 0 } = contact.tile ?? {};
      return [{ savedAs, nth, ends: ends.map(({ side, member }) => (side.layer ? [x, y] : member)) }];
    });
    this.clear();
    for (const end of ending) end();
    return kept;
  }

  private resume(waiting: Waiting[], loaded: ReadonlySet<object>): void {
    this.waiting = waiting;
    this.loaded = loaded;
    this.framesLeft = FRAMES_TO_WAIT;
    for (const rule of this.rules) this.offer(rule);
  }

  private give(rule: Rule, waiting: Waiting): boolean {
    let tile: Phaser.Tilemaps.Tile | undefined;
    const [a, b] = [rule.a, rule.b].map((side, i): Member | undefined => {
      const end = waiting.ends[i];
      if (!Array.isArray(end)) return side.find(end) ? end : undefined;
      if (!side.layer) return nearest(side, end, this.loaded);
      tile = side.layer.tilemap && (side.layer.getTileAt(end[0], end[1], true) ?? undefined);
      return tile && side.layer;
    });
    if (!a || !b || a === b || waiting.nth-- > 0) return false;
    contactsFor(rule, a, b).resume(a, b, tile);
    return true;
  }
}
