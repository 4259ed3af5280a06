import { expectArgument, fail, show } from '../support/errors.js';
import { suggest } from '../support/spelling.js';
import { type Fields, hasOwn, isObject } from '../support/values.js';
import { WeakList } from '../support/weak-list.js';
import type { TickLoop } from '../time/loops.js';
import type { ComponentClass } from '../types.js';
import { EMPTY_SPEC, type FullSpec } from './spec.js';

/** How the inside of the library refers to a component: by its type, or by a name. */
export type Key = ComponentType | string;

const types = new WeakMap<object, ComponentType>();
/** A hot swap finds subclasses and dependents here. */
export const allTypes = new WeakList<ComponentType>();
/** Loops ask for one class many times over, and a comparison is cheaper than the map. */
let lastFound: ComponentType | undefined;

/** Rises whenever an existing class gains or loses a name, which queries by name must notice. */
export const naming = { version: 0 };

/** What the library knows about one component class. */
export class ComponentType {
  /** This type, unless its class is another version of one that the game has. All versions share the first one's type. */
  readonly current: ComponentType = this;
  /** The spec as `define` got it. */
  given: unknown = undefined;
  /** This type, then its base classes. */
  readonly lineage: readonly ComponentType[];
  /** The declared name, if any, and one more for each time that a registry holds it. */
  readonly names: string[];
  /** Whether a subclass is known. Most classes have none, and for those a look-up compares types and no more. */
  isExtended: boolean = false;
  readonly depends: readonly Key[];
  readonly fieldNames: readonly string[];
  readonly fieldDefaults: readonly unknown[];
  /** The states of a `StateMachine`. Its `define` sets them. */
  states: readonly string[] | undefined;
  /** By hook. Kept here, so that a class has the same loop after a restart and in every scene. */
  readonly loops: (TickLoop | undefined)[] = [];
  /** The accessors, of `Component` and of field kinds, that the class's own fields hide. Known once there is an instance. */
  hiddenMembers: readonly string[] | undefined = undefined;

  constructor(
    readonly cls: ComponentClass,
    parent: ComponentType | undefined,
    readonly spec: FullSpec = EMPTY_SPEC,
    readonly declaredName?: string,
    /** Whether `define` made the class, so that one that extends it directly shares its name. */
    readonly isDefined: boolean = false,
  ) {
    this.lineage = [this, ...(parent?.lineage ?? [])];
    this.states = parent?.states;
    if (parent) parent.isExtended = true;
    this.names = declaredName === undefined ? [] : [declaredName];
    this.depends = spec.depends.map(toKey);
    const fields = { ...spec.props, ...spec.state };
    this.fieldNames = Object.keys(fields);
    this.fieldDefaults = Object.values(fields);
    types.set(cls, this);
    allTypes.add(this);
  }

  get name(): string | undefined {
    return this.declaredName ?? this.names.at(-1);
  }

  /** For messages only: a minifier changes the class's own name. */
  get label(): string {
    return this.name ?? (this.cls.name || 'an unnamed component');
  }

  addName(name: string): void {
    if (!this.names.includes(name)) naming.version++;
    this.names.push(name);
  }

  dropName(name: string): void {
    this.names.splice(this.names.lastIndexOf(name), 1);
    if (!this.names.includes(name)) naming.version++;
  }

  /** The most general class in the lineage that has this name. */
  named(name: string): ComponentType | undefined {
    for (let i = this.lineage.length - 1; i >= 0; i--) if (this.lineage[i].names.includes(name)) return this.lineage[i];
    return undefined;
  }

  /** Whether a component of this type is what `key` asks for. A subclass answers for its base classes. */
  answers(key: Key): boolean {
    if (key === this) return true;
    if (typeof key === 'string') return this.named(key) !== undefined;
    if (!key.isExtended) return false;
    const generations = this.lineage.length - key.lineage.length;
    return generations > 0 && this.lineage[generations] === key;
  }

  refuseProp(key: string): never {
    const mend = hasOwn(this.spec.state, key)
      ? 'That is state; move it to "props" to set it from outside.'
      : suggest(key, Object.keys(this.spec.props));
    return fail('unknown-prop', `${this.label} has no prop ${show(key)}. ${mend}`);
  }

  checkProps(props: unknown): Fields | undefined {
    if (props === undefined) return undefined;
    if (!isObject(props)) expectArgument(false, `The props of ${this.label} must be an object`, props);
    for (const key in props) if (!hasOwn(this.spec.props, key)) this.refuseProp(key);
    return props;
  }
}

/** The type of a component class, or `undefined` for any other value. */
export function findType(value: unknown): ComponentType | undefined {
  if (typeof value !== 'function') return undefined;
  if (lastFound?.cls === value) return lastFound.current;
  const known = types.get(value);
  if (known) return (lastFound = known.current);
  const parent = findType(Object.getPrototypeOf(value));
  if (!parent) return undefined;
  return new ComponentType(value as ComponentClass, parent, parent.spec, parent.isDefined ? parent.name : undefined);
}

export function typeOf(value: unknown): ComponentType {
  return (
    findType(value) ??
    fail('invalid-component', `Expected a component class, but got ${show(value)}. Extend Component.define('Name').`)
  );
}

export function toKey(ref: unknown): Key {
  return typeof ref === 'string' ? ref : typeOf(ref);
}

export function labelOf(key: Key): string {
  return typeof key === 'string' ? key : key.label;
}

/** The types among `keys`, and all that they depend on by class. */
export function withDependencies(keys: readonly Key[]): ComponentType[] {
  const all = new Set(keys);
  for (const key of all) if (typeof key !== 'string') for (const need of key.depends) all.add(need);
  return [...all].filter((key) => typeof key !== 'string');
}
