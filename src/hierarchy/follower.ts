import type { Attachment, ChildLink, Family } from '../core/internal.js';
import { isMatter, withBody } from '../objects/body.js';
import { isDrawn, moveInto, parentOf } from '../objects/place.js';
import { Phaser } from '../phaser.js';
import { Look } from './look.js';
import { Mirror, mirrorsByScale } from './mirror.js';
import { Pose, type Thing } from './pose.js';

const RADIANS = Math.PI / 180;
const [frame, pose] = [new Pose(), new Pose()];

/** One child that follows its parent, the leader. It lasts for one attachment. */
export class Follower extends Look {
  readonly link: ChildLink;
  /** The leader's own follower. */
  declare up: Follower | undefined;
  /** Where `Followers` has it, or -1 while it sleeps. */
  level: number = -1;
  row: number = -1;
  /** The last physics step that it was placed for. */
  step: number = 0;
  private readonly mirror: Mirror | undefined;
  /** The leader, if that is a Container. */
  private readonly container: Phaser.GameObjects.Container | undefined;

  constructor(
    child: Family,
    parent: Family,
    readonly attachment: Attachment,
  ) {
    super(child.record.target as unknown as Thing, parent.record.target as unknown as Thing);
    const leader: object = this.leader;
    this.link = attachment.link;
    this.mirror = attachment.follow === 'all' ? new Mirror(this.object) : undefined;
    this.container = leader instanceof Phaser.GameObjects.Container ? leader : undefined;
  }

  /** Puts the child in a leader that is a Container. */
  enter(): void {
    const { container, object } = this;
    if (container?.exclusive && isDrawn(object)) moveInto(object, container);
  }

  /** Moves the child to its place. Returns whether it has a body. */
  place(): boolean {
    const { object, leader, link } = this;
    if (object.body) {
      this.placeWithBody();
      return true;
    }
    if (this.mirror || this.container || object.parentContainer !== leader.parentContainer) {
      this.aim();
      this.mirror?.set(pose.scaleX < 0, pose.scaleY < 0);
      this.write();
    } else {
      object.x = leader.x + link.x;
      object.y = leader.y + link.y;
    }
    return false;
  }

  /** Sets those of the link's values that are not `given`, so that the child would stay as it is. */
  measure(given: Partial<ChildLink>): void {
    const { object, leader, link, container } = this;
    this.readPicture(pose, object, undefined, true);
    pose.convert(object.parentContainer, container ?? leader.parentContainer);
    if (!container) pose.into(this.mirror ? this.readLeader() : frame.set(leader.x, leader.y));
    link.x = pose.x;
    link.y = pose.y;
    if (!this.mirror) return;
    link.angle = given.angle ?? Phaser.Math.Angle.WrapDegrees(pose.rotation / RADIANS);
    link.scale = given.scale ?? Math.abs(pose.scaleX);
  }

  /** Gives the child its own origin, offset and depth. The function that it returns takes them again. */
  giveBack(): () => void {
    const { mirror } = this;
    const { x = false, y = false } = mirror ?? {};
    const takeDepth = this.giveDepthBack();
    mirror?.set(false, false);
    return () => {
      takeDepth();
      mirror?.set(x, y);
    };
  }

  /** Mirrors the child's origin and offset to suit the flips that a load has given it, and does not move it. */
  refreshMirror(): void {
    if (!this.mirror) return;
    const { flipX, flipY } = this.object;
    if (flipX === undefined) this.aim();
    this.mirror.set(flipX ?? pose.scaleX < 0, flipY ?? (flipX === undefined && pose.scaleY < 0));
  }

  /** Leaves the child as the game's own. With `isStaying`, its picture stays where it is. */
  release(isStaying: boolean): void {
    const { object } = this;
    if (isDrawn(object) && !object.scene) return;
    const { displayOriginX = 0, displayOriginY = 0 } = object;
    this.mirror?.set(false, false);
    this.resetLook();
    const across = (object.displayOriginX ?? 0) - displayOriginX;
    const down = (object.displayOriginY ?? 0) - displayOriginY;
    if (!isStaying || (across === 0 && down === 0) || isMatter(object)) return;
    const { x, y } = pose.set(across, down).outOf(frame.read(object));
    withBody(object, () => Object.assign(object, { x, y }));
  }

