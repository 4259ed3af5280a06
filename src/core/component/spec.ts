import { fail, show } from '../support/errors.js';
import { checkKeys } from '../support/spelling.js';
import { type Fields, hasOwn, isObject, isPlain } from '../support/values.js';
import { TimerField } from '../time/progress.js';
import type { Ref, Requirement } from '../types.js';
import { FieldDeclaration, type FieldKind } from './field-kind.js';

/** A class's spec, with its parents' specs merged in. */
export interface FullSpec {
  readonly props: Fields;
  readonly state: Fields;
  /** Of the props and state that were declared with `field`. Their defaults above are plain values. */
  readonly kinds: ReadonlyMap<string, FieldKind>;
  readonly depends: readonly Ref[];
  readonly exports: readonly string[];
  readonly on: readonly Requirement[];
  readonly order: number;
  readonly version: number;
  readonly migrate: ((saved: Fields, fromVersion: number) => unknown) | undefined;
}

/** The keys that `define` takes, as they are where none is given. */
const DEFAULTS: Omit<FullSpec, 'kinds'> = {
  props: {},
  state: {},
  depends: [],
  exports: [],
  on: [],
  order: 0,
  version: 0,
  migrate: undefined,
};

export const EMPTY_SPEC: FullSpec = { ...DEFAULTS, kinds: new Map() };

interface SpecRules {
  isClass(value: unknown): boolean;
  isMember(name: string): boolean;
}

type Test = (value: unknown) => boolean;
const isName: Test = (value) => typeof value === 'string' && value !== '';
const isRequirement: Test = (value) =>
  typeof value === 'function' ? isObject(value.prototype) : isObject(value) && Symbol.hasInstance in value;

/** Checks the spec given to `define`, and adds it to the parent's. */
export function extendSpec(parent: FullSpec, name: string, given: unknown, rules: SpecRules): FullSpec {
  const refuse = (problem: string): never => fail('invalid-spec', `The spec of ${name} ${problem}`);
  if (!isObject(given)) return refuse(`must be an object, but is ${show(given)}.`);
  if (given.states) fail('unknown-key', `The spec of ${name} has "states". Use StateMachine.define for that.`);
  checkKeys(`The spec of ${name}`, given, Object.keys(DEFAULTS));

  const read = <T>(key: string, wanted: string, fits: Test, otherwise: T): T => {
    const value = given[key];
    if (value === undefined) return otherwise;
    return fits(value) ? (value as T) : refuse(`needs ${wanted} for "${key}", but has ${show(value)}.`);
  };
  const merge = <T>(key: string, inherited: readonly T[], own: T[], wanted: string, fits: Test): T[] => {
    for (const item of own) {
      const hint = item === undefined ? ' Two files that import each other cause that; depend on the name.' : '';
      if (!fits(item)) refuse(`needs ${wanted} in "${key}", but has ${show(item)}.${hint}`);
    }
    return [...new Set([...inherited, ...own])];
  };
  const list = <T>(key: string): T[] => read<T[]>(key, 'a list', Array.isArray, []);
  const isRef = (item: unknown): boolean => isName(item) || rules.isClass(item);
  const isVersion = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;

  const kinds = new Map(parent.kinds);
  const spec: FullSpec = {
    props: { ...parent.props, ...read('props', 'an object', isObject, {}) },
    state: { ...parent.state, ...read('state', 'an object', isObject, {}) },
    kinds,
    depends: merge('depends', parent.depends, list('depends'), 'component classes or names', isRef),
    exports: merge('exports', parent.exports, list('exports'), 'method names', isName),
    on: merge('on', parent.on, [given.on ?? []].flat() as Requirement[], 'classes or traits', isRequirement),
    order: read('order', 'a number', (value) => typeof value === 'number' && !Number.isNaN(value), parent.order),
    version: read('version', 'a whole number from 0 up', isVersion, parent.version),
    migrate: read('migrate', 'a function', (value) => typeof value === 'function', parent.migrate),
  };

  const taken: Fields = {};
  for (const key of [...Object.keys(spec.props), ...Object.keys(spec.state), ...spec.exports]) {
    if (rules.isMember(key)) refuse(`uses the name "${key}", which is a member of Component. Choose another.`);
    if (hasOwn(taken, key)) refuse(`uses "${key}" for more than one of a prop, a state and an export. Rename one.`);
    taken[key] = true;
  }
  for (const part of ['props', 'state'] as const) {
    for (const [key, value] of Object.entries(spec[part])) {
      if (value instanceof FieldDeclaration) {
        kinds.set(key, value.kind);
        spec[part][key] = value.value;
        continue;
      }
      // A subclass that gives only another default keeps the kind.
      const kind = kinds.get(key);
      if (kind?.fits(value) === false)
        refuse(`needs ${kind.wanted} for "${key}", as its base class declares, but has ${show(value)}.`);
      for (const [inner, path] of contentsOf(value, `${part}.${key}`)) {
        if (inner instanceof FieldDeclaration)
          refuse(`has field.${inner.kind.name} at ${path}. Put it directly in props or state.`);
        if (inner instanceof TimerField && (inner !== value || part === 'props'))
          refuse(`has a timer in "${key}". Put it directly in state, as in state: { life: timer(1000) }.`);
      }
    }
  }
  return spec;
}

/** A default and all that it holds at any depth, each with its path. */
function contentsOf(root: unknown, rootPath: string): Map<unknown, string> {
  const paths = new Map([[root, rootPath]]);
  for (const [value, path] of paths) {
    const add = (item: unknown, key: unknown): void => {
      if (typeof item === 'object' && !paths.has(item))
        paths.set(item, typeof key === 'string' ? `${path}.${key}` : `${path}[${show(key)}]`);
    };
    if (Array.isArray(value) || value instanceof Map) value.forEach(add);
    if (value instanceof Set) [...value].forEach(add);
    // A getter must not run before the first instance is made.
    if (isPlain(value))
      for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(value))) add(field.value, key);
  }
  return paths;
}
