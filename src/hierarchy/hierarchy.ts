import type { ChildLink, EntityRecord, Feature, World } from '../core/internal.js';
import { Family, Life, recordOf, setAsleep, withOwned } from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { ancestorsOf } from '../objects/place.js';
import { attachmentOf, checkAttachOptions } from '../prefabs/attach-options.js';
import { Followers } from './followers.js';
import { Leftovers } from './leftovers.js';
import { Sleepers } from './sleepers.js';

/** One scene's children and sleepers: the calls that a game makes, and the features that serve them. */
export class Hierarchy {
  /** They come before the core's, so that `postUpdate` hooks find children in place. */
  readonly features: readonly Feature[];
  private readonly followers: Followers;
  private readonly leftovers: Leftovers;

  constructor(
    scene: Phaser.Scene,
    private readonly world: World,
  ) {
    const sleepers = new Sleepers(scene, world);
    const followers = (this.followers = new Followers(scene));
    this.leftovers = new Leftovers(world);
    this.features = [this.leftovers, followers, sleepers];
    world.host.following = followers;
    world.host.refreshSleep = (record): void => {
      sleepers.refresh(record);
      if (record.family) followers.refresh(record.family);
    };
  }

  attach(childObject: unknown, parentObject: unknown, given: unknown = {}): ChildLink {
    const { world, followers } = this;
    const options = checkAttachOptions('attach', given);
    const [child, parent] = [this.familyOf(childObject, 'child'), this.familyOf(parentObject, 'parent')];
    child.checkParent(parent);
    if (options.follow !== 'none' && ancestorsOf(parent.record.target).includes(child.record.target as never)) {
      const { label } = parent.record;
      fail('cycle', `${child.record.label} cannot follow ${label}, which is inside it. Take that out first.`);
    }

    // A second call for the same parent changes only what it names, and tweens of the link go on.
    const former = child.parent === parent ? child.attachment : undefined;
    const named = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
    let attachment = attachmentOf({ ...former?.link, ...former, ...named }, former?.key);
    const keepsPlace = options.x === undefined && options.y === undefined;
    if (keepsPlace && former?.follow !== attachment.follow) {
      if (former) followers.release(child, true);
      else child.detach();
      followers.measure(child, parent, attachment, options);
    }
    if (former) attachment = { ...attachment, link: Object.assign(former.link, attachment.link) };

    child.attach(parent, attachment);
    followers.place(child, !keepsPlace);
    if (attachment.owned && parent.record.isAsleep) setAsleep(world, withOwned(child.record), true);
    if (!former) this.leftovers.replaceWith(child);
    return attachment.link;
  }

  detach(child: unknown): boolean {
    const family = this.world.recordOf(child)?.family;
    if (!family?.parent) return false;
    family.detach();
    return true;
  }

  parentOf(child: unknown): object | undefined {
    return this.world.recordOf(child)?.family?.parent?.record.target;
  }

  linkOf(child: unknown): ChildLink | undefined {
    return this.world.recordOf(child)?.family?.attachment?.link;
  }

  childrenOf(parent: unknown): object[] {
    const children = [...(this.world.recordOf(parent)?.family?.children ?? [])];
    return children.flatMap(({ record }) => (record.world ? [record.target] : []));
  }

  /** Looks through the descendants, nearest generation first. */
  findIn(entity: unknown, ref: unknown): object | undefined {
    const query = this.world.queries.get([ref]);
    const [, ...descendants] = this.world.recordOf(entity)?.family?.tree() ?? [];
    for (const { record } of descendants) {
      const position = record.world ? query.list.positionOf(record.key) : -1;
      if (position >= 0) return query.list.columns[1][position] as object;
    }
    return undefined;
  }

  private familyOf(object: unknown, role: string): Family {
    const record = recordOf(object) as EntityRecord;
    if (record && record.life > Life.Ending)
      fail('destroyed-target', `The ${role} given to attach, ${record.label}, has ended. Give a live entity.`);
    expectArgument(record?.world !== undefined, `attach needs an entity as the ${role}, from add or spawn`, object);
    if (record.world !== this.world)
      fail('foreign-entity', `${record.label} belongs to another scene or manager, so it cannot be a ${role} here.`);
    return Family.of(record, this.world);
  }
}
