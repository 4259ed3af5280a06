import type { TabPageApi } from 'tweakpane';
import type { Prefabs } from '../prefabs/prefab-table.js';
import { prefabSchema, tiledTypes } from '../schema/index.js';
import { formatError } from './formats.js';
import { Note } from './note.js';
import type { SceneView } from './scene-view.js';

const FILES: readonly { title: string; name: string; make: (prefabs: Prefabs) => unknown }[] = [
  { title: 'Tiled types', name: 'propertytypes.json', make: tiledTypes },
  { title: 'Prefab schema', name: 'prefabs.schema.json', make: prefabSchema },
];

/** Some browsers read the address only after the click has returned. */
const KEEP_ADDRESS_MS = 60_000;

function download(name: string, data: unknown): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(data, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL, href), KEEP_ADDRESS_MS);
}

/** Adds a button for each file that describes a scene's prefabs to another tool. */
export function addDownloads(page: TabPageApi, currentView: () => SceneView | undefined): void {
  const buttons = FILES.map(({ title }) => page.addButton({ title }));
  const note = new Note(page, 'files');
  FILES.forEach(({ name, make }, index) =>
    buttons[index].on('click', () => {
      const view = currentView();
      if (!view) return note.show('No scene with the plugin is running.', true);
      try {
        const { length } = view.prefabs.names();
        download(name, make(view.prefabs));
        note.show(
          `Made ${name} for "${view.key}", which has ${length} registered ${length === 1 ? 'prefab' : 'prefabs'}.`,
        );
      } catch (error) {
        note.show(`${name} could not be made. ${formatError(error)}`, true);
      }
    }),
  );
}
