import { FieldDeclaration, type FieldKind, findType } from '../core/internal.js';
import { expectArgument, fail, show } from '../core/support/errors.js';
import { checkOptions } from '../core/support/spelling.js';
import type { ComponentClass, EntityField } from '../core/types.js';
import { COLOR_KIND, entityKind, numberKind, oneOfKind, POINTS_KIND } from './kinds.js';

/** To the compiler a declaration is its value, which is what `define` makes of it. */
function declaration(value: unknown, kind: FieldKind): never {
  expectArgument(kind.fits(value), `The default of field.${kind.name} must be ${kind.wanted}`, value);
  return new FieldDeclaration(value, kind) as never;
}

/**
 * Gives a kind to a default directly in `props` or `state`. Files are checked against it, and the inspector picks its
 * control by it.
 *
 * @example
 * class Lever extends Component.define('Lever', {
 *   props: { delay: field.number(0, { min: 0, max: 5000 }), door: field.entity(Door) },
 *   state: { side: field.oneOf('left', 'right') },
 * }) {}
 */
export const field = {
  /** A number. A file that gives one below `min` or above `max` is refused. `step` is for the inspector. */
  number(value: number, options: { min?: number; max?: number; step?: number } = {}): number {
    checkOptions('field.number', options, ['min', 'max', 'step']);
    const { min, max, step } = options;
    for (const [key, given] of Object.entries({ min, max, step }))
      expectArgument(given === undefined || Number.isFinite(given), `field.number needs a finite "${key}"`, given);
    expectArgument(step === undefined || step > 0, 'field.number needs a "step" above 0', step);
    if (min !== undefined && max !== undefined && min > max)
      fail('invalid-argument', `field.number has a "min" of ${min}, which is above its "max" of ${max}. Swap them.`);
    return declaration(value, numberKind(min, max, step));
  },

  /** One of these strings. The first is the default. */
  oneOf<const Values extends readonly [string, ...string[]]>(...values: Values): Values[number] {
    if (values.length === 0) fail('invalid-argument', 'field.oneOf needs at least one value.');
    values.forEach((value, i) => {
      expectArgument(typeof value === 'string', 'field.oneOf needs strings, each as an argument of its own', value);
      if (values.indexOf(value) < i) fail('invalid-argument', `field.oneOf has ${show(value)} twice. Remove one.`);
    });
    return declaration(values[0], oneOfKind(values));
  },

  /** A colour as Phaser takes it, such as `0xff8800`. A file may give it as `#RRGGBB` or `#AARRGGBB`. */
  color(value: number): number {
    return declaration(value, COLOR_KIND);
  },

  /** An entity, or `null` at first and once that entity's life is over. With `has`, an entity with that component. */
  entity<C = never>(has?: ComponentClass<C>): EntityField<C> | null {
    const type = findType(has);
    expectArgument(has === undefined || type !== undefined, 'field.entity needs a component class, or nothing', has);
    return declaration(null, entityKind(type));
  },

  /** A list of world points, empty at first. A map fills it from a polyline or a polygon. */
  points(): { x: number; y: number }[] {
    return declaration([], POINTS_KIND);
  },
};
