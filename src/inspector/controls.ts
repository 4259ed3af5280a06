// Which of Tweakpane's controls edits each kind of field.
import type { BindingParams } from 'tweakpane';
import type { FieldKind } from '../core/internal.js';
import { formatNumber as format } from './formats.js';

export interface Control {
  readonly params: BindingParams;
  /** Changes what was entered into what is stored. */
  readonly round?: (value: number) => number;
}

export function listOf(values: readonly string[]): Control {
  return { params: { view: 'list', options: values.map((value) => ({ text: value, value })) } };
}

/** Drops the noise of binary fractions, so that three steps of 0.1 make 0.3. */
const tidy = (value: number): number => Number(value.toPrecision(15));

/**
 * Tweakpane makes a slider of a number that has both ends. Its own `step` is not used, as that counts from the value
 * that the control was built with, and rounds what the game has set too.
 */
function numberControl(min: number | undefined, max: number | undefined, step: number | undefined): Control {
  if (step === undefined) return { params: { min, max, format } };
  const origin = min ?? 0;
  const round = (value: number): number =>
    Math.min(tidy(origin + Math.round((value - origin) / step) * step), max ?? Infinity);
  return { params: { min, max, keyScale: step, pointerScale: step / 10, format }, round };
}

export function controlFor(kind: FieldKind): Control | undefined {
  if (kind.name === 'number') return numberControl(kind.min, kind.max, kind.step);
  if (kind.name === 'oneOf') return listOf(kind.values);
  // The picker opens in place, since the panel's scrolling would cut off a pop-up.
  return kind.name === 'color' ? { params: { view: 'color', picker: 'inline' } } : undefined;
}

/** The control of a value that has no kind. */
export function plainControlFor(value: unknown): Control {
  // Else Tweakpane takes a string such as "#fff" for a colour, and spells it its own way.
  if (typeof value === 'string') return { params: { view: 'text' } };
  return { params: typeof value === 'number' ? { format } : {} };
}
