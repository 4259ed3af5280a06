import type { ButtonApi, FolderApi } from 'tweakpane';
import { addressOf } from './entity-view.js';
import { formatValue } from './formats.js';
import { SceneView } from './scene-view.js';

export type Select = (view: SceneView, id: number) => void;

/** A button that names an entity, and selects it. It is disabled while there is none that the panel could show. */
export class ReferenceButton {
  readonly blade: ButtonApi;

  constructor(
    folder: FolderApi,
    label: string,
    private readonly get: () => unknown,
    select: Select,
  ) {
    this.blade = folder.addButton({ label, title: '' }).on('click', () => {
      const address = addressOf(get());
      const view = address && SceneView.of(address.scene);
      if (view) select(view, address.id);
    });
    const button = this.blade.element.querySelector('button');
    if (button) button.style.cssText = 'padding:0 4px;overflow:hidden;white-space:nowrap';
  }

  refresh(): void {
    const value = this.get();
    const address = addressOf(value);
    this.blade.title = address ? `→ ${address.label}` : formatValue(value);
    this.blade.disabled = !address || !SceneView.of(address.scene);
  }
}
