// How the library's members get onto a target without slowing the engine down.
//
// Phaser's render loop is fast only while all sprites have the same shape. Assignment by computed key, a
// private field and `delete` each turn a sprite into a hash table, and giving each sprite only its own
// exports makes one shape per set of components. So members are defined, never assigned, and every target
// gets the same accessors in the same order: one per exported name known so far, backed by its record.
import { warn } from '../support/errors.js';
import { isWrapped, readUnwrapped, sharesField } from '../support/proxies.js';
import { type Fields, hasOwn, isObjectLike, setField } from '../support/values.js';
import type { EntityRecord } from './record.js';

const RECORD = Symbol('entity');

/** Each shared name makes `extend` slower. Names past this many are defined only on the targets that export them. */
const MAX_SHARED_NAMES = 32;
const sharedNames: string[] = [];
/** Exported by some class, and not shared yet. */
const announcedNames = new Set<string>();
const accessors = new Map<string, PropertyDescriptor>();

/**
 * Object literals have no renderer to please and are made in bulk, so they inherit the members from here:
 * one change of prototype costs a sixth of defining them.
 */
const literalPrototype: object = {};

class Returns {
  constructor(object: object) {
    return object;
  }
}

/** Since the base constructor returns its argument, `new` puts the private field on that. */
class LiteralRecord extends Returns {
  readonly #record: EntityRecord;

  constructor(record: EntityRecord) {
    super(record.target);
    this.#record = record;
  }

  static of(target: object): EntityRecord | undefined {
    return #record in target ? target.#record : undefined;
  }
}

/** The record of an extended object. A Proxy of one has it too, except that none can pass on a literal's private field. */
export function recordOf(value: unknown): EntityRecord | undefined {
  if (!isObjectLike(value)) return undefined;
  // This comes first, since an engine is slow to find that a sprite lacks a private field.
  const record = (value as { [RECORD]?: EntityRecord })[RECORD];
  if (record !== undefined && record.target === value && !isWrapped(record)) return record;
  return LiteralRecord.of(value) ?? (record && recordBehind(value));
}

function recordBehind(proxy: object): EntityRecord | undefined {
  const record = readUnwrapped<EntityRecord>(proxy, RECORD);
  return record && (record.target === proxy || sharesField(proxy, record.target, RECORD)) ? record : undefined;
}

type Methods = readonly (readonly [name: string, descriptor: PropertyDescriptor])[];
let methods: Methods = [];

/** Sets the methods that every extended object has. */
export function setMethods(byName: Fields): void {
  methods = Object.entries(byName).map(([name, value]) => [name, { value, writable: true, configurable: true }]);
  for (const [name, descriptor] of methods) Object.defineProperty(literalPrototype, name, descriptor);
}

/** Returns `false` for a target that cannot take new members. */
export function installMembers(record: EntityRecord): boolean {
  const { target } = record;
  if (announcedNames.size > 0 && sharedNames.length + announcedNames.size <= MAX_SHARED_NAMES) {
    announcedNames.forEach(share);
  }
  if (Object.getPrototypeOf(target) === Object.prototype) {
    // The prototype first: an engine changes it fastest on an object that has gained no field.
    if (!Reflect.setPrototypeOf(target, literalPrototype)) return false;
    new LiteralRecord(record);
    record.sharedNames = MAX_SHARED_NAMES;
    return true;
  }
  // A Proxy throws if it wraps the value of a field that cannot be written.
  if (!Reflect.defineProperty(target, RECORD, { value: record, writable: true })) return false;
  for (const [name, descriptor] of methods) {
    if (name in target) warn(`${record.label} has a member "${name}" of its own, which stays.`);
    else Object.defineProperty(target, name, descriptor);
  }
  defineSharedNames(record);
  return true;
}

/** Replaces a method of the target, without changing what `Object.keys` shows. */
export function overrideMethod(target: object, name: string, value: unknown): void {
  Reflect.defineProperty(
    target,
    name,
    hasOwn(target, name) ? { value } : { value, writable: true, configurable: true },
  );
}

/** Notes names that will probably be exported, so that the very first target has their accessors. */
export function announceExports(names: readonly string[]): void {
  for (const name of names) if (!sharedNames.includes(name)) announcedNames.add(name);
}

/** Makes the target read `name` from its record. Returns `false` if it has a member of that name itself. */
export function claimName(record: EntityRecord, name: string): boolean {
  const { target } = record;
  if (sharedNames.length < MAX_SHARED_NAMES && !sharedNames.includes(name)) share(name);
  if (record.sharedNames < sharedNames.length) {
    defineSharedNames(record);
    for (const other of record.world?.liveRecords() ?? []) defineSharedNames(other);
  }
  const accessor = accessorFor(name);
  if (!(name in target)) return Reflect.defineProperty(target, name, accessor);
  const holder =
    !hasOwn(target, name) && Object.getPrototypeOf(target) === literalPrototype ? literalPrototype : target;
  return Object.getOwnPropertyDescriptor(holder, name)?.get === accessor.get;
}

function share(name: string): void {
  announcedNames.delete(name);
  sharedNames.push(name);
  if (!(name in literalPrototype)) Object.defineProperty(literalPrototype, name, accessorFor(name));
}

function defineSharedNames(record: EntityRecord): void {
  for (; record.sharedNames < sharedNames.length; record.sharedNames++) {
    const name = sharedNames[record.sharedNames];
    if (!(name in record.target)) Reflect.defineProperty(record.target, name, accessorFor(name));
  }
}

function accessorFor(name: string): PropertyDescriptor {
  if (!accessors.has(name)) accessors.set(name, makeAccessor(name));
  return accessors.get(name) as PropertyDescriptor;
}

function makeAccessor(name: string): PropertyDescriptor {
  return {
    configurable: true,
    get(this: object): unknown {
      const exports = recordOf(this)?.exports;
      if (exports) for (let i = 0; i < exports.length; i++) if (exports[i].name === name) return exports[i].method;
      return undefined;
    },
    // The game may use the name for a field of its own.
    set(this: object, value: unknown): void {
      setField(this, name, value);
    },
  };
}
