// The properties of physics bodies, as a save holds them. Each takes the object that has the body.
import type { Fields } from '../../core/support/values.js';
import { Phaser, type Tree } from '../../phaser.js';
import { arcadeBodyOf, ASLEEP, isDynamic, isMatter, type MatterObject, putInWorld, takeOutOfWorld } from '../body.js';
import { fields, inFormat1, inside, numbers, orNull, property, type Property, type Wanted } from './property.js';

type Body = Phaser.Physics.Arcade.Body;
type StaticBody = Phaser.Physics.Arcade.StaticBody;
type Point = { x: number; y: number };

/** The fields of a vector, as in `bounceX` and `bounceY`. */
function vectors<T>(usuals: Record<string, [number, number]>): Property<T>[] {
  return Object.entries(usuals).flatMap(([name, [x, y]]) =>
    inside(
      (body: T) => (body as Fields)[name] as Point,
      fields({ x, y }),
      (axis) => name + axis.toUpperCase(),
    ),
  );
}

const SIDES = ['none', 'up', 'down', 'left', 'right'];

/** A set of sides is saved as the list of those that are `true`. */
function sides(key: string, usual: string[]): Property<Record<string, Fields>> {
  return property(key, {
    usual,
    fits: (value) => Array.isArray(value),
    get: (body) => SIDES.filter((side) => body[key][side] && body[key][side] !== ASLEEP),
    set: (body, list: string[]) => SIDES.forEach((side) => (body[key][side] = list.includes(side))),
  });
}

function setBox(body: Body | StaticBody, [width, height]: number[]): void {
  Object.assign(body, { width, height, halfWidth: width / 2, halfHeight: height / 2 }).updateCenter();
}

const bodyOf = (object: { body: never }): never => object.body;

const ARCADE: readonly Property[] = [
  ...inFormat1([
    property<{ body: Body }>('enable', {
      usual: true,
      get: ({ body }) => body.enable,
      set(object, enable: boolean) {
        // `world.disable` takes a body out of the world as well.
        if (enable) takeOutOfWorld(object);
        if (enable) putInWorld(object);
        object.body.enable = enable;
      },
    }),
  ]),
  ...inside<{ body: never }, never>(bodyOf, [
    ...fields({ isCircle: false, radius: 0, mass: 1, collideWorldBounds: false, onWorldBounds: false }),
    ...fields({ onCollide: false, onOverlap: false, customSeparateX: false, customSeparateY: false }),
    ...fields({ collisionCategory: 1, collisionMask: 1 }),
    ...vectors({ offset: [0, 0] }),
    sides('checkCollision', SIDES.slice(1)),
    ...['touching', 'wasTouching', 'blocked'].map((key) => sides(key, ['none'])),
  ]),
];

const DYNAMIC: readonly Property[] = [
  // It comes first, since it also makes a round body square.
  ...inside(bodyOf, [
    property<Body>('size', {
      fits: numbers(2),
      get: (body) => [body.sourceWidth, body.sourceHeight],
      set: (body, [width, height]: number[]) => body.setSize(width, height, false),
    }),
    // A new body is as large as its object is drawn, which for a NineSlice is not the size of the frame.
    property<Body & { _sx: number; _sy: number }>('stretchedSize', {
      usual: null,
      fits: orNull(numbers(2)),
      get({ width, height, sourceWidth, sourceHeight, _sx, _sy, gameObject }) {
        // A change of scale ends it, as soon as the body notices.
        const { scaleX = _sx, scaleY = _sy } = (gameObject ?? {}) as Partial<Phaser.GameObjects.Sprite>;
        const isRescaled = Math.abs(scaleX) !== _sx || Math.abs(scaleY) !== _sy;
        return isRescaled || (width === sourceWidth * _sx && height === sourceHeight * _sy) ? null : [width, height];
      },
      set: (body, size: number[] | null) =>
        size ? setBox(body, size) : body.setSize(body.sourceWidth, body.sourceHeight, false),
    }),
  ]),
  ...ARCADE,
  ...inside<{ body: never }, never>(bodyOf, [
    ...inFormat1([...vectors({ velocity: [0, 0] }), ...fields({ angularVelocity: 0 })]),
    ...vectors({ acceleration: [0, 0], drag: [0, 0], gravity: [0, 0], bounce: [0, 0], friction: [1, 0] }),
    ...vectors({ maxVelocity: [10_000, 10_000], deltaMax: [0, 0], slideFactor: [1, 1] }),
    ...fields({
      maxSpeed: -1,
      angularAcceleration: 0,
      angularDrag: 0,
      maxAngular: 1000,
      facing: 10,
      speed: 0,
      angle: 0,
    }),
    ...fields({ allowDrag: true, allowGravity: true, allowRotation: true, useDamping: false, syncBounds: false }),
    ...fields({ immovable: false, pushable: true, moves: true, directControl: false }),
    property<Body>('worldBounce', {
      usual: null,
      fits: orNull(numbers(2)),
      get: ({ worldBounce }) => worldBounce && [worldBounce.x, worldBounce.y],
      set: (body, point: number[] | null) => (body.worldBounce = point && body.bounce.clone().set(point[0], point[1])),
    }),
    property<Body>('bounds', {
      usual: null,
      fits: orNull(numbers(4)),
      get: ({ customBoundsRectangle: box, world }) =>
        box === world.bounds ? null : [box.x, box.y, box.width, box.height],
      set: (body, box: [number, number, number, number] | null) =>
        // A rectangle that the game has given it may be shared, and so stays.
        (!box || body.customBoundsRectangle === body.world.bounds) &&
        body.setBoundsRectangle(box ? new Phaser.Geom.Rectangle(...box) : undefined),
    }),
  ]),
];

