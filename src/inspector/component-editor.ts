import type { FolderApi } from 'tweakpane';
import type { ComponentView } from './entity-view.js';
import { type Field, fieldsOf, type Input } from './fields.js';
import { isTypingIn } from './keyboard.js';
import { ReferenceButton, type Select } from './reference-button.js';

/**
 * The controls of one component, on one life of one entity. They are never used for another, so that what is entered
 * late goes where it was meant to, or nowhere.
 */
export class ComponentEditor {
  private refreshers: (() => void)[] = [];
  /** What the controls were built for. */
  private shape: string = '';
  private isRefreshing: boolean = false;

  constructor(
    readonly view: ComponentView,
    readonly folder: FolderApi,
    private readonly select: Select,
  ) {}

  refresh(): void {
    const fields = fieldsOf(this.view);
    const shape = JSON.stringify(fields);
    const hasChanged = shape !== this.shape;
    // A browser enters the text of a field that is taken away, however little of it has been typed.
    if (hasChanged && isTypingIn(this.folder.element)) return;
    // Tweakpane writes back what it reads.
    this.isRefreshing = true;
    try {
      if (hasChanged) {
        for (const child of this.folder.children) child.dispose();
        this.refreshers = fields.map((field) => this.addControl(field));
        this.shape = shape;
      }
      for (const refresh of this.refreshers) refresh();
    } finally {
      this.isRefreshing = false;
    }
  }

  /** Returns a function that makes the control show the present value. */
  private addControl(field: Field): () => void {
    const { folder } = this;
    const { label, get } = field;
    if (field.role === 'input') return this.addInput(field);
    if (field.role === 'reference') {
      const button = new ReferenceButton(folder, label, get, this.select);
      return () => button.refresh();
    }
    // With an interval of 0, Tweakpane starts no timer of its own.
    const params = { label, readonly: true, interval: 0, multiline: field.lines > 1, rows: field.lines };
    const monitor = folder.addBinding(Object.defineProperty({ value: '' }, 'value', { get }), 'value', params);
    return () => monitor.refresh();
  }

  private addInput({ label, control, get, set }: Input): () => void {
    const enter = (value: unknown): void => {
      if (!this.isRefreshing && this.view.isCurrent()) set(control.round ? control.round(value as number) : value);
    };
    const access = Object.defineProperty({ value: undefined }, 'value', { get, set: enter });
    const binding = this.folder.addBinding(access, 'value', { label, ...control.params });
    // What was entered has been rounded, and the control must show that.
    if (control.round) binding.on('change', () => this.isRefreshing || binding.refresh());
    return () => void (isTypingIn(binding.element) || binding.refresh());
  }
}
