// One object of each of Phaser's classes, and a way to call each setter so that it changes something.
import * as Phaser from 'phaser';

const line = () => new Phaser.Curves.Line([0, 0, 40, 30]);

/** The arguments for each method of `scene.add`. */
export const FACTORY_ARGUMENTS = {
  arc: () => [0, 0, 9, 0, 270, false, 0xff],
  bitmapText: () => [0, 0, 'font', 'ab ba'],
  circle: () => [0, 0, 9, 0xff],
  container: (scene) => [0, 0, [scene.add.image(1, 2, 'box', 0)]],
  curve: () => [0, 0, line()],
  dynamicBitmapText: () => [0, 0, 'font', 'ab ba'],
  ellipse: () => [0, 0, 20, 10, 0xff],
  follower: () => [new Phaser.Curves.Path(0, 0).lineTo(99, 0), 0, 0, 'box', 0],
  graphics: () => [],
  grid: () => [0, 0, 64, 64, 16, 16, 0xff],
  image: () => [0, 0, 'box', 0],
  isobox: () => [],
  isotriangle: () => [],
  line: () => [0, 0, 0, 0, 20, 10, 0xff],
  nineslice: () => [0, 0, 'box', 0, 40, 40, 2, 2, 2, 2],
  pointlight: () => [0, 0, 0xff, 20],
  polygon: () => [0, 0, [0, 0, 20, 0, 0, 20], 0xff],
  rectangle: () => [0, 0, 20, 10, 0xff],
  sprite: () => [0, 0, 'box', 0],
  stamp: () => [0, 0, 'box', 0],
  star: () => [0, 0, 5, 8, 16, 0xff],
  text: () => [0, 0, 'one two'],
  tileSprite: () => [0, 0, 40, 40, 'box', 0],
  triangle: () => [0, 0, 0, 9, 5, 0, 9, 9, 0xff],
  zone: () => [0, 0, 20, 10],
};

export function addFonts(scene) {
  for (const [key, image] of Object.entries({ font: 'box', second: 'other' })) {
    const config = { image, width: key.length, height: 4, chars: 'ab ', charsPerRow: 3 };
    scene.cache.bitmapFont.add(key, Phaser.GameObjects.RetroFont.Parse(scene, config));
  }
}

const STOPS = [0xff0000, 0xff];
const noop = () => {};
const each = (names, value) => Object.fromEntries(names.split(' ').map((name) => [name, value]));

/**
 * The arguments for a setter, or a function of the object that gives them. A setter that is not here is tried with
 * small numbers, and one with an accessor is given the first.
 */
