// All that the inspector sees of the library's insides.
import type { Component, ComponentType, EntityRecord, FieldKind } from '../core/internal.js';
import { findLink, type SceneLink } from '../plugin/scene-link.js';

export interface ComponentView {
  readonly name: string;
  readonly component: Component;
  readonly props: string[];
  readonly state: string[];
  readonly kinds: ReadonlyMap<string, FieldKind>;
  /** Only a state machine has these. */
  readonly states: readonly string[] | undefined;
}

export interface EntityView {
  readonly id: number;
  readonly label: string;
  readonly target: object;
  readonly components: ComponentView[];
}

export interface PoolView {
  readonly key: string;
  readonly idle: number;
  readonly capacity: number;
  readonly created: number;
  readonly reused: number;
  /** How many objects were not reused, for each reason. */
  readonly refusals: [reason: string, count: number][];
}

function viewOf({ id, target, prefab, bindings, isGameObject }: EntityRecord): EntityView {
  const words = [`#${id}`, target.name, prefab?.key ?? (isGameObject ? target.type : 'object')];
  return {
    id,
    target,
    label: words.filter((word) => typeof word === 'string' && word).join(' '),
    components: bindings.map(({ type, component }) => {
      const { label: name, spec, states } = type;
      return {
        name,
        component,
        props: Object.keys(spec.props),
        state: Object.keys(spec.state),
        kinds: spec.kinds,
        states,
      };
    }),
  };
}

/** A scene with the plugin. It stays valid across restarts. */
export class SceneView {
  private constructor(private readonly link: SceneLink) {}

  static of(scene: Phaser.Scene): SceneView | undefined {
    const link = findLink(scene);
    return link && new SceneView(link);
  }

  get scene(): Phaser.Scene {
    return this.link.scene;
  }

  get size(): number {
    return this.link.world.entityList.list.size;
  }

  /** The first `limit` entities that have `text` in their name, their prefab's key or a component's name. */
  search(text: string, limit: number): { found: EntityView[]; count: number } {
    const wanted = text.trim().toLowerCase();
    const fits = (name: unknown): boolean => typeof name === 'string' && name.toLowerCase().includes(wanted);
    const types = new Set(
      [...this.link.world.slots.keys()].filter(
        (type) => type.lineage.some(({ name }) => fits(name)) || fits(type.label),
      ),
    );
    const found: EntityView[] = [];
    let count = 0;
    for (const record of this.link.world.liveRecords()) {
      const isMatch =
        !wanted ||
        fits(record.target.name) ||
        fits(record.prefab?.key) ||
        record.bindings.some(({ type }) => types.has(type));
      if (isMatch && count++ < limit) found.push(viewOf(record));
    }
    return { found, count };
  }

  byId(id: number | undefined): EntityView | undefined {
    const record = id === undefined ? undefined : this.link.world.entityList.byId(id);
    return record && viewOf(record);
  }

  *targets(): Iterable<[id: number, target: object]> {
    for (const { id, target } of this.link.world.liveRecords()) yield [id, target];
  }

  /** Returns each class's tick time in ms since the last call. With `goOn`, the scene keeps measuring. */
  takeTimings(goOn: boolean): [name: string, ms: number][] {
    const { ticker } = this.link.world;
    const timings = Array.from(ticker.timings ?? [], ([type, ms]): [string, number] => [type.label, ms]);
    ticker.timings = goOn ? new Map<ComponentType, number>() : undefined;
    return timings;
  }

  pools(): PoolView[] {
    return Array.from(this.link.spawner.pools, ([{ key }, { size, capacity, created, reused, refusals }]) => {
      return { key, idle: size, capacity, created, reused, refusals: [...refusals] };
    });
  }
}
