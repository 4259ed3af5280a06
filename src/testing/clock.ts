import { pluginsOf } from '../phaser.js';
import { atEnd, replaceUntilEnd } from './lifetime.js';
import { showScenes } from './screen.js';

/** Phaser measures how long a key or a button is held from the stamps of these events. */
const INPUT_EVENTS = ['keydown', 'keyup', 'mousedown', 'mouseup', 'mousemove', 'touchstart', 'touchend', 'touchmove'];

let shown: Clock | undefined;
const fakes = new WeakSet<() => number>();

/** One game's time. Phaser's tweens read `Date.now`, so that shows the clock of the game that was stepped last. */
export class Clock {
  private readonly start: number = Date.now();
  private elapsed: number = 0;

  constructor() {
    const before = shown;
    atEnd(() => (shown = before));
    const stamp = (event: Event): void => {
      if (shown === this) Object.defineProperty(event, 'timeStamp', { value: this.elapsed, configurable: true });
    };
    for (const type of INPUT_EVENTS) window.addEventListener(type, stamp, true);
    atEnd(() => INPUT_EVENTS.forEach((type) => window.removeEventListener(type, stamp, true)));
    this.show();
  }

  /** Makes the game wait for `runFrame`. Call it before the game's loop starts. */
  takeOver({ loop }: Phaser.Game): void {
    loop.raf.start = (): void => undefined;
    loop.tick = (): void => undefined;
  }

  runFrame(game: Phaser.Game, delta: number): void {
    this.show();
    const time = (this.elapsed += delta);
    const frame = game.loop.frame + 1;
    Object.assign(game.loop, { time, now: time, lastTime: time, delta, rawDelta: delta, frame });
    // Tweens take a long frame for lag and skip most of it, which would leave them behind everything else.
    const managers = game.scene.scenes.flatMap((scene) => pluginsOf(scene).tweens ?? []);
    const lags = managers.filter(({ maxLag }) => maxLag < Math.ceil(delta)).map((one) => [one, one.maxLag] as const);
    for (const [tweens] of lags) tweens.maxLag = Math.ceil(delta);
    try {
      game.headlessStep(time, delta);
      showScenes(game);
    } finally {
      for (const [tweens, maxLag] of lags) tweens.maxLag = maxLag;
    }
  }

  /** Fake timers bring a `Date` of their own, and may be switched on or off at any point of a test. */
  private show(): void {
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    shown = this;
    const { now } = Date;
    if (fakes.has(now)) return;
    const fake = (): number => (shown ? shown.start + Math.round(shown.elapsed) : now());
    fakes.add(fake);
    replaceUntilEnd(Date, 'now', fake);
  }
}