export const SETTER_ARGUMENTS = {
  ...each('setActive setVisible visible setExclusive setAllowDrag setAllowGravity setAllowRotation', [false]),
  ...each('setFlipX setFlipY anticlockwise setReversed setLighting setHardEdges setRotateToPath setRTL', [true]),
  ...each('setShadowStroke setShadowFill setImmovable setDirectControl setDamping setCleanAlpha cleanAlpha', [true]),
  ...each('setSensor setStatic setIgnoreGravity setStrokeOutside', [true]),
  ...each('setPushable setEnable setRenderFilters setFiltersAutoFocus', [false]),
  setFiltersForceComposite: [true],
  setFiltersFocusContext: (object) => [!object.filtersFocusContext],
  ...each('setColor setFill setBackgroundColor setShadowColor', ['#f00']),
  ...each('setText text setName setState', ['ba']),
  ...each('alpha alphaTopLeft alphaTopRight alphaBottomLeft alphaBottomRight iterations setIterations', [0.25]),
  ...each('setOnCollide setOnCollideEnd setOnCollideActive setDisplayCallback setWordWrapCallback', [(text) => text]),
  ...each('setFillLinearGradient setStrokeLinearGradient', [0, 0, 9, 9, STOPS]),
  ...each('setFillRadialGradient setStrokeRadialGradient', [1, 1, 2, 9, STOPS]),
  ...each('setFixedRotation setToSleep setCenterAlign setRightAlign setDropZone setSizeToFrame', []),
  ...each('setBlendMode blendMode align setTintMode', [1]),
  ...each('setSize setDisplaySize setFixedSize setBodySize width height', [30, 24]),
  setCircle: (object) => (object.world ? [7] : [7, 2, 3]),
  setClosePath: (object) => [!object.closePath],
  setAlpha: (object) => ('alphaTopLeft' in object ? [0.1, 0.2, 0.3, 0.4] : [0.5]),
  setScale: [3, 2],
  setAll: ['x', 9],
  setAlign: ['right'],
  setBoundsRectangle: () => [new Phaser.Geom.Rectangle(1, 2, 300, 400)],
  setCharacterTint: [1, 2, 1, 0xff],
  setCollideWorldBounds: [true, 0.5, 0.25, true],
  setCollidesWith: [[2, 4]],
  setData: ['key', [1]],
  setDefaultStyles: [{ fillStyle: { color: 0xff }, lineStyle: { width: 3, color: 0xff } }],
  setFaces: [false, false, false],
  setFont: (object) => [object.style ? 'bold 20px Arial' : 'second'],
  setFontFamily: ['Arial'],
  setFontStyle: ['bold'],
  setFrame: (object) => [object.style || object.font ? '__BASE' : 2],
  setBody: ['circle'],
  setDataEnabled: [],
  setExistingBody: (object) => [object.scene.matter.bodies.circle(0, 0, 5)],
  setInteractive: () => [new Phaser.Geom.Circle(0, 0, 9), Phaser.Geom.Circle.Contains],
  setGameObject: (object) => [object.scene.add.image(0, 0, 'box')],
  setPolygon: [9, 5],
  setTrapezoid: [9, 9, 0.5],
  setRectangle: [9, 7],
  setLineJoin: ['round'],
  setMask: (object) => [object.scene.mask],
  setOnCollideWith: (object) => [object.body, noop],
  setPath: () => [new Phaser.Curves.Path(5, 5).lineTo(9, 9)],
  setPipelineData: ['key', 1],
  setPostPipelineData: ['key', 1],
  setRandomPosition: [10, 10, 50, 50],
  setRenderNodeData: ['node', 'key', 1],
  setSelfShadow: [true, 0.25, 0.5],
  selfShadow: () => [{ enabled: true, penumbra: 0.25, diffuseFlatThreshold: 0.5 }],
  setShadow: [1, 2, '#0f0', 3, true, true],
  setSlices: [50, 60, 3, 4, 5, 6],
  setSleepEvents: [true, true],
  setStroke: ['#00f', 2],
  setStyle: [{ fontSize: 30, color: '#0f0', maxLines: 2 }],
  setTexture: ['other', 1],
  setTo: (object) => (object.type === 'Polygon' ? [[0, 0, 30, 0, 30, 9, 0, 20]] : [3, 2, 14, 5, 6, 17]),
  setVertexRoundMode: ['off'],
  setWordTint: ['ba', 1, 1, 0xff],
  setWordWrapWidth: [30, true],
};

export const SMALL_NUMBERS = [3, 2, 4, 5];

/** These put an object back as it began, so something must change it first. */
export const BEFORE_SETTER = {
  setAwake: (object) => object.setToSleep(),
  setLeftAlign: (object) => object.setRightAlign(),
  setOriginFromFrame: (object) => object.setOrigin(0.25),
  setSizeToFrame: (object) => Object.assign(object, { width: 50 }),
};

/** Changes that have no setter. */
export const OTHER_CHANGES = {
  play: (object) => object.play({ key: 'spin', frameRate: 7, repeat: 3, yoyo: true, timeScale: 2, startFrame: 1 }),
  playReverse: (object) => object.playReverse('walk').anims.update(0, 70),
  chain: (object) =>
    object
      .play('walk')
      .chain(['spin', { key: 'walk', repeat: 2 }])
      .anims.pause(),
  playAfterDelay: (object) => object.play('walk').playAfterDelay('spin', 90),
  stopOnFrame: (object) => object.play('walk').stopOnFrame(object.anims.currentAnim.frames[2]),
  disableBody: (object) => object.disableBody(true, true),
  applyForce: (object) => object.applyForce({ x: 1, y: 2 }),
};
