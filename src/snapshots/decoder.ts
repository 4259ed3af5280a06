import { at, fail, show } from '../core/support/errors.js';
import { type Fields, isObject, isPlain, setField } from '../core/support/values.js';
import { MAX_DEPTH, refuseDepth } from '../files/json.js';
import { read } from '../files/value-reader.js';
import { Phaser } from '../phaser.js';

/** Stands for an entity or component until those exist, which is only after the whole save has been checked. */
export class Reference {
  constructor(
    readonly entity: number,
    readonly component?: string,
  ) {}
}

const NUMBERS = ['NaN', 'Infinity', '-Infinity', '-0'];

function refuse(tag: string, value: unknown): never {
  return fail('invalid-file', `The save is damaged: ${show(value)} is no valid ${tag}.`);
}

function readPair(tag: string, value: unknown): unknown[] {
  return Array.isArray(value) && value.length === 2 ? value : refuse(tag, value);
}

/** Turns what the encoder wrote back into values. */
export class Decoder {
  private readonly made = new Map<number, unknown>();

  constructor(
    private readonly shared: readonly unknown[],
    private readonly entityCount: number,
  ) {}

  fields(saved: unknown, what: string): Fields {
    const fields: Fields = {};
    for (const [key, value] of Object.entries(read('object', saved, what, {}))) {
      setField(fields, key, typeof value === 'object' ? at(key, () => this.decode(value, 1)) : value);
    }
    return fields;
  }

  /** `sharedIndex` is given for a shared container, which must be known before its contents, as they may hold it. */
  private decode(saved: unknown, depth: number, sharedIndex?: number): unknown {
    if (typeof saved !== 'object' || saved === null) return saved;
    if (depth > 2 * MAX_DEPTH) refuseDepth();
    const begin = <T>(empty: T): T => (sharedIndex === undefined || this.made.set(sharedIndex, empty), empty);
    const decode = (item: unknown): unknown => this.decode(item, depth + 1);
    const keys = isObject(saved) ? Object.keys(saved) : [];
    const tag = keys.find((key) => key.startsWith('$')) ?? (isObject(saved) ? '$object' : 'list');
    const isTagged = keys.includes(tag);
    if (isTagged && keys.length > 1) refuse(tag, saved);
    const body = isTagged ? (saved as Fields)[tag] : isObject(saved) ? Object.entries(saved) : saved;
    const items = (): unknown[] => (Array.isArray(body) ? body : refuse(tag, body));

    switch (tag) {
      case 'list': {
        const list = begin<unknown[]>([]);
        for (const item of items()) list.push(decode(item));
        return list;
      }
      case '$set': {
        const set = begin(new Set<unknown>());
        for (const item of items()) set.add(decode(item));
        return set;
      }
      case '$map':
      case '$object': {
        const holder = begin(tag === '$map' ? new Map<unknown, unknown>() : {});
        for (const [key, item] of items().map((pair) => readPair(tag, pair))) {
          if (holder instanceof Map) holder.set(decode(key), decode(item));
          else setField(holder, typeof key === 'string' ? key : refuse(tag, key), decode(item));
        }
        return holder;
      }
      case '$vector': {
        const [x, y] = readPair(tag, body).map(decode);
        return typeof x === 'number' && typeof y === 'number'
          ? begin(new Phaser.Math.Vector2().set(x, y))
          : refuse(tag, body);
      }
      case '$shared': {
        const index = readIndex(tag, body, this.shared.length);
        return this.made.get(index) ?? this.decode(this.shared[index], depth + 1, index);
      }
      default:
        return this.decodeLeaf(tag, body);
    }
  }

  private decodeLeaf(tag: string, body: unknown): unknown {
    if (tag === '$undefined') return undefined;
    if (tag === '$number') return NUMBERS.includes(body as string) ? Number(body) : refuse(tag, body);
    if (tag === '$entity') return new Reference(readIndex(tag, body, this.entityCount));
    const [entity, name] = tag === '$component' ? readPair(tag, body) : refuse('kind of value', tag);
    return new Reference(readIndex(tag, entity, this.entityCount), typeof name === 'string' ? name : refuse(tag, name));
  }
}

function readIndex(tag: string, value: unknown, count: number): number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < count
    ? value
    : refuse(tag, value);
}

/** Replaces each reference inside `roots`, in place, so that shared containers stay shared. */
export function link(roots: Iterable<object>, resolve: (reference: Reference) => unknown): void {
  const holders = new Set<unknown>(roots);
  const visit = (value: unknown): unknown => {
    if (value instanceof Reference) return resolve(value);
    if (typeof value === 'object') holders.add(value);
    return value;
  };
  for (const holder of holders) {
    if (holder instanceof Map || holder instanceof Set) {
      const pairs = [...(holder as Map<unknown, unknown>).entries()];
      holder.clear();
      for (const [key, item] of pairs) {
        if (holder instanceof Map) holder.set(visit(key), visit(item));
        else holder.add(visit(item));
      }
    } else if (Array.isArray(holder) || isPlain(holder)) {
      for (const [key, item] of Object.entries(holder)) {
        const linked = visit(item);
        if (item instanceof Reference) setField(holder, key, linked);
      }
    }
  }
}
