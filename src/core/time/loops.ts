// The hot loops, many times over. The copies are the point; do not merge them.
//
// A JavaScript engine learns what a call site calls per function in the source. One loop shared by all classes
// sees them all, and can inline none. So each class and each query takes a copy of its own, and runs like a loop
// written by hand for it. Copies need no `eval`, and gzip to almost nothing. When they run out they are shared.
// `+a` and `n |= 0` have the engine unpack a number once, and not in each turn of the loop.
import { bindingOf } from '../entity/binding.js';

export type Tickable = { entity: { active?: unknown } } & Record<string, (a: number, b?: number) => unknown>;
type Column = readonly unknown[];

/** Calls the hook `k` of the components from `i` up to `n`. Stops at one that throws, and says which. */
export type TickLoop = (
  l: readonly (Tickable | undefined)[],
  i: number,
  n: number,
  k: string,
  a: number,
  b: number,
) => { i: number; c: unknown; error: unknown } | void;

/** Calls `f` for the first `n` rows, with the entity from `l` and its components from the other columns. */
export type EachLoop = (f: (...row: unknown[]) => void, n: number, l: Column, a: Column, b: Column, c: Column) => void;

function watch(component: object, hook: string, result: unknown): void {
  bindingOf(component).watch(hook, result);
}

function dispenser<Loop>(copies: Loop[]): () => Loop {
  let taken = 0;
  return () => copies[taken++ % copies.length];
}

// prettier-ignore
export const takeTickLoop: () => TickLoop = dispenser<TickLoop>([
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a, b) => { let c, r; a = +a; b = +b; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a, b))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
]);

/** For `fixedUpdate`, which has one argument. */
// prettier-ignore
export const takeFixedLoop: () => TickLoop = dispenser<TickLoop>([
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
  (l, i, n, k, a) => { let c, r; a = +a; try { for (i |= 0, n |= 0; i < n; i++) if ((c = l[i]) !== undefined && c.entity.active !== false && (r = c[k](a))) watch(c, k, r); } catch (error) { return { i, c, error }; } },
]);

/** By the number of components in the query. */
// prettier-ignore
export const eachLoopDispensers: readonly (() => EachLoop)[] = ([[
  (f, n, l) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e); } },
  (f, n, l) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e); } },
], [
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
  (f, n, l, a) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i]); } },
], [
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
  (f, n, l, a, b) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i]); } },
], [
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
  (f, n, l, a, b, c) => { n |= 0; for (let i = 0; i < n; i++) { const e = l[i]; if (e !== undefined) f(e, a[i], b[i], c[i]); } },
]] satisfies EachLoop[][]).map(dispenser<EachLoop>);
