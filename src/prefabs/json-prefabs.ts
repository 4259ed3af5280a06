import { type ComponentRegistry, ConfiguredEntry, MAX_GENERATIONS, refuseGenerations } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { matchName, suggest } from '../core/support/spelling.js';
import type { Fields } from '../core/support/values.js';
import { checkUniqueKeys, MAX_DEPTH, readJSON } from '../files/json.js';
import { read, readKeys, readProps } from '../files/value-reader.js';
import { readChildren } from './json-children.js';
import { createObject, readObjectConfig } from './json-object.js';
import { Blueprint, namesFor, PrefabChild } from './prefab.js';

interface Known {
  get(key: string): Blueprint | undefined;
  names(): string[];
}

export const PREFAB_KEYS = ['extends', 'object', 'components', 'pool', 'save', 'update', 'children'] as const;

/** A step from one prefab of a file to another that must be made first. */
interface Need {
  readonly from: string;
  /** The key of the child, or `undefined` for `extends`. */
  readonly child?: string;
}

/** Turns prefab JSON into prefabs, and registers none of them. */
export function readPrefabs(json: unknown, known: Known, registry: ComponentRegistry): Blueprint[] {
  const file = readJSON(json);
  if (typeof json === 'string') checkUniqueKeys(json);
  const readDefinition = (key: string): Fields =>
    at(key, () => readKeys(read('object', file[key], 'A prefab'), PREFAB_KEYS));
  // A `$schema` that holds an address is for editors. One that holds an object is a prefab like any other.
  const isPrefab = (key: string): boolean => typeof file[key] !== 'string' || !matchName(key, ['$schema']);
  const ownKeys = Object.keys(file).filter(isPrefab);
  const definitions = new Map(ownKeys.map((key) => [key, readDefinition(key)]));

  const findKey = (typed: string): string => {
    if (definitions.has(typed)) return typed;
    const keys = [...definitions.keys(), ...known.names()];
    return (
      matchName(typed, keys) ?? fail('unknown-prefab', `No prefab has the key ${show(typed)}. ${suggest(typed, keys)}`)
    );
  };

  const made = new Map<string, Blueprint>();
  const make = (key: string, needs: readonly Need[]): Blueprint => {
    const definition = definitions.get(key);
    const existing = definition ? made.get(key) : known.get(key);
    if (existing || !definition) return existing as Blueprint;
    checkNeeds(key, needs);

    const base = definition.extends;
    const parentKey = base === undefined ? base : at(`${key} / extends`, () => findKey(read('string', base, 'It')));
    const parent = parentKey === undefined ? parentKey : make(parentKey, [...needs, { from: key }]);
    const children = at(`${key} / children`, () => readChildren(definition.children, parent, findKey)).map(
      ({ name, source, options }): [string, PrefabChild | null] => {
        const blueprint = typeof source === 'string' ? make(source, [...needs, { from: key, child: name }]) : source;
        return [name, blueprint && new PrefabChild(blueprint, options)];
      },
    );
    const blueprint = readPrefab(key, definition, parent, Object.fromEntries(children), registry);
    // A scene that restarts adds its file again.
    const former = known.get(key);
    const isSame = former && former.json?.text === blueprint.json?.text && former.parent === parent;
    made.set(key, isSame && hasSameParts(former, blueprint) ? former : blueprint);
    return made.get(key) as Blueprint;
  };
  return [...definitions.keys()].map((key) => make(key, []));
}

/** Refuses a way to the prefab `key` that goes round in a circle or is too long. */
function checkNeeds(key: string, needs: readonly Need[]): void {
  const keys = needs.map(({ from }) => from);
  const generations = needs.filter(({ child }) => child !== undefined).length;
  if (keys.includes(key)) {
    const cycle = needs.slice(keys.indexOf(key));
    const { child } = cycle[0];
    const what = cycle.some((need) => need.child !== undefined) ? 'of these children' : '"extends"';
    at(`${key} / ${child === undefined ? 'extends' : `children / ${child}`}`, () =>
      fail('cycle', `${[...keys, key].join(' → ')} is a cycle. Remove one ${what}.`),
    );
  }
  if (generations > MAX_GENERATIONS) at(`${keys[0]} / children`, refuseGenerations);
  // Each child may extend a chain of its own, so a way through children gets more room, but still not the whole stack.
  if (needs.length - generations >= MAX_DEPTH * (generations > 0 ? 5 : 1)) refuseChain(keys[0]);
}

function refuseChain(key: string): never {
  return at(`${key} / extends`, () =>
    fail('limit-exceeded', `The chain is more than ${MAX_DEPTH} prefabs long. Shorten it.`),
  );
}

function hasSameParts(a: Blueprint, b: Blueprint): boolean {
  return (
    a.entries.every((entry, i) => entry.key === b.entries[i].key) &&
    [...a.children].every(([key, { blueprint }]) => blueprint === b.children.get(key)?.blueprint)
  );
}

function readPrefab(
  key: string,
  definition: Fields,
  parent: Blueprint | undefined,
  children: Fields,
  registry: ComponentRegistry,
): Blueprint {
  for (let length = 1, link = parent; link; link = link.parent) if (++length > MAX_DEPTH) refuseChain(key);
  const inherited = parent?.json?.object;
  const object =
    definition.object === undefined
      ? undefined
      : at(`${key} / object`, () => readObjectConfig(definition.object, inherited));

  const names = namesFor(parent, registry);
  const components = at(`${key} / components`, () => {
    const entries: ConfiguredEntry[] = [];
    for (const [name, props] of Object.entries(read('object', definition.components, 'It', {}))) {
      const type = names.require(name);
      if (entries.some((entry) => entry.key === type))
        fail('duplicate-name', `${type.label} is there twice. Remove one.`);
      entries.push(new ConfiguredEntry(type, readProps(type, props)));
    }
    return entries;
  });

  const blueprint = at(key, () => {
    const { pool, save, update } = definition;
    const createDefault = parent ? undefined : (): object => ({ x: 0, y: 0 });
    const spec = {
      create: object ? (scene: Phaser.Scene): object => createObject(scene, object) : createDefault,
      components,
      pool: pool === undefined ? pool : read('number', pool, '"pool"'),
      save: save === undefined ? save : read('boolean', save, '"save"'),
      update: update === undefined ? update : read('boolean', update, '"update"'),
      children,
    };
    return new Blueprint(key, spec, parent);
  });
  blueprint.json = { object: object ?? inherited, text: JSON.stringify(definition) };
  return blueprint;
}
