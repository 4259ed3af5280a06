import { EntityManager, GameObject, signal } from '../../src';
import { startStage } from '../support/behaviour';
import { component, Dead, Health } from '../support/components';
import { boom, refusal, takeReport } from '../support/reports';

const Hurt = signal('Hurt');
let stage, scene, entities, step, add, log;
beforeEach(async () => ({ scene, entities, step, add, log } = stage = await startStage()));
const note = (text) => () => log.push(text);

test('a listener gets the payload and the entity, from its own entity only', () => {
  const [one, other] = [add(), add()];
  one.scope.on(Hurt, function (...args) {
    log.push([this === one, args[0], args[1] === one.entity]);
  });
  Hurt.emit(other.entity, 1);
  signal('Hurt').emit(one.entity, 2);
  Hurt.emit(one.entity, 3);
  expect(log).toEqual([[true, 3, true]]);
});

test('it works on a plain object, with a bare manager or none', () => {
  const manager = new EntityManager();
  const [managed, lone] = [manager.add({}), GameObject.extend({})];
  manager.scope.on(Hurt, note('manager'));
  lone.addComponent(Health).scope.on(Hurt, note('lone'));
  Hurt.emit(managed);
  Hurt.emit(lone);
  expect(log).toEqual(['manager', 'lone']);
});

test("the entity's listeners come first and then the wider ones, each in the order added", () => {
  const [source, { scope }] = [add(Health), add()];
  scope.on(Hurt, note('query'), entities.query(Health));
  entities.scope.on(Hurt, note('scene'));
  scope.on(Hurt, note('other'), source.entity);
  scope.on(Hurt, note('no match'), entities.query(Dead));
  scope.on(Hurt, note('manager'), entities);
  source.scope.on(Hurt, note('own'));
  Hurt.emit(source.entity);
  expect(log).toEqual(['other', 'own', 'query', 'scene', 'manager']);
});

test('one added meanwhile misses it, one cancelled or disabled is skipped, and one that throws stops nothing', () => {
  const [{ scope, entity }, off] = [add(), add()];
  const cancels = [
    scope.on(Hurt, () => {
      scope.on(Hurt, note('added'));
      entities.scope.on(Hurt, note('added wide'));
      cancels.forEach((cancel) => cancel());
    }),
    scope.on(Hurt, note('cancelled')),
  ];
  off.scope.on(Hurt, note('disabled'), entity);
  off.enabled = false;
  scope.on(Hurt, boom);
  scope.on(Hurt, note('last'));
  Hurt.emit(entity);
  takeReport('hook-failed', 'Holder.scope.on(Hurt) threw', 'boom');
  expect(log.splice(0)).toEqual(['last']);
  off.enabled = true;
  Hurt.emit(entity);
  takeReport('hook-failed');
  expect(log).toEqual(['disabled', 'last', 'added', 'added wide']);
});

test.each([1, 3])('emits without end give one error, with %i listeners at each level', (count) => {
  const { scope, entity } = add();
  const cancels = Array.from({ length: count }, () => scope.on(Hurt, () => Hurt.emit(entity)));
  Hurt.emit(entity);
  takeReport('limit-exceeded', 'Hurt', 'scope.after');
  cancels.forEach((cancel) => cancel());
  scope.on(Hurt, (left) => (left > 0 ? Hurt.emit(entity, left - 1) : log.push('end')));
  Hurt.emit(entity, 199);
  expect(log).toEqual(['end']);
});

test.each([
  ['removed', (entity) => entities.remove(entity)],
  ['destroyed', (entity) => entity.destroy()],
  ['destroyed with its Layer', (entity) => scene.add.layer([entity]).destroy()],
])('an entity that is %s during its emit ends when all have heard', (_, end) => {
  const { scope, entity } = add(Health);
  scope.on(Hurt, () => end(entity));
  scope.on(Hurt, () => log.push(entity.body.enable));
  entities.scope.on(Hurt, (_, foe) => log.push(foe.getComponent(Health).hp), entities.query(Health));
  Hurt.emit(entity);
  expect([log, entity.scene, entities.size]).toEqual([[true, 100], undefined, 0]);
});

test('an entity that is let go during its emit can be added again at once', () => {
  const { scope, entity } = add();
  scope.on(Hurt, () => entities.add(entity, [Dead], entities.remove(entity, { destroy: false }) && {}));
  Hurt.emit(entity);
  expect(entities.getComponents(entity)).toEqual([expect.any(Dead)]);
});

test('an entity is heard from onUnbind, and not once it has ended', () => {
  const Last = component('Last', {
    onUnbind() {
      Hurt.emit(this.entity, 'bye');
    },
  });
  const { entity } = add(Last);
  const { scope } = add();
  for (const from of [entity, entities.query(Last), entities.query(Dead), entities])
    scope.on(Hurt, (word) => log.push(word), from);
  entity.destroy();
  scope.on(Hurt, note('too late'), entity);
  Hurt.emit(entity, 'gone');
  expect(log).toEqual(['bye', 'bye', 'bye']);
});

