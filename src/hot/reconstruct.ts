// How a live component becomes a new instance of its class, while it stays the same object.
import { BINDING, type Binding, checkInstance, constructionFailure, instantiate, setFields } from '../core/internal.js';
import { TimerField } from '../core/internal.js';
import { type Fields, hasOwn, isObjectLike, setField } from '../core/support/values.js';
import type { ComponentClass } from '../core/types.js';

/** The classes whose constructors have run on each component. */
const constructors = new WeakMap<object, WeakSet<ComponentClass>>();

/** Call while the component's type still has the classes that made it. */
export function noteConstructors({ component, type }: Binding): void {
  if (!constructors.has(component)) constructors.set(component, new WeakSet(type.lineage.map(({ cls }) => cls)));
}

/** Runs one class's own constructor and field initialisers on an object, by having its `super()` return that. */
function runConstructor(cls: ComponentClass, component: object, newTarget: ComponentClass): void {
  const base = Object.getPrototypeOf(cls) as object;
  const returner = function (): object {
    Object.setPrototypeOf(cls, base);
    return component;
  };
  Object.setPrototypeOf(cls, Object.setPrototypeOf(returner, base) as object);
  try {
    Reflect.construct(cls, [], newTarget);
  } finally {
    Object.setPrototypeOf(cls, base);
  }
}

/** Returns whether all ran to their end. No object takes the same `#private` member twice, so one may stop at that. */
function runConstructors({ component, type }: Binding): boolean {
  const known = constructors.get(component) as WeakSet<ComponentClass>;
  let isWhole = true;
  for (const { cls } of type.lineage.slice(0, -1).reverse()) {
    try {
      runConstructor(cls, component, type.cls);
    } catch (error) {
      if (!known.has(cls)) throw constructionFailure(type, error);
      isWhole = false;
    } finally {
      known.add(cls);
    }
  }
  return isWhole;
}

/** Sets the fields that a constructor did not come to. An object of a new instance may point at that, so the old one stays. */
function completeFields({ component, type }: Binding, former: Fields, props: Fields): void {
  const sample = instantiate(type, props).component;
  for (const [key, value] of Object.entries(sample)) {
    if (type.fieldNames.includes(key) || key === 'entity') continue;
    if (!isObjectLike(value)) setField(component, key, value);
    else if (!hasOwn(component, key)) setField(component, key, hasOwn(former, key) ? former[key] : value);
  }
}

/**
 * Gives a component the prototype and the fields of a new instance with these props. `former` holds the fields that it
 * had before the swap. Its timers stay the same objects, since other components may listen to them.
 */
export function reconstruct(binding: Binding, props: Fields, former: Fields): void {
  const { type, record } = binding;
  const fields = binding.component as unknown as Fields;
  for (const key of Reflect.ownKeys(fields))
    if (key !== BINDING && key !== 'entity') Reflect.deleteProperty(fields, key);
  Object.setPrototypeOf(fields, type.cls.prototype);
  setFields(fields, binding, props);
  for (const [key, usual] of Object.entries(type.spec.state)) {
    const timer = former[key];
    if (!(usual instanceof TimerField && timer instanceof TimerField && timer.owner === binding)) continue;
    timer.resetTo(usual);
    fields[key] = timer;
  }
  try {
    if (!runConstructors(binding)) completeFields(binding, former, props);
  } finally {
    fields.entity = record?.target;
  }
  Object.assign(fields, props);
  checkInstance(binding);
}
