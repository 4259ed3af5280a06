import { Component, randomInts, scaled, startScene, sum, times } from '../support.js';

const { signal, StateMachine, timer, wait } = PhaserEntities;
const COUNT = scaled(10_000);
const STATES = ['idle', 'walk', 'rise', 'fall'];

/** A scene whose `update` event does nothing of Phaser's own for sprites, and sprites in it that `attach` has set up. */
async function stage(attach) {
  const scene = await startScene();
  scene.events.off('update', scene.sys.updateList.sceneUpdate);
  const random = randomInts();
  const sprites = times(COUNT, () => scene.add.sprite(0.5, 0.5, 'box'));
  const made = sprites.map((sprite) => attach(sprite, STATES[random(STATES.length)], scene));
  const frame = () => scene.events.emit('update', 0, 16.5);
  return { scene, sprites, made, frame, checksum: () => sum(sprites, ({ x, y }) => x + 3 * y) };
}

const makeTable = () => ({
  idle: { onEnter() {}, onUpdate: (sprite, delta) => void (sprite.x -= delta) },
  walk: { onEnter() {}, onUpdate: (sprite, delta) => void (sprite.x += 2 * delta) },
  rise: { onEnter() {}, onUpdate: (sprite, delta) => void (sprite.y -= delta) },
  fall: { onEnter() {}, onUpdate: (sprite, delta) => void (sprite.y += 2 * delta) },
});

/** The usual hand-written machine. Each character may make its own table of state objects, or all may share one. */
class HandMachine {
  constructor(sprite, table, state) {
    this.sprite = sprite;
    this.table = table;
    this.setState(state);
  }

  setState(name) {
    this.state?.onExit?.(this.sprite);
    this.state = this.table[name];
    this.state.onEnter?.(this.sprite);
  }

  update(delta) {
    this.state.onUpdate?.(this.sprite, delta);
  }
}

class Walker extends StateMachine.define('Walker', { states: STATES }) {
  idle(scope) {
    scope.tick((time, delta) => void (this.entity.x -= delta));
  }
  walk(scope) {
    scope.tick((time, delta) => void (this.entity.x += 2 * delta));
  }
  rise(scope) {
    scope.tick((time, delta) => void (this.entity.y -= delta));
  }
  fall(scope) {
    scope.tick((time, delta) => void (this.entity.y += 2 * delta));
  }
}

async function tickByHand(table) {
  const { scene, made, frame, checksum } = await stage(
    (sprite, state) => new HandMachine(sprite, table ?? makeTable(), state),
  );
  scene.events.on('update', (time, delta) => {
    for (let i = 0; i < made.length; i++) made[i].update(delta);
  });
  return { run: frame, checksum };
}

const machineTicks = {
  title: 'Machines: a frame of 10,000, each in one of four states',
  repeats: 25,
  contenders: {
    'a table each': () => tickByHand(undefined),
    'one shared table': () => tickByHand(makeTable()),
    async 'phaser-entities'() {
      const { frame, checksum } = await stage((sprite, state, { entities }) =>
        entities.add(sprite).addComponent(Walker).go(state),
      );
      return { run: frame, checksum };
    },
  },
  compare: [
    ['phaser-entities', 'a table each', 1.5],
    ['phaser-entities', 'one shared table', 1.5],
  ],
};

/** Each entry and each exit counts, so that both do the same work. */
const changes = {
  title: 'Machines: 10,000 changes of state, with an entry and an exit each',
  repeats: 3,
  contenders: {
    async XState() {
      let count = 0;
      const counted = { entry: () => (count += 1), exit: () => (count += 2) };
      const machine = peers.xstate.createMachine({
        initial: 'on',
        states: { on: { ...counted, on: { flip: 'off' } }, off: { ...counted, on: { flip: 'on' } } },
      });
      const { made } = await stage(() => peers.xstate.createActor(machine).start());
      return { run: () => made.forEach((actor) => actor.send({ type: 'flip' })), checksum: () => count };
    },
    async 'phaser-entities'() {
      let count = 0;
      class Switch extends StateMachine.define('Switch', { states: ['on', 'off'] }) {
        on(scope) {
          count += 1;
          scope.add(() => (count += 2));
        }
        off(scope) {
          count += 1;
          scope.add(() => (count += 2));
        }
      }
      const { made, frame } = await stage((sprite, _, { entities }) => entities.add(sprite).addComponent(Switch));
      frame();
      return { run: () => made.forEach((one) => one.go(one.current === 'on' ? 'off' : 'on')), checksum: () => count };
    },
  },
  compare: [['phaser-entities', 'XState', 0.5]],
};

