export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Each level's cells are eight times as wide as the last's. What is too large for them all is in a last, plain list. */
const LEVELS = 5;
/** Sorting the boxes into cells costs about as much as looking at all of them this many times. */
const SEARCHES_WITHOUT_CELLS = 8;
/** A level with no more boxes than this is searched without its cells. */
const SHORT_LIST = 8;
/** A box covers at most four cells. The rest is room for those that move. */
const ENTRIES_PER_BOX = 6;

/** The limits keep the loops over cells finite, wherever a body has strayed. */
function cellOf(coordinate: number, scale: number): number {
  const cell = coordinate * scale;
  return cell > 1e9 ? 1e9 : cell > -1e9 ? Math.floor(cell) | 0 : -1e9;
}

/** Returns 1 or 0. It has no branches, since a processor cannot guess on which side of another a box will lie. */
function touches(edges: Float64Array, id: number, left: number, top: number, right: number, bottom: number): number {
  const at = 4 * id;
  return +(edges[at] <= right) & +(edges[at + 2] >= left) & +(edges[at + 1] <= bottom) & +(edges[at + 3] >= top);
}

/**
 * Finds which of many numbered boxes touch a given one. It is a hashed grid in typed arrays, so that filling it anew
 * in each step allocates nothing. Each box is in the level whose cells are just large enough for it, so that a huge
 * one does not fill thousands of cells, and tiny ones do not crowd into one.
 */
export class BoxGrid {
  /** A search leaves the numbers of its boxes here, in rising order. */
  found: Int32Array = new Int32Array(0);
  private count: number = 0;
  /** Left, top, right and bottom of each box. */
  private edges: Float64Array = new Float64Array(0);
  /** For each hashed cell, its latest entry. An entry is a box's number and the entry before it, and 0 is none. */
  private cells: Int32Array = new Int32Array(0);
  private entries: Int32Array = new Int32Array(0);
  private entriesEnd: number = 0;
  private readonly levels: number[][] = Array.from({ length: LEVELS + 1 }, (): number[] => []);
  /** One over the width of each level's cells. */
  private readonly scales: Float64Array = new Float64Array(LEVELS + 1);
  private topLevel: number = 0;
  private hasCells: boolean = false;
  /** The last search that met each box, since one box is in several cells. */
  private seen: Int32Array = new Int32Array(0);
  private searches: number = 0;
  private expected: number = 0;
  private foundCount: number = 0;

  /** Call `set` for each number below `count` after this. */
  reset(count: number): void {
    if (count > this.found.length) {
      const room = 2 ** Math.ceil(Math.log2(count));
      this.found = new Int32Array(room);
      this.seen = new Int32Array(room);
      this.edges = new Float64Array(4 * room);
      this.cells = new Int32Array(8 * room);
      this.entries = new Int32Array(2 * ENTRIES_PER_BOX * room + 2);
    }
    this.count = count;
    this.searches = this.foundCount = 0;
    this.expected = 0;
    this.hasCells = false;
  }

  /** Gives a box its place, or a new one. No search finds a box whose `left` is `NaN`. */
  set(id: number, { left, top, right, bottom }: Box): void {
    const { edges } = this;
    const at = 4 * id;
    const isSameColumn = Object.is(edges[at], left) && edges[at + 2] === right;
    if (isSameColumn && edges[at + 1] === top && edges[at + 3] === bottom) return;
    edges[at] = left;
    edges[at + 1] = top;
    edges[at + 2] = right;
    edges[at + 3] = bottom;
    // Its old entries stay, and do no harm, as a search looks at the box itself.
    if (this.entriesEnd + 8 > this.entries.length) this.hasCells = false;
    if (this.hasCells) this.file(id);
  }

  /** Call before a run of searches, so that a few do not pay for cells. */
  expect(searches: number): void {
    this.expected += searches;
  }

  /** Returns how many boxes touch this one. Those that only share an edge with it count. */
  search(box: Box): number {
    // In a crowd most boxes are found anyway, and one pass over them all finds them in order.
    const isCrowded = 8 * this.foundCount > this.count;
    if (this.expected > SEARCHES_WITHOUT_CELLS && !isCrowded) this.searchLevels(box);
    else this.searchAll(box);
    return this.foundCount;
  }

