import { allTypes, allWorlds, type ComponentType, specOf, toKey, typeOf } from '../core/internal.js';
import type { Fields } from '../core/support/values.js';
import { WeakList } from '../core/support/weak-list.js';
import type { ComponentClass } from '../core/types.js';
import type { Journal } from './journal.js';
import { Mismatch } from './mismatch.js';
import { isRetired, refreshClasses } from './retired-classes.js';

/** A class as it was written, before a swap gave it another base class or its type another spec. */
interface Source {
  readonly given: unknown;
  readonly base: ComponentClass;
}

const sources = new WeakMap<ComponentClass, Source>();
const versions = new WeakList<ComponentClass>();

function noteSource({ cls, given }: ComponentType): void {
  if (sources.has(cls)) return;
  sources.set(cls, { given, base: Object.getPrototypeOf(cls) as ComponentClass });
  versions.add(cls);
}

const describe = ({ lineage }: ComponentType): string =>
  lineage.map(({ declaredName, cls, isDefined }) => (isDefined ? `define('${declaredName}')` : cls.name)).join(' < ');

/** Queries are linked to a class by its names and its base classes, so those must stay. */
function checkAlike(type: ComponentType, other: ComponentType): void {
  const isAlike = (a: ComponentType, i: number): boolean => {
    const b = other.lineage[i];
    const isNamedAlike = i === 0 || a.declaredName !== undefined || a.cls.name === b.cls.name;
    return a.declaredName === b.declaredName && a.isDefined === b.isDefined && isNamedAlike;
  };
  if (type.lineage.length !== other.lineage.length || !type.lineage.every(isAlike))
    throw new Mismatch(`${type.label} has another name or base class: ${describe(type)} became ${describe(other)}.`);
  for (const world of allWorlds.values()) {
    if ([...world.liveRecords()].some((record) => record.find(other)))
      throw new Mismatch(`The new version of ${type.label} is on an entity already. Swap it in before it is used.`);
  }
}

/** New versions of component classes. Each takes over the type of the old, which is what queries and rules hold. */
export class ClassRevision {
  /** The types that have new code, with their subclasses. */
  readonly changed = new Set<ComponentType>();
  private readonly relinked: ComponentType[] = [];

  constructor(private readonly journal: Journal) {}

  /** With `isCopy`, `cls` only comes to stand for the type, whose code stays. */
  add(type: ComponentType, cls: ComponentClass, isCopy: boolean): void {
    if (cls === type.cls) return;
    const other = typeOf(cls);
    const [, parent] = type.lineage;
    noteSource(type);
    if (other !== type) {
      checkAlike(type, other);
      noteSource(other);
      this.journal.assign(other, { current: type });
    }
    const { given, base } = sources.get(cls) as Source;
    const bringsItsSpecBack = isRetired(cls) && parent.isDefined && !type.isDefined;
    if (typeOf(base) !== parent || bringsItsSpecBack) this.add(parent, base, isCopy);
    if (isCopy) return;
    this.journal.assign(type, { cls, given });
    this.changed.add(type);
  }

  /** Call once all are added. Subclasses and dependents, new ones too, come to refer to the types in use. */
  finish(): void {
    const types = allTypes.values().filter((type) => type.current === type && type.lineage.length > 1);
    for (const type of types.sort((a, b) => a.lineage.length - b.lineage.length)) {
      const parent = type.lineage[1].current;
      if (this.changed.has(parent)) this.changed.add(type);
      if (this.changed.has(type) || type.lineage.some((one) => one.current !== one)) this.derive(type, parent);
      else if (type.depends.some((key) => typeof key !== 'string' && key.current !== key))
        this.journal.assign(type, { depends: type.spec.depends.map(toKey) });
    }
  }

  /** Call when the journal has been undone or made again. */
  refresh(): void {
    refreshClasses([...this.relinked.map(({ cls }) => cls), ...versions.values()]);
  }

  /** Works a type out again from its own spec and its base class, as `define` did. */
  private derive(type: ComponentType, parent: ComponentType): void {
    const { states: ownStates = [], ...given } = (type.given ?? {}) as Fields;
    const spec = type.isDefined ? specOf(parent, type.declaredName as string, given) : parent.spec;
    const fields = { ...spec.props, ...spec.state };
    const hasStates = type.states !== undefined || parent.states !== undefined;
    parent.isExtended = true;
    this.relinked.push(type);
    this.journal.assign(type, {
      spec,
      lineage: [type, ...parent.lineage],
      depends: spec.depends.map(toKey),
      fieldNames: Object.keys(fields),
      fieldDefaults: Object.values(fields),
      states: hasStates ? [...new Set([...(parent.states ?? []), ...(ownStates as string[])])] : undefined,
      hiddenMembers: undefined,
    });
  }
}
