// The rows that a component gets in the editor.
import { type FieldKind, type Timer, TimerField } from '../core/internal.js';
import { type Fields, isPlain } from '../core/support/values.js';
import { type Control, controlFor, listOf, plainControlFor } from './controls.js';
import { addressOf, type ComponentView } from './entity-view.js';
import { formatPoints, formatTime, formatTimer, formatValue } from './formats.js';

/** A field that is written to. `type` is the `typeof` of its value. */
export interface Input {
  readonly role: 'input';
  readonly label: string;
  readonly type: string;
  readonly control: Control;
  get(): unknown;
  set(value: unknown): void;
}

/** A field that is only read. */
export interface Readout {
  readonly role: 'readout';
  readonly label: string;
  readonly lines: number;
  get(): string;
}

/** A field that holds an entity or a component, or is declared to. */
export interface Reference {
  readonly role: 'reference';
  readonly label: string;
  get(): unknown;
}

export type Field = Input | Readout | Reference;

const MAX_PARTS = 8;
const MAX_LINES = 5;

const isEditable = (value: unknown): boolean =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

const readout = (label: string, get: () => string, lines: number = 1): Readout => ({
  role: 'readout',
  label,
  lines,
  get,
});

/**
 * `holder` is asked each time, since the game may replace a list by another. A value that code has set outside its kind
 * gets a plain control, since the kind's own would show another value.
 */
function fieldOf(label: string, holder: () => Fields | undefined, key: string, kind?: FieldKind): Field {
  const get = (): unknown => holder()?.[key];
  const value = get();
  if (kind?.name === 'entity' || addressOf(value)) return { role: 'reference', label, get };
  if (kind?.name === 'points' && kind.fits(value)) {
    const text = (): string => (kind.fits(get()) ? formatPoints(get() as never) : formatValue(get()));
    return readout(label, text, Math.min((value as unknown[]).length + 1, MAX_LINES));
  }
  if (value instanceof TimerField) return readout(label, () => formatTimer(get() as Timer));
  if (!isEditable(value)) return readout(label, () => formatValue(get()));
  const type = typeof value;
  const control = (kind?.fits(value) && controlFor(kind)) || plainControlFor(value);
  // What the game has since dropped, or made into another thing, is no longer the value that was being edited.
  const set = (next: unknown): void => void (typeof get() === type && ((holder() as Fields)[key] = next));
  return { role: 'input', label, type, control, get, set };
}

/** A small list, plain object or vector is shown member by member. */
function fieldsAt({ component, kinds }: ComponentView, key: string): Field[] {
  const whole = fieldOf(key, () => component, key, kinds.get(key));
  const value = component[key] as Fields | undefined;
  const hasParts = Array.isArray(value) || isPlain(value) || (value as Fields | undefined)?.lengthSq;
  const parts = hasParts && whole.role === 'readout' && !kinds.has(key) ? Object.keys(value as Fields) : [];
  if (parts.length === 0 || parts.length > MAX_PARTS) return [whole];
  return parts.map((part) => fieldOf(`${key}.${part}`, () => component[key] as Fields | undefined, part));
}

/** Picking a state calls `go`, so the machine's guard has its say. */
function machineFields({ component, states }: ComponentView): Field[] {
  if (!states) return [];
  const machine = component as { current: string; previous?: string; timeInState: number; go(to: unknown): boolean };
  const [get, set] = [(): string => machine.current, (state: unknown): void => void machine.go(state)];
  return [
    { role: 'input', label: 'state', type: 'string', control: listOf(states), get, set },
    readout('time in state', () => formatTime(machine.timeInState)),
    readout('previous', () => machine.previous ?? 'none'),
  ];
}

export function fieldsOf(view: ComponentView): Field[] {
  return [...machineFields(view), ...['enabled', ...view.keys].flatMap((key) => fieldsAt(view, key))];
}
