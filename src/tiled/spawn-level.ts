import { type ConfiguredEntry, Disposal, endAll, type EntityRecord, plan, readEntry } from '../core/internal.js';
import { at, warn } from '../core/support/errors.js';
import { deepCopy, type Fields } from '../core/support/values.js';
import { isMatter } from '../objects/body.js';
import { setData } from '../objects/data.js';
import { Batch, type Order } from '../prefabs/batch.js';
import { type Blueprint, namesFor } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { inDrawOrder, shiftForParallax, showLayer, showTile, stack, stackChildren } from './as-drawn.js';
import { findLevel } from './map-cache.js';
import { type Level, pathOf } from './map-reader.js';
import { checkReferences, ownPoints } from './object-fields.js';
import type { Drawing } from './object-reader.js';
import { type Context, linkReferences, readSettings, type Settings } from './object-settings.js';
import { placeObject } from './placement.js';
import type { Point } from './projection.js';
import { checkSpawnOptions, chooseLayers, moreEntries, PrefabChooser, readOffset } from './spawn-options.js';
import type { SpawnedObjects } from './spawned-objects.js';
import type { TiledObject, TiledSpawnOptions, TiledSpawnResult } from './types.js';

interface ObjectOrder extends Order {
  readonly path: string;
  readonly object: TiledObject;
  readonly drawing: Drawing;
  readonly settings: Settings;
}

/** One call of `spawnTiledObjects`. */
class LevelSpawn {
  readonly skipped: TiledObject[] = [];
  readonly offset: Point;
  readonly chooser: PrefabChooser;
  /** The entities of this call, by the ids of their objects. */
  readonly records = new Map<number, EntityRecord>();

  constructor(
    private readonly spawner: Spawner,
    private readonly level: Level,
    private readonly options: TiledSpawnOptions,
  ) {
    checkSpawnOptions(options);
    this.offset = readOffset(options.offset);
    this.chooser = new PrefabChooser(spawner.prefabs, options.prefab);
  }

  /** Works out what to spawn, and changes nothing. */
  plan(): ObjectOrder[] {
    const { level, offset, options } = this;
    const { registry } = this.spawner.world;
    const layers = chooseLayers(level.layers, options.layers);
    const placed = level.objects.map((object) => ({ ...object, x: object.x + offset.x, y: object.y + offset.y }));
    const objects = new Map(placed.map((object) => [object.id, object]));
    const ids = new Set(objects.keys());
    const contexts = new Map<Blueprint, Context>();
    const orders: ObjectOrder[] = [];
    placed.forEach((shared, index) => {
      if (!layers.has(shared.layer)) return;
      const object = deepCopy(shared);
      const path = pathOf(object.layer, object.id, index);
      at(path, () => {
        const source = this.chooser.choose(object, path);
        if (!source) return void this.skipped.push(object);
        const context = contexts.get(source) ?? {
          names: namesFor(source, registry),
          baseline: plan(source.entries, registry),
          ids,
          objects,
        };
        contexts.set(source, context);
        const settings = readSettings(object.properties, context);
        const given = [...settings.entries, ...moreEntries(options, object).map(readEntry)];
        const entries = [...given, ...ownPoints(object, plan([...source.entries, ...given], registry), given)];
        orders.push({ object, drawing: level.drawings[index], path, source, entries, settings });
      });
    });
    return orders;
  }

  /** `linked` holds the entities that earlier calls made of this map's objects, and gains those of this one. */
  carryOut(orders: readonly ObjectOrder[], linked: Map<number, object>): object[] {
    const { spawner } = this;
    const { world } = spawner;
    const drawn = this.options.asDrawn ? inDrawOrder(orders) : [];
    const older = new Set(world.liveRecords());
    const batch = new Batch(spawner, orders, () => endAll(world, Disposal.Destroy, (record) => !older.has(record)));
    const records = new Map(orders.map((order, i) => [order, batch.records[i]]));
    for (const [{ object }, record] of records) {
      this.records.set(object.id, record);
      linked.set(object.id, record.target);
    }
    batch
      .place((order, { target }) => this.place(order, target))
      .each(({ path, settings: { entries, data } }, { target }) => {
        for (const holder of [data, ...entries.map(propsOf)]) linkReferences(holder, linked, path);
        setData(target, data);
      });
    stack(drawn.map((order) => this.piecesOf(records.get(order) as EntityRecord)));
    const entities = batch.bindPrefabs();
    const families: [object, object[]][] = [];
    batch.each(({ object, drawing, settings }, record) => {
      checkReferences(settings.entries);
      const children = prefabChildrenOf(record);
      if (children.length === 0) return;
      families.push([record.target, children.flatMap((child) => this.piecesOf(child))]);
      // A Container passes its own looks on.
      for (const { target } of this.options.asDrawn ? children : [])
        if (!target.parentContainer) showLayer(target as unknown as Phaser.GameObjects.Sprite, object.opacity, drawing);
    });
    stackChildren(families);
    return entities;
  }

  private place({ object, drawing }: ObjectOrder, target: Fields): void {
    const { asDrawn, resize } = this.options;
    const sprite = target as unknown as Phaser.GameObjects.Sprite;
    // Matter scales a body along the world's axes, which would skew one that `create` has turned.
    if (isMatter(sprite)) sprite.rotation = 0;
    if (asDrawn) showTile(sprite, drawing);
    placeObject(target, object, resize);
    if (!asDrawn) return;
    const { width, height } = this.spawner.scene.sys.cameras.main;
    const { parallaxOrigin: origin } = this.level;
    const shift = { x: width / 2 - origin.x - this.offset.x, y: height / 2 - origin.y - this.offset.y };
    showLayer(sprite, object.opacity, drawing);
    shiftForParallax(sprite, drawing, shift);
  }

  /** What is drawn for one entity: its object, and whatever else its `create` made, such as a shadow. */
  private piecesOf(record: EntityRecord): object[] {
    const { parts } = this.spawner;
    return [
      record.target,
      ...parts.sceneryOf(record),
      ...parts.of(record).flatMap((part) => (part ? [part.target] : [])),
    ];
  }
}

/** The children that its prefab gave it, at any depth. */
function prefabChildrenOf({ family }: EntityRecord): EntityRecord[] {
  return [...(family?.children ?? [])].flatMap(({ attachment, record }) =>
    attachment?.key === undefined ? [] : [record, ...prefabChildrenOf(record)],
  );
}

const propsOf = ({ props }: ConfiguredEntry): Fields => props as Fields;

/** Spawns a map's objects, all or none. */
export function spawnLevel(
  spawner: Spawner,
  earlier: SpawnedObjects,
  map: unknown,
  options: TiledSpawnOptions = {},
): TiledSpawnResult {
  const [name, level] = findLevel(spawner.scene, map);
  return at(name, () => {
    const call = new LevelSpawn(spawner, level, options);
    const entities = call.carryOut(call.plan(), earlier.find(map, call.offset)) as TiledSpawnResult['entities'];
    earlier.note(map, level.objects, call.offset, call.records);
    for (const warning of call.chooser.warnings.values()) warn(`${name} / ${warning}`);
    return { entities, skipped: call.skipped };
  });
}
