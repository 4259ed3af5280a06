// The forms in which Phaser's loader calls name their files.
import type { World } from '../core/internal.js';
import { EntitiesError, place } from '../core/support/errors.js';
import { isObject } from '../core/support/values.js';

/**
 * Makes the files of one loader call, all or none. A pack file makes that call from inside the loader, which would
 * hang if it threw, so a bad entry of a pack is reported.
 */
export function queueFiles(
  loader: Phaser.Loader.LoaderPlugin,
  world: World,
  requests: readonly unknown[],
  makeFile: (request: unknown) => Phaser.Loader.File,
): void {
  let files: Phaser.Loader.File[];
  try {
    files = requests.map(makeFile);
  } catch (error) {
    // An entry that takes its pack's default type names none, but the pack is then in the loader's queue.
    const isFromPack = isObject(requests[0]) && ('type' in requests[0] || loader.queue.size > 0);
    if (!isFromPack || !(error instanceof EntitiesError)) throw error;
    return world.report(place('pack', error));
  }
  loader.addFile(files);
}
