// The bodies of followers have no motion of their own, and are in place before a physics step tests anything.
import { recordOf } from '../core/internal.js';
import { beforeColliders } from '../objects/arcade-world.js';
import { arcadeBodyOf, isDynamic, isMatter } from '../objects/body.js';
import { pluginsOf, type Tree } from '../phaser.js';
import type { Follower } from './follower.js';
import type { Thing } from './pose.js';

interface Pair {
  isSensor: boolean;
  bodyA: MatterJS.BodyType;
  bodyB: MatterJS.BodyType;
}

function rootOf(follower: Follower): Thing {
  return follower.up ? rootOf(follower.up) : follower.leader;
}

/** Call once a follower is in its place. */
export function holdStill(object: object): void {
  const body = arcadeBodyOf(object);
  if (isDynamic(body)) {
    body.velocity.reset();
    Object.assign(body, { angularVelocity: 0, speed: 0, _dx: 0, _dy: 0 });
  } else if (isMatter(object) && !object.body.isStatic) {
    object.setVelocity(0, 0);
    object.setAngularVelocity(0);
  }
}

export class HitBoxes {
  /** The followers that had a body in the last frame, and those that are too new to tell. */
  candidates: Follower[] = [];
  private step: number = 0;
  /** The Matter followers that have their leaders' speed, until the step is over. */
  private readonly carried = new Set<Follower>();
  private isConnected: boolean = false;
  /** The Matter pairs that pass through each other because one follows the other. */
  private readonly muted = new WeakSet<Pair>();

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly followerOf: (object: unknown) => Follower | undefined,
  ) {}

  /** A scene makes its worlds anew for each run, and the listeners go with them. */
  connect(): void {
    if (this.isConnected) return;
    const { arcadePhysics, matterPhysics } = pluginsOf(this.scene);
    const [arcade, matter] = [arcadePhysics?.world, matterPhysics?.world];
    this.isConnected = true;
    matter?.on('beforeupdate', () => this.beforeMatterStep(matter));
    matter?.on('afterupdate', () => this.carried.forEach((follower) => this.stop(follower)));
    matter?.on('collisionstart', ({ pairs }: { pairs: Pair[] }) => this.mute(pairs));
    if (arcade) beforeColliders(arcade, () => this.beforeArcadeTests(arcade));
  }

  /** Takes back the speed that a follower was given for this step, if any. */
  stop(follower: Follower): void {
    if (this.carried.delete(follower)) holdStill(follower.object);
  }

  shutDown(): void {
    this.carried.clear();
    this.candidates = [];
    this.isConnected = false;
  }

  private beforeArcadeTests(world: Phaser.Physics.Arcade.World): void {
    this.step++;
    for (const follower of this.candidates) {
      if (follower.row < 0 || !arcadeBodyOf(follower.object)?.enable) continue;
      const root = rootOf(follower);
      const body = arcadeBodyOf(root);
      if (!isDynamic(body) || !body.enable || !body.moves || recordOf(root)?.isAsleep) {
        this.placeLine(follower, world);
        continue;
      }
      // An object takes on its body's move only when the frame is over, so it is lent that move for a moment.
      const { x, y, _rotation: rotation } = root as Thing & { _rotation: number };
      const turn = body.allowRotation ? (body.deltaZ() * Math.PI) / 180 : 0;
      const [dx, dy] = [body.position.x - body.prevFrame.x, body.position.y - body.prevFrame.y];
      Object.assign(root, { x: x + dx, y: y + dy }, turn && { _rotation: rotation + turn });
      this.placeLine(follower, world);
      Object.assign(root, { x, y }, turn && { _rotation: rotation });
    }
  }

  /** Places a follower once in each step, after those that it follows. */
  private placeLine(follower: Follower, world?: Phaser.Physics.Arcade.World): void {
    if (follower.step === this.step || follower.row < 0) return;
    follower.step = this.step;
    if (follower.up) this.placeLine(follower.up, world);
    const body = arcadeBodyOf(follower.object);
    const tree = world?.useTree && isDynamic(body) && body.enable ? (world.tree as Tree) : undefined;
    tree?.remove(body as object);
    if (follower.place()) holdStill(follower.object);
    tree?.insert(body as object);
  }

  /** Matter moves its bodies and tests them in one go, so a follower is given the speed of what it follows. */
  private beforeMatterStep(world: Phaser.Physics.Matter.World): void {
    const { gravity } = world.localWorld;
    this.step++;
    for (const follower of this.candidates) {
      const { object } = follower;
      if (follower.row < 0 || !isMatter(object)) continue;
      this.placeLine(follower);
      const [{ body }, root] = [object, rootOf(follower)];
      if (body.isStatic) continue;
      this.carried.add(follower);
      if (body.isSleeping) object.setAwake();
      if (isMatter(root) && !recordOf(root)?.isAsleep) object.setVelocity(root.body.velocity.x, root.body.velocity.y);
      const lift = body.ignoreGravity ? 0 : -body.mass * gravity.scale;
      body.force.x = lift * gravity.x * (body.gravityScale?.x ?? 1);
      body.force.y = lift * gravity.y * (body.gravityScale?.y ?? 1);
    }
    this.mute((world.engine.pairs as { list: Pair[] }).list);
  }

  /** Matter would push a follower and its leader apart in every step, and so drive the leader away. */
  private mute(pairs: readonly Pair[]): void {
    const topOf = ({ parent }: MatterJS.BodyType): unknown => {
      const follower = this.followerOf(parent.gameObject);
      return follower ? rootOf(follower) : (parent.gameObject ?? parent);
    };
    for (const pair of pairs) {
      const isKin = topOf(pair.bodyA) === topOf(pair.bodyB);
      if (isKin) this.muted.add(pair);
      else if (!this.muted.delete(pair)) continue;
      pair.isSensor = isKin || pair.bodyA.isSensor || pair.bodyB.isSensor;
    }
  }
}
