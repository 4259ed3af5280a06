import fc from 'fast-check';
import * as Phaser from 'phaser';
import { GameObject, prefab } from '../../src';
import { Dead, Health } from '../support/components';
import { isInWorld, listenerCounts, startGame } from '../support/game';
import { boom, refusal } from '../support/reports';

describe('a pool', () => {
  let scene, entities, step, restart;
  beforeEach(async () => ({ scene, entities, step, restart } = await startGame()));
  const create = (scene) => scene.physics.add.sprite(0, 0, 'box', 0).setInteractive();
  const Foe = prefab('foe', { create, components: [Health], pool: 2 });
  const again = (blueprint, entity) => (entities.remove(entity), step(), entities.spawn(blueprint, 0, 0));

  test('puts an object away, where it can still be read', () => {
    const foe = entities.spawn(Foe, 5, 6).setData('loot', 1).damage(100);
    expect([foe.visible, foe.active, foe.input.enabled, isInWorld(scene, foe.body), entities.query().size]).toEqual([
      false,
      false,
      false,
      false,
      0,
    ]);
    expect([foe.x, foe.getData('loot'), foe.isDead(), foe.scene]).toEqual([5, 1, true, scene]);
    refusal(() => foe.addComponent(Dead), 'destroyed-target', 'pool');
  });

  test('put away and spawned again within one tick is one live entity, and not the same object', () => {
    const first = entities.spawn(Foe);
    entities.remove(first);
    const second = entities.spawn(Foe);
    expect([second === first, [...entities.query(Health)].length, entities.size]).toEqual([false, 1, 1]);
  });

  test('cuts what the game tied to an object after it was put away', () => {
    const [foe, group, onPing] = [entities.spawn(Foe), scene.add.group(), jest.fn()];
    entities.remove(foe);
    group.add(foe.on('ping', onPing));
    scene.tweens.add({ targets: foe, x: 500, duration: 1000 });
    step();
    expect(entities.spawn(Foe, 7, 0)).toBe(foe);
    step(3);
    foe.emit('ping');
    expect([foe.x, group.contains(foe), onPing.mock.calls]).toEqual([7, false, []]);
  });

  test('gives each life new components and a new id', () => {
    const first = entities.spawn(Foe, 0, 0, [Dead]);
    const [id, health] = [entities.getId(first), first.damage(1).getComponent(Health)];
    expect(again(Foe, first)).toBe(first);
    expect([entities.getById(id), first.checkComponent(Dead), first.getComponent(Health) === health]).toEqual([
      undefined,
      false,
      false,
    ]);
    expect([first.damage(1).getComponent(Health).hp, health.hp]).toEqual([99, 99]);
  });

  test('keeps no more than its size, and destroys the idle at shutdown', () => {
    const all = [1, 2, 3].map(() => entities.spawn(Foe).removeFromDisplayList());
    entities.clear();
    expect(all.map((foe) => Boolean(foe.scene))).toEqual([true, true, false]);
    restart();
    expect(all.map((foe) => Boolean(foe.scene))).toEqual([false, false, false]);
  });

  test('prewarm fills it ahead', () => {
    entities.prewarm(Foe, 5);
    entities.prewarm(Foe, 1);
    expect([scene.children.list.map(({ visible }) => visible), entities.size]).toEqual([[false, false], 0]);
    const foe = entities.spawn(Foe, 3, 4);
    expect([foe.visible, foe.active, isInWorld(scene, foe.body), scene.children.length]).toEqual([true, true, true, 2]);
  });

  test('destroy and { destroy: false } take an object out of it for good', () => {
    const [destroyed, idle, kept] = [1, 2, 3].map(() => entities.spawn(Foe));
    destroyed.destroy();
    entities.remove(idle);
    idle.destroy();
    entities.remove(kept, { destroy: false });
    step();
    expect([destroyed, idle, kept]).not.toContain(entities.spawn(Foe));
    expect([kept.visible, entities.getPrefab(kept)]).toEqual([true, undefined]);
  });

  test('reset runs on reuse only, and one that throws leaves nothing', () => {
    const reset = jest
      .fn()
      .mockImplementationOnce(() => {})
      .mockImplementationOnce(boom);
    const Own = Foe.variant('own', { reset });
    const foe = entities.spawn(Own);
    again(Own, foe);
    expect(reset.mock.calls.map(([object]) => object === foe)).toEqual([true]);
    refusal(() => again(Own, foe), 'spawn-failed', 'reset', '"own"');
    expect(scene.children.length).toBe(0);
  });

  test('an object that lost a part is destroyed, not reused', () => {
    const foe = entities.spawn(Foe).removeInteractive();
    expect([again(Foe, foe) === foe, foe.scene]).toEqual([false, undefined]);
  });

  test('the other targets of a tween go on', () => {
    const [foe, other] = [entities.spawn(Foe), { x: 0 }];
    scene.tweens.add({ targets: [foe, other], x: 100, duration: 100 });
    const next = again(Foe, foe);
    step(20);
    expect([next.x, other.x, foe.scene]).toEqual([0, 100, undefined]);
  });

  test('shapes and graphics get their drawing back, and an object that create extended is reused', () => {
    const Line = prefab('line', { create: () => GameObject.extend(scene.add.line(0, 0, 0, 0, 5, 5)), pool: 1 });
    const Art = prefab('art', { create: () => scene.add.graphics().fillRect(0, 0, 1, 1), pool: 1 });
    const [line, art] = [entities.spawn(Line).setTo(1, 1, 9, 9), entities.spawn(Art).clear().fillCircle(0, 0, 9)];
    expect([again(Line, line) === line, again(Art, art) === art]).toEqual([true, true]);
    expect([line.geom.x2, art.commandBuffer]).toEqual([5, entities.spawn(Art).commandBuffer]);
  });

  test('a rule on a pooled object ends with that life', () => {
    const [foe, hit] = [entities.spawn(Foe, 99, 0), jest.fn()];
    entities.overlap(foe, create(scene), hit);
    again(Foe, foe);
    step(2);
    expect(hit).not.toHaveBeenCalled();
  });

  test('takes plain objects, and leaves what they point at', () => {
    const world = { score: 0 };
    const Note = prefab('note', { create: () => ({ x: 0, y: 0, world }), pool: 1 });
    const note = Object.assign(entities.spawn(Note, 1, 2), { extra: 1 });
    world.score = 5;
    expect(again(Note, note)).toBe(note);
    expect({ ...note }).toEqual({ x: 0, y: 0, world: { score: 5 } });
  });

  test("walking over the spot of a pooled enemy hits nothing, by our rules or Phaser's", () => {
    const [hero, foe, hit] = [create(scene), entities.spawn(Foe, 100, 0), jest.fn()];
    entities.overlap(hero, Health, hit);
    scene.physics.add.overlap(hero, foe, hit);
    entities.remove(foe);
    hero.setVelocityX(300);
    step(40);
    expect([hero.x > 150, hit.mock.calls]).toEqual([true, []]);
  });

  test('an object may be put away from the worldbounds event of a long frame', () => {
    const all = [1, 2, 3].map(() =>
      entities
        .spawn(Foe.variant('many', { pool: 9 }), 30, 50)
        .setCollideWorldBounds(true, 0, 0, true)
        .setVelocityX(-600),
    );
    scene.physics.world.on('worldbounds', ({ gameObject }) => entities.remove(gameObject));
    step(1, 100);
    expect(all.map((foe) => isInWorld(scene, foe.body))).toEqual([false, false, false]);
  });
});

