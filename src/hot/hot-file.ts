// The run-time half of the bundlers' plugins: it hears of each run of a source file, and swaps in what that has made.
import { NameTable } from '../core/support/name-table.js';
import type { Fields } from '../core/support/values.js';
import { Blueprint } from '../prefabs/prefab.js';
import { owners, readNames } from './file-values.js';
import { FileVersion } from './file-version.js';
import { Mismatch } from './mismatch.js';
import { reload } from './reload.js';
import type { Pair } from './revision.js';
import { noteSurroundings } from './set-up-code.js';
import { SharedExports } from './shared-exports.js';
import { swapAll } from './swap.js';

/** The part of `import.meta.hot` and `import.meta.webpackHot` that is used here. */
interface Hot {
  accept(onError?: (error: unknown, info: { module?: { hot: Hot } }) => void): void;
  dispose(callback: () => unknown): void;
  invalidate(): void;
}

class SourceFile {
  /** The version that is in force. */
  running: FileVersion | undefined = undefined;
  /** The first version of each class, signal and prefab, which all later ones are paired with. */
  readonly parts = new Map<string, object>();
  readonly exports = new SharedExports();
  /** Whether the bundler has said that this file, or a plain file that it imports, was edited. */
  isEdited: boolean = false;
  /** Why no edit of this file can be swapped in, if none can. */
  obstacle: string | undefined = undefined;

  constructor(readonly path: string) {}

  pairsFor(version: FileVersion): Pair[] {
    for (const [label, part] of version.parts) if (!this.parts.has(label)) this.parts.set(label, part);
    return Array.from(version.parts, ([label, next]) => ({ old: this.parts.get(label), next }));
  }
}

/** A class that is written in a prefab's list has no variable, so its versions are found through those of the prefab. */
function withInlineClasses(pair: Pair): Pair[] {
  if (!(pair.old instanceof Blueprint && pair.next instanceof Blueprint)) return [pair];
  const [before, after] = [pair.old.current, pair.next].map(({ entries }) =>
    entries.flatMap(({ key }) => (typeof key === 'string' || owners.has(key.cls) ? [] : key)),
  );
  const classes = after.flatMap((next) => {
    const old = before.find(({ label }) => label === next.label);
    return old && next.current === next ? { old: old.cls, next: next.cls } : [];
  });
  return [pair, ...classes];
}

const files = new Map<string, SourceFile>();

/**
 * The edits that are not in force yet. One that fails stays here, and is tried again with the next: the files that run
 * meanwhile import its classes, and a change such as a prop's name takes two files.
 */
let waiting: { file: SourceFile; version: FileVersion; pairs: Pair[] }[] = [];
let isDue = false;

function complain(paths: string, error: unknown): void {
  console.error(`phaser-entities: The old code goes on, since the edit of ${paths} failed.`, error);
}

function swapWaiting(): void {
  const paths = [...new Set(waiting.map(({ file }) => file.path))].join(', ');
  isDue = false;
  if (reload.isUnderWay) return;
  try {
    swapAll(waiting.flatMap(({ pairs }) => pairs));
  } catch (error) {
    if (error instanceof Mismatch) reload.start(`${paths} cannot be swapped in. ${error.message.slice(0, -1)}`);
    else complain(paths, error);
    return;
  }
  for (const { file, version } of waiting) file.running = version;
  waiting = [];
  console.info(`phaser-entities: Swapped in ${paths}.`);
}

function take(file: SourceFile, version: FileVersion, registered: readonly Pair[]): void {
  const { path, running, isEdited } = file;
  const pairs = [...file.pairsFor(version), ...registered].flatMap(withInlineClasses);
  file.isEdited = false;
  if (!running) {
    file.running = version;
    if (version.scene !== undefined) file.obstacle ??= `it holds the scene ${version.scene}`;
    if (version.parts.size === 0 && version.hasClasses) file.obstacle ??= 'its classes are no components';
  } else if (!isEdited && !waiting.some((edit) => edit.file === file)) {
    // Vite runs a file again when one that it imports has changed, and then something imports it anew.
    swapAll(pairs.map((pair) => ({ ...pair, isCopy: true })));
  } else {
    const obstacle = version.findObstacle(running);
    if (obstacle) return reload.start(`${path} cannot be swapped in: ${obstacle}`);
    waiting.push({ file, version, pairs });
    if (!isDue) queueMicrotask(swapWaiting);
    isDue = true;
  }
}

/** A file that fails to run has not come to its `accept`, and webpack would reload the page at its next edit. */
function acceptInWebpack(path: string, hot: Hot): void {
  hot.accept((error, { module }) => {
    if (!reload.isUnderWay) complain(path, error);
    if (module) watch(files.get(path) as SourceFile, module.hot, true);
  });
}

function watch(file: SourceFile, hot: Hot, isWebpack: boolean): void {
  if (isWebpack) acceptInWebpack(file.path, hot);
  hot.dispose(() => {
    file.isEdited = true;
    if (!file.obstacle) return undefined;
    reload.start(`${file.path} or a file that it imports has changed, and ${file.obstacle}`);
    // Vite waits for this, and so does not run the file again.
    return new Promise(() => undefined);
  });
}

/**
 * Not for use by hand. The plugins for Vite and webpack call this at the top of a file, and call what it returns at the
 * end, with the file's classes and variables, its functions and imports, and its exports. That returns the values that
 * the variables are to have.
 *
 * @hidden
 */
export function hotFile(
  path: string,
  hot: unknown,
  facts: { isWebpack: boolean; startsGame: boolean; registers: boolean; changedExport?: string },
): (values: Record<string, unknown>, others: object, namespace: object) => Record<string, unknown> {
  const { isWebpack, startsGame, registers, changedExport } = facts;
  if (files.size === 0) reload.explainLast();
  const file = files.get(path) ?? new SourceFile(path);
  if (startsGame) {
    if (file.running) reload.start(`${path} starts the game, and has run again`);
    file.obstacle = 'it starts the game';
  }
  if (reload.isUnderWay) throw new Error(`${path} is not run again, since the page is reloading.`);
  files.set(path, file);

  // A file that registers what it makes would now be refused, as the name is taken by the version before.
  const registered: Pair[] = [];
  const stopListening = (): void => void (NameTable.isNewVersion = undefined);
  if (file.running) {
    NameTable.isNewVersion = (old, next) => {
      const isOwn = (value: unknown): boolean => (owners.get(value as object) ?? path) === path;
      return isOwn(old) && isOwn(next) && registered.push({ old, next }) > 0;
    };
    queueMicrotask(stopListening);
  }
  return (values: Fields, others, namespace) => {
    stopListening();
    const exports = readNames(namespace);
    const version = new FileVersion(path, values, exports);
    // A file of helpers leaves its edits to the files that import it. Vite has been told otherwise by now.
    if (!file.obstacle && !version.hasClasses && file.parts.size + version.parts.size === 0 && !registers) {
      if (file.isEdited && !isWebpack) (hot as Hot).invalidate();
      file.isEdited = false;
      if (!isWebpack) watch(file, hot as Hot, false);
      return values;
    }
    if (changedExport) file.obstacle ??= `it assigns to its export ${changedExport}, which other files would not see`;
    if (!file.obstacle) noteSurroundings(version.parts.values(), { ...readNames(others), ...values });
    take(file, version, registered);
    watch(file, hot as Hot, isWebpack);
    return file.exports.share(values, exports);
  };
}
