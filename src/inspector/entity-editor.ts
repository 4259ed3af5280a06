import type { FolderApi } from 'tweakpane';
import { ComponentEditor } from './component-editor.js';
import type { ComponentView, EntityView } from './entity-view.js';
import { ReferenceButton, type Select } from './reference-button.js';

/** Shows the selected entity's parent, and an editor for each of its components. */
export class EntityEditor {
  private entity: EntityView | undefined = undefined;
  private editors: ComponentEditor[] = [];
  private readonly parent: ReferenceButton;
  /** The names of the components that the user has folded. They stay so on other entities, and after a load. */
  private readonly folded = new Set<string>();

  constructor(
    private readonly folder: FolderApi,
    private readonly select: Select,
  ) {
    this.parent = new ReferenceButton(folder, 'parent', () => this.entity?.parent, select);
  }

  show(entity: EntityView | undefined): void {
    const { folder, parent } = this;
    const components = entity?.components ?? [];
    this.entity = entity;
    folder.title = entity ? `${entity.label}${entity.isAsleep ? ' (asleep)' : ''}` : 'Nothing selected';
    parent.blade.hidden = !entity?.parent;
    parent.refresh();

    const kept = new Map<object, ComponentEditor>();
    for (const editor of this.editors) {
      const { view } = editor;
      const isKept = view.isCurrent() && components.some(({ component }) => component === view.component);
      if (isKept) kept.set(view.component, editor);
      else editor.folder.dispose();
    }
    this.editors = components.map((view, index) => kept.get(view.component) ?? this.addEditor(view, index));
    for (const editor of this.editors) editor.refresh();
  }

  private addEditor(view: ComponentView, index: number): ComponentEditor {
    const { name } = view;
    // The parent's row comes first.
    const folder = this.folder.addFolder({ title: name, index: index + 1, expanded: !this.folded.has(name) });
    folder.on('fold', ({ expanded }) => (expanded ? this.folded.delete(name) : this.folded.add(name)));
    return new ComponentEditor(view, folder, this.select);
  }
}