const makers = {
  Sprite: (scene) => scene.add.sprite(3, 4, 'box', 1).play('walk'),
  Image: (scene) => scene.add.image(3, 4, 'box', 1).setTint(0x123456).setData('list', [1]),
  Text: (scene) => scene.add.text(3, 4, 'hello', { color: '#f00' }).setInteractive(),
  Container: (scene) =>
    scene.add.container(3, 4, [scene.add.image(1, 1, 'box', 0), scene.add.text(0, 0, 'hi')]).setSize(20, 20),
};
const bodies = {
  none: () => {},
  dynamic: (scene, object) => scene.physics.add.existing(object).body.setDrag(5).setSize(10, 12),
  static: (scene, object) => scene.physics.add.existing(object, true),
  matter: (scene, object) => scene.matter.add.gameObject(object, { frictionAir: 0.2 }),
};
const changes = [
  (o, n) => o.setPosition(n, -n).setAngle(n * 7),
  (o, n) => o.setScale(1 + n / 10, 2),
  (o, n) =>
    o
      .setAlpha(n / 20, 1, 0.5, 1)
      .setDepth(n)
      .setBlendMode(1)
      .setScrollFactor(0.5),
  (o, n) => o.setName('x').setState(n).setActive(false).setVisible(false),
  (o, n) => o.setTint?.(n, 2, 3, 4).setFlip(true, true).setOrigin(0, 1),
  (o) => (o.setTintMode ? o.setTintMode(1) : o.setTintFill?.(5)),
  (o, n) => o.type !== 'Text' && o.setTexture?.('other', n % 4),
  (o) => o.setCrop?.(1, 1, 4, 4),
  (o, n) => o.setSize(n + 1, 9),
  (o) => o.play?.({ key: 'spin', timeScale: 3 }).chain('walk'),
  (o) => o.anims?.pause(),
  (o, n) => o.setText?.(`text ${n}`).setFontSize(30).setColor('#0f0').setPadding(n),
  (o, n) =>
    o
      .setData(`key${n % 2}`, n)
      .getData('list')
      ?.push(n),
  (o) => o.data?.setFreeze(true),
  (o) => o.on('custom', () => {}).once('destroy', () => {}),
  (o) => o.emit('born'),
  (o) => o.off('custom'),
  (o) => o.scene.input.setDraggable(o.setInteractive()),
  (o) => o.input && o.disableInteractive(),
  (o, n) => o.scene.tweens.add({ targets: o, alpha: 0, x: n, repeat: -1, persist: true }),
  (o) => o.scene.tweens.chain({ targets: o, tweens: [{ y: 5 }, { y: 9 }] }),
  (o, _, { group }) => group.add(o),
  (o, _, { home }) => home.remove(o),
  (o, _, { box }) => box.add(o),
  (o, _, { layer }) => !o.parentContainer && layer.add(o),
  (o, _, { swarm }) => o.body?.physicsType === 0 && swarm.add(o),
  (o) => !o.parentContainer && o.removeFromDisplayList(),
  (o, n) =>
    o.list &&
    o
      .add(o.scene.add.image(0, 0, 'box'))
      .reverse()
      .list.forEach((child) => child.setX(n).setVisible(false)),
  (o, n) => o.body?.setVelocity?.(n, 5).setBounce(1).setMass(4).setAcceleration(3).setImmovable().setAngularVelocity(9),
  (o, n) => o.body?.setCircle?.(n + 1, 2, 3),
  (o) =>
    o.body?.checkCollision &&
    Object.assign(o.body, { enable: false }).checkCollision &&
    (o.body.checkCollision.up = false),
  (o, n) =>
    o.setFrictionAir && !o.body.isStatic && o.setVelocity(n, 1).setAngularVelocity(0.1).setMass(9).setFixedRotation(),
  (o) =>
    o
      .setFrictionAir?.(0.5)
      .setSensor(true)
      .setCollisionGroup(3)
      .setStatic(true)
      .setOnCollide(() => {}),
  (_o, n, { step }) => step(n),
];

