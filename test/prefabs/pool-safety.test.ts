// A reused object cannot be told from a new one, or else it is destroyed.
import * as Phaser from 'phaser';
import { prefab } from '../../src';
import { findLink } from '../../src/plugin/scene-link';
import { component } from '../support/components';
import { startGame } from '../support/game';
import { warnings } from '../support/reports';

let game, scene, entities, step, restart;
const start = async (physics) => ({ game, scene, entities, step, restart } = await startGame({ physics }));
beforeEach(() => start());

const pooled = (create, components = []) => prefab('thing', { create, components, pool: 3 });
const image = () => scene.add.image(0, 0, 'box', 0);
const again = (kind, entity) => (entities.remove(entity), step(), entities.spawn(kind, 0, 0));
const refusals = () => [...findLink(scene).spawner.pools.values()].flatMap((pool) => [...pool.refusals]);

describe('what still holds an object', () => {
  test.each([
    ['a camera', (object) => scene.cameras.main.startFollow(object)],
    ['a shared tween', (object) => scene.tweens.add({ targets: [object, {}], x: 9 })],
    ['a timeline', (object) => scene.add.timeline([{ at: 500, target: object, set: { x: 9 } }]).play()],
    ['an emitter', (object) => scene.add.particles(0, 0, 'box').startFollow(object)],
    ['a collider', (object) => scene.physics.add.collider(object, scene.physics.add.group())],
  ])('%s keeps it from being reused, and is counted', (what, hold) => {
    const Thing = pooled(image);
    const first = entities.spawn(Thing);
    hold(first);
    const second = again(Thing, first);
    expect([second === first, first.scene, refusals()]).toEqual([false, undefined, [[`${what} held it`, 1]]]);
    expect(again(Thing, second)).toBe(second);
  });

  test("so does one that holds a Container's child", () => {
    const Thing = pooled(() => scene.add.container(0, 0, [image()]));
    const first = entities.spawn(Thing);
    scene.tweens.add({ targets: [first.list[0], {}], x: 9 });
    expect(again(Thing, first)).not.toBe(first);
  });

  test('one that has let go by then does not', () => {
    const Follow = component('Follow', {
      onBind(entity) {
        scene.cameras.main.startFollow(entity);
        this.scope.add(() => scene.cameras.main.stopFollow());
        this.scope.add(scene.physics.add.collider(entity, []));
      },
    });
    const Thing = pooled(image, [Follow]);
    const first = entities.spawn(Thing);
    expect(again(Thing, first)).toBe(first);
  });

  test('an emitter or a collider that create made serves every life', () => {
    const Thing = pooled(() => {
      const object = scene.physics.add.image(0, 0, 'box', 0);
      scene.add.particles(0, 0, 'box').startFollow(object);
      scene.physics.add.collider(object, []);
      return object;
    });
    const first = entities.spawn(Thing);
    step(2);
    expect(again(Thing, first)).toBe(first);
  });

  test('a Matter constraint does not pull the next life', async () => {
    await start('matter');
    const Ball = pooled(() => scene.matter.add.image(0, 0, 'box', 0));
    const first = entities.spawn(Ball, 0, 0);
    scene.matter.add.worldConstraint(first.body, 0, 1, { pointA: { x: 300, y: 0 } });
    const second = again(Ball, first);
    step(10);
    expect([second.x, refusals()]).toEqual([0, [['a constraint held it', 1]]]);
  });

  test("a PathFollower's path does not pull the next life", () => {
    const Walker = pooled(() => scene.add.follower(new Phaser.Curves.Path(0, 0).lineTo(500, 0), 0, 0, 'box'));
    const first = entities.spawn(Walker).startFollow(1000);
    step(5);
    const second = again(Walker, first);
    step(10);
    expect([first.x > 0, second.x, refusals()]).toEqual([true, 0, [['a path held it', 1]]]);
  });

  test('a scope that held one life leaves the next alone, and ends one that is still there', () => {
    const Sword = pooled(image);
    const [sword, kept] = [entities.spawn(Sword), entities.spawn(Sword)];
    const owner = entities.add({}, [component('Armed')]);
    for (const item of [sword, kept]) owner.getComponent('Armed').scope.add(item);
    expect(again(Sword, sword)).toBe(sword);
    entities.remove(owner);
    expect([entities.has(sword), kept.scene]).toEqual([true, undefined]);
  });
});

