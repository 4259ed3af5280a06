import { type EntityRecord, type Family, type Feature, type Following, recordOf } from '../core/internal.js';
import type { Attachment } from '../core/internal.js';
import { Follower } from './follower.js';
import { HitBoxes, holdStill } from './hit-boxes.js';
import { Look } from './look.js';
import { hasPosition } from './pose.js';

/** Makes one scene's children follow their parents. */
export class Followers implements Feature, Following {
  private readonly byFamily = new Map<Family | undefined, Follower>();
  /** Those that are awake, by generation, so that parents come first. */
  private readonly levels: Follower[][] = [];
  private readonly hitBoxes: HitBoxes;
  /** Whether the last frame was drawn. The looks then wait until the next one is, by when the game has set its depths. */
  private wasDrawn: boolean = false;

  constructor(private readonly scene: Phaser.Scene) {
    this.hitBoxes = new HitBoxes(scene, (object) => this.byFamily.get(recordOf(object)?.family));
  }

  refresh(family: Family): void {
    const { parent, attachment, record } = family;
    let follower = this.byFamily.get(family);
    if (follower && follower.attachment !== attachment) {
      this.drop(family, follower, true);
      if (attachment?.follow === 'none') follower.leave();
      follower = undefined;
    }
    if (!follower) {
      if (!parent || !attachment || attachment.follow === 'none' || !hasPosition(parent.record.target)) return;
      this.byFamily.set(family, (follower = new Follower(family, parent, attachment)));
      follower.enter();
      this.hitBoxes.connect();
    }
    follower.up = this.byFamily.get(parent);
    if (record.isAsleep) follower.resetLook();
    this.setLevel(follower, record.isAsleep ? -1 : family.generation - 1);
  }

  release(family: Family, isStaying: boolean): void {
    const follower = this.byFamily.get(family);
    if (!follower) return;
    this.drop(family, follower, isStaying);
    if (isStaying) follower.leave();
  }

  place(family: Family, always: boolean): void {
    const { parent, attachment } = family;
    if (always && parent && attachment?.follow === 'none' && hasPosition(parent.record.target))
      new Follower(family, parent, attachment).place();
    const followers = family.tree().flatMap((member) => (this.byFamily.get(member) as Follower) ?? []);
    for (const follower of followers) {
      follower.place();
      if (follower.row >= 0) follower.refreshLook();
    }
    // A sleeper's body must not have been put back in the world.
    for (const { record } of family.tree()) if (record.isAsleep) record.world?.host.refreshSleep?.(record);
  }

  /** Sets the link's values that are not `given`, so that the child would stay as it is now. */
  measure(child: Family, parent: Family, attachment: Attachment, given: object): void {
    if (!hasPosition(parent.record.target) || !hasPosition(child.record.target)) return;
    const follower = new Follower(child, parent, attachment);
    follower.up = this.byFamily.get(parent);
    follower.measure(given);
  }

  postUpdate(): void {
    const { levels, hitBoxes } = this;
    if (this.byFamily.size === 0) return void (hitBoxes.candidates.length = 0);
    const withBodies: Follower[] = (hitBoxes.candidates = []);
    for (let level = 0; level < levels.length; level++) {
      const followers = levels[level];
      for (let i = 0; i < followers.length; i++) if (followers[i].place()) withBodies.push(followers[i]);
    }
    for (const { object } of withBodies) holdStill(object);
    if (!this.wasDrawn) this.refreshLooks();
    this.wasDrawn = false;
  }

  preRender(): void {
    if (this.byFamily.size === 0) return;
    this.wasDrawn = true;
    this.refreshLooks();
    this.scene.sys.displayList.depthSort();
  }

  shutDown(): void {
    this.hitBoxes.shutDown();
    this.wasDrawn = false;
  }

  /** A save holds a follower's own values, and a load that fails must put back those. */
  beforeSnapshot(records: readonly EntityRecord[], isLoad: boolean): () => void {
    const takeAgain = records.flatMap(({ family }) => this.byFamily.get(family)?.giveBack() ?? []);
    if (!isLoad) return () => takeAgain.forEach((take) => take());
    return () => {
      for (const follower of this.byFamily.values()) follower.refreshMirror();
      this.refreshLooks();
    };
  }

  private refreshLooks(): void {
    const { levels } = this;
    let isDue = false;
    for (let level = 0; level < levels.length; level++) {
      const followers = levels[level];
      for (let i = 0; i < followers.length; i++) if (followers[i].refreshLook()) isDue = true;
    }
    if (isDue) Look.restack(levels.flat());
  }

  private drop(family: Family, follower: Follower, isStaying: boolean): void {
    this.byFamily.delete(family);
    this.setLevel(follower, -1);
    this.hitBoxes.stop(follower);
    follower.release(isStaying);
  }

  private setLevel(follower: Follower, level: number): void {
    const { levels } = this;
    if (level === follower.level) return;
    if (follower.row >= 0) {
      const last = levels[follower.level].pop() as Follower;
      if (last !== follower) levels[follower.level][(last.row = follower.row)] = last;
    } else {
      this.hitBoxes.candidates.push(follower);
    }
    while (levels.length <= level) levels.push([]);
    follower.level = level;
    follower.row = level < 0 ? -1 : levels[level].push(follower) - 1;
  }
}