const emits = (title, sources, repeats) => ({
  title,
  repeats,
  contenders: {
    async "Phaser's emitter"() {
      const { sprites, made } = await stage((sprite) => {
        const health = { hp: 0 };
        sprite.on('hurt', ({ amount }) => void (health.hp -= amount));
        return health;
      });
      return {
        run() {
          for (let i = 0; i < COUNT; i++) sprites[i % sources].emit('hurt', { amount: 1 });
        },
        checksum: () => sum(made, ({ hp }) => hp),
      };
    },
    async 'phaser-entities'() {
      const Hurt = signal('Hurt');
      class Health extends Component.define('Health', { state: { hp: 0 } }) {
        onBind() {
          this.scope.on(Hurt, ({ amount }) => void (this.hp -= amount));
        }
      }
      const { sprites, made } = await stage((sprite, _, { entities }) => entities.add(sprite).addComponent(Health));
      return {
        run() {
          for (let i = 0; i < COUNT; i++) Hurt.emit(sprites[i % sources], { amount: 1 });
        },
        checksum: () => sum(made, ({ hp }) => hp),
      };
    },
  },
  compare: [['phaser-entities', "Phaser's emitter", 1.5]],
});

/** None of these comes due while it is measured. */
const HOUR = 3_600_000;
const NEVER = signal('Never');
const waiting = (define) => async () => {
  const Waiter = define();
  const { made, frame } = await stage((sprite, _, { entities }) => entities.add(sprite).addComponent(Waiter));
  return { run: frame, checksum: () => made.filter((one) => one.isWaiting()).length };
};
const waitingRoutines = (makeWait) =>
  waiting(
    () =>
      class extends Component.define('Waiter') {
        onBind() {
          this.scope.run(function* () {
            this.isBusy = true;
            yield* makeWait(this);
            this.isBusy = false;
          });
        }
        isWaiting() {
          return this.isBusy;
        }
      },
  );

const waits = {
  title: 'Behaviour: a frame with 10,000 routines or saved timers that wait',
  repeats: 100,
  contenders: {
    async "Phaser's clock"() {
      const { scene, made, frame } = await stage((sprite, _, { time }) =>
        time.delayedCall(HOUR, () => sprite.destroy()),
      );
      scene.events.emit('preupdate');
      return { run: frame, checksum: () => made.filter((event) => !event.hasDispatched).length };
    },
    'saved timers': waiting(
      () =>
        class extends Component.define('Waiter', { state: { life: timer(HOUR) } }) {
          onBind() {
            this.life.start();
          }
          isWaiting() {
            return this.life.isRunning;
          }
        },
    ),
    'routines in wait.ms': waitingRoutines(() => wait.ms(HOUR)),
    'routines in wait.signal': waitingRoutines(() => wait.signal(NEVER)),
    'routines in wait.until': waitingRoutines((waiter) => wait.until(() => !waiter.isBusy)),
  },
  compare: [
    ['saved timers', "Phaser's clock", 1],
    ['routines in wait.ms', "Phaser's clock", 1],
    ['routines in wait.signal', "Phaser's clock", 1],
    ['routines in wait.until', "Phaser's clock"],
  ],
};

export default [
  machineTicks,
  changes,
  emits('Signals: 10,000 emits from one sprite, to one listener', 1, 50),
  emits('Signals: an emit from each of 10,000 sprites, to one listener each', COUNT, 10),
  waits,
];
