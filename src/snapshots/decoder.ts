import { at, fail, show } from '../core/support/errors.js';
import { type Fields, isObject, setField } from '../core/support/values.js';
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
  /** Fills a shared container that is still empty. They wait here, so that a web of them needs no deep calls. */
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly shared: readonly unknown[],
    private readonly entityCount: number,
  ) {}

  /** Adds the values to `fields`, and returns that. */
  fields(saved: unknown, what: string, fields: Fields = {}): Fields {
    if (saved === undefined) return fields;
    const given = read('object', saved, what);
    for (const key of Object.keys(given)) {
      const value = typeof given[key] === 'object' ? at(key, () => this.decodeWhole(given[key])) : given[key];
      // Defining a field costs several times as much as assigning it, and only a name such as `__proto__` needs it.
      if (key in fields) setField(fields, key, value);
      else fields[key] = value;
    }
    return fields;
  }

  private decodeWhole(saved: unknown): unknown {
    const value = this.decode(saved);
    while (this.waiting.length > 0) this.waiting.pop()?.();
    return value;
  }

  private decode(saved: unknown, isShared: boolean = false): unknown {
    if (typeof saved !== 'object' || saved === null) return saved;
    const keys = isObject(saved) ? Object.keys(saved) : [];
    const tag = keys.find((key) => key.startsWith('$')) ?? (isObject(saved) ? '$object' : 'list');
    const isTagged = keys.includes(tag);
    if (isTagged && keys.length > 1) refuse(tag, saved);
    const body = isTagged ? (saved as Fields)[tag] : isObject(saved) ? Object.entries(saved) : saved;
    const fill = <T>(empty: T, add: (container: T, item: unknown) => unknown): T => {
      const items: unknown[] = Array.isArray(body) ? body : refuse(tag, body);
      const addAll = (): void => {
        for (const item of items) add(empty, item);
      };
      if (isShared) this.waiting.push(addAll);
      else addAll();
      return empty;
    };

    switch (tag) {
      case 'list':
        return fill<unknown[]>([], (list, item) => list.push(this.decode(item)));
      case '$set':
        return fill(new Set<unknown>(), (set, item) => set.add(this.decode(item)));
      case '$map':
        return fill(new Map<unknown, unknown>(), (map, pair) => {
          const [key, item] = readPair(tag, pair);
          map.set(this.decode(key), this.decode(item));
        });
      case '$object':
        return fill({}, (fields, pair) => {
          const [key, item] = readPair(tag, pair);
          setField(fields, typeof key === 'string' ? key : refuse(tag, key), this.decode(item));
        });
      case '$vector': {
        const [x, y] = readPair(tag, body).map((item) =>
          isObject(item) ? this.decodeLeaf('$number', item.$number) : item,
        );
        return typeof x === 'number' && typeof y === 'number' ? new Phaser.Math.Vector2().set(x, y) : refuse(tag, body);
      }
      case '$shared': {
        const index = isShared ? refuse('shared container', saved) : readIndex(tag, body, this.shared.length);
        if (!this.made.has(index)) this.made.set(index, this.decode(this.shared[index], true));
        return this.made.get(index);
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
