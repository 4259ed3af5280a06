// Runs one contender of one case. A contender is an async function that sets up and returns
// `{ run, checksum, before? }`. `run` is timed, unless the case has a `unit`: then it returns its own measure.
import behaviour from './cases/behaviour.js';
import children from './cases/children.js';
import churn from './cases/churn.js';
import collisions from './cases/collisions.js';
import ecs from './cases/ecs.js';
import files from './cases/files.js';
import gameplay from './cases/gameplay.js';
import growth from './cases/growth.js';
import memory from './cases/memory.js';
import render from './cases/render.js';
import tick from './cases/tick.js';
import { scaled } from './support.js';

const cases = [
  ...tick,
  ...render,
  ...churn,
  ...ecs,
  ...memory,
  ...growth,
  ...gameplay,
  ...collisions,
  ...behaviour,
  ...children,
  ...files,
];
let current, contender;

window.bench = {
  list: () => cases.map(({ contenders, ...rest }) => ({ ...rest, names: Object.keys(contenders) })),
  async prepare(title, name) {
    current = cases.find((item) => item.title === title);
    contender = await current.contenders[name]();
  },
  round() {
    contender.before?.();
    if (current.unit) return contender.run();
    const repeats = scaled(current.repeats ?? 1);
    const began = performance.now();
    for (let i = 0; i < repeats; i++) contender.run();
    return (performance.now() - began) / repeats;
  },
  checksum: () => contender.checksum(),
};
