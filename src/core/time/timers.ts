/** Sixty frames of 1000 / 60 ms may add up to a hair under a second. */
export const ROUNDING = 1e-6;

/** What repeats faster than this many ms could keep a frame from ever ending. */
export const SHORTEST_PERIOD = 0.01;

/** A timer that was due when it was saved makes up for at most this many ms, so that no save can hang a frame. */
export const MOST_OVERDUE = 1000;

/** Takes the noise of subtraction out of a time, so that a timer of 3000 ms never reads 3000.0000000001. */
export function tidy(ms: number): number {
  return ms < 1e9 ? Math.round(ms * 1e8) / 1e8 : ms;
}

export interface Timer {
  due: number;
  /** Breaks ties in the order made. 0 until it is first scheduled. */
  turn: number;
  /** Its place in the heap, or a negative number. */
  index: number;
  /** Whether it carries on from one that has just fired, and so may fire in the same frame. */
  readonly isCatchingUp?: boolean;
  fire(): void;
}

const PUT_OFF = -2;

/** Times that differ by rounding alone are a tie, so that the order is the same on the clock of another run. */
function isBefore(a: Timer, b: Timer): boolean {
  return Math.abs(a.due - b.due) <= ROUNDING ? a.turn < b.turn : a.due < b.due;
}

/** Timers on a manager's scaled time, in a binary heap, so that those that wait cost nothing per frame. */
export class Timers {
  now: number = 0;
  /** How many frames have begun, and the length of the last. */
  frames: number = 0;
  delta: number = 0;
  private readonly heap: Timer[] = [];
  private turns: number = 0;

  get size(): number {
    return this.heap.length;
  }

  takeTurn(): number {
    return ++this.turns;
  }

  schedule(timer: Timer, due: number): void {
    timer.due = due;
    timer.turn ||= this.takeTurn();
    this.sift(timer, this.heap.length);
  }

  cancel(timer: Timer): void {
    const last = timer.index < 0 ? timer : (this.heap.pop() as Timer);
    if (last !== timer) this.sift(last, timer.index);
    timer.index = -1;
  }

  /** Fires what is due, earliest first. A timer made meanwhile waits for the next call. */
  advance(delta: number): void {
    const { heap, turns } = this;
    const putOff: Timer[] = [];
    this.now += this.delta = delta;
    this.frames++;
    while (heap.length > 0 && heap[0].due <= this.now + ROUNDING) {
      const timer = heap[0];
      this.cancel(timer);
      if (timer.turn <= turns || timer.isCatchingUp) {
        timer.fire();
      } else {
        timer.index = PUT_OFF;
        putOff.push(timer);
      }
    }
    for (const timer of putOff) if (timer.index === PUT_OFF) this.sift(timer, heap.length);
  }

  /** Moves a timer from the free place `index` to where it belongs. */
  private sift(timer: Timer, index: number): void {
    const { heap } = this;
    for (;;) {
      let next = (index - 1) >> 1;
      if (index === 0 || !isBefore(timer, heap[next])) {
        next = 2 * index + 1;
        if (next + 1 < heap.length && isBefore(heap[next + 1], heap[next])) next++;
        if (next >= heap.length || !isBefore(heap[next], timer)) break;
      }
      heap[index] = heap[next];
      heap[index].index = index;
      heap[next] = timer;
      index = next;
    }
    heap[index] = timer;
    timer.index = index;
  }
}
