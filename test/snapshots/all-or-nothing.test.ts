// Random scenes, and a throw at a random moment of the load. Either all loads, or nothing has changed.
import fc from 'fast-check';
import { Component, prefab, StateMachine, timer, wait } from '../../src';
import { describeObject, differences } from '../support/describe';
import { listenerCounts, startGame } from '../support/game';
import { reported } from '../support/reports';

/** Every piece of the game's code calls this. It throws once, when the count runs out. */
let fuse = Infinity;
function risk() {
  if (--fuse === 0) throw new Error('boom');
}

let ticks = [];
function define(name, methods = {}, spec = {}) {
  class Risky extends Component.define(name, { ...spec, state: { value: null, ...spec.state } }) {
    made = risk();
    onBind(entity) {
      risk();
      this.value = 'from onBind';
      methods.onBind?.call(this, entity);
      risk();
    }
    onEnable() {
      risk();
    }
    update() {
      ticks.push(`${name} ${this.entities.getId(this.entity)}`);
    }
  }
  if (methods.onUnbind) Risky.prototype.onUnbind = methods.onUnbind;
  return Risky;
}

const Plain = define('Plain');
const Extra = define('Extra');
const CLASSES = [
  Plain,
  Extra,
  define('Adder', { onBind: (entity) => entity.addComponent(Extra) }),
  define('Painter', { onBind: (entity) => entity.setAlpha?.(0.5).setData?.('paint', 1), onUnbind: risk }),
  define('Listener', {
    onBind(entity) {
      this.scope.every(30, () => {});
      if (entity.on) this.scope.listen(entity, 'changedata', () => (risk(), entity.getComponent('Listener').value));
    },
  }),
  define('Scenery', {
    onBind() {
      this.scope.add(this.scene.add.image(0, 0, 'other', 0));
    },
  }),
  define('Unsaved', {
    onBind() {
      this.scope.add(this.entities.add(this.scene.add.image(0, 0, 'other', 1), [], { save: false }));
    },
  }),
  define(
    'Named',
    {
      onBind() {
        this.scope.add(this.entities.add(this.scene.add.image(0, 0, 'other', 2).setName(this.helper), [Plain]));
      },
    },
    { props: { helper: '' } },
  ),
  define('Parent', {
    onBind(entity) {
      const child = this.entities.add(this.scene.add.image(0, 0, 'other', 3), [], { save: false });
      this.scope.add(child);
      this.entities.attach(child, entity, { x: 1, follow: 'none' });
    },
  }),
  define('Mourner', { onBind: (entity) => entity.once?.('destroy', risk) }),
  define('Nest', {
    onBind() {
      if (!this.restored) this.entities.spawn('sprite');
    },
  }),
  define('Loot', {
    onUnbind() {
      risk();
      this.entities.spawn('plain');
    },
  }),
  define('Timed', { onBind: (entity) => entity.getComponent('Timed').life.start() }, { state: { life: timer(900) } }),
  class extends StateMachine.define('Mind', { states: ['calm', 'busy'], state: { value: null, entries: 0 } }) {
    onBind() {
      risk();
    }
    calm(scope) {
      scope.after(900, () => this.go('busy'));
      if (this.entities.size % 2 && !this.reentered) this.go('busy');
    }
    *busy() {
      this.entries++;
      this.entity.setAlpha?.(0.25);
      yield* wait.ms(900);
    }
  },
];

const body = (scene, object) =>
  scene.matter ? scene.matter.add.gameObject(object, { isSensor: true }) : scene.physics.add.existing(object);
const CREATES = {
  sprite: (scene) => body(scene, scene.add.sprite(0, 0, 'box', 0)),
  text: (scene) => scene.add.text(0, 0, 'a').setData('size', 1),
  container: (scene) => scene.add.container(0, 0, [scene.add.image(0, 0, 'box', 0)]),
  layer: (scene) => scene.add.layer(),
  plain: () => ({ x: 0, y: 0 }),
  tank: (scene) => Object.assign(scene.add.image(0, 0, 'box', 0), { turret: scene.entities.spawn('text').name }),
};
const PREFABS = Object.entries(CREATES).map(([key, create]) =>
  prefab(key, {
    create: (scene) => (risk(), create(scene)),
    components: [Plain],
    pool: key === 'sprite' ? 3 : 0,
    reset: risk,
  }),
);

