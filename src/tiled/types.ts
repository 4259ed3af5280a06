import type { Entity, Entry } from '../core/types.js';

/** An object of a Tiled map, with its template, tile and layers taken into account. */
export interface TiledObject {
  /** Unique in the map. 0 where the map has none. */
  id: number;
  name: string;
  /** The first that is not empty of the object's, its template's and its tile's. */
  class: string;
  /** The path of its layer through any groups, such as `rooms/6/enemies`. */
  layer: string;
  shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  /** The world position of the centre; for points, polygons and polylines, of the anchor. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** In degrees, clockwise. */
  angle: number;
  flipX: boolean;
  flipY: boolean;
  /** `false` also where a layer or group hides it. */
  visible: boolean;
  /** From 0 to 1, with that of its layer and groups multiplied in. It is missing where the map gives the object none. */
  opacity?: number;
  /** Of a text object: what it says. */
  text?: string;
  /** Of a polygon or polyline: relative to `x` and `y`, before rotation. */
  points?: { x: number; y: number }[];
  /** Of a tile object: its tileset's name, its id in that tileset, and its gid without the flip bits. */
  tile?: { tileset: string; id: number; gid: number };
  /** With all inheritance resolved. A reference to an object is `{ objectId }`, or `null` for none. */
  properties: Record<string, unknown>;
}

/** Returns the text of a template or external tileset, by its path from the map's folder. */
export type ReadFile = (path: string) => string | object | null | undefined;

/** The options of `spawnTiledObjects`. */
export interface TiledSpawnOptions {
  /** Only objects in these layers or groups, by name or path. */
  layers?: string | readonly string[];
  /** Chooses each object's prefab, or returns nothing to skip it. */
  prefab?: (object: TiledObject) => { readonly key: string } | string | null | undefined | false;
  /** Returns more components for an object's entity. Their props beat the prefab's and the map's. */
  components?: (object: TiledObject) => readonly Entry[] | null | undefined | false;
  /** Whether all objects take their size from the map, or none. By default Zones and tile objects do. */
  resize?: boolean;
  /** Moves all objects by this much, as to place a room. */
  offset?: { readonly x?: number; readonly y?: number };
  /** Gives objects their tile's image, their opacity, their layer's parallax, and Tiled's draw order. */
  asDrawn?: boolean;
}

/** What `spawnTiledObjects` did. */
export interface TiledSpawnResult {
  /** In file order. */
  entities: Entity<Phaser.GameObjects.GameObject>[];
  /** The objects that have no prefab. */
  skipped: TiledObject[];
}
