// All that the inspector sees of an entity's insides.
import { type Binding, type EntityRecord, type FieldKind, findBinding, recordOf, Stage } from '../core/internal.js';
import type { Fields } from '../core/support/values.js';

export interface ComponentView {
  readonly name: string;
  readonly component: Fields;
  /** Those of its props, and then those of its state. */
  readonly keys: readonly string[];
  readonly kinds: ReadonlyMap<string, FieldKind>;
  /** Only a state machine has these. */
  readonly states: readonly string[] | undefined;
  /** Whether the component is still on the same life of the same entity, and has the same class and spec. */
  isCurrent(): boolean;
}

export interface EntityView {
  readonly id: number;
  readonly label: string;
  readonly target: object;
  readonly parent: object | undefined;
  readonly isAsleep: boolean;
  readonly components: ComponentView[];
}

/** Where a reference leads. */
export interface Address {
  readonly scene: Phaser.Scene;
  readonly id: number;
  readonly label: string;
}

export function labelOf({ id, target, prefab, isGameObject }: EntityRecord): string {
  const words = [`#${id}`, target.name, prefab?.key ?? (isGameObject ? target.type : 'object')];
  return [...new Set(words)].filter((word) => typeof word === 'string' && word).join(' ');
}

function componentViewOf(binding: Binding): ComponentView {
  const { type, component, record } = binding;
  const { constructor } = component;
  const { spec } = type;
  const [id, world] = [record?.id, record?.world];
  return {
    name: type.label,
    component: component as unknown as Fields,
    keys: type.fieldNames,
    kinds: spec.kinds,
    states: type.states,
    isCurrent: (): boolean =>
      binding.stage === Stage.Bound &&
      binding.record?.id === id &&
      binding.record?.world === world &&
      component.constructor === constructor &&
      binding.type.spec === spec,
  };
}

export function viewOf(record: EntityRecord): EntityView {
  const { id, target, family, isAsleep, bindings } = record;
  const parent = family?.parent?.record.target;
  return { id, target, parent, isAsleep, label: labelOf(record), components: bindings.map(componentViewOf) };
}

/** Takes any value, and answers for a live entity of a scene, or a component of one. */
export function addressOf(value: unknown): Address | undefined {
  const binding = findBinding(value);
  const record = binding ? binding.record : recordOf(value);
  const scene = record?.world?.host.scene as Phaser.Scene | undefined;
  if (!record || !scene) return undefined;
  return { scene, id: record.id, label: binding ? `${binding.type.label} of ${labelOf(record)}` : labelOf(record) };
}