/** Subtraction leaves noise in the last digits, which would count as a change. */
const rounded = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

const STATIC: readonly Property[] = [
  ...ARCADE,
  // A static body does not follow its object, so the save says where it is from there.
  property<Partial<Point> & { body: StaticBody }>('box', {
    fits: numbers(4),
    get: ({ x = 0, y = 0, body }) => [body.x - x, body.y - y, body.width, body.height].map(rounded),
    set({ x = 0, y = 0, body }, [left, top, width, height]: number[]) {
      const tree = body.world.staticTree as Tree;
      tree.remove(body);
      body.position.set(x + left, y + top);
      setBox(body, [width, height]);
      if (body.enable) tree.insert(body);
    },
  }),
];

type MatterBody = MatterJS.BodyType & { _original: Fields | null };
const WHEN_DYNAMIC = ['restitution', 'friction', 'mass', 'inertia', 'density', 'inverseMass', 'inverseInertia'];

/** Matter keeps the inverse of these beside them. */
function withInverse(key: 'mass' | 'inertia', inverse: 'inverseMass' | 'inverseInertia'): Property<MatterBody> {
  return property(key, { set: (body, value: number) => Object.assign(body, { [key]: value, [inverse]: 1 / value }) });
}

/** Matter works speeds out from positions, so assigning one would do nothing. That changes its last digits, though. */
function setMotion(object: MatterObject, _: unknown, wanted: Wanted): void {
  const [velocityX, velocityY, angularVelocity] = ['velocityX', 'velocityY', 'angularVelocity'].map(wanted);
  object.setVelocity(velocityX as number, velocityY as number);
  object.setAngularVelocity(angularVelocity as number);
  Object.assign(object.body.velocity, { x: velocityX, y: velocityY });
  object.body.angularVelocity = angularVelocity as number;
}

const matterBodies = (): typeof MatterJS.Body & Fields => Reflect.get(Phaser.Physics.Matter, 'Matter').Body;

/** The numbers from `nextCategory` and `nextGroup` differ from run to run, so no save can hold them. */
function hasCountedFilters(): boolean {
  const { _nextCategory, _nextCollidingGroupId, _nextNonCollidingGroupId } = matterBodies();
  return _nextCategory !== 1 || _nextCollidingGroupId !== 1 || _nextNonCollidingGroupId !== -1;
}

/** The width and height of a body as it would be upright. */
function extentOf({ vertices = [], angle }: MatterBody): number[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const axes = [vertices.map(({ x, y }) => x * cos + y * sin), vertices.map(({ x, y }) => y * cos - x * sin)];
  return axes.map((axis) => Math.round((Math.max(...axis) - Math.min(...axis)) * 1e6) / 1e6);
}

/** A body that `onBind` makes does not take the scale that the object has by then. */
const EXTENT = property<MatterBody>('extent', {
  fits: numbers(2),
  get: extentOf,
  set(body, wanted: number[]) {
    const [x, y] = extentOf(body).map((size, axis) => wanted[axis] / size);
    const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 0.001;
    if (!(x * y > 0 && x * y < Infinity) || (isNear(x, 1) && isNear(y, 1))) return;
    const [Body, { angle }] = [matterBodies(), body];
    Body.setAngle(body, 0, false);
    // Matter keeps a circle's radius only if both factors are the same.
    Body.scale(body, x, isNear(x, y) ? x : y);
    Body.setAngle(body, angle, false);
  },
});

const MATTER: readonly Property[] = [
  // These two come first, since they change the mass and stop the motion.
  property<MatterObject>('isStatic', {
    usual: false,
    get: ({ body }) => body.isStatic,
    set: (object, value: boolean) => object.setStatic(value),
  }),
  property<MatterObject>('isSleeping', {
    usual: false,
    get: ({ body }) => body.isSleeping,
    set: (object, value: boolean) => (value ? object.setToSleep() : object.setAwake()),
  }),
  ...inFormat1(
    inside<MatterObject, never>(bodyOf as never, [...vectors({ velocity: [0, 0] }), ...fields({ angularVelocity: 0 })]),
  ).map((one) => ({ ...one, set: setMotion })),
  ...inside<{ body: never }, never>(bodyOf, [
    EXTENT,
    ...fields({ restitution: 0, friction: 0.1, frictionAir: 0.01, frictionStatic: 0.5, density: 0.001, slop: 0.05 }),
    ...fields({ isSensor: false, ignoreGravity: false, ignorePointer: false, timeScale: 1, torque: 0 }),
    ...fields({ sleepThreshold: 60, sleepCounter: 0, motion: 0 }),
    ...vectors({ gravityScale: [1, 1], force: [0, 0] }),
    withInverse('mass', 'inverseMass'),
    withInverse('inertia', 'inverseInertia'),
    ...inside(
      (body: MatterBody) => (hasCountedFilters() ? undefined : body.collisionFilter),
      fields({ category: 1, mask: 0xffffffff, group: 0 }),
    ),
    property<MatterBody>('whenDynamic', {
      usual: null,
      fits: orNull(numbers(WHEN_DYNAMIC.length)),
      get: ({ _original: values }) => (values ? WHEN_DYNAMIC.map((key) => values[key]) : null),
      set: (body, values: number[] | null) =>
        (body._original = values && Object.fromEntries(WHEN_DYNAMIC.map((key, i) => [key, values[i]]))),
    }),
  ]),
];

export const ALL_BODY_PROPERTIES: readonly Property[] = [...DYNAMIC, ...STATIC, ...MATTER];

export function bodyPropertiesOf(object: object): readonly Property[] {
  const body = arcadeBodyOf(object);
  return isMatter(object) ? MATTER : !body ? [] : isDynamic(body) ? DYNAMIC : STATIC;
}
