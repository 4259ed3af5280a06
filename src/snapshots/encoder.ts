import { type Binding, type EntityRecord, findBinding, recordOf, TimerField } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { type Fields, isPlain, setField } from '../core/support/values.js';
import { MAX_DEPTH, refuseDepth } from '../files/json.js';
import { Phaser } from '../phaser.js';
import type { SavedFields } from './format.js';

/** Where the saved entities and components are in the save. */
export interface Places {
  readonly entities: ReadonlyMap<EntityRecord, number>;
  readonly components: ReadonlyMap<Binding, [entity: number, name: string]>;
}

/** What a container holds, or `undefined` for any other object. */
function contentsOf(value: object): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value.constructor === Map || value.constructor === Set)
    return [...(value as Map<unknown, unknown>).entries()].flatMap((pair) => pair);
  if (value instanceof Phaser.Math.Vector2) return [];
  return isPlain(value) ? Object.values(value) : undefined;
}

/** Turns values into JSON. What JSON cannot say becomes an object with one key that begins with `$`. */
export class Encoder {
  readonly shared: unknown[] = [];
  /** The containers met more than once. A pass finds them, and the next one saves each of them once. */
  readonly repeated = new Set<object>();
  /** Whether this pass is of no use but to find what is repeated. */
  needsSecondPass: boolean = false;
  private readonly seen = new Map<object, number>();
  /** Each shared container begins at the top, so that a web of them, such as a grid's cells, is never deep. */
  private readonly waiting: [container: object, index: number][] = [];

  /** The second pass is given what the first found to be repeated. */
  constructor(
    private readonly places: Places,
    private readonly toShare?: ReadonlySet<object>,
  ) {}

  /** Whether a value would come back whole. A live entity that is not saved would come back as `null`. */
  canSave(root: unknown): boolean {
    const values = new Set([root]);
    for (const value of values) {
      const binding = findBinding(value);
      const record = binding ? binding.record : recordOf(value);
      if (record?.world && !this.places.entities.has(record)) return false;
      if (binding ?? record) continue;
      if (['function', 'symbol', 'bigint'].includes(typeof value)) return false;
      const contents = typeof value === 'object' && value !== null ? contentsOf(value) : [];
      if (!contents) return false;
      for (const item of contents) values.add(item);
    }
    return true;
  }

  /** `undefined` where there are no fields, so that the save can leave the key out. */
  fields(values: Iterable<[string, unknown]>): SavedFields | undefined {
    let fields: Fields | undefined;
    for (const [key, value] of values) {
      setField(
        (fields ??= {}),
        key,
        typeof value === 'number' ? encodeNumber(value) : at(key, () => this.encodeWhole(value)),
      );
    }
    return fields;
  }

  private encodeWhole(value: unknown): unknown {
    const encoded = this.encode(value, 1);
    for (let next: [object, number] | undefined; (next = this.waiting.pop());) {
      const contents = this.encodeContainer(next[0], (item) => this.encode(item, 2));
      if (next[1] >= 0) this.shared[next[1]] = contents;
    }
    return encoded;
  }

  private encode(value: unknown, depth: number): unknown {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number') return encodeNumber(value);
    if (value === undefined) return { $undefined: true };
    const record = recordOf(value);
    if (record) return this.places.entities.has(record) ? { $entity: this.places.entities.get(record) } : null;
    const binding = findBinding(value);
    if (binding)
      return this.places.components.has(binding) ? { $component: this.places.components.get(binding)?.slice() } : null;
    if (typeof value !== 'object') return refuse(value);

    if (this.seen.has(value)) {
      this.repeated.add(value);
      this.needsSecondPass = true;
      return { $shared: this.seen.get(value) };
    }
    const index = this.toShare?.has(value) ? this.shared.push(null) - 1 : -1;
    this.seen.set(value, index);
    if (index < 0 && depth <= MAX_DEPTH) return this.encodeContainer(value, (item) => this.encode(item, depth + 1));
    // Only the second pass can tell whether the way here leads through a shared container.
    if (index < 0 && this.toShare) refuseDepth();
    this.needsSecondPass = true;
    this.waiting.push([value, index]);
    return { $shared: index };
  }

  private encodeContainer(value: object, encode: (item: unknown) => unknown): unknown {
    const pair = ([key, item]: [unknown, unknown]): unknown[] => [encode(key), encode(item)];
    if (Array.isArray(value)) return Array.from(value, encode);
    if (value instanceof Phaser.Math.Vector2) return { $vector: [encodeNumber(value.x), encodeNumber(value.y)] };
    if (value.constructor === Map) return { $map: Array.from(value as Map<unknown, unknown>, pair) };
    if (value.constructor === Set) return { $set: Array.from(value as Set<unknown>, encode) };
    if (!isPlain(value)) return refuse(value);
    const entries = Object.entries(value);
    if (entries.some(([key]) => key.startsWith('$') || key === '__proto__')) return { $object: entries.map(pair) };
    return Object.fromEntries(entries.map(([key, item]) => [key, at(key, () => encode(item))]));
  }
}

function encodeNumber(value: number): unknown {
  return Object.is(value, -0) ? { $number: '-0' } : Number.isFinite(value) ? value : { $number: String(value) };
}

function refuse(value: unknown): never {
  if (value instanceof TimerField)
    fail(
      'unsaveable',
      'A save holds a timer only in the field of state that declares it. Keep no other reference there.',
    );
  const mend = 'Keep it in a class field, which is not saved, and make it again in onBind.';
  return fail('unsaveable', `A save cannot hold ${typeof value === 'bigint' ? 'a bigint' : show(value)}. ${mend}`);
}
