// However an object is tweened, removing it to a pool is no worse than destroying it.
import { prefab } from '../../src';
import { component } from '../support/components';
import { startGame } from '../support/game';

const duration = 60;
const Owner = component('Owner');

/** Each takes the scene, the object, a door that must not suffer, and the callbacks that may end the object. */
const WAYS = {
  'a tween': ({ tweens }, o, _, on) => tweens.add({ targets: o, x: 50, y: 50, duration, ...on }),
  'a looping tween': ({ tweens }, o, _, on) => tweens.add({ targets: o, x: 50, duration, loop: -1, yoyo: true, ...on }),
  'a kept tween': ({ tweens }, o, _, on) =>
    tweens.add({ targets: o, x: 50, duration, persist: true, completeDelay: 30, ...on }),
  'a delayed tween': ({ tweens }, o, _, on) => tweens.add({ targets: o, alpha: 0, duration, delay: 150, ...on }),
  'two tweens': ({ tweens }, o, _, on) =>
    tweens.addMultiple(['x', 'y'].map((key) => ({ targets: o, [key]: 9, duration, ...on }))),
  'a shared tween that flips': ({ tweens }, o, door, on) =>
    tweens.add({ targets: [o, door], x: 50, duration, yoyo: true, repeat: 2, flipX: true, ...on }),
  'a staggered tween': ({ tweens }, o, door, on) =>
    tweens.add({ targets: [door, o], y: 50, duration, delay: tweens.stagger(90), ...on }),
  'a chain': ({ tweens }, o, _, on) =>
    tweens.chain({
      targets: o,
      tweens: [
        { y: 50, duration },
        { alpha: 0, duration, ...on },
      ],
    }),
  'a looping chain': ({ tweens }, o, _, on) =>
    tweens.chain({ targets: o, loop: -1, tweens: [{ y: 5, duration, ...on }] }),
  'a chain that goes on to a door': ({ tweens }, o, door, on) =>
    tweens.chain({
      tweens: [
        { targets: o, x: 50, duration, ...on },
        { targets: door, y: 70, duration },
      ],
    }),
  'a chain that begins at a door': ({ tweens }, o, door, on) =>
    tweens.chain({
      tweens: [
        { targets: door, y: 70, duration, ...on },
        { targets: o, x: 50, duration: 200 },
      ],
    }),
  'a timeline': ({ add }, o, door, on) =>
    add
      .timeline([
        { at: 0, tween: { targets: o, x: 50, duration, ...on } },
        { at: 200, tween: { targets: [o, door], y: 9, duration } },
      ])
      .play(),
  "a tween of its body's velocity": ({ tweens }, o, _, on) =>
    tweens.add({ targets: o.body.velocity, x: 1, duration: 300, ...on }),
  'a tween of its data': ({ tweens }, o, _, on) => tweens.add({ targets: o.data.values, hp: 0, duration: 300, ...on }),
  "another scene's tween": ({ game }, o, _, on) =>
    game.scene.getScene('hud').tweens.add({ targets: o, x: 50, duration: 300, ...on }),
  "its scope's tween": (_, o, __, on) => o.getComponent(Owner).scope.tween({ x: 50, y: 50, duration, loop: 2, ...on }),
};
const MOMENTS = ['at once', 'later', 'onStart', 'onUpdate', 'onComplete'];

describe.each(['arcade', 'matter'])('on %s', (physics) => {
  test.each(Object.keys(WAYS))('%s', async (way) => {
    const play = async (moment, end) => {
      const { game, scene, entities, step } = await startGame({ physics });
      game.scene.add('hud', {}, true);
      const create = () => (scene.matter ?? scene.physics).add.sprite(0, 0, 'box', 0).setData('hp', 5);
      const Thing = prefab('thing', { create, components: [Owner], pool: 1 });
      const [object, door] = [entities.spawn(Thing), scene.add.image(0, 0, 'box')];
      let [next, hasEnded] = [undefined, false];
      const finish = () => (hasEnded ||= (end(entities, object), true));
      WAYS[way](scene, object, door, moment.startsWith('on') ? { [moment]: finish } : {});
      for (let frame = 0; frame < 60; frame++) {
        if (frame === { 'at once': 0, later: 3 }[moment] || frame === 30) finish();
        const isDue = hasEnded;
        step();
        if (isDue) next ??= entities.spawn(Thing, 7, 300);
      }
      return {
        door: [door.x, door.y, door.flipX],
        next: [next.x, next.y, next.alpha, next.flipX, next.body.velocity.x, next.getData('hp')],
        objects: scene.children.length,
        tweens: scene.tweens.tweens.length,
      };
    };

    for (const moment of MOMENTS) {
      const removed = await play(moment, (entities, object) => entities.remove(object));
      expect([moment, removed.next, removed.objects]).toEqual([moment, [7, 300, 1, false, 0, 5], 2]);
      // On Phaser 3, a tween of a destroyed Matter sprite throws, and anything is better than that.
      const destroyed = await play(moment, (_, object) => object.destroy()).catch((error) => {
        if (physics !== 'matter') throw error;
      });
      if (!destroyed) continue;
      expect([moment, removed.door]).toEqual([moment, destroyed.door]);
      expect(removed.tweens).toBeLessThanOrEqual(destroyed.tweens);
    }
  });
});

test.each(['a tween', 'a looping tween', 'a chain', 'a looping chain'])(
  '%s of its own ends, and it is reused',
  async (way) => {
    const { scene, entities, step } = await startGame();
    const Thing = prefab('thing', { create: () => scene.add.image(0, 0, 'box'), pool: 1 });
    const [object, onComplete] = [entities.spawn(Thing), jest.fn()];
    WAYS[way](scene, object, undefined, { onComplete });
    step();
    entities.remove(object);
    step(20);
    expect([entities.spawn(Thing) === object, scene.tweens.tweens, onComplete.mock.calls]).toEqual([true, [], []]);
  },
);
