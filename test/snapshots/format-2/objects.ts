// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// An exhibit of each class of game object, which between them have every field that a save can hold.
import * as Phaser from 'phaser';
import { MAJOR, under } from './exhibits';

const retexture = (object) => object.setTexture('other', 2);
const RETEXTURED = { 'texture.key': 'other', 'frame.name': 2 };
const STOPS = [0xff0000, 0x0000ff];

export const OBJECTS = {
  sprite: {
    create: ({ add }) => add.sprite(0, 0, 'box', 0),
    prepare: (sprite) => retexture(sprite).setOrigin(0.25, 0.75),
    values: {
      ...RETEXTURED,
      ...{ name: 'gus', state: 'angry', active: false, visible: false, alpha: 0.5, blendMode: 1, depth: 3 },
      ...{ x: 10, y: 20, z: 30, w: 40, rotation: 0.5, scaleX: 2, scaleY: 3, flipX: true, flipY: true },
      ...{ originX: 0.25, originY: 0.75, scrollFactorX: 0.5, scrollFactorY: 0, cameraFilter: 2, tabIndex: 4 },
      ...{ tintTopLeft: 0x11, tintTopRight: 0x22, tintBottomLeft: 0x33, tintBottomRight: 0x44 },
    },
    three: { tintFill: true },
    four: {
      ...{ tint2TopLeft: 0x55, tint2TopRight: 0x66, tint2BottomLeft: 0x77, tint2BottomRight: 0x88 },
      ...{ tintMode: 1, lighting: true, vertexRoundMode: 'off' },
    },
  },
  image: {
    create: ({ add }) => add.image(0, 0, 'box', 0).setInteractive().setDataEnabled(),
    prepare(image) {
      image.setDisplayOrigin(3, 4).setSize(30, 40).setCrop(1, 2, 8, 9).setAlpha(0.1, 0.2, 0.3, 0.4);
      image.setSelfShadow?.(true, 0.25, 0.75);
    },
    values: {
      ...{ width: 30, height: 40, displayOriginX: 3, displayOriginY: 4, isCropped: true },
      ...{ alphaTopLeft: 0.1, alphaTopRight: 0.2, alphaBottomLeft: 0.3, alphaBottomRight: 0.4 },
      ...under('_crop', { x: 1, y: 2, width: 8, height: 9 }),
      ...{ 'input.enabled': false, 'data.freeze': true },
    },
    four: under('selfShadow', { enabled: true, penumbra: 0.25, diffuseFlatThreshold: 0.75 }),
  },
  zone: {
    create: ({ add }) => add.zone(0, 0, 4, 4),
    prepare: (zone) => zone.setSize(30, 20),
    values: { width: 30, height: 20, state: 7, displayOriginX: 1, displayOriginY: 6 },
  },
  follower: {
    create: ({ add }) => add.follower(new Phaser.Curves.Path(0, 0).lineTo(99, 0), 0, 0, 'box', 0),
    prepare: retexture,
    values: { ...RETEXTURED, rotateToPath: true, pathRotationOffset: 90 },
  },
  tileSprite: {
    create: ({ add }) => add.tileSprite(0, 0, 40, 40, 'box', 0),
    prepare: (belt) => retexture(belt).setSize(64, 24).updateDisplayOrigin(),
    values: { width: 64, height: 24, tilePositionX: 5, tilePositionY: 6, tileScaleX: 2, tileScaleY: 3 },
    recent: MAJOR === 3 ? { 'displayTexture.key': 'other', 'displayFrame.name': 2 } : RETEXTURED,
    four: { tileRotation: 0.5 },
  },
  nineSlice: {
    create: ({ add }) => add.nineslice(0, 0, 'box', 0, 40, 40, 2, 2, 2, 2),
    prepare: (panel) => retexture(panel).setSlices(50, 60, 3, 4, 5, 6).updateDisplayOrigin(),
    values: {
      ...RETEXTURED,
      ...{ width: 50, height: 60, leftWidth: 3, rightWidth: 4, topHeight: 5, bottomHeight: 6, tint: 0x123456 },
    },
    four: { tileX: true, tileY: true },
  },
  text: {
    create: ({ add }) => add.text(0, 0, 'new'),
    prepare: (text) => text.setPadding(1, 2, 3, 4).setFixedSize(90, 50),
    values: {
      ...under('style', { color: '#f00', fontSize: '20px', fontFamily: 'serif', fontStyle: 'bold', align: 'center' }),
      ...under('style', { stroke: '#00f', strokeThickness: 2, backgroundColor: '#0f0', maxLines: 3, resolution: 2 }),
      ...under('style', { shadowOffsetX: 5, shadowOffsetY: 6, shadowColor: '#333', shadowBlur: 7 }),
      ...under('style', { shadowStroke: true, shadowFill: true, fixedWidth: 90, fixedHeight: 50 }),
      ...under('style', { testString: 'Hg', baselineX: 1.5, baselineY: 1.75 }),
      ...under('style', { wordWrapWidth: 80, wordWrapUseAdvanced: true }),
      ...under('padding', { left: 1, top: 2, right: 3, bottom: 4 }),
      ...{ lineSpacing: 8, autoRound: false, text: 'Où est "le" <b>\n🐉' },
    },
    recent: { letterSpacing: 2 },
  },
  hebrew: {
    create: ({ add }) => add.text(0, 0, 'new'),
    prepare: (text) => (text.setRTL?.(true) ?? text).setStyle({ rtl: true, fontSize: 12 }),
    values: { 'style.rtl': true, 'style.align': 'right', text: 'שלום' },
  },
  bitmapText: {
    create: ({ add }) => add.bitmapText(0, 0, 'box font', 'a'),
    prepare: (text) => text.setFont('other font').setText('ab ba').setCharacterTint(1, 1, true, 1, 2, 3, 4).setFrame(1),
    values: {
      ...{ font: 'other font', 'texture.key': 'other', 'frame.name': 1, text: 'ab ba', fontSize: 12, align: 1 },
      ...{ letterSpacing: 2, lineSpacing: 3, maxWidth: 70, wordWrapCharCode: 98 },
      ...{ dropShadowX: 4, dropShadowY: 5, dropShadowColor: 0x66, dropShadowAlpha: 0.25 },
      ...under('charColors.1', { tintTL: 1, tintTR: 2, tintBL: 3, tintBR: 4 }),
    },
    three: { 'charColors.1.tintEffect': 1 },
  },
  dynamicBitmapText: {
    create: ({ add }) => add.dynamicBitmapText(0, 0, 'box font', 'a'),
    values: { text: 'ba', scrollX: 1, scrollY: 2, cropWidth: 30, cropHeight: 40 },
  },
  container: {
    create: ({ add }) => add.container(),
    prepare: (container) => container.setSize(30, 20),
    values: { width: 30, height: 20, exclusive: false, maxSize: 5 },
  },
  layer: { create: ({ add }) => add.layer(), values: { alpha: 0.5, visible: false, depth: 2 } },
  graphics: {
    create: ({ add }) => add.graphics(),
    values: { x: 5, displayOriginX: 3, displayOriginY: 4 },
    four: { hardEdges: true, cleanAlpha: true, pathDetailThreshold: 2 },
  },
  rectangle: {
    create: ({ add }) => add.rectangle(0, 0, 20, 10, 0xffffff),
    prepare(shape) {
      shape.setSize(30, 24).updateDisplayOrigin().setRounded?.(4);
      shape.setFillLinearGradient?.(1, 2, 8, 9, STOPS).setStrokeRadialGradient(1, 2, 3, 9, STOPS);
    },
    values: {
      ...{ width: 30, height: 24, fillColor: 0x112233, fillAlpha: 0.5, isFilled: false, closePath: false },
      ...{ isStroked: true, strokeColor: 0x445566, strokeAlpha: 0.25, lineWidth: 3 },
    },
    recent: { isRounded: true, radius: 4 },
    four: { hardEdges: true, miterLimit: 4, lineJoin: 'round' },
  },
  arc: {
    create: ({ add }) => add.circle(0, 0, 9, 0xffffff),
    values: { radius: 12, startAngle: 30, endAngle: 200, anticlockwise: true, iterations: 0.25 },
  },
  ellipse: {
    create: ({ add }) => add.ellipse(0, 0, 20, 10, 0xffffff),
    prepare: (shape) => shape.setSize(30, 24).updateDisplayOrigin(),
    values: { 'geom.width': 30, 'geom.height': 24, smoothness: 8 },
  },
  curve: { create: ({ add }) => add.curve(0, 0, new Phaser.Curves.Line([0, 0, 40, 30])), values: { smoothness: 6 } },
  star: {
    create: ({ add }) => add.star(0, 0, 5, 8, 16, 0xffffff),
    values: { points: 7, innerRadius: 4, outerRadius: 20 },
  },
  line: {
    create: ({ add }) => add.line(0, 0, 0, 0, 20, 10, 0xffffff),
    prepare: (line) => line.setTo(1, 2, 3, 4).setLineWidth(5, 6).setSize(30, 12).updateDisplayOrigin(),
    values: { ...under('geom', { x1: 1, y1: 2, x2: 3, y2: 4 }), width: 30, height: 12, _startWidth: 5, _endWidth: 6 },
  },
  triangle: {
    create: ({ add }) => add.triangle(0, 0, 0, 9, 5, 0, 9, 9, 0xffffff),
    prepare: (shape) => shape.setTo(3, 2, 14, 5, 6, 17),
    values: under('geom', { x1: 3, y1: 2, x2: 14, y2: 5, x3: 6, y3: 17 }),
  },
  polygon: {
    create: ({ add }) => add.polygon(0, 0, [0, 0, 20, 0, 0, 20], 0xffffff),
    prepare: (shape) => shape.setTo([1, 2, 30, 3, 4, 25]),
    values: under('geom.points', { '0.x': 1, '0.y': 2, '1.x': 30, '1.y': 3, '2.x': 4, '2.y': 25 }),
  },
  grid: {
    create: ({ add }) => Object.assign(add.grid(0, 0, 64, 64), { isFilled: true, altFillColor: 0, altFillAlpha: 1 }),
    values: { cellWidth: 8, cellHeight: 16, showAltCells: true, altFillColor: 0x11, altFillAlpha: 0.5 },
    three: { showCells: false, showOutline: false, outlineFillColor: 0x22, outlineFillAlpha: 0.25 },
    four: { cellPadding: 2, strokeOutside: true, strokeOutsideIncomplete: false },
  },
  isoBox: {
    create: ({ add }) => add.isobox(),
    values: { projection: 6, fillTop: 1, fillLeft: 2, fillRight: 3, showTop: false, showLeft: false, showRight: false },
  },
  isoTriangle: { create: ({ add }) => add.isotriangle(), values: { projection: 5, isReversed: true } },
  pointLight: {
    create: ({ add }) => add.pointlight(0, 0, 0xffffff, 20),
    values: { radius: 30, intensity: 0.5, attenuation: 0.25, ...under('color', { red: 1, green: 2, blue: 3 }) },
  },
  rope: { create: ({ add }) => add.rope(0, 0, 'box', 0, 4), prepare: retexture, values: RETEXTURED },
  emitter: {
    create: ({ add }) => add.particles(0, 0, 'box'),
    values: { frequency: 50, timeScale: 2, gravityX: 3, gravityY: 4, emitting: false },
  },
  stamp: {
    // Phaser 3 has no Stamp.
    create: ({ add }) => (add.stamp ? add.stamp(0, 0, 'box', 0) : add.image(0, 0, 'box', 0)),
    prepare: retexture,
    values: RETEXTURED,
  },
};
