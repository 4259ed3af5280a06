// The type-level half of the library. Nothing here exists at run time, and neither do the `__` members.
import type { Component } from './component/component.js';
import type { Trait } from './component/trait.js';

/** What surrounds a component. Empty in the core; the main entry merges in Phaser's `scene` and `entities`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Environment {}
export type FromEnvironment<Key extends string, Otherwise> = Environment extends Record<Key, infer T> ? T : Otherwise;

export type Empty = Record<never, never>;
type Intersect<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Flags<Key extends PropertyKey> = { readonly [K in Key]: true };
type AnyClass<T> = abstract new (...args: never[]) => T;

/** A class whose instances are components. */
export interface ComponentClass<C = Component> {
  new (): C;
  readonly prototype: C;
}

/** A component class, or its name. */
export type Ref = ComponentClass | string;

/** A component class with props, from `Health.with({ max: 5 })`. */
export interface Configured<C = Component> {
  readonly __configured: C;
}

/** Anything that says which component to add: a class, a name, `X.with(props)` or an unbound instance. */
export type Entry = Ref | Configured | Component;

/** The component that an entry stands for. A name says nothing about it. */
export type InstanceOf<E> = E extends string
  ? Component
  : E extends Configured<infer C>
    ? C
    : E extends { prototype: infer C }
      ? C
      : E;
export type Instances<Refs extends readonly Ref[]> = { -readonly [K in keyof Refs]: InstanceOf<Refs[K]> };

export type Requirement = AnyClass<object> | Trait<object>;
/** Traits first: they narrow a class's members, such as `body`, and the first of an intersection wins an overload. */
type Meeting<R> = Intersect<R extends AnyClass<unknown> ? never : R extends Trait<infer T> ? T : never> &
  Intersect<R extends AnyClass<infer T> ? T : never>;

/** A component's spec, as a type. Each member adds up under `&`, so a subclass's spec extends its parent's. */
export interface Meta<Name extends string, Props, Exports extends string, On, Deps> {
  readonly __meta: {
    names: Flags<Name>;
    props: Props;
    exports: Flags<Exports>;
    deps: Intersect<Deps extends unknown ? { [N in keyof MetaOf<Deps, 'names'>]: Deps } : never>;
    on: Meeting<On>;
    classes: Meeting<Extract<On, AnyClass<object>>>;
  };
}
type MetaOf<C, Key extends string> = C extends { __meta: Record<Key, infer T> } ? T : Empty;
type NameOf<C> = keyof MetaOf<C, 'names'> & string;

/** Components and all that they depend on. Every `define` has flattened its own level, so this does not recurse. */
type WithDeps<C> = C extends unknown ? C | MetaOf<C, 'deps'>[keyof MetaOf<C, 'deps'>] : never;

/** The props that a component takes, all optional. */
export type PropsOf<C> = keyof MetaOf<C, 'props'> extends never ? Record<string, never> : Partial<MetaOf<C, 'props'>>;

/** Intersecting with this marker rebinds `this`, which tells a method that returns `this` from any other. */
interface Self {
  readonly __self: true;
}
/** The methods `Names` of `C` as the target has them: one that returns the component returns the target. */
export type Exported<C, Names> = {
  [K in Names & keyof C]: (C & Self)[K] extends (...args: infer Args) => infer Result
    ? 0 extends 1 & Result
      ? C[K]
      : [Result] extends [never]
        ? C[K]
        : [Result] extends [Self]
          ? <Target>(this: Target, ...args: Args) => Target
          : C[K]
    : never;
};

/** What the components `C` give to, and promise about, their target. */
export type Has<C> = Intersect<
  C extends unknown
    ? { readonly __has: MetaOf<C, 'names'> } & MetaOf<C, 'on'> & Exported<C, keyof MetaOf<C, 'exports'>>
    : never
>;

/**
 * An object of type `T` that has the components `C`, with their exported methods.
 *
 * @example
 * let hero: Entity<Phaser.GameObjects.Sprite, Health | Mover>;
 */
export type Entity<T extends object = object, C = never> = T & Extended & Has<WithDeps<C>>;

/**
 * Marks the `entity` of the component `Name`. With an empty `Shape` it has no members, so the entities of two components
 * can still be compared and assigned. The compiler relates two of these by their arguments, and not by their members.
 */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- the name counts only when two marks are related
export type EntityOf<out _Name, out Shape> = { readonly [K in keyof Shape & string]: never };
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- no other index signature takes `Empty`
type OpenMarks<Name> = Intersect<Name extends unknown ? EntityOf<Name, { [key: string]: any }> : never>;

