import { EntitiesError } from '../core/support/errors.js';
import { formatError } from './formats.js';
import type { SceneView } from './scene-view.js';

/** How many ms of play are kept. */
export const SPAN_MS = 30_000;
/** How many characters of JSON are kept, for all scenes together. */
export const MAX_SIZE = 32_000_000;
const SHORTEST_GAP_MS = 100;
const GAP_AFTER_FAILURE_MS = 1000;
/** A snapshot is followed by this many times its own duration of play, so that a large scene stays playable. */
const PLAY_PER_COST = 20;

interface Moment {
  /** The ms that the scene had played by then. */
  readonly time: number;
  readonly text: string;
  /** The first id of each saved entity. */
  readonly firstIds: readonly number[];
}

/** The mend that a load gives for a missing entity is of no use here, since a restart ends the history. */
function describeFailedLoad(error: unknown): string {
  const text = formatError(error);
  if (!(error instanceof EntitiesError && error.code === 'missing-entity')) return text;
  const mend = 'A load cannot bring back an entity that was made with add. Spawn it from a prefab instead.';
  return text.replace(/ to restore in place\..*/, `. ${mend}`);
}

/** The snapshots of one run of one scene. Its clock counts only the frames that the scene runs. */
export class History {
  /** The characters of JSON that it holds. */
  size: number = 0;
  /** Why the last snapshot failed. */
  saveProblem: string | undefined = undefined;
  /** Why the last load failed. */
  loadProblem: string | undefined = undefined;
  private readonly moments: Moment[] = [];
  private now: number = 0;
  private dueAt: number = 0;
  /** The ms of play between two snapshots. */
  private gap: number = SHORTEST_GAP_MS;
  private lastCost: number = 0;
  /** The moment that the scene was put back to, until it plays on. */
  private shown: Moment | undefined = undefined;
  /** A load gives spawned entities new ids. This leads from each to the id that the entity had first. */
  private firstIds = new Map<number, number>();

  constructor(readonly view: SceneView) {}

  get count(): number {
    return this.moments.length;
  }

  /** How many ms lie between the oldest snapshot and the present. */
  get span(): number {
    return this.now - (this.moments[0]?.time ?? this.now);
  }

  /** How many ms the scene has been put back, or `undefined` if it has played since the last load. */
  get position(): number | undefined {
    return this.shown && this.now - this.shown.time;
  }

  /** Whether it has a snapshot besides the one that the scene shows, which play must be able to go on from. */
  get canDrop(): boolean {
    return this.count > (this.shown ? 1 : 0);
  }

  /** Call for each frame of the scene. The first after a load drops what had followed that moment. */
  advance(delta: number): void {
    const { shown, moments } = this;
    if (shown) {
      for (const { text } of moments.splice(moments.indexOf(shown) + 1)) this.size -= text.length;
      this.dueAt = shown.time + this.gap;
      this.now = shown.time;
    }
    this.shown = this.loadProblem = undefined;
    this.now += delta;
    while (this.span > SPAN_MS) this.dropOldest();
  }

  /** Call between frames. */
  recordIfDue(): void {
    if (!this.shown && this.now >= this.dueAt) this.record();
  }

  /** Records the present before the scene leaves it, so that there is a way back. */
  recordPresent(): void {
    if (this.shown) return;
    // One that was taken at this time lacks what has been edited during a pause.
    const stale = this.moments.at(-1)?.time === this.now ? this.count - 1 : undefined;
    if (this.record() && stale !== undefined) this.size -= this.moments.splice(stale, 1)[0].text.length;
  }

  dropOldest(): void {
    const index = this.moments[0] === this.shown ? 1 : 0;
    for (const { text } of this.moments.splice(index, 1)) this.size -= text.length;
  }

  /** Whether the scene shows the snapshot that is nearest to `back` ms ago. */
  isAt(back: number): boolean {
    return this.shown !== undefined && this.nearest(back) === this.shown;
  }

  /** Loads the snapshot that is nearest to `back` ms ago, and returns whether that changed the scene. */
  load(back: number): boolean {
    const moment = this.nearest(back);
    this.loadProblem = undefined;
    if (!moment || moment === this.shown) return false;
    try {
      const ids = this.view.load(moment.text);
      this.firstIds = new Map(ids.flatMap((id, index) => (id === undefined ? [] : [[id, moment.firstIds[index]]])));
      this.shown = moment;
      this.saveProblem = undefined;
      return true;
    } catch (error) {
      this.loadProblem = describeFailedLoad(error);
      return false;
    }
  }

  firstIdOf(id: number): number {
    return this.firstIds.get(id) ?? id;
  }

  /** An entity that is not there at this moment keeps its first id, by which a later load can find it. */
  presentIdOf(firstId: number): number {
    for (const [id, first] of this.firstIds) if (first === firstId) return id;
    return firstId;
  }

  private nearest(back: number): Moment | undefined {
    const distance = ({ time }: Moment): number => Math.abs(this.now - back - time);
    let best: Moment | undefined;
    for (const moment of this.moments) if (!best || distance(moment) <= distance(best)) best = moment;
    return best;
  }

  private record(): boolean {
    const began = performance.now();
    this.saveProblem = undefined;
    try {
      const { text, ids } = this.view.save();
      if (text.length > MAX_SIZE)
        throw new Error(`One snapshot takes more than the ${MAX_SIZE / 1e6} MB that are kept.`);
      this.moments.push({ time: this.now, text, firstIds: ids.map((id) => this.firstIdOf(id)) });
      this.size += text.length;
    } catch (error) {
      this.saveProblem = formatError(error);
    }
    // One slow snapshot may be the work of the compiler or the garbage collector, so it takes two to widen the gap.
    const cost = performance.now() - began;
    this.gap = Math.max(SHORTEST_GAP_MS, PLAY_PER_COST * Math.min(cost, this.lastCost));
    this.dueAt = this.now + Math.max(this.gap, this.saveProblem === undefined ? 0 : GAP_AFTER_FAILURE_MS);
    this.lastCost = cost;
    return this.saveProblem === undefined;
  }
}
