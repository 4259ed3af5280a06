// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// Exhibits which between them have every field of a physics body that a save can hold.
import * as Phaser from 'phaser';
import { under } from './exhibits';

const dynamic = ({ physics }) => physics.add.image(0, 0, 'box', 0);
const still = ({ physics }) => physics.add.staticImage(0, 0, 'box', 0);
const vectors = (pairs) =>
  Object.assign({}, ...Object.entries(pairs).map(([key, [x, y]]) => under(`body.${key}`, { x, y })));

export const ARCADE = {
  tuned: {
    create: dynamic,
    prepare({ body }) {
      body.setSize(10, 12).setCollideWorldBounds(true, 0.25, 0.75, true);
      body.setBoundsRectangle(new Phaser.Geom.Rectangle(1, 2, 300, 400));
    },
    values: {
      ...{ x: 100, y: 50 },
      ...vectors({ offset: [1, 2], velocity: [30, -40], acceleration: [5, 6], drag: [0.5, 0.25], gravity: [7, 8] }),
      ...vectors({ bounce: [0.1, 0.2], friction: [0.3, 0.4], maxVelocity: [200, 300], deltaMax: [9, 11] }),
      ...vectors({ worldBounce: [0.25, 0.75] }),
      ...under('body', { width: 10, height: 12, mass: 3, maxSpeed: 250, speed: 50, angle: 1.5, facing: 14 }),
      ...under('body', { angularVelocity: 20, angularAcceleration: 2, angularDrag: 4, maxAngular: 90 }),
      ...under('body', { collideWorldBounds: true, onWorldBounds: true, onCollide: true, onOverlap: true }),
      ...under('body', { customSeparateX: true, customSeparateY: true, useDamping: true, pushable: false }),
      ...under('body.customBoundsRectangle', { x: 1, y: 2, width: 300, height: 400 }),
      ...under('body.checkCollision', { none: false, up: false, down: true, left: true, right: true }),
      ...under('body.touching', { none: false, down: true, left: true }),
      ...under('body.wasTouching', { none: false, up: true }),
      ...under('body.blocked', { none: false, right: true }),
    },
    recent: { ...vectors({ slideFactor: [0.5, 0] }), ...under('body', { collisionCategory: 4, collisionMask: 6 }) },
  },
  round: {
    create: dynamic,
    prepare: ({ body }) => body.setCircle(6),
    values: under('body', { isCircle: true, radius: 6, width: 12, height: 12, 'velocity.x': 100 }),
  },
  fixed: {
    create: dynamic,
    values: {
      ...under('body', { allowDrag: false, allowGravity: false, allowRotation: false, syncBounds: true }),
      ...under('body', { immovable: true, moves: false, enable: false, 'checkCollision.none': true }),
    },
    recent: { 'body.directControl': true },
  },
  stretched: { create: dynamic, values: under('body', { width: 40, height: 30, sourceWidth: 16, sourceHeight: 16 }) },
  wall: {
    create: still,
    prepare: (wall) => wall.setPosition(500, 300).refreshBody().body.setSize(40, 10, false).setOffset(2, 3),
    values: {
      ...{ x: 500, y: 300, ...vectors({ offset: [2, 3], position: [494, 295] }) },
      ...under('body', { width: 40, height: 10, mass: 2, onOverlap: true, 'checkCollision.down': false }),
    },
  },
  post: {
    create: still,
    prepare: ({ body }) => body.setCircle(5),
    values: under('body', { isCircle: true, radius: 5, x: -8, y: -8, width: 10, height: 10, enable: false }),
  },
};

const matter = (scene) => scene.matter.add.image(0, 0, 'box', 0);

export const MATTER = {
  tuned: {
    create: matter,
    prepare(crate) {
      crate.setPosition(100, 50).setScale(2, 3).setRotation(0.5).setDensity(0.01);
      crate.setVelocity(2, -1).setAngularVelocity(0.125);
    },
    values: {
      ...{ x: 100, y: 50, scaleX: 2, scaleY: 3, rotation: 0.5 },
      ...vectors({ velocity: [2, -1], gravityScale: [0.5, 2], force: [0.01, 0.02] }),
      ...under('body', { angularVelocity: 0.125, torque: 0.03, area: 1536, density: 0.01, mass: 15.36 }),
      ...under('body', { restitution: 0.5, friction: 0.2, frictionAir: 0.02, frictionStatic: 0.75, slop: 0.1 }),
      ...under('body', { isSensor: true, ignoreGravity: true, ignorePointer: true, timeScale: 0.5 }),
      ...under('body', { sleepThreshold: 30, sleepCounter: 4, motion: 0.25 }),
      ...under('body.collisionFilter', { category: 4, mask: 6, group: -2 }),
    },
  },
  upright: {
    create: matter,
    prepare(crate) {
      Phaser.Physics.Matter.Matter.Body.scale(crate.body, 2, 0.25);
      crate.setPosition(200, 50).setFixedRotation();
    },
    values: { x: 200, y: 50, 'body.area': 128, 'body.inertia': Infinity, 'body.bounds.min.x': 184 },
  },
  frozen: {
    create: matter,
    prepare: (crate) => crate.setPosition(300, 50).setBounce(0.25).setFriction(0.75).setMass(8).setStatic(true),
    values: { x: 300, y: 50, 'body.isStatic': true, 'body.mass': Infinity },
  },
  dozing: {
    create: matter,
    prepare: (crate) => crate.setPosition(400, 50).setToSleep(),
    values: { x: 400, y: 50, 'body.isSleeping': true },
  },
};
