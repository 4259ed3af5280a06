import { type ConfiguredEntry, Disposal, endAll, plan } from '../core/internal.js';
import { at, EntitiesError, expectArgument, fail, failure, show } from '../core/support/errors.js';
import { checkOptions, matchName, suggest } from '../core/support/spelling.js';
import { deepCopy, type Fields } from '../core/support/values.js';
import { resize } from '../objects/body.js';
import { setData } from '../objects/data.js';
import { Batch, type Order } from '../prefabs/batch.js';
import { type Blueprint, namesFor } from '../prefabs/prefab.js';
import type { PrefabTable } from '../prefabs/prefab-table.js';
import type { Spawner } from '../prefabs/spawner.js';
import { type Level, pathOf } from './map-reader.js';
import { type Context, linkReferences, readSettings } from './object-settings.js';
import { rotate } from './projection.js';
import type { TiledObject, TiledSpawnOptions, TiledSpawnResult } from './types.js';

interface ObjectOrder extends Order {
  readonly source: Blueprint;
  readonly path: string;
  readonly object: TiledObject;
  readonly entries: readonly ConfiguredEntry[];
  readonly data: Fields;
}

/** Spawns a level's objects, all or none. */
export function spawnLevel(spawner: Spawner, level: Level, options: TiledSpawnOptions = {}): TiledSpawnResult {
  checkOptions('spawnTiledObjects', options, ['layers', 'prefab']);
  const { registry } = spawner.world;
  const choose = prefabChooser(spawner.prefabs, options.prefab);
  const layers = chooseLayers(level.layers, options.layers);
  const ids = new Set(level.objects.map(({ id }) => id));
  const objects = new Map(level.objects.map((object) => [object.id, object]));
  const contexts = new Map<Blueprint, Context>();
  const orders: ObjectOrder[] = [];
  const skipped: TiledObject[] = [];

  level.objects.forEach((cached, index) => {
    if (!layers.has(cached.layer)) return;
    const object = deepCopy(cached);
    const path = pathOf(object.layer, object.id, index);
    at(path, () => {
      const blueprint = choose(object);
      if (!blueprint) return void skipped.push(object);
      const context = contexts.get(blueprint) ?? {
        names: namesFor(blueprint, registry),
        baseline: plan(blueprint.entries, registry),
        ids,
        objects,
      };
      contexts.set(blueprint, context);
      const { entries, data } = readSettings(object.properties, context, object);
      plan([...blueprint.entries, ...entries], registry);
      orders.push({ object, path, source: blueprint, entries, data });
    });
  });
  return { entities: carryOut(spawner, orders) as TiledSpawnResult['entities'], skipped };
}

function chooseLayers(paths: readonly string[], wanted: unknown): Set<string> {
  if (wanted === undefined) return new Set(paths);
  const fold = (path: string): string => `/${path.trim().toLowerCase()}/`;
  return new Set(
    [wanted].flat().flatMap((name) => {
      expectArgument(typeof name === 'string', '"layers" needs the names of layers', name);
      const found = paths.filter((path) => fold(path).includes(fold(name)));
      return found.length > 0
        ? found
        : fail('unknown-key', `There is no object layer ${show(name)}. ${suggest(name, paths)}`);
    }),
  );
}

function prefabChooser(
  prefabs: PrefabTable,
  given: TiledSpawnOptions['prefab'],
): (object: TiledObject) => Blueprint | undefined {
  expectArgument(
    given === undefined || typeof given === 'function',
    '"prefab" must be a function of the object',
    given,
  );
  const keys = prefabs.names();
  return (object) => {
    let chosen: unknown;
    try {
      const hints = [object.class, object.name, object.layer.slice(object.layer.lastIndexOf('/') + 1)];
      chosen = given ? given(object) : hints.map((hint) => matchName(hint, keys)).find(Boolean);
    } catch (error) {
      throw error instanceof EntitiesError ? error : failure('callback-failed', 'The prefab function threw', error);
    }
    return chosen
      ? prefabs.require(typeof chosen === 'string' ? (matchName(chosen, keys) ?? chosen) : chosen)
      : undefined;
  };
}

function carryOut(spawner: Spawner, orders: readonly ObjectOrder[]): object[] {
  const { world } = spawner;
  const older = new Set(world.liveRecords());
  const batch = new Batch(spawner, orders, () => endAll(world, Disposal.Destroy, (record) => !older.has(record)));
  const byId = new Map(orders.map(({ object }, i) => [object.id, batch.records[i].target]));
  return batch
    .place(({ object }, { target }) => shape(target, object))
    .each(({ path, entries, data }, { target }) => {
      for (const holder of [data, ...entries.map(({ props }) => props as Fields)]) linkReferences(holder, byId, path);
      setData(target, data);
    })
    .bindPrefabs();
}

function shape(target: Fields, { name, x, y, width, height, angle, flipX, flipY, visible, tile }: TiledObject): void {
  const sprite = target as unknown as Phaser.GameObjects.Sprite;
  if (name) target.name = name;
  if (sprite.type === 'Zone' && width > 0 && height > 0) resize(sprite, width, height);
  else if (tile && sprite.width > 0 && sprite.height > 0) sprite.setDisplaySize?.(width, height);
  for (const [key, value] of Object.entries({ angle, flipX, flipY, visible })) if (key in target) target[key] = value;

  const { originX = 0.5, originY = 0.5, displayWidth = 0, displayHeight = 0 } = sprite;
  const origin = rotate({ x: (originX - 0.5) * displayWidth, y: (originY - 0.5) * displayHeight }, angle);
  target.x = x + origin.x;
  target.y = y + origin.y;
}
