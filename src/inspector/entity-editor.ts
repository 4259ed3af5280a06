import type { FolderApi } from 'tweakpane';
import { recordOf } from '../core/internal.js';
import { show } from '../core/support/errors.js';
import { type Fields, isPlain } from '../core/support/values.js';
import type { EntityView } from './scene-view.js';

interface Field {
  readonly label: string;
  readonly holder: Fields;
  readonly key: string;
}

const MAX_PARTS = 8;
const isEditable = (value: unknown): boolean =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

/** A small list, plain object or vector is shown member by member. */
function fieldsOf(holder: Fields, key: string): Field[] {
  const value = holder[key] as Fields | undefined;
  const parts =
    Array.isArray(value) || isPlain(value) || (value as Partial<Fields> | undefined)?.lengthSq
      ? Object.keys(value as Fields)
      : [];
  if (parts.length === 0 || parts.length > MAX_PARTS) return [{ label: key, holder, key }];
  return parts.map((part) => ({ label: `${key}.${part}`, holder: value as Fields, key: part }));
}

/** Shows and edits the selected entity's props, state and `enabled`. */
export class EntityEditor {
  private groups: Field[][] = [];
  /** What the controls were built for. */
  private shape: string = '';
  private isRefreshing: boolean = false;

  constructor(private readonly folder: FolderApi) {}

  show(entity: EntityView | undefined): void {
    const { folder } = this;
    const components = entity?.components ?? [];
    this.groups = components.map(({ component, props, state }) =>
      ['enabled', ...props, ...state].flatMap((key) => fieldsOf(component as unknown as Fields, key)),
    );
    const kinds = this.groups.map((fields) =>
      fields.map(({ label, holder, key }) => [label, isEditable(holder[key]) && typeof holder[key]]),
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
      this.groups[group].forEach(({ label, holder, key }, index) => {
        const isLocked = !isEditable(holder[key]);
        // Else Tweakpane takes a string such as "#fff" for a colour, and spells it its own way.
        const view = isLocked || typeof holder[key] === 'string' ? 'text' : undefined;
        folder.addBinding(this.accessTo(group, index, isLocked), 'value', { label, disabled: isLocked, view });
      });
    });
  }

  /** Goes through `groups` each time, as a component may have been replaced by one of the same shape. */
  private accessTo(group: number, index: number, isLocked: boolean): { value: unknown } {
    const get = (): unknown => {
      const { holder, key } = this.groups[group][index];
      return isLocked ? (recordOf(holder[key])?.label ?? show(holder[key])) : holder[key];
    };
    const set = (value: unknown): void => {
      const { holder, key } = this.groups[group][index];
      if (!this.isRefreshing && !isLocked) holder[key] = value;
    };
    return Object.defineProperty({ value: undefined }, 'value', { get, set });
  }
}