  private searchAll({ left, top, right, bottom }: Box): void {
    const { edges, found, count } = this;
    let end = 0;
    for (let id = 0; id < count; id++) {
      found[end] = id;
      end += touches(edges, id, left, top, right, bottom);
    }
    this.foundCount = end;
  }

  private searchLevels({ left, top, right, bottom }: Box): void {
    if (!this.hasCells) this.fileAll();
    const { levels, scales, cells, entries, edges } = this;
    this.foundCount = 0;
    this.searches++;
    for (let level = 0; level <= this.topLevel; level++) {
      const ids = levels[level];
      if (level < LEVELS && ids.length > SHORT_LIST) {
        const scale = scales[level];
        const firstX = cellOf(left, scale);
        const firstY = cellOf(top, scale);
        const lastX = Math.max(firstX, cellOf(right, scale));
        const lastY = Math.max(firstY, cellOf(bottom, scale));
        if (4 * (lastX - firstX + 1) * (lastY - firstY + 1) < ids.length) {
          for (let y = firstY; y <= lastY; y++) {
            for (let x = firstX; x <= lastX; x++) {
              for (let at = cells[this.hash(x, y, level)]; at !== 0; at = entries[at + 1])
                if (touches(edges, entries[at], left, top, right, bottom)) this.keep(entries[at]);
            }
          }
          continue;
        }
      }
      for (let i = 0; i < ids.length; i++) if (touches(edges, ids[i], left, top, right, bottom)) this.keep(ids[i]);
    }
    this.sortFound();
  }

  private keep(id: number): void {
    if (this.seen[id] === this.searches) return;
    this.seen[id] = this.searches;
    this.found[this.foundCount++] = id;
  }

  /** Most searches find two or three, for which the engine's sort takes longer than the search. */
  private sortFound(): void {
    const { found, foundCount } = this;
    if (foundCount > 24) return void found.subarray(0, foundCount).sort();
    for (let i = 1; i < foundCount; i++) {
      const id = found[i];
      let to = i;
      for (; to > 0 && found[to - 1] > id; to--) found[to] = found[to - 1];
      found[to] = id;
    }
  }

  private fileAll(): void {
    const { count } = this;
    // The smallest cells are two to four times the geometric mean of the sizes, which a few huge boxes hardly move.
    let bits = 0;
    let present = 0;
    for (let id = 0; id < count; id++) {
      const size = this.sizeOf(id);
      if (!(size >= 0)) continue;
      bits += 32 - Math.clz32(size);
      present++;
    }
    const width = 2 ** (1 + bits / (present || 1));
    for (let level = 0; level <= LEVELS; level++) {
      this.scales[level] = 1 / (width * 8 ** level);
      this.levels[level].length = 0;
    }
    this.cells.fill(0);
    this.seen.fill(0);
    this.entriesEnd = 2;
    this.topLevel = 0;
    this.hasCells = true;
    for (let id = 0; id < count; id++) this.file(id);
  }

  private file(id: number): void {
    const { edges, scales, cells, entries } = this;
    const size = this.sizeOf(id);
    if (Number.isNaN(size)) return;
    let level = 0;
    while (level < LEVELS && size * scales[level] > 0.99) level++;
    this.levels[level].push(id);
    if (level > this.topLevel) this.topLevel = level;
    if (level === LEVELS) return;
    const scale = scales[level];
    const firstX = cellOf(edges[4 * id], scale);
    const firstY = cellOf(edges[4 * id + 1], scale);
    const lastX = Math.max(firstX, cellOf(edges[4 * id + 2], scale));
    const lastY = Math.max(firstY, cellOf(edges[4 * id + 3], scale));
    for (let y = firstY; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const cell = this.hash(x, y, level);
        entries[this.entriesEnd] = id;
        entries[this.entriesEnd + 1] = cells[cell];
        cells[cell] = this.entriesEnd;
        this.entriesEnd += 2;
      }
    }
  }

  private sizeOf(id: number): number {
    const { edges } = this;
    return Math.max(edges[4 * id + 2] - edges[4 * id], edges[4 * id + 3] - edges[4 * id + 1]);
  }

  private hash(x: number, y: number, level: number): number {
    return (x + Math.imul(y + 4099 * level, 0x9e3779b1)) & (this.cells.length - 1);
  }
}
