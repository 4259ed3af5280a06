// The properties of the Shape classes. Their fill and stroke are among the common ones.
import { deepCopy, type Fields, isObject } from '../../core/support/values.js';
import { fields, isNumber, isSimple, numbers, orNull, property, type Property, type Test } from './property.js';

type Shapes = typeof Phaser.GameObjects;
type Line = InstanceType<Shapes['Line']> & { _startWidth: number; _endWidth: number };
type Polygon = InstanceType<Shapes['Polygon']> & { updateData(): unknown };
type Triangle = InstanceType<Shapes['Triangle']>;

/** Phaser works out a point for each step at once, so a damaged save must not ask for billions. */
const MAX_STEPS = 100_000;
const isStepCount: Test = (value) => isNumber(value) && (value as number) <= MAX_STEPS;

const isGradient: Test = (value) =>
  isObject(value) &&
  isObject(value.stops) &&
  Object.values(value.stops).every((item) => isSimple(item) || numbers()(item));

export const SHAPE: readonly Property[] = [
  ...fields({ closePath: true, hardEdges: false, miterLimit: 10, lineJoin: 'miter', cleanAlpha: false }),
  ...['fillGradient', 'strokeGradient'].map((key) =>
    property<Fields>(key, {
      usual: null,
      fits: orNull(isGradient),
      set: (shape, value) => (shape[key] = deepCopy(value)),
    }),
  ),
];

export const RECTANGLE: readonly Property[] = fields<Polygon>({ isRounded: false }, (shape) =>
  Object.assign(shape, { pathIndexes: [] }).updateData(),
);

export const ARC: readonly Property[] = [
  ...fields({ startAngle: 0, endAngle: 360, anticlockwise: false }),
  property('iterations', { usual: 0.01, fits: (value) => isNumber(value) && (value as number) >= 1 / MAX_STEPS }),
];

export const SMOOTHNESS: readonly Property[] = [property('smoothness', { fits: isStepCount })];

export const STAR: readonly Property[] = [
  property('points', { fits: isStepCount }),
  property('innerRadius'),
  property('outerRadius'),
];

export const LINE: readonly Property[] = [
  property<Line>('ends', {
    fits: numbers(4),
    get: ({ geom }) => [geom.x1, geom.y1, geom.x2, geom.y2],
    set: (line, ends: number[]) => line.setTo(...ends),
  }),
  property<Line>('endWidths', {
    usual: [1, 1],
    fits: numbers(2),
    get: (line) => [line._startWidth, line._endWidth],
    set: (line, [start, end]: number[]) => line.setLineWidth(start, end),
  }),
];

export const TRIANGLE: readonly Property[] = [
  property<Triangle>('corners', {
    fits: numbers(6),
    get: ({ geom }) => [geom.x1, geom.y1, geom.x2, geom.y2, geom.x3, geom.y3],
    set: (triangle, corners: number[]) => triangle.setTo(...corners),
  }),
];

export const POLYGON: readonly Property[] = [
  property<Polygon>('corners', {
    fits: numbers(),
    get: ({ geom }) => (geom as Phaser.Geom.Polygon).points.flatMap(({ x, y }) => [x, y]),
    set: (polygon, corners: number[]) => polygon.setTo(corners),
  }),
];

export const GRID: readonly Property[] = [
  ...fields({ cellWidth: 32, cellHeight: 32, showCells: true, showAltCells: false, showOutline: true }),
  ...fields({ outlineFillColor: 0, outlineFillAlpha: 0, cellPadding: 0.5 }),
  ...fields({ strokeOutside: false, strokeOutsideIncomplete: true }),
  // A Grid gains these fields only with its first `setAltFillStyle`.
  ...['altFillColor', 'altFillAlpha'].map((key) => property(key, { has: () => true })),
];

export const ISOMETRIC: readonly Property[] = fields({
  ...{ projection: 4, fillTop: 0xeeeeee, fillLeft: 0x999999, fillRight: 0xcccccc },
  ...{ showTop: true, showLeft: true, showRight: true, isReversed: false },
});
