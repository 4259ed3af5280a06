import type { ComponentType } from '../component/component-type.js';
import { warn } from '../support/errors.js';
import { type Binding, Stage } from './binding.js';
import { claimName } from './members.js';
import type { EntityRecord } from './record.js';

type Method = (...args: unknown[]) => unknown;

/** One component's offer of one method. The first offer of a name on an entity is the one that the target shows. */
export class Export {
  private bound: Method | undefined = undefined;
  /** The component's method, once it has been called. */
  own: Method | undefined = undefined;

  constructor(
    readonly name: string,
    public binding: Binding,
    private readonly target: object,
  ) {}

  /** Made on first use, since most exports of most entities are never called. */
  get method(): Method {
    return (this.bound ??= (...args): unknown => {
      const { component } = this.binding;
      this.own ??= (component as unknown as Record<string, Method>)[this.name];
      const result = this.own.apply(component, args);
      return result === component ? this.target : result;
    });
  }
}

const warned = new WeakMap<ComponentType, Set<string>>();

function warnOnce(type: ComponentType, name: string, holder: string): void {
  const names = warned.get(type) ?? new Set<string>();
  if (names.has(name)) return;
  warned.set(type, names.add(name));
  warn(`${type.label} exports "${name}", but ${holder}. Rename it, or call it through getComponent.`);
}

export function exportMethod(record: EntityRecord, binding: Binding, name: string): void {
  if (!claimName(record, name)) return warnOnce(binding.type, name, `${record.label} has its own, which stays`);
  const exports = (record.exports ??= []);
  let holder: Binding | undefined;
  for (const other of exports) {
    if (other.name !== name) continue;
    if (other.binding === binding) return;
    if (other.binding.stage !== Stage.Leaving) holder ??= other.binding;
  }
  if (holder) warnOnce(binding.type, name, `${holder.type.label} did so first and keeps the name`);
  exports.push(new Export(name, binding, record.target));
}

export function withdrawExports(record: EntityRecord, binding: Binding): void {
  record.exports = record.exports?.filter((entry) => entry.binding !== binding);
}

/** Points the exports that an entity had at its new components, so that callbacks that the game holds reach those. */
export function inheritExports(record: EntityRecord, former: readonly Export[]): void {
  record.exports = record.exports?.map((newer) => {
    const older = former.find(({ name, binding }) => name === newer.name && binding.type === newer.binding.type);
    return older ? Object.assign(older, { binding: newer.binding, own: undefined }) : newer;
  });
}