test("a link never hears a pooled object's next life, and leaves its scope with that life", () => {
  const Foe = stage.register('foe', [], { pool: 1 });
  const [foe, { scope }] = [entities.spawn(Foe), add()];
  scope.on(Hurt, note('heard'), foe);
  Hurt.emit(foe);
  entities.remove(foe);
  step();
  expect(entities.spawn(Foe)).toBe(foe);
  Hurt.emit(foe);
  expect([log, scope.items()]).toEqual([['heard'], []]);
});

describe('across a load', () => {
  let fails;
  const Fragile = component('Fragile', {
    onBind() {
      this.scope.on(Hurt, note('own'));
      if (fails) boom((fails = false));
    },
  });

  test('a link to an entity restored in place holds, and one to a replaced entity ends', () => {
    const named = entities.add({ name: 'door' }, [Fragile]);
    const spawned = entities.spawn(stage.register('foe', [], { pool: 2 }));
    for (const from of [named, spawned]) entities.scope.on(Hurt, note(from.name || 'spawned'), from);
    for (let i = 0; i < 2; i++) entities.restore(stage.save(), step());
    expect(entities.has(spawned)).toBe(true);
    for (const entity of entities) Hurt.emit(entity);
    expect([log, entities.scope.items().length]).toEqual([['door', 'own'], 1]);
  });

  test('all links hold if it fails', () => {
    const spawned = entities.spawn(stage.register('foe', [Fragile]));
    entities.scope.on(Hurt, note('scene'), spawned);
    const save = stage.save();
    fails = true;
    refusal(() => entities.restore(save), 'hook-failed');
    Hurt.emit(spawned);
    expect(log).toEqual(['own', 'scene']);
  });

  test('a link that onBind makes to its named helper holds', () => {
    const Master = component('Master', {
      onBind() {
        this.scope.add((this.pet = entities.add(scene.add.zone(0, 0, 1, 1).setName('pet'))));
        this.scope.on(Hurt, note('pet'), this.pet);
      },
    });
    entities.spawn(stage.register('master', [Master]));
    entities.restore(stage.save());
    Hurt.emit(entities.find(Master).pet);
    expect(log).toEqual(['pet']);
  });

  test.each([false, true])('restore works in a listener (the entity was removed first: %s)', (isRemoved) => {
    const hero = entities.spawn(stage.register('hero', [Health]));
    const save = stage.save();
    hero.getComponent(Health).scope.on(Hurt, () => {
      if (isRemoved) entities.remove(hero);
      entities.restore(save);
    });
    entities.scope.on(Hurt, note('a life that is over'));
    Hurt.emit(hero.damage(5));
    expect([log, hero.scene, entities.size, entities.find(Health).hp]).toEqual([[], undefined, 1, 100]);
  });
});

test('a scene that is stopped in a listener ends the entity at once', () => {
  const { scope, entity } = add();
  scope.on(Hurt, () => (stage.game.scene.stop('main'), log.push(entities.size)));
  scope.on(Hurt, note('late'));
  Hurt.emit(entity);
  expect(log).toEqual([0]);
});

test("another scene's query and manager are heard after that scene's restart, until the listener's own", () => {
  const hud = stage.game.scene.add('hud', {}, true);
  hud.entities.scope.on(Hurt, note('query'), entities.query(Health));
  hud.entities.scope.on(Hurt, note('manager'), entities);
  entities.scope.on(Hurt, note('old run'));
  stage.restart();
  Hurt.emit(add(Health).entity);
  stage.game.scene.stop('hud');
  Hurt.emit(add(Health).entity);
  expect(log).toEqual(['query', 'manager']);
});

test('wrong arguments are refused with the mend', () => {
  const one = add();
  refusal(() => signal(), 'invalid-argument', 'a name');
  refusal(() => Hurt.emit(one), 'invalid-argument', 'Hurt.emit needs an entity', "component's entity");
  refusal(() => Hurt.emit(scene.add.sprite(0, 0, 'box')), 'invalid-argument', 'entities.add');
  for (const payload of [undefined, { amount: 1 }])
    refusal(() => Hurt.emit(payload), 'invalid-argument', 'Hurt.emit(entity');
  refusal(() => one.scope.on(Hurt, boom, {}), 'invalid-argument', 'a query', 'entities.add');
  refusal(() => one.scope.on(Hurt, boom, Health), 'invalid-argument', 'entities.query(');
  refusal(() => one.scope.listen(Hurt, boom), 'invalid-argument', 'scope.on');
  refusal(() => one.scope.listen(one.entity, Hurt, boom), 'invalid-argument', 'scope.on');
});
