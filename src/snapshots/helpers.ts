import type { EntityRecord, World } from '../core/internal.js';
import { fail } from '../core/support/errors.js';
import { isCovered } from './coverage.js';

/** The named entities that hooks have made, as one snapshot sees them. */
export class Helpers {
  private readonly holdings = new Map<EntityRecord, { inScopes: Set<unknown>; inFields: Set<unknown> }>();

  constructor(private readonly world: World) {}

  /** Whether a load can count on it being made again: by a `create`, or by a bind hook that keeps hold of it. */
  isMadeAgain(record: EntityRecord): boolean {
    const { prefab, maker, target } = record;
    if (prefab || !maker || maker.hook === 'start') return false;
    const owner = this.ownerOf(record);
    if (!owner) return maker.hook === 'create';
    const { inScopes, inFields } = this.holdingsOf(owner);
    return inScopes.has(target) || inFields.has(target);
  }

  /** Refuses one that a load would destroy, and that `start` would make again only when the load is over. */
  check(record: EntityRecord): void {
    const owner = record.maker?.hook === 'start' && !record.prefab && isCovered(record) && this.ownerOf(record);
    if (!owner || !isCovered(owner) || !this.holdingsOf(owner).inScopes.has(record.target)) return;
    const mend = 'Make it in onBind, or add it with { save: false }.';
    fail(
      'unsaveable',
      `${record.label} is made in start or in a state, and ends with that scope, so a load could not restore it. ${mend}`,
    );
  }

  private ownerOf({ maker }: EntityRecord): EntityRecord | undefined {
    return maker?.id === undefined ? undefined : this.world.entityList.byId(maker.id);
  }

  private holdingsOf(owner: EntityRecord): { inScopes: Set<unknown>; inFields: Set<unknown> } {
    const { target, bindings } = owner;
    const holdings = this.holdings.get(owner) ?? {
      inScopes: new Set(bindings.flatMap(({ scope }) => scope?.cleanups() ?? [])),
      inFields: new Set(
        [target, ...bindings.map(({ component }) => component)].flatMap((one) => Object.values(one).flat()),
      ),
    };
    this.holdings.set(owner, holdings);
    return holdings;
  }
}
