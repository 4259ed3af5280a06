import * as fc from 'fast-check';
import { BoxGrid } from '../../src/collisions/box-grid';

const coordinate = fc.oneof(
  { weight: 30, arbitrary: fc.integer({ min: -400, max: 400 }).map((value) => value / 2) },
  fc.constantFrom(NaN, Infinity, -Infinity, 1e300, -3e9, 2 ** 40),
);
const size = fc.oneof(
  { weight: 30, arbitrary: fc.integer({ min: 0, max: 12 }) },
  { weight: 5, arbitrary: fc.integer({ min: 13, max: 300 }) },
  fc.constantFrom(1e5, 1e12, 0.001, -5),
);
const box = fc
  .tuple(coordinate, coordinate, size, size)
  .map(([left, top, width, height]) => ({ left, top, right: left + width, bottom: top + height }));
const isFinite = (one) => Object.values(one).every(Number.isFinite);

test('a search finds, in order, just the boxes that touch, whatever their sizes and however they have moved', () => {
  const grid = new BoxGrid();
  const many = (item, minLength) => fc.array(item, { minLength, maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(many(box, 1), many(fc.tuple(box, fc.array(fc.tuple(fc.nat(), box))), 1), (boxes, turns) => {
      grid.reset(boxes.length);
      grid.expect(turns.length);
      boxes.forEach((one, id) => grid.set(id, one));
      for (const [area, moves] of turns) {
        for (const [which, to] of moves) grid.set(which % boxes.length, (boxes[which % boxes.length] = to));
        const count = grid.search(area);
        // A body that has strayed to infinity need only not hang the search.
        if (!isFinite(area)) continue;
        const touches = ({ left, top, right, bottom }) =>
          left <= area.right && right >= area.left && top <= area.bottom && bottom >= area.top;
        expect([...grid.found.subarray(0, count)]).toEqual([...boxes.keys()].filter((id) => touches(boxes[id])));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