  /** Takes the child out of a leader that is a Container, and leaves it where it is in the world. */
  leave(): void {
    const { container, object } = this;
    if (!container || !isDrawn(object) || !object.scene || object.parentContainer !== container) return;
    let outermost = container;
    while (outermost.parentContainer) outermost = outermost.parentContainer;
    moveInto(object, parentOf(outermost) ?? object.scene.sys.displayList);
    const { x, y, rotation, scaleX, scaleY } = pose.read(object).convert(container, undefined);
    withBody(object, () => {
      Object.assign(object, { x, y });
      this.turn(rotation, scaleX, scaleY);
    });
  }

  private placeWithBody(): void {
    this.aim();
    this.mirror?.set(pose.scaleX < 0, pose.scaleY < 0);
    withBody(this.object, () => this.write());
  }

  /** Works out `pose`: where the child belongs, in the space that it is in. */
  private aim(): void {
    const { object, leader, link, container } = this;
    const scale = Math.abs(link.scale);
    // A scale below 0 is a half turn, and no mirror.
    pose.set(link.x, link.y, (link.scale < 0 ? link.angle + 180 : link.angle) * RADIANS, scale, scale);
    if (!container) pose.outOf(this.mirror ? this.readLeader() : frame.set(leader.x, leader.y));
    pose.convert(container ?? leader.parentContainer, object.parentContainer);
  }

  private readLeader(): Pose {
    return this.readPicture(frame, this.leader, this.up?.mirror, false);
  }

  /** An object's pose, with its flips as mirrors. Unless `isAsItIs`, it is that of the point that was at the origin. */
  private readPicture(into: Pose, object: Thing, mirror: Mirror | undefined, isAsItIs: boolean): Pose {
    const { x, y, rotation = 0, scaleX = 1, scaleY = 1 } = object;
    if (mirror)
      return into.set(x, y, rotation, Math.abs(scaleX) * (mirror.x ? -1 : 1), Math.abs(scaleY) * (mirror.y ? -1 : 1));
    const { flipX, flipY } = object;
    into.set(x, y, rotation, flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY);
    if (isAsItIs || (!flipX && !flipY) || object.frame?.customPivot) return into;
    // Phaser flips a picture about its middle, wherever the origin is.
    const across = flipX ? scaleX * ((object.width ?? 0) - 2 * (object.displayOriginX ?? 0)) : 0;
    const down = flipY ? scaleY * ((object.height ?? 0) - 2 * (object.displayOriginY ?? 0)) : 0;
    if (across === 0 && down === 0) return into;
    into.x += Math.cos(rotation) * across - Math.sin(rotation) * down;
    into.y += Math.sin(rotation) * across + Math.cos(rotation) * down;
    return into;
  }

  private write(): void {
    const { object } = this;
    const { x, y, rotation, scaleX, scaleY } = pose;
    object.x = x;
    object.y = y;
    if (!this.mirror) return;
    if (mirrorsByScale(object)) return this.turn(rotation, scaleX, scaleY);
    this.turn(rotation, Math.abs(scaleX), Math.abs(scaleY));
    if (object.flipX === undefined) return;
    object.flipX = scaleX < 0;
    object.flipY = scaleY < 0;
  }

  /** Each change of scale rebuilds a Matter body, and one to 0 would ruin it. */
  private turn(rotation: number, scaleX: number, scaleY: number): void {
    const { object } = this;
    const present = object.rotation;
    if (present !== rotation && present !== undefined) object.rotation = rotation;
    if (object.scaleX === undefined || (object.scaleX === scaleX && object.scaleY === scaleY)) return;
    const least = isMatter(object) ? 1e-4 : 0;
    object.scaleX = scaleX || least;
    object.scaleY = scaleY || least;
  }
}
