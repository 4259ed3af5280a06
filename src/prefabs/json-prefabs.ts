import { type ComponentRegistry, ConfiguredEntry } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { matchName, suggest } from '../core/support/spelling.js';
import type { Fields } from '../core/support/values.js';
import { checkUniqueKeys, MAX_DEPTH, readJSON } from '../files/json.js';
import { read, readKeys, readProps } from '../files/value-reader.js';
import { createObject, readObjectConfig } from './json-object.js';
import { Blueprint, namesFor } from './prefab.js';

interface Known {
  get(key: string): Blueprint | undefined;
  names(): string[];
}

const KEYS = ['extends', 'object', 'components', 'pool', 'save'];

/** Turns prefab JSON into prefabs, and registers none of them. */
export function readPrefabs(json: unknown, known: Known, registry: ComponentRegistry): Blueprint[] {
  const file = readJSON(json);
  if (typeof json === 'string') checkUniqueKeys(json);
  const readDefinition = (key: string): Fields => at(key, () => readKeys(read('object', file[key], 'A prefab'), KEYS));
  const definitions = new Map(Object.keys(file).map((key) => [key, readDefinition(key)]));

  const findParent = (typed: string): string => {
    if (definitions.has(typed)) return typed;
    const keys = [...definitions.keys(), ...known.names()];
    return (
      matchName(typed, keys) ?? fail('unknown-prefab', `No prefab has the key ${show(typed)}. ${suggest(typed, keys)}`)
    );
  };

  const made = new Map<string, Blueprint>();
  const make = (key: string, children: readonly string[]): Blueprint => {
    const definition = definitions.get(key);
    const existing = definition ? made.get(key) : known.get(key);
    if (existing || !definition) return existing as Blueprint;
    const chain = [...children, key];
    if (children.includes(key))
      at(`${key} / extends`, () => fail('cycle', `${chain.join(' → ')} is a cycle. Remove one "extends".`));
    if (chain.length > MAX_DEPTH) refuseChain(chain[0]);

    const base = definition.extends;
    const parentKey = base === undefined ? base : at(`${key} / extends`, () => findParent(read('string', base, 'It')));
    const parent = parentKey === undefined ? parentKey : make(parentKey, chain);
    const blueprint = readPrefab(key, definition, parent, registry);
    // A scene that restarts adds its file again.
    const former = known.get(key);
    const isSame = former && former.json?.text === blueprint.json?.text && former.parent === parent;
    made.set(key, isSame && sameClasses(former, blueprint) ? former : blueprint);
    return made.get(key) as Blueprint;
  };
  return [...definitions.keys()].map((key) => make(key, []));
}

function refuseChain(key: string): never {
  return at(`${key} / extends`, () =>
    fail('limit-exceeded', `The chain is more than ${MAX_DEPTH} prefabs long. Shorten it.`),
  );
}

function sameClasses(a: Blueprint, b: Blueprint): boolean {
  return a.entries.every((entry, i) => entry.key === b.entries[i].key);
}

function readPrefab(
  key: string,
  definition: Fields,
  parent: Blueprint | undefined,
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
    const { pool, save } = definition;
    const createDefault = parent?.create ?? ((): object => ({ x: 0, y: 0 }));
    const spec = {
      create: object ? (scene: Phaser.Scene): object => createObject(scene, object) : createDefault,
      components,
      pool: pool === undefined ? pool : read('number', pool, '"pool"'),
      save: save === undefined ? save : read('boolean', save, '"save"'),
    };
    return new Blueprint(key, spec, parent);
  });
  blueprint.json = { object: object ?? inherited, text: JSON.stringify(definition) };
  return blueprint;
}