/** Everything about an object that a player or a game could notice, read apart from how the pool does it. */
function describeObject(object, scene, props) {
  const simple = (holder, skip = []) => {
    const fields = {};
    for (const key in holder ?? {}) {
      const value = skip.includes(key) ? undefined : holder[key];
      if (typeof value === 'number') fields[key] = Number.isFinite(value) ? Math.round(value * 1e6) / 1e6 + 0 : value;
      else if (['string', 'boolean'].includes(typeof value)) fields[key] = value;
      else if (
        value &&
        (value instanceof Phaser.Math.Vector2 || value.constructor?.name === 'Object') &&
        holder !== object &&
        !value.parts
      )
        fields[key] = simple(value, ['id']);
    }
    return fields;
  };
  return {
    // Left out: cursors, caches, and an `enable` that Phaser's physics group puts on the object by mistake.
    own: simple(object, [
      'dirty',
      'position',
      'first',
      'last',
      'next',
      'previous',
      '_eventsCount',
      '_textureKey',
      'enable',
    ]),
    frame: object.type === 'Text' ? simple(object.style) : [object.texture?.key, object.frame?.name],
    anims: [
      simple(object.anims),
      object.anims?.currentAnim?.key,
      object.anims?.currentFrame?.index,
      object.anims?.nextAnimsQueue,
    ],
    data: object.data?.getAll(),
    isFrozen: object.data?.freeze,
    input: object.input ? [simple(object.input), simple(object.input.hitArea)] : null,
    body: object.body && [
      simple(object.body, ['id']),
      isInWorld(scene, object.body),
      object.body.vertices?.map((v) => simple(v)),
      Boolean(object.body.onCollideCallback),
    ],
    listeners: listenerCounts(object),
    tweens: scene.tweens.getTweensOf(object).length,
    places: [
      object.displayList === scene.children,
      props.group.contains(object),
      props.home.contains(object),
      props.swarm?.contains(object),
      props.box.exists(object),
      props.layer.exists(object),
    ],
    children: object.list?.map((child) => describeObject(child, scene, props)),
  };
}

describe.each(Object.keys(bodies))('with body: %s', (body) => {
  test.each(Object.keys(makers))('after any changes a reused %s equals a new one', async (kind) => {
    const { scene, entities, step, restart } = await startGame({ physics: body === 'matter' ? 'matter' : 'arcade' });
    const check = (script) => {
      restart();
      const props = {
        step,
        group: scene.add.group(),
        home: scene.add.group(),
        box: scene.add.container(),
        layer: scene.add.layer(),
        swarm: scene.physics?.add.group({ velocityX: 7 }),
      };
      const create = () => {
        const object = makers[kind](scene)
          .on('custom', () => {})
          .once('born', () => {});
        bodies[body](scene, object);
        props.home.add(object);
        return object;
      };
      const Thing = prefab('thing', { create, pool: 1 });
      const used = entities.spawn(Thing, 50, 60);
      for (const [index, n] of script) changes[index](used, n, props);
      entities.remove(used);
      step();
      expect(entities.spawn(Thing, 10, 20)).toBe(used);
      expect(describeObject(used, scene, props)).toEqual(describeObject(entities.spawn(Thing, 10, 20), scene, props));
      step();
      expect(scene.sys.updateList.getActive().includes(used)).toBe(kind === 'Sprite');
    };
    const scripts = fc.array(fc.tuple(fc.nat(changes.length - 1), fc.nat(20)), { maxLength: 25, size: 'max' });
    fc.assert(fc.property(scripts, check), { seed: 404, numRuns: 40 });
  });
});
