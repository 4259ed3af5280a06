// Checks and migrates a whole save, without changing the scene.
import type { EntityRecord, Feature, FeatureLoad } from '../core/internal.js';
import { at, fail, show } from '../core/support/errors.js';
import { suggest } from '../core/support/spelling.js';
import { type Fields, isObject } from '../core/support/values.js';
import { readJSON } from '../files/json.js';
import { read, readKeys } from '../files/value-reader.js';
import { checkDataKey } from '../objects/data.js';
import { checkSection, type SavedState } from '../objects/saved-state.js';
import { isSimple } from '../objects/table/property.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';
import { ComponentReader, type ReadComponents } from './component-reader.js';
import { namedEntities } from './coverage.js';
import { Decoder } from './decoder.js';
import { FORMAT, pathOf } from './format.js';
import { checkBelonging, checkLinks, readLink, type Tie } from './kinship.js';
import { type Placement, readPlacement } from './placement.js';

export interface ReadEntity extends SavedState, ReadComponents {
  /** How errors name it. */
  readonly path: string;
  readonly prefab: Blueprint | undefined;
  /** The entity of the scene that has its name. Only a helper may lack both this and a prefab. */
  readonly inPlace: EntityRecord | undefined;
  readonly parts: readonly (number | null)[];
  readonly placement: Placement;
  readonly link: Tie<number> | undefined;
  readonly lostChildren: readonly string[];
  readonly isAsleep: boolean;
  readonly update: boolean | undefined;
  readonly data: Fields;
  readonly removedData: readonly string[];
  readonly removed: readonly string[];
  /** Reads the components for a helper that a hook has made during the load. */
  readFor(record: EntityRecord): ReadComponents;
}

export interface ReadSave {
  readonly isFormat1: boolean;
  readonly isSorted: boolean;
  readonly entities: readonly ReadEntity[];
  readonly featureLoads: readonly FeatureLoad[];
}

const ENTITY_KEYS = [
  ...['prefab', 'object', 'parent', 'inside', 'draw', 'under', 'attached', 'unlisted', 'body', 'odd'],
  ...['data', 'removedData', 'helper', 'parts', 'components', 'removed'],
  ...['link', 'lostChildren', 'asleep', 'update'],
];
const NO_COMPONENTS: ReadComponents = { steps: [], components: [] };

function readFile(input: unknown): Fields {
  const file = readJSON(input);
  if (typeof file.format === 'number' && file.format > FORMAT) {
    fail('newer-format', `It has format ${file.format}, and this release reads up to ${FORMAT}. Update the game.`);
  }
  return file;
}

/** A format that was turned into text is else hard to tell from the number. */
function oddFormatOf({ format }: Fields): string {
  return typeof format === 'string' ? ` Its "format" is the text ${show(format)}.` : '';
}

function hasEntities({ format, entities }: Fields): boolean {
  return (format === FORMAT || format === 1) && Array.isArray(entities);
}

export function readSave(input: unknown, spawner: Spawner, features: readonly Feature[]): ReadSave {
  const file = readFile(input);
  if (file.kind === 'entity')
    fail('invalid-file', 'This is one entity from snapshotEntity(), and no save of a scene. Give it to restoreEntity.');
  if (!hasEntities(file)) {
    fail(
      'invalid-file',
      `This is no save from snapshot(): it needs a "format" of 1 or 2 and a list of "entities".${oddFormatOf(file)} Check that it is the right file.`,
    );
  }
  const entities = new SaveReader(spawner, file, namedEntities(spawner.world), true).readAll();
  const isSorted = read('boolean', file.sorted, '"sorted"', false);
  const featureLoads = features.flatMap((feature) => feature.load?.(file) ?? []);
  return { isFormat1: file.format === 1, isSorted, entities, featureLoads };
}

/** Without `resumes`, the timers and the machines are left out. */
export function readEntitySave(input: unknown, spawner: Spawner, resumes: boolean): { save: ReadSave; root: number } {
  const file = readFile(input);
  if (hasEntities(file) && file.kind === undefined && file.root === undefined)
    fail('invalid-file', 'This is a save of a whole scene from snapshot(), and not one entity. Give it to restore.');
  if (!hasEntities(file) || file.format === 1 || file.kind !== 'entity') {
    fail(
      'invalid-file',
      `This is no data from snapshotEntity(): it needs a "format" of 2, a "kind" of "entity" and a list of "entities".${oddFormatOf(file)} Check that it is the right file.`,
    );
  }
  const root = read('number', file.root, '"root"');
  const entities = new SaveReader(spawner, file, undefined, resumes).readAll();
  if (!entities[root]) fail('invalid-file', `The save is damaged: its "root" is ${root}, which is no entity's index.`);
  checkBelonging(entities, root);
  return { save: { isFormat1: false, isSorted: false, entities, featureLoads: [] }, root };
}

