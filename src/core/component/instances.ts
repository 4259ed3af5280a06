import { BINDING, Binding, bindingOf, GIVEN_BITS, type WithBinding } from '../entity/binding.js';
import { EntitiesError, fail, failure } from '../support/errors.js';
import { deepCopy, type Fields, hasOwn, MAX_ASSIGNED_FIELDS, setField } from '../support/values.js';
import { TimerField } from '../time/progress.js';
import type { Component } from './component.js';
import { type ComponentType, typeOf } from './component-type.js';
import { FieldDeclaration } from './field-kind.js';

// Constructors take no arguments, yet props must be set before a subclass's field initialisers run.
// So `instantiate` leaves them here for the base constructor to take.
let pendingType: ComponentType | undefined;
let pendingProps: Fields | undefined;

/** The work of `Component`'s constructor. */
export function initialise(component: Component, cls: unknown): void {
  const isPending = pendingType?.cls === cls;
  const type = isPending ? (pendingType as ComponentType) : typeOf(cls);
  const props = isPending ? pendingProps : undefined;
  if (isPending) pendingType = pendingProps = undefined;

  const fields = component as unknown as Fields & WithBinding;
  const binding = (fields[BINDING] = new Binding(component, type));
  fields.entity = undefined;
  setFields(fields, binding, props);
}

/** Gives a component these props, and the defaults of its other props and of its state. */
export function setFields(fields: Fields, binding: Binding, props: Fields | undefined): void {
  const { fieldNames } = binding.type;
  for (let i = 0; i < fieldNames.length; i++) {
    const name = fieldNames[i];
    const given = props?.[name];
    const value = given === undefined ? copyDefault(binding, i) : given;
    if (given !== undefined && i < GIVEN_BITS) binding.givenProps |= 1 << i;
    if (i < MAX_ASSIGNED_FIELDS || name in fields) fields[name] = value;
    else setField(fields, name, value);
  }
}

function copyDefault(binding: Binding, index: number): unknown {
  const { type } = binding;
  const value = type.fieldDefaults[index] as { clone?: () => unknown } | null;
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof TimerField) return value.copyFor(binding);
  // State is never meant to be shared, so a Vector2 there is cloned.
  return typeof value.clone === 'function' && hasOwn(type.spec.state, type.fieldNames[index])
    ? value.clone()
    : deepCopy(value);
}

/** Makes a component from checked props. */
export function instantiate(type: ComponentType, props: Fields | undefined): Binding {
  let component: Component;
  pendingType = type;
  pendingProps = props;
  try {
    component = new type.cls();
  } catch (error) {
    pendingType = pendingProps = undefined;
    throw error instanceof EntitiesError ? error : constructionFailure(type, error);
  }
  // Again, since a class field of the same name has overwritten the prop.
  if (props) assignProps(component, props);
  return checkInstance(bindingOf(component));
}

/** Engines word the error differently, but each says `undefined` when a member of `this.scene` is read too early. */
export function constructionFailure(type: ComponentType, cause: unknown): EntitiesError {
  const error = failure('hook-failed', `Making a ${type.label} failed`, cause);
  if ((cause as Error | null)?.name === 'TypeError' && (cause as Error).message.includes('undefined')) {
    error.message += '. If a field initialiser or the constructor uses entity, entities or scene, move it to onBind.';
  }
  return error;
}

/** A prop given as `undefined` counts as not given, as its optional type says. */
export function assignProps(component: object, props: Fields): void {
  for (const key in props) if (props[key] !== undefined) (component as Fields)[key] = props[key];
}

export function checkExport(binding: Binding, name: string): void {
  if (typeof (binding.component as unknown as Fields)[name] === 'function') return;
  fail('invalid-export', `${binding.type.label} exports "${name}" but has no such method. Add it, or mend the name.`);
}

const ACCESSORS = ['enabled', 'entities', 'scene', 'scope', 'isBound', 'restored'];

/** The checks that need the finished instance, with its class fields. */
export function checkInstance(binding: Binding): Binding {
  const { type } = binding;
  const fields = binding.component as unknown as Fields;
  const { exports } = type.spec;
  for (let i = 0; i < exports.length; i++) checkExport(binding, exports[i]);
  type.hiddenMembers ??= checkClassFields(type, fields);
  if (type.hiddenMembers.length > 0) revealMembers(binding, type.hiddenMembers);
  binding.machine?.check();
  return binding;
}

/** Looks at a class's first instance, and returns the names of the accessors that its fields hide. */
function checkClassFields({ label, spec }: ComponentType, fields: Fields): string[] {
  return Object.keys(fields).filter((key) => {
    if (Object.getOwnPropertyDescriptor(fields, key)?.value instanceof FieldDeclaration)
      fail('invalid-spec', `${label} declares "${key}" outside its spec. Put it directly in props or state.`);
    return ACCESSORS.includes(key) || spec.kinds.get(key)?.accessor;
  });
}

/** The class fields `enabled = false`, `scene!: Level` and `prey = null` mean well, but they hide the base class's accessors. */
function revealMembers(binding: Binding, hidden: readonly string[]): void {
  const fields = binding.component as unknown as Fields;
  for (const key of hidden) {
    if (!hasOwn(fields, key)) continue;
    const value = fields[key];
    if (value !== undefined && key !== 'enabled' && ACCESSORS.includes(key)) {
      fail('invalid-spec', `${binding.type.label} has a field "${key}", which is a member of Component. Rename it.`);
    }
    Reflect.deleteProperty(fields, key);
    if (!ACCESSORS.includes(key)) fields[key] = value;
    else if (value !== undefined) binding.enabled = Boolean(value);
  }
}
