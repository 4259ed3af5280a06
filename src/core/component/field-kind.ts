import type { ComponentType } from './component-type.js';

/** What files and tools need to know of each kind. */
type FieldDetails =
  | { readonly name: 'number'; readonly min?: number; readonly max?: number; readonly step?: number }
  | { readonly name: 'oneOf'; readonly values: readonly string[] }
  | { readonly name: 'color' }
  | { readonly name: 'entity'; readonly has: ComponentType | undefined }
  | { readonly name: 'points' };

/** The kind of a prop or of a state. `fields/` makes them, so a game that declares none carries none of their code. */
export type FieldKind = FieldDetails & {
  /** How messages name the values of this kind, as in "a number from 1 to 5". */
  readonly wanted: string;
  /** Whether a value may be the default. */
  fits(value: unknown): boolean;
  /** Reads a value that was typed in a file, or refuses it under the name `what`. */
  read(value: unknown, what: string): unknown;
  /** Makes the accessor that stands on the class's prototype, for a kind that is no plain value. */
  readonly accessor?: (key: string) => PropertyDescriptor;
};

/** What the functions of `field` return. `define` takes it apart, into a plain default and a kind. */
export class FieldDeclaration {
  constructor(
    readonly value: unknown,
    readonly kind: FieldKind,
  ) {}
}
