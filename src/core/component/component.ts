import type { EntityManager } from '../entity-manager.js';
import { bindingOf, Stage } from '../entity/binding.js';
import { setEnabled } from '../entity/enable.js';
import { exportMethod } from '../entity/exports.js';
import { announceExports } from '../entity/members.js';
import type { EntityRecord } from '../entity/record.js';
import { expectArgument, fail } from '../support/errors.js';
import { LiveScope } from '../time/scope.js';
import type { Scope } from '../time/scope-api.js';
import { ComponentType, findType, labelOf, typeOf } from './component-type.js';
import { ConfiguredEntry } from './entry.js';
import { checkExport, initialise } from './instances.js';
import { extendSpec, type FullSpec } from './spec.js';
import type * as T from '../types.js';

const HOOKS = ['onBind', 'onUnbind', 'onEnable', 'onDisable', 'start', 'fixedUpdate', 'update', 'postUpdate'];

export function isMember(name: string): boolean {
  return name === 'entity' || name in Component.prototype || HOOKS.includes(name);
}

/** Checks what was given to `define`, and adds it to the spec of the base class. */
export function specOf(parent: ComponentType, name: string, given: unknown): FullSpec {
  return extendSpec(parent.spec, name, given, { isClass: (value) => !!findType(value), isMember });
}

/**
 * A piece of behaviour or data that can be added to any object.
 *
 * @example
 * class Health extends Component.define('Health', { props: { max: 100 }, state: { hp: 0 }, exports: ['damage'] }) {
 *   onBind() { this.hp = this.max; }
 *   damage(amount: number) { this.hp -= amount; return this; }
 * }
 */
export class Component {
  /** Returns a base class with this name and spec. Called on a component class, it adds to that class's spec. */
  static define<
    Base,
    Name extends string,
    Props = T.Empty,
    State = T.Empty,
    Deps extends T.Ref = never,
    Exports extends string = never,
    On extends T.Requirement = never,
  >(
    this: { prototype: Base },
    name: Name,
    spec?: T.Spec<Props, State, Deps, Exports, On>,
  ): T.Defined<Base, Name, Props, State, Deps, Exports, On>;
  static define(name: string, spec: unknown = {}): unknown {
    expectArgument(typeof name === 'string' && name !== '', 'define needs a name first', name);
    const parent = typeOf(this);
    const full = specOf(parent, name, spec);
    const defined = Object.defineProperty(class extends this {}, 'name', { value: name });
    for (const [key, { accessor }] of full.kinds) {
      if (accessor) Object.defineProperty(defined.prototype, key, accessor(key));
    }
    new ComponentType(defined, parent, full, name, true).given = spec;
    announceExports(full.exports);
    return defined;
  }

  /** This class with props, for any list of components: `[Health.with({ max: 5 })]`. */
  static with<C>(this: { prototype: C }, props: NoInfer<T.PropsOf<C>>): T.Configured<C>;
  static with(props: unknown): unknown {
    const type = typeOf(this);
    return new ConfiguredEntry(type, type.checkProps(props));
  }

  /** The object that this component is on. Set from `onBind` on, and still readable after `onUnbind`. */
  declare readonly entity: T.Entity;

  constructor() {
    initialise(this, new.target);
  }

  /** The scene's plugin, or the bare manager, that the entity belongs to. */
  get entities(): T.FromEnvironment<'entities', EntityManager> {
    return bindingOf(this).slot?.world.host.entities as this['entities'];
  }

  /** The entity's scene. */
  get scene(): T.FromEnvironment<'scene', undefined> {
    return bindingOf(this).slot?.world.host.scene as this['scene'];
  }

  /** While `false`, the component does not tick, its listeners are silent, and its timers and tweens wait. */
  get enabled(): boolean {
    return bindingOf(this).enabled;
  }

  set enabled(value: boolean) {
    setEnabled(bindingOf(this), Boolean(value));
  }

  /** Whether the component is on an entity: from `onBind` to the end of `onUnbind`. */
  get isBound(): boolean {
    return bindingOf(this).stage !== Stage.Unbound;
  }

  /** Whether `restore` made this component, or a hot swap bound it again. If so, its saved state is applied after `onBind`. */
  get restored(): boolean {
    return bindingOf(this).restored;
  }

  /** Listeners, timers, routines, tweens and clean-ups that end when the component does. */
  get scope(): Scope {
    const binding = bindingOf(this);
    if (this.entity === undefined) boundRecord(this, 'scope');
    return (binding.scope ??= new LiveScope(binding, binding.stage === Stage.Unbound));
  }

  /** The name given to `define` or to a registry. It is never the class's own, which minifiers change. */
  getName(): string | undefined {
    return bindingOf(this).type.name;
  }

  /** The names of the components that this one depends on. */
  getDepends(): string[] {
    return bindingOf(this).type.depends.map(labelOf);
  }

  /** The same as `entity`. */
  getTarget(): this['entity'] {
    return this.entity;
  }

  /** Puts more of this component's methods on the target, and returns the target. */
  exportMethods<C extends Component, K extends keyof C>(this: C, names: readonly K[]): C['entity'] & T.Exported<C, K>;
  exportMethods(names: readonly string[]): unknown {
    const binding = bindingOf(this);
    const record = boundRecord(this, 'exportMethods');
    expectArgument(Array.isArray(names), 'exportMethods needs a list of names', names);
    for (const name of names) {
      expectArgument(typeof name === 'string', 'exportMethods needs names', name);
      if (isMember(name)) fail('invalid-export', `"${name}" is a member of Component, and cannot be exported.`);
      checkExport(binding, name);
    }
    for (const name of names) exportMethod(record, binding, name);
    return record.target;
  }

  /** Runs on being added. The dependencies are bound already. */
  onBind?(target: this['entity']): void;
  /** Runs after `onBind` if the component is enabled, and whenever `enabled` becomes `true`. */
  onEnable?(): void;
  /** Runs once, before the first tick. All that was added in the same call is bound by then. */
  start?(): void;
  /** Runs every `entities.fixedStep` ms of scaled time, at most 5 times a frame. */
  fixedUpdate?(step: number): void;
  /** Runs on the scene's `update` event. `delta` is in ms, times `entities.timeScale`. */
  update?(time: number, delta: number): void;
  /** Runs on the scene's `postupdate` event, once physics has moved the sprites. */
  postUpdate?(time: number, delta: number): void;
  /** Runs before `onUnbind` if the component is enabled, and whenever `enabled` becomes `false`. */
  onDisable?(): void;
  /** Runs once, however the component ends. The game object is still whole. */
  onUnbind?(): void;
}

// Every class finds its type through its ancestors, and this is the first of them.
new ComponentType(Component, undefined);

function boundRecord(component: Component, member: string): EntityRecord {
  const { record, type } = bindingOf(component);
  return record ?? fail('component-unbound', `${type.label} is on no entity. Use ${member} from onBind on.`);
}
