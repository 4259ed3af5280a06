import { type EntityRecord, Family, Held, prepare, setAsleep } from '../core/internal.js';
import { at } from '../core/support/errors.js';
import { attachmentOf } from './attach-options.js';
import type { Blueprint, PrefabChild } from './prefab.js';
import { scrap, type Spawner } from './spawner.js';

/** The children of one spawn at any depth. Query listeners hear of them, and of their parent, once all are bound. */
class ChildSpawns {
  readonly made: EntityRecord[] = [];
  private readonly held: Held;

  constructor(
    private readonly spawner: Spawner,
    private readonly isUnsaved: boolean,
  ) {
    this.held = new Held(spawner.world);
  }

  /** If `action` fails, all that it has bound is undone and the children are destroyed. */
  allOrNothing(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.held.undo();
      this.made.forEach(scrap);
      throw error;
    } finally {
      this.held.settle();
    }
  }

  bind(record: EntityRecord, blueprint: Blueprint, entries: readonly unknown[]): void {
    this.held.hold(record);
    bindOne(this.spawner, record, blueprint, entries);
    for (const key of blueprint.children.keys()) this.spawn(record, key);
  }

  spawn(parent: EntityRecord, key: string): void {
    const { spawner } = this;
    const { world } = spawner;
    const { blueprint, options } = (parent.prefab as Blueprint).children.get(key) as PrefabChild;
    at(key, () => {
      const record = spawner.make(blueprint, true);
      const [family, parentFamily] = [Family.of(record, world), Family.of(parent, world)];
      const attachment = attachmentOf(options, key);
      this.made.push(record);
      if (this.isUnsaved) record.save = false;
      record.target.name = key;
      family.checkParent(parentFamily);
      family.attach(parentFamily, attachment);
      world.host.following?.place(family, true);
      if (attachment.owned && parent.isAsleep) setAsleep(world, [record], true);
      this.bind(record, blueprint, []);
    });
  }
}

function bindOne(spawner: Spawner, record: EntityRecord, blueprint: Blueprint, entries: readonly unknown[]): void {
  spawner.bind(record, prepare(record, [...blueprint.copyEntries(), ...entries], spawner.world));
}

/** Binds a prefab's components and further `entries` to its object, and then spawns its children. */
export function bindPrefab(
  spawner: Spawner,
  record: EntityRecord,
  blueprint: Blueprint,
  entries: readonly unknown[],
  isUnsaved: boolean = false,
): void {
  if (blueprint.children.size === 0) return bindOne(spawner, record, blueprint, entries);
  const spawns = new ChildSpawns(spawner, isUnsaved);
  spawns.allOrNothing(() => at(blueprint.key, () => spawns.bind(record, blueprint, entries)));
}

/** Gives an entity one of its prefab's children, and returns it with its own. */
export function spawnChild(spawner: Spawner, parent: EntityRecord, key: string): readonly EntityRecord[] {
  const spawns = new ChildSpawns(spawner, false);
  spawns.allOrNothing(() => spawns.spawn(parent, key));
  return spawns.made;
}
