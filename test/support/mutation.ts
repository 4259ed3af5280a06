import fc from 'fast-check';
import { EntitiesError } from '../../src/core';
import { warnings } from './reports';

const VALUES = [
  null,
  true,
  0,
  -1,
  1.5,
  1e308,
  4294967295,
  '',
  ' ',
  '5',
  'NaN',
  '__proto__',
  'constructor',
  [],
  [[]],
  [null],
  {},
  { $entity: 0 },
  { $shared: 0 },
  { $component: [0, 'x'] },
];
const KEYS = ['__proto__', 'constructor', 'prototype', 'toString', 'hasOwnProperty', '$map', 'length', ''];

function slotsOf(holder, into = []) {
  for (const [key, value] of Object.entries(holder)) {
    into.push([holder, key]);
    if (value && typeof value === 'object') slotsOf(value, into);
  }
  return into;
}

function mutate(valid, edits) {
  const data = JSON.parse(JSON.stringify(valid));
  let cut;
  for (const [kind, a, b] of edits) {
    const slots = slotsOf(data);
    if (slots.length === 0) break;
    const [holder, key] = slots[a % slots.length];
    const [otherHolder, otherKey] = slots[b % slots.length];
    const put = (name, value) =>
      Object.defineProperty(holder, name, {
        value: JSON.parse(JSON.stringify(value ?? null)),
        enumerable: true,
        configurable: true,
        writable: true,
      });
    if (kind < 4) put(key, VALUES[b % VALUES.length]);
    else if (kind < 6) put(key, otherHolder[otherKey]);
    else if (kind < 8) delete holder[key];
    else if (kind < 11 && !Array.isArray(holder))
      put(KEYS[b % KEYS.length], kind === 8 ? holder[key] : { polluted: true });
    else if (kind === 11) cut = a;
  }
  const text = JSON.stringify(data);
  return cut === undefined ? text : text.slice(0, cut % text.length);
}

/** Feeds `use` seeded corruptions of a valid file. It may succeed or refuse, and must do both at times. */
export function survivesMutation(valid, use, numRuns = 1500) {
  const members = () =>
    [Object.prototype, Array.prototype, Function.prototype].map((prototype) => Reflect.ownKeys(prototype));
  const before = members();
  const outcomes = new Set();
  const edits = fc.array(fc.noBias(fc.tuple(fc.nat(11), fc.nat(9999), fc.nat(9999))), { minLength: 1, maxLength: 3 });
  const check = (text) => {
    try {
      use(text);
      outcomes.add('result');
    } catch (error) {
      if (!(error instanceof EntitiesError)) throw error;
      outcomes.add('refusal');
    }
  };
  fc.assert(
    fc.property(
      edits.map((list) => mutate(valid, list)),
      check,
    ),
    { seed: 1212, numRuns },
  );
  warnings.length = 0;
  expect([members(), outcomes.size]).toEqual([before, 2]);
}