const [Sprite, Text, Container] = PREFABS;
const Rider = Text.variant('rider', { children: { hat: Sprite.at(0, -4, { follow: 'all' }) } });
PREFABS.push(
  Sprite.variant('horse', { children: { rider: Rider.at(1, 2), dust: Text.variant('dust', { save: false }) } }),
  Container.variant('wagon', { children: { rider: Rider.at(3, 4, { owned: false }) } }),
);

function attach({ entities }, child, parent, n) {
  // The hero and the cart are restored in place, so they must be there, and a helper is its maker's to end.
  const owned = n % 4 > 0 && entities.getPrefab(child) !== undefined;
  if (child.type === 'Layer' || isHelper(child) || isHelper(parent) || parent.list) return;
  try {
    entities.attach(child, parent, { x: n, angle: n, owned, follow: ['position', 'all', 'none'][n % 3] });
  } catch (error) {
    if (error.code !== 'cycle') throw error;
  }
}

const isInside = (object, outer) =>
  object === outer || (object && isInside(object.parentContainer ?? object.displayList, outer));
let helpers = 0;
/** Each takes the scene, an entity, a small number, another entity and any value. */
const EDITS = [
  ...[0, 1].map(() => (scene, _, n) => scene.entities.spawn(PREFABS[n % PREFABS.length], n, 9)),
  ...[0, 1].map(() => (_, e, n) => {
    const cls = CLASSES[n % CLASSES.length];
    if (!e.checkComponent(cls)) e.addComponent(cls, cls === CLASSES[7] ? { helper: `helper ${helpers++}` } : undefined);
  }),
  (_, e, n) => e.removeComponent(CLASSES[n % 4]),
  (scene, e) => scene.entities.getPrefab(e) && !e.list && scene.entities.remove(e),
  (scene, e, n) => scene.entities.getComponents(e).forEach((one) => (one.enabled = n % 2 === 0)),
  (scene, e, _, other, value) =>
    scene.entities.getComponents(e).forEach((one) => (one.value = [value, other.name ? null : other])),
  (_, e, n, __, value) => e.setData?.(`key ${n % 3}`, value),
  (_, e, n) => e.data?.remove?.(n % 2 ? 'size' : 'key 0'),
  (_, e, n) =>
    e
      .setPosition?.(n, -n)
      .setAngle(n * 9)
      .setDepth(n % 3),
  (_, e, n) => e.setTint?.('0xff0000').setFlipX(n).setState(null).setCrop(1, 1, n, n),
  (_, e, n) => (n % 2 ? e.playReverse?.('walk') : e.setText?.(n).setPadding(n)),
  (_, e, n) => (e.setBounce ? e.setBounce(n / 9) : e.body?.setBounce(n / 9).setCircle(n + 1)),
  ...[0, 1].map(() => (scene, e, n, other) => attach(scene, e, other, n)),
  (scene, e) => scene.entities.detach(e),
  (scene, e, n) => (n % 3 ? scene.entities.sleep(e) : scene.entities.wake(e)),
  (scene, e, n) => e.on && scene.groups[n % 2].add(e),
  (_, e) => e.on?.('setdata', () => (risk(), e.getComponent(Plain)?.value)),
  ...[0, 1].map(() => (scene, e, n, other) => {
    const parent = other.list ? other : scene.landmarks[n % 2];
    const fits = e.type !== 'Layer' && e.scene && !e.parentContainer && !isInside(parent, e);
    if (fits) parent.addAt(e, n % (parent.length + 1));
  }),
];

function setUp({ scene, entities }) {
  helpers = 0;
  CLASSES.forEach((cls) => entities.registry.add(cls));
  entities.prefabs.add(...PREFABS);
  scene.groups = [scene.add.group(), scene.add.group()];
  scene.landmarks = [scene.add.layer([scene.add.image(0, 0, 'box', 3)]), scene.add.container()];
  entities.add(body(scene, scene.add.sprite(0, 0, 'box', 0)).setName('hero'), [Plain]);
  entities.add(scene.add.container().setName('cart'));
  entities.add({}, [Component.define('Bystander')]);
  for (const query of [entities.query(), entities.query(Extra)]) {
    query.onAdd(risk);
    query.onRemove(risk);
  }
}

