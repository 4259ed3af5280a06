// Random changes to entities, made from outside and from inside hooks, ticks, listeners and loops, checked
// against a plain model that the hooks keep.
import fc from 'fast-check';
import { Component, EntitiesError, signal, StateMachine, timer, wait } from '../../src/core';

const OPERATIONS = [
  'create',
  'create',
  'add',
  'add',
  'addFailing',
  'removeComponent',
  'remove',
  'destroy',
  'toggle',
  'deactivate',
  'loop',
  ...['emit', 'emit', 'go', 'go', 'run', 'cancel', 'save', 'load'],
  ...['attach', 'attach', 'attach', 'detach', 'sleep', 'wake'],
];
const PLACES = [
  'onBind',
  'onUnbind',
  'onEnable',
  'onDisable',
  'start',
  'update',
  'postUpdate',
  'visit',
  'onAdd',
  'onRemove',
  'timer',
  'contact',
  ...['signal', 'entry', 'exit', 'guard', 'stateTick', 'routine', 'finally', 'savedTimer'],
];
const STATES = ['plain', 'ticking', 'stepping'];
const Ping = signal('Ping');
const REFUSALS = [
  'base-attached',
  'component-needed',
  'ending-entity',
  'destroyed-target',
  'hook-failed',
  'spawn-during-restore',
  'cycle',
];

const SAVE_REFUSALS = ['unsaveable', 'invalid-argument', 'spawn-during-restore', 'missing-entity', 'hook-failed'];

const operation = fc.record({ kind: fc.constantFrom(...OPERATIONS), a: fc.nat(30), b: fc.nat(30) });
export const scripts = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: operation },
    { weight: 4, arbitrary: fc.record({ place: fc.constantFrom(...PLACES), operation }) },
    { weight: 3, arbitrary: fc.constant('frame') },
  ),
  { minLength: 20, maxLength: 120 },
);

