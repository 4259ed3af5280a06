// What one run of a source file has made, and whether that can take the place of what an earlier run made.
import { LiveSignal } from '../behaviour/signal.js';
import { findType } from '../core/internal.js';
import { type Fields, isObjectLike } from '../core/support/values.js';
import { Phaser } from '../phaser.js';
import { contentsOf, InitialValue, isClass, labelOf, owners, withContents } from './file-values.js';

export class FileVersion {
  /** Its own classes, signals and prefabs, by their labels. They may stand in lists and plain objects. */
  readonly parts = new Map<string, object>();
  /** The text of its other classes, by name. */
  private readonly classes = new Map<string, string>();
  private readonly exports: ReadonlyMap<string, InitialValue>;
  /** The name of a Scene class of its own. */
  readonly scene: string | undefined;

  /** `values` are those of the names that the file declares. */
  constructor(path: string, values: Fields, exports: Fields) {
    this.exports = new Map(Object.entries(exports).map(([name, value]) => [name, new InitialValue(value)]));
    for (const value of withContents([...Object.values(values), ...Object.values(exports)])) {
      const label = labelOf(value);
      if ((!label && !isClass(value)) || (owners.get(value as object) ?? path) !== path) continue;
      owners.set(value as object, path);
      const { name, prototype } = value as { name: string; prototype?: unknown };
      if (label) this.addPart(label, value as object);
      else this.classes.set(name, String(value));
      if (prototype instanceof Phaser.Scene) this.scene = name;
    }
  }

  /** Whether it has classes that are no components. */
  get hasClasses(): boolean {
    return this.classes.size > 0;
  }

  /** Says why this version cannot follow `former` without a reload, if it cannot. */
  findObstacle(former: FileVersion): string | undefined {
    for (const [label, part] of former.parts) {
      const next = this.parts.get(label);
      if (!next && !(part instanceof LiveSignal)) return `${label} is gone or has another name`;
      if (next && basesOf(part) !== basesOf(next)) return `${label} has another base class`;
    }
    for (const [name, text] of former.classes) {
      if (this.classes.get(name) !== text) return `the class ${name} has changed, and is no component`;
    }
    for (const [name, before] of former.exports) {
      if (!this.exports.has(name)) return `its export ${name} is gone`;
      const after = this.exports.get(name)?.value;
      if (before.isSameAs(after)) continue;
      return isObjectLike(after) && !contentsOf(after) && !labelOf(after)
        ? `its export ${name} is no component, signal, prefab or plain value. Move that to a file of its own`
        : `its export ${name} has changed, and other files hold the old value`;
    }
    return undefined;
  }

  private addPart(label: string, part: object): void {
    let key = label;
    for (let count = 2; this.parts.has(key); count++) key = `${label} (${count})`;
    this.parts.set(key, part);
  }
}

/** The files that a class's ancestors come from. */
function basesOf(part: object): string | undefined {
  return findType(part)
    ?.lineage.map(({ cls }) => owners.get(cls))
    .join();
}
