import { type Binding, type EntityRecord, instantiate } from '../core/internal.js';
import { at } from '../core/support/errors.js';
import type { Fields } from '../core/support/values.js';
import type { Spawner } from '../prefabs/spawner.js';
import type { ReadComponent } from './component-reader.js';
import { Reference } from './decoder.js';
import { link } from './link.js';
import type { ReadEntity } from './save-reader.js';

export const savedBinding = ({ step }: ReadComponent): Binding => step.binding as Binding;

/** Leaves out a reference to a helper that is yet to be made. */
function known(props: Fields = {}): Fields {
  if (!Object.values(props).some((value) => value instanceof Reference)) return props;
  return Object.fromEntries(Object.entries(props).filter(([, value]) => !(value instanceof Reference)));
}

/** The objects and components of a save, made and linked to each other, but not bound. */
export class LoadedEntities {
  readonly entities: ReadEntity[];
  /** There is one for each of `entities`, except for a helper that is yet to be made. */
  readonly records: (EntityRecord | undefined)[];
  /** The objects that prefabs made for the save. */
  readonly made = new Set<EntityRecord>();
  /** The parts and children that the save knows nothing of, as their prefab has changed since. */
  readonly gained = new Set<EntityRecord>();
  hasReplaced: boolean = false;
  private readonly replaced = new Map<object, object | null>();

  constructor(
    private readonly spawner: Spawner,
    entities: readonly ReadEntity[],
  ) {
    this.entities = [...entities];
    this.records = entities.map(({ inPlace }) => inPlace);
  }

  makeAll(): void {
    const { entities, records } = this;
    const parts = new Set(entities.flatMap(({ parts }) => parts));
    // A part waits for its owner's `create`, and is made by itself only if that no longer spawns it.
    for (const isPart of [false, true]) {
      entities.forEach(({ prefab, path }, i) => {
        if (!prefab || records[i] || parts.has(i) !== isPart) return;
        const record = at(path, () => this.spawner.make(prefab, true));
        this.made.add(record);
        this.take(i, record);
      });
    }
    this.makeComponents([...entities.keys()]);
  }

  /** Makes a helper's components for the entity that a hook has made in its place. */
  replace(index: number, record: EntityRecord): void {
    const { entities, records, replaced } = this;
    const [former, formerRecord] = [entities[index], records[index]];
    entities[index] = { ...former, ...at(former.path, () => former.readFor(record)), inPlace: record };
    records[index] = record;
    this.hasReplaced = true;
    this.makeComponents([index]);
    if (formerRecord) replaced.set(formerRecord.target, record.target);
    for (const old of former.components) replaced.set(savedBinding(old).component, this.componentOf(index, old.name));
  }

  inSavedTickOrder(): Binding[] {
    const components = this.entities.flatMap((entity) => entity.components);
    return components.sort((a, b) => a.turn - b.turn).map(savedBinding);
  }

  /** Points the references that were to helpers at the entities that are there now. */
  linkAgain(): void {
    this.link([...this.entities.keys()], true);
  }

  private take(index: number, record: EntityRecord): void {
    const { entities, records } = this;
    const saved = entities[index].parts;
    records[index] = record;
    const { update } = entities[index];
    if (update !== undefined) record.update = update;
    if (update !== undefined && record.world) record.world.ticker.ownUpdates.set(record, update);
    this.spawner.parts.of(record).forEach((part, turn) => {
      const partIndex = saved[turn] ?? -1;
      if (part && turn >= saved.length) this.gain(part);
      else if (part && !records[partIndex] && entities[partIndex]?.prefab === part.prefab) this.take(partIndex, part);
    });
  }

  private gain(record: EntityRecord): void {
    this.gained.add(record);
    for (const part of this.spawner.parts.of(record)) if (part) this.gain(part);
  }

  /** Entities are linked first, so that field initialisers see them in props. Components follow once they exist. */
  private makeComponents(indexes: readonly number[]): void {
    this.link(indexes, false);
    for (const index of indexes) {
      const [{ path, steps, components }, record] = [this.entities[index], this.records[index] as EntityRecord];
      for (const step of steps) {
        const saved = components.find((component) => component.step === step);
        const props: Fields = { ...step.props, ...known(saved?.props) };
        // A prefab's `create` may have added it already, as the constructor of a Sprite's subclass does.
        const present = this.made.has(record) ? record.findStaying(step.type) : undefined;
        step.binding = present ?? at(path, () => instantiate(step.type, props));
        step.props = present ? props : undefined;
        step.binding.markRestored(present ? undefined : saved?.enabled);
      }
    }
    this.link(indexes, true);
    for (const index of indexes) {
      for (const item of this.entities[index].components) {
        const props = known(item.props);
        Object.assign(savedBinding(item).component, props);
        if (item.step.props) Object.assign(item.step.props, props);
      }
    }
  }

  private link(indexes: readonly number[], withComponents: boolean): void {
    const roots: Fields[] = [];
    for (const index of indexes) {
      const { data, components } = this.entities[index];
      roots.push(data);
      for (const { props, state } of components) roots.push(props, state);
    }
    link(roots, (value) => {
      if (!(value instanceof Reference)) return this.replaced.has(value) ? this.replaced.get(value) : value;
      const record = this.records[value.entity];
      if (!record || value.component === undefined) return record?.target ?? value;
      return withComponents ? this.componentOf(value.entity, value.component) : value;
    });
  }

  private componentOf(index: number, name: string): object | null {
    const saved = this.entities[index].components.find((component) => component.name === name);
    return saved ? savedBinding(saved).component : null;
  }
}
