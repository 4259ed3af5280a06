// The file, as `docs/save-format.md` describes it. Players keep these files: a change needs a new format number.

/** A saved game, safe for `JSON.stringify`. Store it whole; `docs/save-format.md` describes what is inside. */
export interface Snapshot {
  /** The version of the file format. */
  format: number;
  /** In the order added. */
  entities: SavedEntity[];
  /** The lists, objects, Maps, Sets and vectors that are held in more than one place. */
  shared?: unknown[];
  /** Scaled time, in ms, that no fixed step had used yet. */
  unstepped?: number;
  /** `true` where Phaser had sorted the objects that are no entities by depth. */
  sorted?: true;
}

/** One entity and the children that it owns, safe for `JSON.stringify`. Store it whole. */
export interface EntitySnapshot {
  /** The version of the file format. */
  format: number;
  /** What tells it from a snapshot of a scene. */
  kind: 'entity';
  /** The index of the entity that was asked for. */
  root: number;
  /** In the order added. */
  entities: SavedEntity[];
  /** The lists, objects, Maps, Sets and vectors that are held in more than one place. */
  shared?: unknown[];
}

export type SavedFields = Record<string, unknown>;

export interface SavedEntity {
  /** Missing for one made with `add`, which is found again by `object.name`. */
  prefab?: string;
  object: SavedFields;
  /** The index of the nearest Container or Layer around it that is saved too. */
  parent?: number;
  /** The way from there, or from the scene, through Containers and Layers that are not saved. */
  inside?: [label: string, ordinal: number][];
  /** Its rank among the saved entities of its list, and how many objects below it are no entity. */
  draw?: [rank: number, scenery: number];
  /** How many entities that are not saved lie above it, up to the next object that is no entity. */
  under?: number;
  /** The `draw` and `under` of each unsaved object that its `create` made or its scopes hold. */
  attached?: Record<string, [rank: number, scenery: number, under: number]>;
  /** `true` where it is on no display list. */
  unlisted?: true;
  body?: SavedFields;
  /** The fields of `object` and `body` whose values are of a type that Phaser does not expect. */
  odd?: string[];
  data?: SavedFields;
  /** The keys of `data` that it began with and no longer has. */
  removedData?: string[];
  /** `true` for a named entity that a bind hook or a prefab's `create` made, and so may make again. */
  helper?: true;
  /** The index of each entity that its `create` spawned, or `null` for one that has ended. */
  parts?: (number | null)[];
  /** What ties it to a parent that is saved too. */
  link?: SavedLink;
  /** The keys of those of its prefab's children that have ended or were detached. */
  lostChildren?: string[];
  asleep?: true;
  /** The option of that name, where `add` gave it to a spawned entity. */
  update?: boolean;
  /** In bind order. */
  components: SavedComponent[];
  /** The components of its prefab, of its `add` or from a hook, that it no longer has. */
  removed?: string[];
}

/** Each of the options of `attach` is left out where it has its default. */
export interface SavedLink {
  /** The parent's index. */
  parent: number;
  /** Its place among all of the parent's children, from 0. */
  rank: number;
  /** Its key among the children of the parent's prefab. */
  key?: string;
  x?: number;
  y?: number;
  angle?: number;
  scale?: number;
  follow?: string;
  owned?: boolean;
}

export interface SavedComponent {
  name: string;
  /** Its place in the tick order among all saved components. */
  turn: number;
  /** `true` where it does not come from the prefab or the `add`. */
  added?: true;
  version?: number;
  enabled?: false;
  props?: SavedFields;
  state?: SavedFields;
  /** The timers of its `state`, by key. */
  timers?: Record<string, object>;
  /** The state of a `StateMachine`. */
  machine?: object;
}

export const FORMAT = 2;

/** How errors name an entity of a save. */
export function pathOf(index: number, name: unknown, prefab: unknown): string {
  const label = [name, prefab].find((text) => typeof text === 'string' && text !== '') as string | undefined;
  return `entity ${index + 1}${label === undefined ? '' : ` (${label})`}`;
}
