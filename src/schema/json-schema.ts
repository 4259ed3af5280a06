// The few forms of JSON Schema, draft 7, that the parts of a prefab file's schema share.

/** A JSON Schema. It is plain data, and safe for `JSON.stringify`. */
export type JsonSchema = Record<string, unknown>;

/** `false` allows no value, and editors do not offer its key. */
export type Properties = Record<string, JsonSchema | false>;

export function ref(definition: string): JsonSchema {
  return { $ref: `#/definitions/${definition}` };
}

/** An object that has no keys but these. */
export function closedObject(properties: Properties): JsonSchema {
  return { type: 'object', properties, additionalProperties: false };
}

/** An object that has this key. Strict validators want each required key among the properties too. */
export function having(key: string, value: JsonSchema = {}): JsonSchema {
  return { type: 'object', properties: { [key]: value }, required: [key] };
}

export function mapValues<T, U>(fields: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, map(value, key)]));
}