/**
 * What `field.entity(C)` holds. The second half takes `door.entity`, whose type lacks the door's own exports. Every
 * member that it lacks is `never`, so reading one gives its type in the first half.
 */
export type EntityField<C> =
  Entity<object, C> | (C extends { readonly entity: infer Own } ? Own & OpenMarks<NameOf<C>> : never);

type MissingExport<C> = C extends unknown
  ? `${NameOf<C>} exports '${Exclude<keyof MetaOf<C, 'exports'>, keyof C> & string}' but has no such method`
  : never;
/** Why `C` cannot be added to a `T`, as a string type, so that the compiler prints it. */
type Problem<T, C> = C extends unknown
  ? (T extends MetaOf<C, 'classes'> ? never : `${NameOf<C>} cannot be added to this class of object`) | MissingExport<C>
  : never;
export type Check<T, C> = [Problem<T, WithDeps<C>>] extends [never] ? unknown : Problem<T, WithDeps<C>>;

/** What a target of `C` must be. The compiler leaves `Check` undecided for `this` and other generic types, but not this. */
export type Fit<C> = [MissingExport<WithDeps<C>>] extends [never] ? ClassesOf<WithDeps<C>> : never;
type ClassesOf<C> = Intersect<C extends unknown ? object & MetaOf<C, 'classes'> : never>;

type Found<C, Names> = [NameOf<C>] extends [never]
  ? C | undefined
  : Names extends MetaOf<C, 'names'>
    ? C
    : C | undefined;

/** The methods that every entity has. */
export interface Extended {
  readonly __has: Empty;
  /** Adds a component, after any dependency that is missing, and returns it. Adding it again only assigns `props`. */
  addComponent<E extends Entry, T>(
    this: T & NoInfer<Check<T, InstanceOf<E>> | Fit<InstanceOf<E>>>,
    entry: E,
    props?: E extends string ? object : PropsOf<InstanceOf<E>>,
  ): InstanceOf<E> & { readonly entity: T & Has<WithDeps<InstanceOf<E>>> };
  /** The component of this class or of a subclass, if the entity has one. */
  getComponent<C extends Component>(ref: ComponentClass<C>): Found<C, this['__has']>;
  /** The component of this name, if the entity has one. */
  getComponent<C extends Component = Component>(ref: string | ComponentClass<C>): C | undefined;
  /** Whether the entity has the component. Where it does, its type gains the exported methods. */
  checkComponent<C extends Component & { __meta: object }>(
    ref: ComponentClass<C>,
    // Without `__checked`, the false branch would be `never` for a type that already claims the component.
  ): this is Has<WithDeps<C>> & { readonly __checked: MetaOf<C, 'names'> };
  /** Whether the entity has the component. */
  checkComponent(ref: Ref): boolean;
  /** Unbinds a component, given by class, name or itself, and leaves its dependencies. Returns whether it was there. */
  removeComponent(ref: Ref | Component): boolean;
}

/** No value is of this type, and the compiler prints its sentence. */
interface Reserved<Why> {
  readonly __reserved: Why;
}
type NoMembers = { [K in keyof Component]?: Reserved<`'${K}' is reserved for a member of Component. Rename it`> };

/** What `Component.define` takes. */
export interface Spec<Props, State, Deps, Exports, On> {
  /** Settings and their defaults. `.with()`, prefabs, Tiled and the inspector set them. */
  props?: Props & NoMembers;
  /** Values that change in play, and their defaults. Snapshots save them. */
  state?: State & NoMembers;
  /** Components, by class or name, that are added first when missing. */
  depends?: readonly Deps[];
  /** Methods to put on the target. */
  exports?: readonly Exports[];
  /** What the target must be: a class, a trait, or a list that must all hold. It types `this.entity`. */
  on?: On | readonly On[];
  /** Tick order, lowest first. The default is 0. */
  order?: number;
  /** The version of the saved fields. The default is 0. */
  version?: number;
  /** Upgrades the props and state, given as one object, that an older `version` saved. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- old data has no type left in the program
  migrate?(saved: any, fromVersion: number): unknown;
}

/** The class that `define` returns. */
export type Defined<Base, Name extends string, Props, State, Deps, Exports extends string, On> = ComponentClass<
  Base &
    Props &
    State &
    Meta<Name, Props, Exports, On, WithDeps<InstanceOf<Deps>>> & {
      readonly entity: Meeting<On> & Has<WithDeps<InstanceOf<Deps>>> & EntityOf<Name, Empty>;
    }
> &
  Pick<typeof Component, 'define' | 'with'>;