describe('a prefab that can never be reused', () => {
  const takeWarning = (part) => expect(warnings.splice(0)).toEqual([expect.stringContaining(part)]);

  test.each([
    ['Layer', () => scene.add.layer()],
    ['Group', () => scene.add.group()],
    ['Blitter', () => scene.add.blitter(0, 0, 'box')],
    ['Rope', () => scene.add.rope(0, 0, 'box', 0, 3)],
    ['ParticleEmitter', () => scene.add.container(0, 0, [scene.add.particles(0, 0, 'box')])],
    ['Odd', () => new (class Odd extends Phaser.GameObjects.GameObject {})(scene, 'Odd')],
  ])('with a %s gets a new object each time, and one warning across a restart', (name, create) => {
    const Thing = pooled(create);
    for (let run = 0; run < 2; run++) {
      restart();
      const first = entities.spawn(Thing);
      expect([again(Thing, first) === first, first.scene, refusals()]).toEqual([
        false,
        undefined,
        [[expect.any(String), 1]],
      ]);
    }
    takeWarning(`"thing" cannot use its pool: no ${name} `);
  });

  test('a Layer does not come back with its old members', () => {
    const Sheet = pooled(() => scene.add.layer());
    const [first, member] = [entities.spawn(Sheet), image()];
    first.add(member);
    expect([again(Sheet, first).list, member.scene]).toEqual([[], undefined]);
    takeWarning('Layer');
  });

  test('an emitter begins with no particles, and emits for its whole duration again', () => {
    const Burst = pooled(() => scene.add.particles(0, 0, 'box', { duration: 50, lifespan: 5000 }));
    const first = entities.spawn(Burst);
    step(10);
    const count = first.getAliveParticleCount();
    const second = again(Burst, first);
    expect([count > 0, second.getAliveParticleCount()]).toEqual([true, 0]);
    step(10);
    expect(second.getAliveParticleCount()).toBe(count);
    takeWarning('ParticleEmitter');
  });

  test.each([
    ['tween', (targets) => scene.tweens.add({ targets, alpha: 0.5, duration: 50, repeat: -1 })],
    ['timeline', (targets) => scene.add.timeline([{ at: 0, tween: { targets, alpha: 0.5, duration: 500 } }]).play()],
  ])('a %s that create starts runs in every life, also after prewarm', (_, begin) => {
    const Coin = pooled(() => {
      const coin = image();
      begin(coin);
      return coin;
    });
    entities.prewarm(Coin, 3);
    expect(scene.children.length).toBe(0);
    for (let life = 0; life < 3; life++) {
      const coin = entities.spawn(Coin);
      step(3);
      expect(coin.alpha).toBeLessThan(1);
      entities.remove(coin);
      expect(scene.tweens.getTweensOf(coin)).toEqual([]);
    }
    takeWarning('its create starts a tween. Start it in onBind');
  });

  test('a create that spawns another does so in every life, and prewarm leaves none behind', () => {
    const Turret = prefab('turret', { create: image });
    const Tank = pooled(() => Object.assign(image(), { turret: entities.spawn(Turret) }));
    entities.prewarm(Tank, 2);
    expect(entities.size).toBe(0);
    const first = entities.spawn(Tank);
    expect(again(Tank, first).turret).not.toBe(first.turret);
    takeWarning('its create spawns entities');
  });
});

test("a game's subclass is reused, and its own fields are left to reset", () => {
  class Bullet extends Phaser.Physics.Arcade.Sprite {
    hits = 0;
    get w() {
      throw new Error('This is no field of Phaser.');
    }
  }
  const Thing = pooled(() => scene.add.existing(new Bullet(scene, 0, 0, 'box', 0)));
  const first = Object.assign(entities.spawn(Thing), { hits: 2, width: 99 });
  expect([again(Thing, first) === first, first.hits, first.width]).toEqual([true, 2, 16]);
});

test('an object that is put away under the pointer takes its hand cursor with it', () => {
  const Button = pooled(() => image().setInteractive({ useHandCursor: true }));
  const button = entities.spawn(Button);
  game.input.setCursor(button.input);
  scene.input._over[0].push(button);
  expect(game.canvas.style.cursor).toBe('pointer');
  entities.remove(button);
  expect(game.canvas.style.cursor).toBe('');
});

test('a full pool counts what it could not keep', () => {
  const Thing = pooled(image);
  for (let i = 0; i < 5; i++) entities.spawn(Thing);
  entities.clear();
  expect(refusals()).toEqual([['the pool was full', 2]]);
});

test('a vector in data that has changed is not put back, as it may be shared, and the object is not reused', () => {
  const Thing = pooled(() => image().setData('aim', { at: new Phaser.Math.Vector2(1, 0) }));
  const first = entities.spawn(Thing);
  expect(again(Thing, first)).toBe(first);
  first.getData('aim').at.set(0, -1);
  expect(again(Thing, first).getData('aim').at.x).toBe(1);
});
