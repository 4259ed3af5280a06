import type { ComponentType, Registry } from '../core/internal.js';
import type { ComponentClass } from '../core/types.js';
import type { AttachOptions } from '../prefabs/attach-options.js';
import type { PREFAB_KEYS } from '../prefabs/json-prefabs.js';
import type { Prefabs } from '../prefabs/prefab-table.js';
import { closedObject, having, type JsonSchema, ref } from './json-schema.js';
import { objectDefinitions } from './object-schema.js';
import { propsSchema } from './props-schema.js';
import { byName } from './sources.js';
import { Vocabulary } from './vocabulary.js';

function componentSchema(types: Iterable<ComponentType>): JsonSchema {
  const texts = new Set(Array.from(types, (type) => JSON.stringify(propsSchema(type))));
  const schemas = [...texts].sort(byName).map((text) => JSON.parse(text) as JsonSchema);
  return schemas.length === 1 ? schemas[0] : { anyOf: schemas };
}

function componentsSchema({ components }: Vocabulary): JsonSchema {
  const sorted = [...components].sort(([a], [b]) => byName(a, b));
  return closedObject(Object.fromEntries(sorted.map(([name, types]) => [name, componentSchema(types)])));
}

function childSchema(): JsonSchema {
  // These types hold the keys to those of the reader.
  const follows: Record<Required<AttachOptions>['follow'], string> = {
    position: 'moves it with the parent',
    all: 'also turns, scales and mirrors it',
    none: 'only links it',
  };
  const keys: Record<'prefab' | keyof AttachOptions, JsonSchema> = {
    prefab: ref('prefabKey'),
    x: { type: 'number' },
    y: { type: 'number' },
    angle: { description: 'In degrees.', type: 'number' },
    scale: { type: 'number' },
    follow: {
      description: Object.entries(follows)
        .map(([name, effect]) => `"${name}" ${effect}.`)
        .join(' '),
      enum: Object.keys(follows),
    },
    owned: { description: 'Whether it ends, sleeps and travels with the parent.', type: 'boolean' },
  };
  return { anyOf: [closedObject(keys), ref('prefabKey'), { type: 'null' }] };
}

function definitionSchema(): JsonSchema {
  // Draft 7 ignores whatever stands beside a `$ref`.
  const described = (description: string, name: string): JsonSchema => ({ description, allOf: [ref(name)] });
  const keys: Record<(typeof PREFAB_KEYS)[number], JsonSchema> = {
    extends: described('The prefab that this is a variant of: one of this file, or a registered one.', 'prefabKey'),
    object: described('The game object, as the config of Phaser\'s "make", with "type" and "physics".', 'object'),
    components: described('Its components by name, each with the props that differ.', 'components'),
    pool: { description: 'How many removed objects to keep for later spawns.', type: 'integer', minimum: 0 },
    save: { description: 'Whether snapshots hold its entities.', type: 'boolean' },
    update: { description: "Whether the object's own update is called in each frame.", type: 'boolean' },
    children: {
      description: 'The entities that spawn with it, by name. null drops an inherited one.',
      type: 'object',
      additionalProperties: ref('child'),
    },
  };
  // A prefab that extends none has no type of object and no children to inherit.
  const children = { type: 'object', additionalProperties: { anyOf: [having('prefab'), { type: 'string' }] } };
  return {
    ...closedObject(keys),
    if: { not: having('extends') },
    then: { properties: { object: having('type'), children } },
  };
}

/**
 * A JSON Schema (draft 7) for the files that `addJSON` reads. Save it beside them and name it in their `$schema`,
 * and an editor completes and checks components and props.
 *
 * @param components Where the components come from. `this.entities.prefabs` covers all that a scene's files may name:
 * the registered components, and those of its prefabs. A registry gives only its own. A list may hold component
 * classes, prefabs and such tables.
 * @example
 * const text = JSON.stringify(prefabSchema(this.entities.prefabs), null, 2);
 */
export function prefabSchema(
  components: Prefabs | Registry | readonly (ComponentClass | { readonly key: string } | Prefabs | Registry)[],
): Record<string, unknown> {
  const vocabulary = new Vocabulary(components);
  const examples = [...vocabulary.prefabKeys].sort(byName);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Prefabs for phaser-entities',
    type: 'object',
    properties: { $schema: { type: 'string' } },
    propertyNames: { minLength: 1 },
    additionalProperties: ref('prefab'),
    definitions: {
      prefab: definitionSchema(),
      // A file may also name its own prefabs, so the known keys are only offered.
      prefabKey: { type: 'string', minLength: 1, ...(examples.length > 0 && { examples }) },
      components: componentsSchema(vocabulary),
      child: childSchema(),
      ...objectDefinitions(),
    },
  };
}
