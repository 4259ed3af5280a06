import type { FolderApi } from 'tweakpane';
import { type FieldKind, recordOf, type Timer, TimerField } from '../core/internal.js';
import { show } from '../core/support/errors.js';
import { type Fields, isPlain } from '../core/support/values.js';
import { type Control, controlFor, listOf } from './controls.js';
import type { ComponentView, EntityView } from './scene-view.js';

interface Field {
  readonly label: string;
  readonly holder: Fields;
  readonly key: string;
  /** Stands in for the control that the type of the value would get. */
  readonly control?: Control;
  /** Stands in for `show`, for a value that is only read. */
  readonly format?: (value: never) => string;
}

const MAX_PARTS = 8;
const isEditable = (value: unknown): boolean =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

const isLocked = ({ holder, key, format }: Field): boolean => format !== undefined || !isEditable(holder[key]);
const formatTime = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const formatPoints = ({ length }: unknown[]): string => `${length} ${length === 1 ? 'point' : 'points'}`;

function formatTimer({ isRunning, remaining, progress }: Timer): string {
  return isRunning ? `${formatTime(remaining)} left` : progress === 1 ? 'ran out' : 'stopped';
}

/** Picking a state calls `go`, so the machine's guard has its say. */
function machineFields({ component, states }: ComponentView): Field[] {
  const machine = component as unknown as { current: string; go(state: string): boolean };
  const holder = Object.defineProperty({}, 'state', { get: () => machine.current, set: (state) => machine.go(state) });
  return [
    { label: 'state', holder, key: 'state', control: listOf(states ?? []) },
    { label: 'time in state', holder: machine, key: 'timeInState', format: formatTime },
  ];
}

/**
 * A small list, plain object or vector is shown member by member. A value that code has set outside its kind gets a
 * plain control, since the kind's own would show another value.
 */
function fieldsOf(holder: Fields, key: string, kind: FieldKind | undefined): Field[] {
  const value = holder[key] as Fields | undefined;
  if (kind?.name === 'points' && Array.isArray(value)) return [{ label: key, holder, key, format: formatPoints }];
  if (kind?.fits(value) && isEditable(value)) return [{ label: key, holder, key, control: controlFor(kind) }];
  if (value instanceof TimerField) return [{ label: key, holder, key, format: formatTimer }];
  const parts =
    Array.isArray(value) || isPlain(value) || (value as Partial<Fields> | undefined)?.lengthSq
      ? Object.keys(value as Fields)
      : [];
  if (parts.length === 0 || parts.length > MAX_PARTS) return [{ label: key, holder, key }];
  return parts.map((part) => ({ label: `${key}.${part}`, holder: value as Fields, key: part }));
}

/** Shows and edits the selected entity's props, state and `enabled`, and the states of its machines. */
export class EntityEditor {
  private groups: Field[][] = [];
  /** What the controls were built for. */
  private shape: string = '';
  private isRefreshing: boolean = false;

  constructor(private readonly folder: FolderApi) {}

  show(entity: EntityView | undefined): void {
    const { folder } = this;
    const components = entity?.components ?? [];
    this.groups = components.map((view) => [
      ...(view.states ? machineFields(view) : []),
      ...['enabled', ...view.props, ...view.state].flatMap((key) =>
        fieldsOf(view.component as unknown as Fields, key, view.kinds.get(key)),
      ),
    ]);
    const kinds = this.groups.map((fields) =>
      fields.map((field) => [field.label, field.control, !isLocked(field) && typeof field.holder[field.key]]),
    );
    const shape = JSON.stringify([entity?.id, components.map(({ name }) => name), kinds]);
    folder.title = entity?.label ?? 'Nothing selected';
    if (shape !== this.shape) this.build(components.map(({ name }) => name));
    this.shape = shape;

    // Tweakpane writes back what it reads, and would replace what is being typed.
    this.isRefreshing = true;
    for (const group of folder.children as FolderApi[]) {
      for (const control of group.children as FolderApi[])
        if (!control.element.querySelector('input[type=text]:focus')) control.refresh();
    }
    this.isRefreshing = false;
  }

  private build(names: readonly string[]): void {
    for (const child of this.folder.children) child.dispose();
    names.forEach((title, group) => {
      const folder = this.folder.addFolder({ title });
      this.groups[group].forEach((field, index) => {
        const { label, holder, key, control } = field;
        const disabled = isLocked(field);
        // Else Tweakpane takes a string such as "#fff" for a colour, and spells it its own way.
        const view = disabled || typeof holder[key] === 'string' ? 'text' : undefined;
        const params = { label, disabled, view, ...control?.params };
        const binding = folder.addBinding(this.accessTo(group, index, disabled), 'value', params);
        // What was entered has been rounded, and the control must show that.
        if (control?.round) binding.on('change', () => this.isRefreshing || binding.refresh());
      });
    });
  }

  /** Goes through `groups` each time, as a component may have been replaced by one of the same shape. */
  private accessTo(group: number, index: number, disabled: boolean): { value: unknown } {
    const get = (): unknown => {
      const { holder, key, format } = this.groups[group][index];
      if (format) return format(holder[key] as never);
      return disabled ? (recordOf(holder[key])?.label ?? show(holder[key])) : holder[key];
    };
    const set = (value: unknown): void => {
      const { holder, key, control } = this.groups[group][index];
      if (!this.isRefreshing && !disabled) holder[key] = control?.round ? control.round(value as number) : value;
    };
    return Object.defineProperty({ value: undefined }, 'value', { get, set });
  }
}
