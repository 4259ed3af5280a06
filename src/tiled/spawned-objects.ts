import type { EntityRecord, Feature, FeatureLoad, World } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import { type Fields, isObjectLike } from '../core/support/values.js';
import { read } from '../files/value-reader.js';
import { isMapKey } from './map-cache.js';
import type { Point } from './projection.js';
import type { TiledObject } from './types.js';

/** The id of each entity that one object has become, by the offset of the call, with the latest last. */
type Copies = Map<string, number>;

/** No entity has this id. */
const GONE = 0;

/**
 * The entities that the objects of each map have become, so that a later call can refer to them, also after a load.
 * It holds only the objects that something points at. An entity's id belongs to one life, so none outlasts a pool.
 */
export class SpawnedObjects implements Feature {
  /** This goes by what `spawnTiledObjects` was given: a key, or the map itself. */
  private readonly maps = new Map<unknown, Map<number, Copies>>();

  constructor(private readonly world: World) {}

  /** Of a room that was placed several times, the copy at the same offset counts, or else the latest. */
  find(map: unknown, { x, y }: Point): Map<number, object> {
    const found = new Map<number, object>();
    this.maps.get(map)?.forEach((copies, objectId) => {
      const record = this.world.entityList.byId(copies.get(`${x},${y}`) ?? [...copies.values()].pop() ?? GONE);
      if (record) found.set(objectId, record.target);
    });
    return found;
  }

  /** `all` are the map's objects, and `spawned` the entities of this call by the ids of their objects. */
  note(map: unknown, all: readonly TiledObject[], { x, y }: Point, spawned: ReadonlyMap<number, EntityRecord>): void {
    const visit = (holder: object): void => {
      for (const value of Object.values(holder)) {
        // A reference inside a class is a bare id, so each number there may be one.
        const record = value ? spawned.get(value as number) : undefined;
        if (record) this.set(map, value as number, `${x},${y}`, record.id);
        else if (isObjectLike(value)) visit(value);
      }
    };
    for (const { properties } of all) Object.values(properties).filter(isObjectLike).forEach(visit);
  }

  shutDown(): void {
    this.maps.clear();
  }

  save(indexes: ReadonlyMap<EntityRecord, number>): Fields {
    const rows: unknown[] = [];
    for (const [map, objects] of this.maps) {
      if (!isMapKey(map)) continue;
      for (const [objectId, copies] of objects) {
        for (const [offset, id] of copies) {
          const record = this.world.entityList.byId(id);
          // An entity that is not saved stays through a load, and so does what is known of it here.
          if (!record || indexes.has(record)) rows.push([map, objectId, offset, record ? indexes.get(record) : null]);
        }
      }
    }
    return { tiled: rows.length > 0 ? rows : undefined };
  }

  load(snapshot: Fields): FeatureLoad {
    const rows = read('list', snapshot.tiled, '"tiled"', []).map((row) => {
      const isWhole =
        Array.isArray(row) &&
        row
          .slice(0, 3)
          .map((item) => typeof item)
          .join() === 'string,number,string';
      if (!isWhole || (row[3] !== null && !(Number.isInteger(row[3]) && row[3] in (snapshot.entities as unknown[]))))
        fail('invalid-file', 'The save is damaged: "tiled" has a row that names no object and entity.');
      return row as [map: string, objectId: number, offset: string, index: number | null];
    });
    return {
      finish: (records): void => {
        for (const [map, objectId, offset, index] of rows)
          this.set(map, objectId, offset, records[index ?? -1]?.id ?? GONE);
      },
    };
  }

  private set(map: unknown, objectId: number, offset: string, id: number): void {
    const objects = this.maps.get(map) ?? new Map<number, Copies>();
    const copies = objects.get(objectId) ?? new Map<string, number>();
    copies.delete(offset);
    this.maps.set(map, objects.set(objectId, copies.set(offset, id)));
  }
}
