// The schema of a prefab's `object`.
import {
  COMMON,
  INNER_KEYS,
  objectTypes,
  PHYSICS,
  RANGES,
  type Setting,
  SETTINGS,
  type Settings,
} from '../prefabs/json-object.js';
import { closedObject, having, type JsonSchema, mapValues, type Properties, ref } from './json-schema.js';
import { byName } from './sources.js';

function settingSchema(setting: Setting, key: string): JsonSchema {
  if (key === 'type') return ref('objectType');
  if (key === 'physics') return { enum: [...PHYSICS] };
  return setting === 'any' ? {} : ref(`${setting}Setting`);
}

const propertiesOf = (settings: Settings): Properties => mapValues(settings, settingSchema);

/** A value of this type, a list to pick one from, or a range to pick a number from. */
function choiceSchema(type: string): JsonSchema {
  const range = { anyOf: RANGES.map((key) => having(key, ref('range'))) };
  return { anyOf: [{ type }, { type: 'array', items: { type }, minItems: 1 }, range] };
}

function amountSchema(): JsonSchema {
  const parts = INNER_KEYS.map((key) => [key, ref(RANGES.includes(key) ? 'range' : 'amountSetting')]);
  return {
    anyOf: [
      { type: 'number' },
      { type: 'array', items: ref('amountSetting') },
      closedObject(Object.fromEntries(parts)),
    ],
  };
}

function objectSchema(): JsonSchema {
  const checked = Object.entries(SETTINGS as Record<string, Settings>);
  const ofAnyType = Object.assign({}, ...checked.map(([, settings]) => settings)) as Settings;
  return {
    type: 'object',
    properties: propertiesOf(COMMON),
    allOf: [
      ...checked.map(([type, settings]) => ({
        if: having('type', { const: type }),
        // The common keys are described above, and need only be allowed here.
        then: closedObject(mapValues(settings, (setting, key) => (key in COMMON ? {} : settingSchema(setting, key)))),
      })),
      // A schema cannot follow `extends` to the type, which may be one that takes any key.
      { if: { not: having('type') }, then: { properties: propertiesOf(ofAnyType) } },
    ],
  };
}

/** The definition `object`, and those that it refers to. */
export function objectDefinitions(): Record<string, JsonSchema> {
  return {
    object: objectSchema(),
    objectType: { enum: objectTypes().sort(byName) },
    amountSetting: amountSchema(),
    booleanSetting: choiceSchema('boolean'),
    stringSetting: choiceSchema('string'),
    objectSetting: choiceSchema('object'),
    range: { type: 'array', items: { type: 'number' }, minItems: 2 },
  };
}