class SaveReader {
  private readonly components: ComponentReader;
  private readonly items: readonly unknown[];
  private readonly decoder: Decoder;
  private readonly isFormat1: boolean;
  private readonly prefabs: ReadonlyMap<string, Blueprint>;
  private readonly taken = new Set<string>();

  /** `named` are the entities that can be restored in place. Without them, each entity needs a prefab. */
  constructor(
    private readonly spawner: Spawner,
    file: Fields,
    private readonly named: ReadonlyMap<string, EntityRecord> | undefined,
    resumes: boolean,
  ) {
    this.items = file.entities as unknown[];
    this.decoder = new Decoder(read('list', file.shared, '"shared"', []), this.items.length);
    this.components = new ComponentReader(spawner.world, this.decoder, resumes);
    this.isFormat1 = file.format === 1;
    this.prefabs = spawner.prefabs.withChildren();
  }

  readAll(): ReadEntity[] {
    const entities = Array.from(this.items, (item, index) => {
      const { prefab, object } = isObject(item) ? item : ({} as Fields);
      const path = pathOf(index, isObject(object) ? object.name : undefined, prefab);
      return at(path, () => this.readEntity(item, path));
    });
    checkLinks(entities);
    return entities;
  }

  private readEntity(item: unknown, path: string): ReadEntity {
    const { decoder } = this;
    const saved = readKeys(read('object', item, 'It'), ENTITY_KEYS);
    const odd = readNames(saved.odd, '"odd"');
    const fields = decoder.fields(read('object', saved.object, '"object"'), '"object"');
    const isOdd = (key: string, value: unknown): boolean =>
      this.isFormat1 ? mayBeOddInFormat1(fields, key, value) : odd.includes(key);
    const object = checkSection(fields, 'object', isOdd);
    const body = checkSection(decoder.fields(saved.body, '"body"'), 'body', isOdd);
    const data = decoder.fields(saved.data, '"data"');
    Object.keys(data).forEach(checkDataKey);

    const key = saved.prefab === undefined && this.named ? undefined : read('string', saved.prefab, '"prefab"');
    const prefab = key === undefined ? key : (this.prefabs.get(key) ?? this.spawner.prefabs.require(key));
    const isHelper = !prefab && read('boolean', saved.helper, '"helper"', false);
    const inPlace = prefab
      ? undefined
      : this.findNamed(read('string', object.name, 'The name of an entity without a prefab'), isHelper);
    const removed = readNames(saved.removed, '"removed"');
    const { steps, components } =
      (prefab ?? inPlace) ? this.components.read(saved, removed, prefab, inPlace) : NO_COMPONENTS;
    return {
      path,
      prefab,
      inPlace,
      object,
      body,
      data,
      removed,
      steps,
      components,
      readFor: (record) => this.components.read(saved, removed, undefined, record),
      placement: readPlacement(saved, this.isFormat1),
      link: readLink(saved.link, this.items.length),
      lostChildren: readNames(saved.lostChildren, '"lostChildren"'),
      isAsleep: read('boolean', saved.asleep, '"asleep"', false),
      update: saved.update === undefined ? undefined : read('boolean', saved.update, '"update"'),
      parts: read('list', saved.parts, '"parts"', []).map((part) =>
        part === null ? part : read('number', part, 'A part'),
      ),
      removedData: readNames(saved.removedData, '"removedData"'),
    };
  }

  private findNamed(name: string, mayComeLater: boolean): EntityRecord | undefined {
    if (this.taken.has(name)) fail('duplicate-name', `The save is damaged: it has two entities named "${name}".`);
    this.taken.add(name);
    const named = this.named as ReadonlyMap<string, EntityRecord>;
    if (mayComeLater) return named.get(name);
    const mend = (): string => suggest(name, [...named.keys()], 'Add it before restore, or restart the scene first.');
    return (
      named.get(name) ??
      fail('missing-entity', `The scene has no entity named ${show(name)} to restore in place. ${mend()}`)
    );
  }
}

function readNames(list: unknown, what: string): string[] {
  return read('list', list, what, []).map((name) => read('string', name, `An item of ${what}`));
}

/** Format 1 holds whatever a setter was given, with no sign of it. Only a position that is no number is taken for damage. */
function mayBeOddInFormat1(object: Fields, key: string, value: unknown): boolean {
  const isPosition = (key === 'x' || key === 'y') && 'originX' in object;
  return value !== null && isSimple(value) && !(isPosition && Number.isNaN(Number(value)));
}
