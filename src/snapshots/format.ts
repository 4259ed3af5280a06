// Format 1, as `docs/save-format.md` describes it. Players keep these files: a change needs a new format number.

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
}

export type SavedFields = Record<string, unknown>;

export interface SavedEntity {
  /** Missing for one made with `add`, which is found again by `object.name`. */
  prefab?: string;
  object: SavedFields;
  /** The index of its Container, where that is saved too. */
  parent?: number;
  /** Its rank among the saved entities of the display list, and how many objects below it are no entity. */
  draw?: [rank: number, scenery: number];
  body?: SavedFields;
  data?: SavedFields;
  /** In bind order. */
  components: SavedComponent[];
  /** The components of its prefab, or of its `add`, that it no longer has. */
  removed?: string[];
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
}

export const FORMAT = 1;

/** How errors name an entity of a save. */
export function pathOf(index: number, name: unknown, prefab: unknown): string {
  const label = [name, prefab].find((text) => typeof text === 'string' && text !== '') as string | undefined;
  return `entity ${index + 1}${label === undefined ? '' : ` (${label})`}`;
}
