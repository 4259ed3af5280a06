import { findBinding, Life, recordOf } from '../core/internal.js';
import type { Fields } from '../core/support/values.js';
import { isDrawn } from '../objects/place.js';

type Group = Phaser.GameObjects.Group;

/** Whether a value is an entity, a component or a game object that has ended. */
export function isDead(value: unknown): boolean {
  const binding = findBinding(value);
  if (binding) return !binding.record;
  return (isDrawn(value) && !value.scene) || (recordOf(value)?.life ?? Life.Live) !== Life.Live;
}

/** What points at entities from outside them: the scene's own fields, its cameras, and the order within groups. */
export class StageBackup {
  private readonly pointers: [holder: Fields, key: string, value: unknown][];
  private readonly groups: [Group, readonly object[]][];

  constructor(scene: Phaser.Scene, groups: Iterable<Group>) {
    const cameras = (scene.sys.cameras?.cameras ?? []) as unknown as Fields[];
    this.pointers = [
      ...Object.entries(scene).map(([key, value]) => [scene, key, value]),
      ...cameras.map((camera) => [camera, '_follow', camera._follow]),
    ] as never;
    this.groups = Array.from(new Set(groups), (group) => [group, [...group.getChildren()]]);
  }

  /** An `onBind` of the failed load may have pointed these at its own entity. `swap` gives an old one's stand-in. */
  restore(swap: (value: object) => object): void {
    for (const [holder, key, value] of this.pointers) {
      if (isDead(holder[key])) Reflect.set(holder, key, value && swap(value));
    }
    for (const [group, before] of this.groups) {
      if (!group.children) continue;
      const present = new Set<object>(group.getChildren());
      const members = new Set([...before.map(swap).filter((member) => present.has(member)), ...present]);
      // Phaser 3 has a set of its own, which holds an array.
      const children = group.children as unknown as Set<object> | { entries: object[] };
      if (!(children instanceof Set)) children.entries = [...members];
      else for (const member of members) if (children.delete(member)) children.add(member);
    }
  }
}