function play({ scene, entities }, edits) {
  for (const [edit, a, b, n, value] of edits) {
    const all = [...entities].filter((one) => (one.name || entities.getPrefab(one)) && one.name !== 'dust');
    EDITS[edit](scene, all[a % all.length], n, all[b % all.length], value);
  }
}

const isHelper = (object) => object.texture?.key === 'other';
/** What waits in a pool is hidden, and a `reset` that throws loses one of those. */
const tree = (list, label) =>
  list.list.filter((one) => one.visible).map((one) => [label(one), one.list && tree(one, label)]);

/** All that must be as it was. A helper is made anew by its owner, so it need only look the same. */
function observe({ scene, entities }, identities) {
  // An object with a listener for `destroy` is made again, so where there is one, objects go by their ids.
  const mayBeRemade = entities.query('Mourner').size > 0;
  const identify = (object) => {
    if (mayBeRemade && !isHelper(object) && !(object instanceof Component))
      return entities.getId(object) ?? object.type;
    if (!identities.has(object)) identities.set(object, identities.size);
    return isHelper(object) ? `${object.name} ${object.frame.name}` : identities.get(object);
  };
  const all = [...entities].filter((entity) => entity.name || !isHelper(entity));
  return {
    save: entities.snapshot(),
    size: entities.size,
    entities: all.map((entity) => [
      identify(entity),
      entities.getId(entity),
      entities.isAsleep(entity),
      entities
        .getChildren(entity)
        .filter((child) => !isHelper(child))
        .map(identify),
      entities.getComponents(entity).map(identify),
    ]),
    looks: all.map(
      (entity) =>
        !mayBeRemade &&
        entity.scene &&
        !isHelper(entity) && {
          ...describeObject(entity, ['list', 'data', 'transform']),
          listeners: entity.eventNames().sort(),
        },
    ),
    matches: CLASSES.map((cls) => [...entities.query(cls)].map(identify)),
    tree: tree(scene.children, identify),
    groups: scene.groups.map((group) =>
      group
        .getChildren()
        .filter((one) => !isHelper(one))
        .map(identify)
        .sort(),
    ),
    listeners: listenerCounts(scene.events)[0].update,
  };
}

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  test('a load that throws at any point changes nothing, and one that does not loads all', async () => {
    const game = await startGame({ physics });
    const { entities } = game;
    const value = fc.anything({ withMap: true, withSet: true, maxDepth: 1 });
    const edits = fc.array(
      fc
        .noBias(fc.tuple(fc.nat(EDITS.length - 1), fc.nat(99), fc.nat(99), fc.nat(29)))
        .chain((edit) => value.map((v) => [...edit, v])),
      { maxLength: 40, size: 'max' },
    );
    const outcomes = { loaded: 0, failed: 0 };
    const restart = () => {
      game.restart();
      setUp(game);
    };

    const check = (before, after, isNewRun, count) => {
      restart();
      play(game, before);
      game.step();
      const text = JSON.stringify(entities.snapshot());
      if (isNewRun) restart();
      helpers += 100;
      play(game, after);
      game.step();
      const identities = new Map();
      const was = observe(game, identities);
      const frame = () => ((ticks = []), entities.scene.sys.events.emit('update', 0, 0), ticks);

      let error;
      fuse = count;
      try {
        entities.restore(text);
      } catch (thrown) {
        error = thrown;
      }
      fuse = Infinity;
      for (const { message } of reported.splice(0)) expect(message).toContain('boom');
      outcomes[error ? 'failed' : 'loaded']++;
      if (error) {
        expect(error.message).toContain('boom');
        // Helpers that look the same may have swapped places.
        expect(differences(observe(game, identities), was).filter((path) => !path.includes('.attached.'))).toEqual([]);
        entities.restore(text);
      }
      // A save forgets that a component was removed, once no hook adds it any more.
      const lost = differences(entities.snapshot(), JSON.parse(text)).filter((path) => !path.includes('.removed:'));
      expect(lost).toEqual([]);
      expect(new Set(frame()).size).toBe(ticks.length);
    };
    fc.assert(fc.property(edits, edits, fc.boolean(), fc.noBias(fc.integer({ min: 1, max: 70 })), check), {
      seed: Number(process.env.SEED ?? 1010),
      numRuns: Number(process.env.RUNS ?? 250),
    });
    expect([outcomes.loaded > 25, outcomes.failed > 25]).toEqual([true, true]);
  });
});
