// A follower is hidden while its leader is, and drawn above it.
import { ancestorsOf, isDrawn, membersOf, type Parent, parentOf, sortMembers } from '../objects/place.js';
import { Loan } from './loan.js';
import type { Thing } from './pose.js';

/** Phaser draws an object only while `renderFlags` is exactly 15, so a further bit hides it and leaves `visible` alone. */
export const enum Flag {
  Visible = 1,
  WithLeader = 16,
  Asleep = 32,
}

export function setFlag(object: { renderFlags?: number }, flag: Flag, isOn: boolean): void {
  if (object.renderFlags !== undefined)
    object.renderFlags = isOn ? object.renderFlags | flag : object.renderFlags & ~flag;
}

function isHidden(object: { renderFlags?: number; visible?: boolean }): boolean {
  const { renderFlags } = object;
  if (renderFlags === undefined) return object.visible === false;
  return (renderFlags & (Flag.Visible | Flag.WithLeader | Flag.Asleep)) !== (Flag.Visible as number);
}

export class Look {
  up: Look | undefined = undefined;
  private isHidden: boolean = false;
  private depth: Loan | undefined = undefined;
  /** The list that draws the child, and what stands for the leader there: itself, or a Container or Layer around it. */
  private list: Parent | undefined = undefined;
  private anchor: Thing | undefined = undefined;
  /** Where the two were last seen in that list. */
  private index: number = 0;
  private anchorIndex: number = 0;
  private readonly stage: Phaser.GameObjects.DisplayList | undefined;

  constructor(
    readonly object: Thing,
    readonly leader: Thing,
  ) {
    this.stage = isDrawn(object) ? object.scene.sys.displayList : undefined;
  }

  /** Returns whether `restack` must look at it, as it may lie below its leader. */
  refreshLook(): boolean {
    const { object, leader, stage } = this;
    // In a list that is sorted, what lies above has the greater depth, so the child itself need not be looked at.
    if (!this.depth && stage && !stage.sortChildrenFlag && this.liesAbove(leader, stage)) {
      this.hide(isHidden(leader));
      return false;
    }
    let hidden = isHidden(leader);
    if (stage && leader.displayList === stage && object.displayList === stage) {
      this.list = stage;
      this.anchor = leader;
    } else {
      const around: object[] = ancestorsOf(leader);
      const list = (this.list = parentOf(object));
      this.anchor =
        list &&
        ([leader, ...around].find((outer) => outer !== object && parentOf(outer) === list) as Thing | undefined);
      hidden ||= around.some(isHidden) || this.up?.isHidden === true;
    }
    this.hide(hidden);
    const { anchor, list } = this;
    const least = anchor?.depth ?? -Infinity;
    if (this.depth || least > (object.depth as number)) this.raise(least);
    return anchor !== undefined && !this.liesAbove(anchor, list as Parent);
  }

  /** Moves each of `looks`, which come parents first, to just above its leader if it lies below. */
  static restack(looks: readonly Look[]): void {
    const drawn = looks.filter(({ anchor }) => anchor);
    const places = new Map<unknown, number>();
    const placeOf = (object: unknown): number => places.get(object) as number;
    const count = (list: Parent): void => membersOf(list).forEach((member, i) => places.set(member, i));
    const disordered = new Set<Parent>();
    new Set(drawn.map(({ list }) => list as Parent)).forEach(count);
    for (const { object, anchor, list } of drawn) {
      if (!(placeOf(object) < placeOf(anchor))) continue;
      // The step is so small that all the generations fit in before the next member.
      places.set(object, placeOf(anchor) + 0.001);
      disordered.add(list as Parent);
    }
    for (const list of disordered) {
      sortMembers(list, placeOf);
      count(list);
    }
    for (const look of drawn) {
      look.index = placeOf(look.object);
      look.anchorIndex = placeOf(look.anchor);
    }
  }

  /** Leaves the child with its own look. */
  resetLook(): void {
    this.giveDepthBack();
    this.hide(false);
  }

  /** The function that it returns raises the child again. */
  protected giveDepthBack(): () => void {
    const given = this.depth && this.object.depth;
    if (given === undefined) return () => undefined;
    this.raise(-Infinity);
    return () => this.raise(given);
  }

  /** Whether the two are where they were last seen, and the child is the later. */
  private liesAbove(anchor: Thing, { list }: { list: unknown[] }): boolean {
    return this.index > this.anchorIndex && list[this.index] === this.object && list[this.anchorIndex] === anchor;
  }

  private hide(hidden: boolean): void {
    if (hidden !== this.isHidden) setFlag(this.object, Flag.WithLeader, (this.isHidden = hidden));
  }

  /** Gives the child its own depth, or `least` if that is higher. */
  private raise(least: number): void {
    const { object } = this;
    const loan = this.depth ?? new Loan();
    const own = loan.ownOf(object.depth as number);
    const depth = loan.replace(own, Math.max(own, least));
    this.depth = depth === own ? undefined : loan;
    if (object.depth !== depth) object.depth = depth;
  }
}
