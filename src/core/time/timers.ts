/** Sixty frames of 1000 / 60 ms may add up to a hair under a second. */
export const ROUNDING = 1e-6;

export interface Timer {
  due: number;
  /** Breaks ties in the order made. 0 until it is first scheduled. */
  turn: number;
  /** Its place in the heap, or -1. */
  index: number;
  fire(): void;
}

function isBefore(a: Timer, b: Timer): boolean {
  return a.due < b.due || (a.due === b.due && a.turn < b.turn);
}

/** Timers on a manager's scaled time, in a binary heap, so that those that wait cost nothing per frame. */
export class Timers {
  now: number = 0;
  private readonly heap: Timer[] = [];
  private turns: number = 0;

  get size(): number {
    return this.heap.length;
  }

  schedule(timer: Timer, due: number): void {
    timer.due = due;
    timer.turn ||= ++this.turns;
    this.sift(timer, this.heap.length);
  }

  cancel(timer: Timer): void {
    if (timer.index < 0) return;
    const last = this.heap.pop() as Timer;
    if (last !== timer) this.sift(last, timer.index);
    timer.index = -1;
  }

  /** Fires what is due, earliest first. A timer made meanwhile waits for the next call. */
  advance(delta: number): void {
    const { heap, turns } = this;
    this.now += delta;
    while (heap.length > 0 && heap[0].due <= this.now + ROUNDING && heap[0].turn <= turns) {
      const timer = heap[0];
      this.cancel(timer);
      timer.fire();
    }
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