/** `host` gives `entities`, `create(n, components)`, `frame()`, `end()`, and optionally `prepare(classes, act)`. If it has saves, they are made and loaded too. */
export function runScript(script, host) {
  const { entities } = host;
  const problems = [];
  const check = (holds, what) => holds || problems.push(what);
  const targets = [];
  const bound = new Set();
  const armed = [];
  const counts = {
    ticks: 0,
    nested: 0,
    cleanups: 0,
    scopes: 0,
    stays: 0,
    routines: 0,
    heard: 0,
    loads: 0,
    cascades: 0,
    sleeps: 0,
  };
  /** The parent of each child that was attached as owned, until a load has its say. */
  const owners = new Map();
  /** The entities that were removed with `destroy: false`, which lets their children go. */
  const letGo = new Set();
  /** The stays in a state and the routines that have begun, and not ended. */
  const open = new Set();
  const cancels = [];
  let save;
  /** A load puts components in their saved order, whichever was bound first. */
  let hasLoaded = false;
  /** For the frame under way: the components that have been due all along, and those that ticked. */
  let due = new Set();
  const ticked = new Set();
  const loops = [];

  const act = (place) => {
    const index = armed.findIndex((item) => item.place === place);
    if (index < 0) return;
    counts.nested++;
    perform(armed.splice(index, 1)[0].operation);
  };

  const isLive = (one) => bound.has(one) && one.enabled && !entities.isAsleep(one.entity);

  /** A routine of a component, or of one stay in a state. */
  function* routine(one, isCurrent) {
    const token = { one, endedItself: !one.isBound };
    open.add(token);
    counts.routines++;
    try {
      for (let i = 0; i < 3; i++) {
        yield* wait.race({ time: wait.ms(20), ping: wait.signal(Ping, i === 1 ? targets[0] : undefined) });
        check(one.isBound && isCurrent(), 'a routine ran for a life that is over');
        act('routine');
        token.endedItself = !one.isBound;
      }
    } finally {
      check(open.delete(token), 'finally twice');
      // Only the routine's own removeComponent or load can end it while it runs, which `finally` must wait for.
      check(one.isBound || token.endedItself, 'finally after the end');
      act('finally');
    }
  }

  function enter(one, scope) {
    const stay = { one };
    const isCurrent = () => open.has(stay);
    check(bound.has(one) && !open.has(one.stay), 'entered before the last state ended, or when unbound');
    open.add((one.stay = stay));
    counts.stays++;
    scope.add(() => {
      check(open.delete(stay), 'a state ended twice');
      act('exit');
    });
    scope.on(Ping, () => check(isCurrent() && isLive(one), 'a state that is over heard a signal'), entities);
    act('entry');
    return isCurrent;
  }

  const define = (base, name, spec) =>
    class extends base.define(name, { ...spec, state: { beat: timer(40, { repeat: true }) } }) {
      onBind() {
        check(!bound.has(this), 'bound twice');
        for (const need of this.getDepends())
          check(name === 'Egg' || name === 'Hen' || this.entity.checkComponent(need), 'dependency missing');
        bound.add(this);
        counts.scopes++;
        this.scope.add(() => counts.cleanups++);
        this.scope.every(30, () => {
          check(isLive(this), 'timer of an idle component');
          act('timer');
        });
        this.beat.start();
        this.scope.on(this.beat, () => (check(isLive(this), 'saved timer of an idle component'), act('savedTimer')));
        this.scope.on(Ping, (_, source) => {
          check(isLive(this) && source === this.entity, 'signal to an idle component');
          counts.heard++;
          act('signal');
        });
        act('onBind');
      }
      onEnable() {
        check(!this.isOn, 'enabled twice');
        this.isOn = true;
        act('onEnable');
      }
      onDisable() {
        check(this.isOn, 'disabled twice');
        this.isOn = false;
        due.delete(this);
        act('onDisable');
      }
      start() {
        check((!this.hasStarted || this.restored) && isLive(this), 'bad start');
        this.hasStarted = true;
        act('start');
      }
      update() {
        check(isLive(this) && this.hasStarted && this.entity.active !== false, 'ticked when not due');
        check(!ticked.has(this), 'ticked twice');
        ticked.add(this);
        counts.ticks++;
        act('update');
      }
      postUpdate() {
        check(isLive(this) && this.hasStarted, 'post-ticked when not due');
        act('postUpdate');
      }
      onUnbind() {
        check(!this.isOn, 'unbound while enabled');
        check(!open.has(this.stay), 'unbound before its state ended');
        act('onUnbind');
        check(bound.delete(this), 'unbound twice');
        due.delete(this);
      }
    };
  const A = define(Component, 'A', {});
  const B = define(Component, 'B', { depends: [A], order: -1 });
  const C = define(Component, 'C', {});
  const SubC = define(C, 'SubC', {});
  const Egg = define(Component, 'Egg', { depends: ['Hen'] });
  const Hen = define(Component, 'Hen', { depends: ['Egg'] });
  class Mind extends define(StateMachine, 'BaseMind', {}).define('Mind', { states: STATES }) {
    canGo() {
      act('guard');
      return true;
    }
    plain(scope) {
      enter(this, scope);
    }
    ticking(scope) {
      const isCurrent = enter(this, scope);
      scope.tick(() => (check(isCurrent() && isLive(this), 'a state that is over ticked'), act('stateTick')));
    }
    *stepping(scope) {
      yield* routine(this, enter(this, scope));
      this.go('ticking');
    }
  }
  const classes = [A, B, C, SubC, Egg, Hen, Mind, Mind, Mind];
  classes.forEach((cls) => entities.registry.add(cls));
  class Failing extends Component.define('Failing') {
    onBind() {
      throw new Error('on purpose');
    }
  }

  const shapes = [
    [[], []],
    [[A], []],
    [[A, C], []],
    [[C], [B]],
    [['Egg'], []],
    [[], [A]],
  ];
  const queries = shapes.map(([wanted, excluded]) => {
    const query = entities.query(...wanted).without(...excluded);
    const told = new Set();
    query.onAdd((entity) => {
      check(!told.has(entity), 'onAdd twice');
      told.add(entity);
      act('onAdd');
    });
    query.onRemove((entity, ...components) => {
      check(told.delete(entity), 'onRemove without onAdd');
      check(
        components.every((one) => bound.has(one)),
        'onRemove after unbind',
      );
      for (const loop of loops) if (loop.query === query) loop.expected.delete(entity);
      act('onRemove');
    });
    return { query, wanted, excluded, told };
  });
  entities.query().onRemove((entity) => {
    const owned = (entities.getChildren?.(entity) ?? []).filter((child) => owners.get(child) === entity);
    check(
      owned.length === 0 || letGo.has(entity) || entities.status === 'restoring',
      'a parent ended before its child',
    );
    if (owners.delete(entity)) counts.cascades++;
    for (const child of owned) owners.delete(child);
    letGo.delete(entity);
  });
  host.prepare?.(classes, act);

  function loop(query, useEach) {
    const state = { query, began: new Set(query), expected: new Set(query) };
    const visit = (entity) => {
      check(state.began.delete(entity) && query.has(entity), 'visited twice, or without matching');
      state.expected.delete(entity);
      act('visit');
      for (const other of state.expected) if (!query.has(other)) state.expected.delete(other);
    };
    loops.push(state);
    if (useEach) query.each(visit);
    else for (const entity of query) visit(entity);
    loops.pop();
    check(state.expected.size === 0, 'skipped in a loop');
  }

  function perform({ kind, a, b }) {
    const target = targets[a % targets.length];
    const cls = classes[b % classes.length];
    try {
      if (kind === 'create') targets.push(host.create(a, [cls, classes[a % classes.length]]));
      else if (kind === 'loop') loop(queries[a % queries.length].query, b % 2 === 0);
      else if (kind === 'save') save = entities.snapshot?.();
      else if (kind === 'load' && save && b % 2) load();
      else if (!target) return;
      else if (kind === 'emit') Ping.emit(pick(a, entities) ?? target);
      else if (kind === 'go') pick(a, bound, (one) => one.go)?.go(STATES[b % STATES.length], { again: a % 2 === 0 });
      else if (kind === 'run') run(pick(a, bound));
      else if (kind === 'cancel') cancels[a % cancels.length]?.();
      else if (kind === 'add') entities.add(target, [cls]);
      else if (kind === 'addFailing') entities.add(target, [cls, Failing]);
      else if (kind === 'removeComponent') target.removeComponent(cls);
      else if (kind === 'remove') remove(target, b % 3 !== 0);
      else if (kind === 'attach') attach(pick(a, entities), pick(b, entities), a + b);
      else if (kind === 'detach') detach(pick(a, owners.keys()));
      else if (kind === 'sleep') sleep(pick(a, entities) ?? []);
      else if (kind === 'wake') entities.wake(b % 2 ? entities : target);
      else if (kind === 'destroy') target.destroy();
      else if (kind === 'toggle' && target.checkComponent(cls))
        target.getComponent(cls).enabled = !target.getComponent(cls).enabled;
      else if (kind === 'deactivate' && entities.has(target)) {
        target.active = target.active === false;
        for (const one of due) if (one.entity === target) due.delete(one);
      }
    } catch (error) {
      const isSaving = kind === 'save' || kind === 'load';
      check(error instanceof EntitiesError && (isSaving ? SAVE_REFUSALS : REFUSALS).includes(error.code), error.stack);
    }
  }

  function pick(n, items, fits = () => true) {
    const fitting = [...items].filter(fits);
    return fitting[n % fitting.length];
  }

  function remove(target, destroy) {
    if (!destroy && entities.has(target)) letGo.add(target);
    entities.remove(target, { destroy });
  }

  function attach(child, parent, n) {
    if (!child || !entities.attach) return;
    const owned = n % 4 > 0;
    entities.attach(child, parent, { x: n, owned, follow: ['position', 'all', 'none'][n % 3] });
    if (owned && entities.has(child)) owners.set(child, parent);
    else owners.delete(child);
    sleep([]);
  }

  function detach(child) {
    owners.delete(child);
    entities.detach?.(child);
  }

  function sleep(some) {
    entities.sleep(some);
    for (const one of due) if (entities.isAsleep(one.entity)) counts.sleeps += Number(due.delete(one));
  }

  function compareFamily(entity) {
    const [parent, children] = [entities.getParent(entity), entities.getChildren(entity)];
    check(!parent || (entities.has(parent) && entities.getChildren(parent).includes(entity)), 'an orphan');
    check(!owners.has(entity) || owners.get(entity) === parent, 'a child has lost its owner');
    check(new Set(children).size === children.length, 'a child twice');
    check(
      children.every((child) => entities.has(child) && entities.getParent(child) === entity),
      'a child that has ended',
    );
    if (entity.renderFlags) check(entity.renderFlags >= 32 === entities.isAsleep(entity), 'drawn while asleep');
  }

  function run(one) {
    if (one) cancels.push(one.scope.run(routine(one, () => true)));
  }

  function load() {
    try {
      entities.restore(save);
      counts.loads++;
    } finally {
      targets.push(...[...entities].filter((entity) => !targets.includes(entity)));
      due.clear();
      owners.clear();
      hasLoaded = true;
    }
  }

  function compare() {
    const live = [...entities];
    const own = (entity) => [...bound].filter((one) => one.entity === entity);
    const has = (entity, ref) => own(entity).some((one) => one instanceof (ref === 'Egg' ? Egg : ref));
    check(
      new Set(targets.filter((target) => entities.has(target))).size === live.length && entities.size === live.length,
      'size',
    );
    live.forEach((entity, i) => {
      check(entities.getRuntimeId(entity) === i + 1 && entities.getByRuntimeId(i + 1) === entity, 'runtime id');
      check(entities.getById(entities.getId(entity)) === entity, 'id');
      if (entities.attach) compareFamily(entity);
      const components = entities.getComponents(entity);
      check(
        components.length === own(entity).length &&
          own(entity).every((one, j) => (hasLoaded ? components.includes(one) : one === components[j])),
        'components',
      );
      check(
        components.every((one) => one.getDepends().every((need) => entity.checkComponent(need))),
        'dependency lost',
      );
    });
    for (const { query, wanted, excluded, told } of queries) {
      const filtered = live.filter(
        (entity) => wanted.every((ref) => has(entity, ref)) && !excluded.some((ref) => has(entity, ref)),
      );
      check(
        query.size === filtered.length && filtered.every((entity) => query.has(entity)),
        'query differs from filter',
      );
      check([...query].length === filtered.length && query.first === [...query][0], 'query loop differs');
      check(
        told.size === filtered.length && filtered.every((entity) => told.has(entity)),
        'listeners differ from filter',
      );
    }
  }

  entities.onError = (error) => check(error.code === 'component-needed', error.stack);
  for (const item of script) {
    if (item === 'frame') {
      due = new Set([...bound].filter((one) => isLive(one) && one.entity.active !== false && entities.has(one.entity)));
      ticked.clear();
      host.frame();
      check(
        [...due].every((one) => ticked.has(one)),
        'missed its frame',
      );
    } else if (item.place) armed.push(item);
    else perform(item);
    compare();
  }
  host.end();
  const stillBound = [...bound].filter((one) => one.entities);
  expect({
    problems,
    stillBound: stillBound.length,
    stillOpen: [...open].filter(({ one }) => one.entities).length,
    size: entities.size,
    cleanups: counts.cleanups,
  }).toEqual({
    problems: [],
    stillBound: 0,
    stillOpen: 0,
    size: 0,
    cleanups: counts.scopes,
  });
  return counts;
}
