// Plays the platformer as a person does. It reads the game, and changes it only by keys and fingers.

const KEYS = { left: 'ArrowLeft', right: 'ArrowRight', jump: 'ArrowUp', attack: 'Space' };
const TILE = 32;
const TWO_FRAMES = 32;

/** Runs in the page, where `window.platformer` is the game. */
function look() {
  const { scene } = window.platformer;
  const level = scene.getScene('level');
  const all = (name) => Array.from(level.entities.query(name));
  const [hero] = all('Player');
  return {
    map: level.map,
    isWon: scene.isActive('ending'),
    hero: hero && {
      x: hero.x,
      y: hero.y,
      facing: hero.flipX ? -1 : 1,
      isStanding: hero.body.blocked.down,
      hp: hero.getComponent('Health').hp,
      coins: hero.getComponent('Purse').coins,
      children: level.entities.getChildren(hero).map(({ name }) => name),
    },
    coins: all('Coin').map(({ x, y }) => `${x},${y}`),
    slimes: all('Slime').map(({ x, y }) => ({ x, y })),
    lifts: all('Lift').map(({ x, y }) => ({ x, y })),
    flags: all('Flag').map((flag) => flag.getComponent('Flag').isRaised),
    texts: scene.getScenes().flatMap(({ children }) => children.list.flatMap(({ text }) => text ?? [])),
  };
}

export const byKeys = (page) => (action, isDown) => page.keyboard[isDown ? 'down' : 'up'](KEYS[action]);

/** Where a point of the game is on the page. */
export async function onPage(page, x, y) {
  const box = await page.locator('#game canvas').boundingBox();
  return { x: box.x + (x * box.width) / 896, y: box.y + (y * box.height) / 512 };
}

/** One finger for each of the game's buttons. */
export async function byFingers(page) {
  const session = await page.context().newCDPSession(page);
  const places = { left: 76, right: 204, attack: 692, jump: 820 };
  const fingers = new Map();
  return async (action, isDown) => {
    const finger = { id: places[action], ...(await onPage(page, places[action], 448)) };
    if (isDown) fingers.set(action, finger);
    else fingers.delete(action);
    const [type, touchPoints] = isDown ? ['touchStart', [...fingers.values()]] : ['touchEnd', [finger]];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}

/** The page's clock must be paused, so that the play does not depend on the speed of the machine. */
export class Knight {
  direction = 0;
  seen;

  constructor(page, input) {
    Object.assign(this, { page, input });
  }

  async wait(ms = TWO_FRAMES) {
    await this.page.clock.runFor(ms);
    return (this.seen = await this.page.evaluate(look));
  }

  /** Plays on until `test` holds, calling `act` before each step. */
  async until(test, act = () => {}) {
    for (let steps = 0; !test(this.seen ?? (await this.wait())); steps++) {
      if (steps === 600) throw new Error(`This never held: ${test}\n${JSON.stringify(this.seen)}`);
      await act(this.seen);
      await this.wait();
    }
  }

  async steer(direction) {
    if (direction === this.direction) return;
    if (this.direction) await this.input(this.direction < 0 ? 'left' : 'right', false);
    if (direction) await this.input(direction < 0 ? 'left' : 'right', true);
    this.direction = direction;
  }

  async tap(action) {
    await this.input(action, true);
    await this.input(action, false);
  }

  /** Moves to the middle of a column of tiles, and stands there. */
  async runTo(column) {
    const gap = ({ hero }) => (column + 0.5) * TILE - hero.x;
    const isThere = (seen) => Math.abs(gap(seen)) < 6;
    await this.until(
      (seen) => isThere(seen) && seen.hero.isStanding,
      (seen) => this.steer(isThere(seen) ? 0 : Math.sign(gap(seen))),
    );
    await this.steer(0);
  }

  async jumpTo(column) {
    await this.tap('jump');
    await this.until(({ hero }) => !hero.isStanding);
    await this.runTo(column);
  }

  /** Walks up to the nearest slime, and strikes until it is gone. */
  async fight() {
    const count = this.seen.slimes.length;
    await this.until(
      ({ slimes }) => slimes.length < count,
      async ({ hero, slimes }) => {
        const [gap] = slimes.map(({ x }) => x - hero.x).sort((a, b) => Math.abs(a) - Math.abs(b));
        await this.steer(Math.abs(gap) > 56 || Math.sign(gap) !== hero.facing ? Math.sign(gap) : 0);
        if (Math.abs(gap) < 66) await this.tap('attack');
      },
    );
    await this.steer(0);
  }

  /** Waits for a lift to be near a point, in tiles. */
  waitForLift(column, row) {
    return this.until(({ lifts }) => lifts.some(({ x, y }) => Math.hypot(x - column * TILE, y - row * TILE) < 20));
  }

  /** Follows a route such as `run 7, jump 9, fight, lift 48.6 11.2`. */
  async follow(route) {
    const moves = { run: this.runTo, jump: this.jumpTo, fight: this.fight, lift: this.waitForLift };
    for (const step of route.split(', ')) {
      const [move, ...numbers] = step.split(' ');
      await moves[move].call(this, ...numbers.map(Number)).catch((cause) => {
        throw new Error(`At "${step}": ${cause.message}`);
      });
    }
  }
}

export const ROUTES = {
  toMeadowFlag: 'run 8, jump 10, jump 12, run 13, jump 16, run 18, run 20, fight, run 32, jump 36, run 39',
  toDoor:
    'run 42, jump 46, lift 48.6 11.2, run 48, lift 55.4 11.2, run 58, run 62, jump 64, run 65, run 68, fight, run 75',
  toCaveFlag:
    'run 6, jump 8, jump 12, run 14, jump 16, run 19, fight, run 20, lift 22.5 12.2, run 22, lift 22.5 6.2, jump 24, run 26',
  toChest:
    'fight, run 35, jump 38, run 39, jump 42, run 43, jump 47, jump 51, run 52, lift 54.6 9.2, run 54, lift 58.4 12.2, jump 60, fight, fight, run 67',
};
