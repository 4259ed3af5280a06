import type { EntityRecord } from './entity/record.js';
import type { Fields } from './support/values.js';

/** A part of a scene's plugin that joins in the frame, the shutdown or saves. Each step runs in the order listed. */
export interface Feature {
  preUpdate?(): void;
  update?(time: number, delta: number): void;
  postUpdate?(time: number, delta: number): void;
  /** Runs before the scene is drawn, also while it is paused. */
  preRender?(): void;
  /** Runs before any feature's `shutDown`, while every entity is still there. */
  beforeShutDown?(): void;
  shutDown?(): void;
  /** Runs before entities are saved, or loaded with `isLoad`. The function that it returns runs afterwards, come what may. */
  beforeSnapshot?(records: readonly EntityRecord[], isLoad: boolean): () => void;
  /** Returns keys for the top level of a snapshot. `indexes` gives each saved entity's place in it. */
  save?(indexes: ReadonlyMap<EntityRecord, number>): Fields;
  /** Checks those keys, and changes nothing. */
  load?(snapshot: Fields): FeatureLoad;
}

/** A feature's part in one load. */
export interface FeatureLoad {
  /** Runs once the whole save has been checked, and before any entity is touched. */
  begin?(): void;
  /** Runs once the entities are restored. */
  finish(records: readonly EntityRecord[]): void;
  /** Runs once a load that failed is rolled back. `swap` gives the object that now stands for an old one. */
  undo?(swap: (object: object) => object): void;
}
