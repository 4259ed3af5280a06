// Random scenes of machines and timers, saved at a random frame and loaded in a new game. Both must go on alike.
import fc from 'fast-check';
import { signal, timer, wait } from '../../src';
import { machine, startStage } from '../support/behaviour';
import { component } from '../support/components';

const Shout = signal('Shout');
const STATES = ['s0', 's1', 's2', 's3'];

/** Each takes the machine, a number and a state. They depend on each other, so that their order matters. */
const ACTIONS = [
  (one, n) => (one.sum = (one.sum * 3 + n) % 1009),
  (one, n) => one.list.push(n) > 3 && one.list.shift(),
  (one, n) => one.cool.start(10 * n),
  (one) => one.cool.stop(),
  (one, n) => (one.entity.x += n),
  (one, n) => one.entities.spawn('spark', one.sum, n),
  (one, n) => Shout.emit(one.entity, n),
];
const REACTIONS = [
  ...ACTIONS,
  ...Array(4).fill((one, _, state) => one.go(state)),
  (one, _, state) => one.go(state, { again: true }),
  (one, n, state) => neighbourOf(one, n).go(state),
  (one, n) => {
    const other = neighbourOf(one, n);
    if (other !== one) other.enabled = !other.enabled;
  },
];

function neighbourOf({ entities }, n) {
  const all = [...entities.query('Actor')];
  return all[n % all.length].getComponent('Actor');
}

/** What a state may start. Each takes its scope, a time, a reaction and the machine. */
const STARTS = [
  (scope, ms, react) => scope.after(ms, react),
  (scope, ms, react) => scope.every(ms, react),
  (scope, ms, react, one) => scope.tick(() => one.timeInState > ms + 1 && one.sum % 2 === 0 && react()),
  (scope, ms, react, one) =>
    scope.on(Shout, (n, from) => from !== one.entity && n % 2 && !isEchoing && echo(react), one.entities),
  (scope, _, react, one) => scope.on(one.cool, react),
  // A routine that is past its first wait would begin again, so this one leaves its state.
  (scope, ms, react, one, state) =>
    scope.run(function* () {
      yield* wait.race({ time: wait.ms(ms), shout: wait.signal(Shout) });
      one.go(state, { again: true });
    }),
];

let isEchoing = false;
function echo(react) {
  isEchoing = true;
  react();
  isEchoing = false;
}

const small = fc.integer({ min: 1, max: 12 });
const index = (list) => fc.nat(list.length - 1);
const state = fc.constantFrom(...STATES);
const plan = fc.record({
  entry: fc.array(fc.tuple(index(ACTIONS.slice(0, -1)), small), { maxLength: 3 }),
  starts: fc.array(fc.tuple(index(STARTS), small, index(REACTIONS), small, state), { minLength: 2, maxLength: 6 }),
});
const scenes = fc.noBias(
  fc.record({
    plans: fc.array(plan, { minLength: STATES.length, maxLength: STATES.length }),
    actors: fc.array(fc.tuple(state, fc.boolean()), { minLength: 2, maxLength: 5 }),
    deltas: fc.array(fc.constantFrom(1000 / 60, 1000 / 60, 1000 / 144, 25, 50, 130), { minLength: 1, maxLength: 4 }),
    saveAt: fc.nat(60),
  }),
);

function setUp({ entities, register }, { plans, actors }, log) {
  const method = ({ entry, starts }, name) =>
    function (scope) {
      if (!this.reentered) log.push(`${this.tag} enters ${name}`);
      for (const [action, n] of entry) ACTIONS[action](this, n);
      for (const [start, time, reaction, n, to] of starts) {
        const react = () => (log.push(`${this.tag} reacts ${reaction}`), REACTIONS[reaction](this, n, to));
        STARTS[start](scope, 25 * time, react, this, to);
      }
    };
  const Actor = machine(
    'Actor',
    Object.fromEntries(STATES.map((name, i) => [name, method(plans[i], name)])),
    {
      onBind() {
        this.beat.start();
        this.scope.on(this.beat, () => log.push(`${this.tag} beats ${this.sum++} ${this.cool.remaining.toFixed(3)}`));
      },
    },
    { props: { tag: 0 }, state: { sum: 0, list: [], cool: timer(), beat: timer(100, { repeat: true }) } },
  );
  const Spark = component(
    'Spark',
    {
      onBind() {
        this.life.start();
        this.scope.on(this.life, () => (log.push(`spark ${this.entity.x}`), entities.remove(this.entity)));
      },
    },
    { state: { life: timer(75) } },
  );
  const make = () => ({ x: 0, y: 0 });
  for (const [key, cls] of Object.entries({ actor: Actor, spark: Spark }))
    register(key, [cls], { create: make, pool: 3 });
  actors.forEach(([first, isNamed], tag) => {
    const list = [Actor.with({ tag })];
    const entity = isNamed
      ? entities.add({ ...make(), name: `actor ${tag}` }, list)
      : entities.spawn('actor', 0, 0, list);
    entity.getComponent(Actor).go(first);
  });
}

const rounded = (save) =>
  JSON.parse(save, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) + 0 : value));

test('a scene of machines and timers goes on alike after a load in a new game', async () => {
  const stages = [await startStage(), await startStage()];
  const [first, second] = stages;
  let events = 0;
  const check = (scene) => {
    const logs = [[], []];
    const play = (stage, from, to) => {
      for (let i = from; i < to; i++) stage.step(1, scene.deltas[i % scene.deltas.length]);
    };
    second.step(3, 7.3);
    stages.forEach((stage, i) => (stage.restart(), setUp(stage, scene, logs[i])));
    play(first, 0, scene.saveAt);
    const save = first.save();
    second.entities.restore(save);
    expect(rounded(second.save())).toEqual(rounded(save));

    for (const log of logs) log.length = 0;
    for (const stage of stages) play(stage, scene.saveAt, scene.saveAt + 40);
    expect(logs[1]).toEqual(logs[0]);
    expect(rounded(second.save())).toEqual(rounded(first.save()));
    events += logs[0].filter((line) => line.includes('enters')).length;
  };
  const numRuns = Number(process.env.RUNS ?? 300);
  fc.assert(fc.property(scenes, check), { seed: Number(process.env.SEED ?? 1111), numRuns });
  expect(events).toBeGreaterThan(5 * numRuns);
});
