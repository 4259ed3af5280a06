import { LiveSignal } from '../behaviour/signal.js';
import { type ComponentType, findType } from '../core/internal.js';
import { fail, show } from '../core/support/errors.js';
import type { ComponentClass } from '../core/types.js';
import { Blueprint } from '../prefabs/prefab.js';
import { ClassRevision } from './class-revision.js';
import { Journal } from './journal.js';
import { Mismatch } from './mismatch.js';
import { PrefabRevision } from './prefab-revision.js';

/** Two versions of a component class, a signal or a prefab. */
export interface Pair {
  readonly old: unknown;
  readonly next: unknown;
  /** Whether `next` comes from a file that has run again without an edit, and so brings no new code. */
  readonly isCopy?: boolean;
}

/** New versions of classes, signals and prefabs, which can be put in force and taken back. It touches no entity. */
export class Revision {
  private readonly journal = new Journal();
  private readonly classes = new ClassRevision(this.journal);
  private readonly blueprints = new PrefabRevision(this.journal);

  /** Checks the pairs, and leaves the old versions in force. */
  constructor(pairs: readonly Pair[]) {
    try {
      for (const pair of pairs) this.add(pair);
      this.classes.finish();
      this.blueprints.finish();
    } finally {
      this.journal.undo();
    }
  }

  get types(): ReadonlySet<ComponentType> {
    return this.classes.changed;
  }

  get prefabs(): ReadonlySet<Blueprint> {
    return this.blueprints.changed;
  }

  /** Runs an action that reads the new specs, and makes no component. */
  preview(action: () => void): void {
    this.journal.redo();
    try {
      action();
    } finally {
      this.journal.undo();
    }
  }

  apply(): void {
    this.journal.redo();
    this.classes.refresh();
  }

  revert(): void {
    this.journal.undo();
    this.classes.refresh();
  }

  private add({ old, next, isCopy = false }: Pair): void {
    const type = findType(old);
    if (type && findType(next)) return this.classes.add(type, next as ComponentClass, isCopy);
    if (old instanceof Blueprint && next instanceof Blueprint) return this.blueprints.add(old.current, next, isCopy);
    if (!(old instanceof LiveSignal && next instanceof LiveSignal)) {
      const got = `${show(old)} and ${show(next)}`;
      fail('invalid-argument', `swap needs two component classes, two signals or two prefabs, but got ${got}.`);
    }
    if (old.name !== next.name) throw new Mismatch(`The signal ${old.name} has become ${next.name}.`);
    this.journal.assign(next, { current: old.current });
  }
}
