import type { Binding, ComponentType, EntityRecord, Step, World } from '../core/internal.js';
import { bindSteps, ConfiguredEntry, Disposal, dropComponents, endEntity, plan, prepare } from '../core/internal.js';
import { readEntry, setOrigin } from '../core/internal.js';
import { at } from '../core/support/errors.js';
import { deepCopy, type Fields, hasOwn } from '../core/support/values.js';
import { attachmentOf, LINK_KEYS } from '../prefabs/attach-options.js';
import { spawnChild } from '../prefabs/child-spawns.js';
import type { Blueprint } from '../prefabs/prefab.js';
import type { Spawner } from '../prefabs/spawner.js';

/** The list that an entity began with. A list that was given to `add` cannot be edited, so it drops the props that are gone. */
function entriesOf(record: EntityRecord): readonly ConfiguredEntry[] {
  if (record.prefab) return (record.prefab as Blueprint).entries;
  return (record.origin?.entries ?? []).map(readEntry).map(({ key, props }) => {
    const type = typeof key === 'string' ? record.find(key)?.type : key;
    const kept = Object.entries(props ?? {}).filter(([name]) => !type || hasOwn(type.spec.props, name));
    return new ConfiguredEntry(type ?? key, Object.fromEntries(kept));
  });
}

/** The components and the children that one entity would begin with, before a swap and after it. */
export class Lineup {
  private readonly world: World;
  private readonly before: readonly Step[];
  private after: readonly Step[] = [];
  private readonly children: Blueprint['children'];

  constructor(private readonly record: EntityRecord) {
    this.world = record.world as World;
    this.before = plan(entriesOf(record), this.world.registry);
    this.children = this.prefab?.children ?? new Map();
  }

  private get prefab(): Blueprint | undefined {
    return this.record.prefab as Blueprint | undefined;
  }

  /** Call while the new specs are in force. */
  plan(): void {
    const { record } = this;
    this.after = at(record.label, () => plan(entriesOf(record), this.world.registry));
  }

  /** The props that the list gives a component. */
  propsOf({ type }: Binding, when: 'before' | 'after'): Fields | undefined {
    return this[when].find((step) => type.answers(step.type))?.props;
  }

  /** Adds the components that the list has gained. One that takes the place of its base class must wait for that to go. */
  addGains(): void {
    const { record, world } = this;
    const isGain = ({ type }: Step): boolean =>
      !this.before.some((step) => step.type === type) &&
      !record.bindings.some((other) => other.type.answers(type) || type.answers(other.type));
    const entries = this.after.filter(isGain).map(({ type, props }) => new ConfiguredEntry(type, deepCopy(props)));
    if (entries.length > 0) bindSteps(record, prepare(record, entries, world), world);
  }

  /** Call once the swap can no longer fail. */
  commit(spawner: Spawner | undefined): void {
    const { record } = this;
    const isIn = (steps: readonly Step[], type: ComponentType): boolean => steps.some((step) => step.type === type);
    const isLost = ({ type }: Binding): boolean => !isIn(this.after, type) && isIn(this.before, type);
    if (record.origin && !record.prefab) setOrigin(record, { entries: entriesOf(record) });
    dropComponents(record, isLost);
    this.addGains();
    if (spawner && this.prefab) this.refreshChildren(this.prefab.children, spawner);
  }

  private refreshChildren(children: Blueprint['children'], spawner: Spawner): void {
    const isNew = (key: string): boolean => children.get(key)?.blueprint !== this.children.get(key)?.blueprint;
    for (const { record, attachment } of [...(this.record.family?.children ?? [])]) {
      const key = attachment?.key;
      if (!attachment || key === undefined) continue;
      if (isNew(key)) {
        endEntity(record, Disposal.Discard);
        continue;
      }
      const [before, after] = [this.children, children].map((all) => attachmentOf(all.get(key)?.options ?? {}).link);
      for (const name of LINK_KEYS) if (attachment.link[name] === before[name]) attachment.link[name] = after[name];
    }
    for (const key of children.keys()) if (isNew(key)) spawnChild(spawner, this.record, key);
  }
}
