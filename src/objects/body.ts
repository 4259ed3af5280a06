// What pools, levels and saves need to do to a game object's physics body, Arcade or Matter.
import { Phaser, type Tree } from '../phaser.js';

type ArcadeBody = Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody;
type Sprite = Phaser.GameObjects.Sprite;
export type MatterObject = Phaser.Physics.Matter.Sprite & { body: MatterJS.BodyType };

/** The `checkCollision.none` of a sleeper. Phaser takes it for `true`, and the game's own `true` can be told from it. */
export const ASLEEP = 'asleep' as unknown as boolean;

export function arcadeBodyOf(object: object): ArcadeBody | undefined {
  const { body } = object as { body?: Partial<ArcadeBody> | null };
  return body?.physicsType === undefined ? undefined : (body as ArcadeBody);
}

export function isDynamic(body: ArcadeBody | undefined): body is Phaser.Physics.Arcade.Body {
  return body?.physicsType === Phaser.Physics.Arcade.DYNAMIC_BODY;
}

export function isMatter(object: object): object is MatterObject {
  return (object as Partial<MatterObject>).body?.type === 'body' && 'world' in object;
}

export function takeOutOfWorld(object: object): void {
  if (isMatter(object)) object.world.remove(object.body, true);
  const body = arcadeBodyOf(object);
  if (!body?.world) return;
  // Phaser 3 emits this event from a loop over the bodies that does not survive a removal. So the loop keeps the old array.
  const bodies = body.world.bodies as { entries: unknown };
  if (Array.isArray(bodies.entries) && body.world.listenerCount('worldbounds') > 0)
    bodies.entries = bodies.entries.slice();
  body.world.disableBody(body);
}

export function putInWorld(object: object): void {
  if (isMatter(object)) object.world.add(object.body);
  const body = arcadeBodyOf(object);
  if (!body) return;
  const { enable } = body;
  body.world.add(body);
  body.enable = enable;
}

/** Makes a change to an object's place or size, and brings its Arcade body along. A Matter body follows by itself. */
export function withBody(object: object, change: () => void): void {
  const body = arcadeBodyOf(object);
  if (!body) {
    const isUpright = isMatter(object) && !object.body.isStatic && object.body.inertia === Infinity;
    change();
    // Scaling works the inertia out again.
    if (isUpright) object.setFixedRotation();
    return;
  }
  if (isDynamic(body)) {
    change();
    body.updateFromGameObject();
    // Else the step under way would take the move for motion, and add it to the object once more.
    const { autoFrame } = body as { autoFrame?: Phaser.Math.Vector2 };
    for (const former of [body.prev, body.prevFrame, autoFrame]) former?.copy(body.position);
    body.rotation = body.preRotation = (object as Sprite).angle;
    return;
  }

  // A static body's own methods forget its size and offset, or count in the object's angle.
  const before = boxOf(object as Sprite);
  change();
  const after = boxOf(object as Sprite);
  const scaleX = before.width ? after.width / before.width : 1;
  const scaleY = before.height ? after.height / before.height : 1;
  const tree = body.world.staticTree as Tree;
  tree.remove(body);
  body.position.set(after.x + (body.position.x - before.x) * scaleX, after.y + (body.position.y - before.y) * scaleY);
  if (after.width !== before.width || after.height !== before.height) {
    const [width, height] = [
      before.width ? body.width * scaleX : after.width,
      before.height ? body.height * scaleY : after.height,
    ];
    Object.assign(body, { width, height, halfWidth: width / 2, halfHeight: height / 2, radius: body.radius * scaleX });
  }
  body.updateCenter();
  tree.insert(body);
}

function boxOf({ x, y, displayWidth, displayHeight, originX, originY }: Sprite): Phaser.Types.Math.RectangleLike {
  const left = x - displayWidth * originX + Math.min(0, displayWidth);
  const top = y - displayHeight * originY + Math.min(0, displayHeight);
  return { x: left, y: top, width: Math.abs(displayWidth), height: Math.abs(displayHeight) };
}

/** A Zone is nothing but its size, so its body takes the size too. */
export function resize(object: Sprite, width: number, height: number): void {
  const isZone = object.type === 'Zone';
  if (isZone && isMatter(object) && width * height * object.width * object.height > 0) {
    object.scene.matter.body.scale(object.body, width / object.width, height / object.height);
  }
  object.setSize(width, height);
  object.updateDisplayOrigin?.();
  const body = arcadeBodyOf(object);
  if (isZone && isDynamic(body)) body.setSize(width, height, false);
}

/**
 * Makes a change to an upright object's unscaled size, as a new frame is, and has its body cover the same part of it as
 * before. Phaser has a body follow the scale alone. A static Arcade body needs `withBody` around this.
 */
export function withFrameSize(object: Sprite, change: () => void): void {
  const { width, height, frame } = object;
  const body = arcadeBodyOf(object);
  // Phaser 4 gives a TileSprite's body the size of one tile, where Phaser 3 gives it the whole object's.
  const isOneTile = isDynamic(body) && body.sourceWidth === frame?.realWidth && body.sourceHeight === frame.realHeight;
  if (isOneTile && object.type === 'TileSprite' && !body.isCircle) body.setSize(width, height, false);
  change();
  const [x, y] = [object.width / width, object.height / height];
  if (x === 1 && y === 1) return;
  if (!(x * y > 0 && x * y < Infinity)) {
    if (isDynamic(body)) body.setSize(object.width, object.height, false);
  } else if (isMatter(object)) {
    object.scene.matter.body.scale(object.body, x, y);
  } else if (isDynamic(body)) {
    if (body.isCircle) body.setCircle(body.radius * Math.min(x, y));
    else body.setSize(body.sourceWidth * x, body.sourceHeight * y, false);
    body.setOffset(body.offset.x * x, body.offset.y * y);
  }
}
