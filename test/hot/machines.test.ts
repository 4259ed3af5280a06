import { wait } from '../../src';
import { swap } from '../../src/hot';
import { machine, startStage } from '../support/behaviour';
import { boom, takeReport, warnings } from '../support/reports';

test('a machine stays in its state, whose new method goes on from the time in it', async () => {
  const { add, step, log, entities, register } = await startStage();
  const Minion = register('minion', []);
  const version = (tag) =>
    machine(
      'Guard',
      {
        idle() {},
        chase(scope) {
          this.entries++;
          this.entity.body.velocity.x += 60;
          entities.spawn(Minion);
          scope.tick(() => void log.push(tag));
          scope.after(1000, () => this.go('idle'));
        },
      },
      {},
      { state: { entries: 0 } },
    );
  const Old = version('old');
  const live = add(Old);
  step();
  live.go('chase');
  step(7, 100);
  const { size } = entities;
  log.length = 0;
  swap(Old, version('new'));
  expect([live.current, live.previous, live.timeInState, live.reentered]).toEqual(['chase', 'idle', 700, true]);
  expect([live.entries, live.entity.body.velocity.x, entities.size]).toEqual([1, 60, size]);
  step(3, 100);
  expect([log, live.current]).toEqual([['new', 'new'], 'idle']);
});

test('a new state can be entered, and a lost one gives the first unless migrate renames it', async () => {
  const { add, step, log } = await startStage();
  const Old = machine('Door', { shut() {}, open() {} });
  const live = add(Old);
  step();
  live.go('open');
  const migrate = (saved) => ({ ...saved, current: 'ajar' });
  const ajar = function* () {
    yield* wait.ms(50);
    log.push('creak');
  };
  swap(Old, machine('Door', { shut() {}, ajar, locked() {} }, {}, { version: 1, migrate }));
  step(4);
  expect([live.current, log, live.go('locked')]).toEqual(['ajar', ['creak'], true]);
  swap(Old, machine('Door', { shut: () => void log.push('shut') }, {}, { version: 1 }));
  step();
  expect([live.current, log]).toEqual(['shut', ['creak', 'shut']]);
  expect(warnings.splice(0)).toEqual([expect.stringContaining('The game has Door in the state "locked"')]);
});

test("a state's method that throws disables the machine, and the next good version wakes it in that state", async () => {
  const { add, step, log } = await startStage();
  const version = (open) => machine('Door', { shut() {}, open });
  const Old = version(() => {});
  const live = add(Old);
  step();
  live.go('open');
  swap(Old, version(boom));
  takeReport('hook-failed', 'Door.open', 'boom');
  expect(live.enabled).toBe(false);
  swap(
    Old,
    version((scope) => void scope.tick(() => void log.push('open'))),
  );
  step();
  expect([live.enabled, live.current, log]).toEqual([true, 'open', ['open']]);
});

test('a subclass gains the states of its edited base class, and a disabled one keeps its waiting change', async () => {
  const { add, step } = await startStage();
  const Base = machine('Foe', { idle() {} });
  class Boss extends Base.define('Boss', { states: ['rage'] }) {
    rage() {}
  }
  const live = add(Boss);
  step();
  live.enabled = false;
  live.go('rage');
  swap(Base, machine('Foe', { idle() {}, flee() {} }));
  step();
  expect(live.current).toBe('idle');
  live.enabled = true;
  expect([live.current, live.go('flee'), live.current]).toEqual(['rage', true, 'flee']);
});
